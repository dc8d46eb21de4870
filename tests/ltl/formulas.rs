//! Random formulas, and their truth on a lasso as read off the definitions.

use std::fmt;

use lariat::automata::{Alphabet, LassoBuf};
use proptest::prelude::*;
use proptest::sample::select;

pub const NAMES: [&str; 3] = ["a", "b", "c"];

/// The least and the greatest distance.
pub type Window = (usize, Option<usize>);

#[derive(Clone, Debug)]
pub enum Formula {
    Name(&'static str),
    Unary(&'static str, Window, Box<Self>),
    Binary(&'static str, Window, Box<Self>, Box<Self>),
    Held(usize, Box<Self>),
    /// At least so many, in so many steps before this one and itself.
    Count(usize, usize, Box<Self>),
}

pub const UNBOUNDED: Window = (0, None);
const BINARY: [&str; 9] = ["&", "|", "->", "<->", "xor", "U", "W", "M", "R"];

type Formulas = BoxedStrategy<Formula>;

fn windows(bounded: bool) -> BoxedStrategy<Window> {
    let lengths = prop::option::weighted(0.8, 0..3_usize);
    let windows = (0..3_usize, lengths).prop_map(|(low, length)| (low, length.map(|it| low + it)));
    if bounded { windows.boxed() } else { Just(UNBOUNDED).boxed() }
}

fn unary(operators: &'static [&str], bounded: bool, a: &Formulas) -> Formulas {
    let parts = (select(operators), windows(bounded), a.clone());
    parts.prop_map(|(it, window, a)| Formula::Unary(it, window, a.into())).boxed()
}

fn binary(operators: &'static [&str], bounded: bool, a: &Formulas) -> Formulas {
    let parts = (select(operators), windows(bounded), a.clone(), a.clone());
    parts.prop_map(|(it, window, a, b)| Formula::Binary(it, window, a.into(), b.into())).boxed()
}

/// Those that Spot reads too.
pub fn future_formulas() -> impl Strategy<Value = Formula> {
    select(&NAMES[..]).prop_map(Formula::Name).prop_recursive(4, 16, 2, |inner| {
        prop_oneof![
            2 => unary(&["!", "X", "F", "G"], false, &inner),
            1 => unary(&["F", "G"], true, &inner),
            3 => binary(&BINARY, false, &inner),
        ]
    })
}

/// With the past and the future nested either way.
pub fn mixed_formulas() -> impl Strategy<Value = Formula> {
    let nested = select(&NAMES[..]).prop_map(Formula::Name).prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            3 => unary(&["!", "X", "F", "G", "Y", "O", "H", "rise", "fall", "changed"], false, &inner),
            2 => unary(&["F", "G", "O", "H"], true, &inner),
            2 => binary(&["&", "|", "<->", "U", "S"], false, &inner),
            2 => binary(&["U", "W", "M", "R", "S", "S"], true, &inner),
            1 => (0..3_usize, inner.clone()).prop_map(|(steps, a)| Formula::Held(steps, a.into())),
            1 => (0..4_usize, 0..4_usize, inner).prop_map(|(n, d, a)| Formula::Count(n, d, a.into())),
        ]
    });
    // At the first step there is no past, so most are also asked for later.
    let nested = nested.boxed();
    let later = |(steps, a)| (0..steps).fold(a, |a, _| Formula::Unary("X", UNBOUNDED, Box::new(a)));
    prop_oneof![unary(&["F", "G"], false, &nested), (0..6, nested).prop_map(later)]
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |window: Window| match window {
            UNBOUNDED => String::new(),
            (low, None) => format!("[{low}:]"),
            (low, Some(high)) => format!("[{low}:{high}]"),
        };
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Unary(operator, window, a) => write!(f, "{operator}{}({a})", spell(*window)),
            Self::Binary(it, window, a, b) => write!(f, "({a}) {it}{} ({b})", spell(*window)),
            Self::Held(steps, a) => write!(f, "held({a}, {steps})"),
            Self::Count(least, steps, a) => write!(f, "count({a}, {steps}) >= {least}"),
        }
    }
}

/// The positions of a lasso, of which the last is followed by `back`.
struct Positions {
    count: usize,
    back: usize,
}

