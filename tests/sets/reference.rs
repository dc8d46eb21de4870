//! The meaning of a formula on a stamped trace, read off the definitions.
//!
//! Each skipped tick is given a step with no event. A formula is then true, false or unknown at a
//! step, as the steps after the last are unknown.

use super::formulas::{Formula, Window};

/// The signals are bits 0 and 1 of a letter, and the events bits 2 and 3.
pub const NAMES: [&str; 4] = ["p", "q", "a", "b"];
const SIGNALS: u32 = 0b11;

/// A tick, counted from the first, and a letter.
pub type Step = (u32, u32);

/// In this order, "and" is the least and "or" the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    False,
    Unknown,
    True,
}
use Truth::{False, True, Unknown};

fn truth(value: bool) -> Truth {
    if value { True } else { False }
}

fn not(value: Truth) -> Truth {
    [True, Unknown, False][value as usize]
}

pub fn with_idle_steps(trace: &[Step]) -> Vec<Step> {
    let mut word: Vec<Step> = Vec::new();
    for &(tick, letter) in trace {
        if let Some(&(last, held)) = word.last() {
            word.extend((last + 1..tick).map(|idle| (idle, held & SIGNALS)));
        }
        word.push((tick, letter));
    }
    word
}

/// The value of `formula` at each step of `word`, whose last tick is over.
pub fn values(formula: &Formula, word: &[Step]) -> Vec<Truth> {
    let each = |value: &dyn Fn(usize) -> Truth| (0..word.len()).map(value).collect::<Vec<_>>();
    let negated = |values: &[Truth]| each(&|at| not(values[at]));
    let always = vec![True; word.len()];
    let search = |window, hold: &[Truth], goal: &[Truth], forwards| {
        each(&|at| search(word, at, window, hold, goal, forwards))
    };
    let everywhere =
        |window, a: &[Truth], forwards| negated(&search(window, &always, &negated(a), forwards));
    match formula {
        Formula::Name(bit) => each(&|at| truth(word[at].1 >> bit & 1 == 1)),
        Formula::Unary(operator, (low, high), a) => {
            let (a, window, n) = (values(a, word), (*low, *high), *low as usize);
            let before = |at: usize, steps| at.checked_sub(steps).map_or(False, |at| a[at]);
            match *operator {
                "!" => negated(&a),
                "X" => each(&|at| a.get(at + n).copied().unwrap_or(Unknown)),
                "Y" => each(&|at| before(at, n)),
                "F" | "O" => search(window, &always, &a, *operator == "F"),
                "G" | "H" => everywhere(window, &a, *operator == "G"),
                "rise" => each(&|at| a[at].min(not(before(at, 1)))),
                "fall" => each(&|at| not(a[at]).min(before(at, 1))),
                "held" => {
                    let unbroken = everywhere((0, Some(*low)), &a, false);
                    each(&|at| unbroken[at].min(truth(word[at].0 >= *low)))
                }
                _ => each(&|at| {
                    let recent =
                        (0..=at).filter(|&it| word[at].0 - word[it].0 <= *low && a[it] == True);
                    truth(recent.count() as u32 >= high.unwrap())
                }),
            }
        }
        Formula::Binary(operator, window, a, b) => {
            let (a, b) = (values(a, word), values(b, word));
            match *operator {
                "&" => each(&|at| a[at].min(b[at])),
                "|" => each(&|at| a[at].max(b[at])),
                "->" => each(&|at| not(a[at]).max(b[at])),
                "<->" => each(&|at| not(a[at]).max(b[at]).min(a[at].max(not(b[at])))),
                "U" | "S" => search(*window, &a, &b, *operator == "U"),
                "R" => negated(&search(*window, &negated(&a), &negated(&b), true)),
                _ => {
                    let (met, waits) =
                        (search(*window, &a, &b, true), everywhere((0, window.1), &a, true));
                    each(&|at| met[at].max(waits[at]))
                }
            }
        }
    }
}

/// Whether some step in the window meets `goal`, with `hold` at every nearer one.
fn search(
    word: &[Step],
    from: usize,
    (low, high): Window,
    hold: &[Truth],
    goal: &[Truth],
    forwards: bool,
) -> Truth {
    let is_beyond = |tick: u32| high.is_some_and(|high| tick.abs_diff(word[from].0) > high);
    let (mut best, mut held, mut next) = (False, True, Some(from));
    while let Some(at) = next.filter(|_| best < held) {
        let Some(&(tick, _)) = word.get(at) else {
            return if is_beyond(word[at - 1].0 + 1) { best } else { best.max(held.min(Unknown)) };
        };
        if is_beyond(tick) {
            break;
        } else if tick.abs_diff(word[from].0) >= low {
            best = best.max(held.min(goal[at]));
        }
        held = held.min(hold[at]);
        next = if forwards { Some(at + 1) } else { at.checked_sub(1) };
    }
    best
}

/// The first tick whose end leaves `formula` false at the first step.
pub fn first_violation(formula: &Formula, trace: &[Step]) -> Option<u32> {
    let word = with_idle_steps(trace);
    let is_open =
        |&tick: &u32| values(formula, &word[..word.partition_point(|it| it.0 <= tick)])[0] != False;
    let ticks: Vec<_> = (0..=word.last()?.0).collect();
    ticks.get(ticks.partition_point(is_open)).copied()
}
