//! The automata of random formulas, against evaluating the formulas on lassos directly.

use std::cell::Cell;
use std::fmt;

use lariat::automata::{Alphabet, LassoBuf};
use lariat::model::Letter;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::property::for_all;
use crate::ltl::property;

const NAMES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug)]
enum Formula {
    Name(&'static str),
    Unary(char, Box<Self>),
    Bounded(char, usize, usize, Box<Self>),
    Binary(&'static str, Box<Self>, Box<Self>),
}

fn formulas() -> impl Strategy<Value = Formula> {
    select(&NAMES[..]).prop_map(Formula::Name).prop_recursive(4, 16, 2, |inner| {
        let operand = || inner.clone().prop_map(Box::new);
        let binary = select(&["&", "|", "->", "<->", "xor", "U", "W", "M", "R"][..]);
        prop_oneof![
            2 => (select(&['!', 'X', 'F', 'G'][..]), operand())
                .prop_map(|(operator, a)| Formula::Unary(operator, a)),
            1 => (select(&['F', 'G'][..]), 0..2_usize, 0..4_usize, operand())
                .prop_map(|(operator, low, more, a)| Formula::Bounded(operator, low, low + more, a)),
            3 => (binary, operand(), operand())
                .prop_map(|(operator, a, b)| Formula::Binary(operator, a, b)),
        ]
    })
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Unary(operator, a) => write!(f, "{operator}({a})"),
            Self::Bounded(operator, low, high, a) => write!(f, "{operator}[{low}:{high}]({a})"),
            Self::Binary(operator, a, b) => write!(f, "({a}) {operator} ({b})"),
        }
    }
}

/// Whether `formula` holds at each position of `word`.
fn truth(formula: &Formula, word: &LassoBuf, alphabet: &Alphabet) -> Vec<bool> {
    let letters = [word.stem(), word.cycle()].concat();
    let next = |at: usize| if at + 1 < letters.len() { at + 1 } else { word.stem().len() };
    // Far enough to have gone round the lasso, and past any window.
    let future = |at| std::iter::successors(Some(at), |&at| Some(next(at))).take(16);
    let each = |truth: &dyn Fn(usize) -> bool| (0..letters.len()).map(truth).collect();
    match formula {
        Formula::Name(name) => each(&|at| alphabet.names_in(letters[at]).any(|it| it == *name)),
        Formula::Unary(operator, a) => {
            let a = truth(a, word, alphabet);
            each(&|at| match operator {
                '!' => !a[at],
                'X' => a[next(at)],
                'F' => future(at).any(|at| a[at]),
                _ => future(at).all(|at| a[at]),
            })
        }
        Formula::Bounded(operator, low, high, a) => {
            let a = truth(a, word, alphabet);
            let window = |at| future(at).take(high + 1).skip(*low).map(|at| a[at]);
            each(&|at| if *operator == 'F' { window(at).any(|a| a) } else { window(at).all(|a| a) })
        }
        Formula::Binary(operator, a, b) => {
            let (a, b) = (truth(a, word, alphabet), truth(b, word, alphabet));
            // Each of U, W, R and M is decided by `b` at the first position where it stops waiting.
            let until = |at| future(at).find(|&at| b[at] || !a[at]).map(|at| b[at]);
            let release = |at| future(at).find(|&at| a[at] || !b[at]).map(|at| b[at]);
            each(&|at| match *operator {
                "&" => a[at] && b[at],
                "|" => a[at] || b[at],
                "->" => !a[at] || b[at],
                "<->" => a[at] == b[at],
                "xor" => a[at] != b[at],
                "U" => until(at).unwrap_or(false),
                "W" => until(at).unwrap_or(true),
                "M" => release(at).unwrap_or(false),
                _ => release(at).unwrap_or(true),
            })
        }
    }
}

#[test]
fn automata_accept_the_words_on_which_their_formulas_hold() {
    let alphabets = [Alphabet::propositions(NAMES).unwrap(), Alphabet::events(NAMES).unwrap()];
    let lassos = vec((vec(0..24_u32, 0..5), vec(0..24_u32, 1..5)), 12);
    let negations = Cell::new(0);
    for_all(2500, (formulas(), prop::bool::weighted(0.25), lassos), |(formula, events, lassos)| {
        let alphabet = &alphabets[usize::from(events)];
        let spell = |numbers: &[u32]| -> Vec<_> {
            numbers.iter().map(|number| Letter(number % alphabet.letter_count() as u32)).collect()
        };
        let property = property(&formula.to_string(), Some(alphabet));
        negations.set(negations.get() + usize::from(property.negation.is_some()));
        for (stem, cycle) in lassos {
            let word = LassoBuf::new(&spell(&stem), &spell(&cycle));
            let holds = truth(&formula, &word, alphabet)[0];
            assert_eq!(property.automaton.accepts(&word).unwrap(), holds, "{formula} {word:?}");
            if let Some(negation) = &property.negation {
                assert_eq!(negation.accepts(&word).unwrap(), !holds, "!{formula} {word:?}");
            }
        }
    });
    assert!(negations.get() > 200, "{negations:?}");
}