impl Positions {
    fn next(&self, at: usize) -> usize {
        if at + 1 < self.count { at + 1 } else { self.back }
    }

    /// Whether `goal` holds in the window, and `hold` at every nearer step. `None` if the window
    /// ends with neither the goal met nor the hold broken.
    fn search(
        &self,
        at: usize,
        is_past: bool,
        (low, high): Window,
        hold: impl Fn(usize) -> bool,
        goal: impl Fn(usize) -> bool,
    ) -> Option<bool> {
        let step = |&at: &usize| if is_past { at.checked_sub(1) } else { Some(self.next(at)) };
        let steps =
            std::iter::successors(Some(at), step).take(high.unwrap_or(low + self.count) + 1);
        steps.enumerate().find_map(|(distance, at)| match distance >= low && goal(at) {
            true => Some(true),
            false => (!hold(at)).then_some(false),
        })
    }
}

impl Formula {
    pub fn holds_on(&self, word: &LassoBuf, alphabet: &Alphabet) -> bool {
        // The cycle is written out until the truth of every past operator repeats with it.
        let laps = self.settling_steps(word.cycle().len()).div_ceil(word.cycle().len());
        let letters = [word.stem(), &word.cycle().repeat(laps + 1)].concat();
        let positions =
            Positions { count: letters.len(), back: letters.len() - word.cycle().len() };
        self.truth(&positions, &|name, at| alphabet.names_in(letters[at]).any(|it| it == name))[0]
    }

    fn settling_steps(&self, period: usize) -> usize {
        let own =
            |operator: &str| if "!XFG&|<->xorUWMR".contains(operator) { 0 } else { period + 4 };
        match self {
            Self::Name(_) => 0,
            Self::Unary(operator, _, a) => own(operator) + a.settling_steps(period),
            Self::Binary(operator, _, a, b) => {
                own(operator) + a.settling_steps(period).max(b.settling_steps(period))
            }
            Self::Held(steps, a) | Self::Count(_, steps, a) => steps + a.settling_steps(period),
        }
    }

    /// Whether it holds at each position.
    fn truth(&self, word: &Positions, has: &dyn Fn(&str, usize) -> bool) -> Vec<bool> {
        let each = |truth: &dyn Fn(usize) -> bool| (0..word.count).map(truth).collect();
        match self {
            Self::Name(name) => each(&|at| has(name, at)),
            Self::Unary(operator, window, a) => {
                let (a, is_past) = (a.truth(word, has), matches!(*operator, "O" | "H"));
                let before = |at: usize| at > 0 && a[at - 1];
                let meets = |at, value| {
                    word.search(at, is_past, *window, |_| true, |at| a[at] == value).is_some()
                };
                each(&|at| match *operator {
                    "!" => !a[at],
                    "X" => a[word.next(at)],
                    "Y" => before(at),
                    "rise" => a[at] && !before(at),
                    "fall" => !a[at] && before(at),
                    "changed" => at > 0 && a[at] != before(at),
                    "F" | "O" => meets(at, true),
                    _ => !meets(at, false),
                })
            }
            Self::Binary(operator, window, a, b) => {
                let (a, b) = (a.truth(word, has), b.truth(word, has));
                let search = |at, value| {
                    word.search(
                        at,
                        *operator == "S",
                        *window,
                        |at| a[at] == value,
                        |at| b[at] == value,
                    )
                };
                each(&|at| match *operator {
                    "&" => a[at] && b[at],
                    "|" => a[at] || b[at],
                    "->" => !a[at] || b[at],
                    "<->" => a[at] == b[at],
                    "xor" => a[at] != b[at],
                    "U" | "S" => search(at, true).unwrap_or(false),
                    "W" => search(at, true).unwrap_or(true),
                    "R" => !search(at, false).unwrap_or(false),
                    _ => !search(at, false).unwrap_or(true),
                })
            }
            Self::Held(steps, a) => {
                let a = a.truth(word, has);
                each(&|at| at >= *steps && !a[at - steps..=at].contains(&false))
            }
            Self::Count(least, steps, a) => {
                let a = a.truth(word, has);
                each(&|at| {
                    a[at.saturating_sub(*steps)..=at].iter().filter(|&&it| it).count() >= *least
                })
            }
        }
    }
}
