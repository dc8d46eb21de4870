//! Random formulas and traces that shrink.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::reference::{NAMES, Step};

pub type Window = (u32, Option<u32>);
const WHOLE: Window = (0, None);

/// `X`, `Y` and `held` take the window's start as their number. `count` takes it as its time, and
/// the window's end as the least count.
#[derive(Clone)]
pub enum Formula {
    Name(usize),
    Unary(&'static str, Window, Box<Self>),
    Binary(&'static str, Window, Box<Self>, Box<Self>),
}

impl Formula {
    pub fn always(self) -> Self {
        Self::Unary("G", WHOLE, self.into())
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds = |window: &Window| match window {
            &WHOLE => String::new(),
            (low, high) => format!("[{low}:{}]", high.map_or(String::new(), |it| it.to_string())),
        };
        match self {
            Self::Name(bit) => f.write_str(NAMES[*bit]),
            Self::Unary(operator @ ("X" | "Y"), (steps, _), a) => {
                write!(f, "{operator}[{steps}]({a:?})")
            }
            Self::Unary("held", (ticks, _), a) => write!(f, "held({a:?}, {ticks})"),
            Self::Unary("count", (ticks, least), a) => {
                write!(f, "(count({a:?}, {ticks}) >= {})", least.unwrap())
            }
            Self::Unary(operator, window, a) => write!(f, "{operator}{}({a:?})", bounds(window)),
            Self::Binary(operator, window, a, b) => {
                write!(f, "({a:?}) {operator}{} ({b:?})", bounds(window))
            }
        }
    }
}

type Formulas = BoxedStrategy<Formula>;

fn unary(
    operators: &'static [&str],
    window: impl Strategy<Value = Window> + 'static,
    a: &Formulas,
) -> Formulas {
    (select(operators), window, a.clone())
        .prop_map(|(it, window, a)| Formula::Unary(it, window, a.into()))
        .boxed()
}

fn binary(
    operators: &'static [&str],
    window: impl Strategy<Value = Window> + 'static,
    a: &Formulas,
    b: &Formulas,
) -> Formulas {
    let parts = (select(operators), window, a.clone(), b.clone());
    parts.prop_map(|(it, window, a, b)| Formula::Binary(it, window, a.into(), b.into())).boxed()
}

fn bounded() -> impl Strategy<Value = Window> {
    (prop_oneof![Just(0), 0..6_u32], 0..7_u32).prop_map(|(low, more)| (low, Some(low + more)))
}

fn windows() -> impl Strategy<Value = Window> {
    prop_oneof![3 => bounded(), 1 => Just(WHOLE), 1 => (1..5_u32, Just(None))]
}

fn steps(most: u32) -> impl Strategy<Value = Window> {
    (prop_oneof![Just(1), 1..=most], Just(None))
}

const BOOLEAN: &[&str] = &["&", "|", "->", "<->"];

/// Formulas of the present and the past.
pub fn past(depth: u32) -> Formulas {
    let names = (0..NAMES.len()).prop_map(Formula::Name).boxed();
    let Some(inner) = depth.checked_sub(1).map(past) else { return names };
    let counts = (0..9_u32, (1..5_u32).prop_map(Some));
    prop_oneof![
        2 => names,
        2 => unary(&["!", "rise", "fall"], Just(WHOLE), &inner),
        3 => binary(BOOLEAN, Just(WHOLE), &inner, &inner),
        1 => unary(&["Y"], steps(40), &inner),
        3 => unary(&["O", "H"], windows(), &inner),
        2 => binary(&["S"], windows(), &inner, &inner),
        1 => unary(&["held"], (0..6_u32, Just(None)), &inner),
        1 => unary(&["count"], counts, &inner),
    ]
    .boxed()
}

/// Formulas whose alternatives and goals speak of the past, which are judged on time.
pub fn obligations(depth: u32) -> Formulas {
    let now = past(1);
    let Some(inner) = depth.checked_sub(1).map(obligations) else { return now };
    prop_oneof![
        3 => binary(&["->", "|"], Just(WHOLE), &now, &inner),
        1 => binary(&["&"], Just(WHOLE), &inner, &inner),
        1 => unary(&["X"], steps(6), &inner),
        1 => unary(&["G"], windows(), &inner),
        2 => unary(&["F"], windows(), &now),
        2 => binary(&["U", "W"], windows(), &inner, &now),
        1 => binary(&["R"], windows(), &now, &inner),
        1 => unary(&["!"], Just(WHOLE), &binary(&["U", "W"], windows(), &now, &now)),
    ]
    .boxed()
}

/// Future formulas of any shape, whose windows all end or else are all whole.
pub fn future(depth: u32, is_bounded: bool) -> Formulas {
    let Some(inner) = depth.checked_sub(1).map(|it| future(it, is_bounded)) else {
        return past(u32::from(is_bounded));
    };
    let window = || if is_bounded { bounded().boxed() } else { Just(WHOLE).boxed() };
    prop_oneof![
        1 => past(0),
        1 => unary(&["!"], Just(WHOLE), &inner),
        3 => binary(BOOLEAN, Just(WHOLE), &inner, &inner),
        1 => unary(&["X"], steps(2), &inner),
        3 => unary(&["F", "G"], window(), &inner),
        2 => binary(&["U", "W", "R"], window(), &inner, &inner),
    ]
    .boxed()
}

/// Traces with ties and gaps, in which signals often keep their values.
pub fn traces(length: usize) -> impl Strategy<Value = Vec<Step>> {
    let gap = prop_oneof![2 => Just(0), 5 => Just(1), 2 => 2..5_u32, 1 => 5..15_u32];
    let bits = || (0..4_u32, 0..4_u32).prop_map(|(some, others)| some & others);
    (0..4_u32, vec((gap, bits(), bits()), 1..length)).prop_map(|(mut signals, steps)| {
        let (first_gap, mut tick) = (steps[0].0, 0);
        let step = |(gap, flips, events): (u32, u32, u32)| {
            (tick, signals) = (tick + gap, signals ^ flips);
            (tick - first_gap, signals | events << 2)
        };
        steps.into_iter().map(step).collect()
    })
}
