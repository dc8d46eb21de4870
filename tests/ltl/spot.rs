//! Formulas with past operators and windows, against Spot.
//!
//! Spot has neither. So windows are written out, and `Y p` becomes a new proposition `y` with
//! `!y & G(X y <-> p)`. Each word has just one way to give those their truth.

use std::cell::RefCell;

use lariat::automata::{Alphabet, CheckOptions, check};
use lariat::format::{self, ReadOptions};
use lariat::ltl;

use crate::common::property::for_all;
use crate::common::spot;
use crate::ltl::formulas::{Formula, NAMES, UNBOUNDED, Window, mixed_formulas};

/// More new propositions than this make Spot slow.
const MAX_PROPOSITIONS: usize = 5;

/// For each new proposition, what held a step before it does.
#[derive(Default)]
struct Rewriter(Vec<String>);

impl Rewriter {
    fn before(&mut self, formula: String) -> String {
        let known = self.0.iter().position(|it| *it == formula);
        self.0.extend(known.is_none().then_some(formula));
        format!("y{}", known.unwrap_or(self.0.len() - 1))
    }

    fn search(&mut self, is_past: bool, window: Window, hold: &str, goal: &str) -> String {
        let (low, high) = window;
        match window {
            UNBOUNDED if is_past => {
                let since = format!("({goal} | {hold} & y{})", self.0.len());
                self.0.push(since.clone());
                since
            }
            UNBOUNDED => format!("({hold} U {goal})"),
            (_, Some(0)) => goal.to_owned(),
            _ => {
                let rest = self.search(
                    is_past,
                    (low.saturating_sub(1), high.map(|it| it - 1)),
                    hold,
                    goal,
                );
                let rest = if is_past { self.before(rest) } else { format!("X {rest}") };
                format!("({} | {hold} & {rest})", if low == 0 { goal } else { "0" })
            }
        }
    }

    fn weak_until(&mut self, window: Window, hold: &str, goal: &str) -> String {
        let broken = self.search(false, (0, window.1), "1", &format!("!{hold}"));
        format!("({} | !{broken})", self.search(false, window, hold, goal))
    }

    /// `a` now and at each of `steps` steps before.
    fn history(&mut self, steps: usize, a: &Formula) -> Vec<String> {
        let mut history = vec![self.rewrite(a)];
        (0..steps).for_each(|age| history.push(self.before(history[age].clone())));
        history
    }

    fn rewrite(&mut self, formula: &Formula) -> String {
        match formula {
            Formula::Name(name) => (*name).to_owned(),
            &Formula::Unary(operator, window, ref a) => {
                let (a, is_past) = (self.rewrite(a), matches!(operator, "O" | "H"));
                match operator {
                    "Y" => self.before(a),
                    "rise" => format!("({a} & !{})", self.before(a.clone())),
                    "fall" => format!("(!{a} & {})", self.before(a.clone())),
                    "changed" => format!(
                        "({} & ({a} xor {}))",
                        self.before("1".into()),
                        self.before(a.clone())
                    ),
                    "F" | "O" => self.search(is_past, window, "1", &a),
                    "G" | "H" => {
                        format!("!{}", self.search(is_past, window, "1", &format!("!{a}")))
                    }
                    _ => format!("({operator} {a})"),
                }
            }
            &Formula::Binary(operator, window, ref a, ref b) => {
                let (a, b) = (self.rewrite(a), self.rewrite(b));
                let (not_a, not_b) = (format!("!{a}"), format!("!{b}"));
                match operator {
                    "U" | "S" => self.search(operator == "S", window, &a, &b),
                    "W" => self.weak_until(window, &a, &b),
                    "R" => format!("!{}", self.search(false, window, &not_a, &not_b)),
                    "M" => format!("!{}", self.weak_until(window, &not_a, &not_b)),
                    _ => format!("({a} {operator} {b})"),
                }
            }
            Formula::Held(steps, a) => format!("({})", self.history(*steps, a).join(" & ")),
            Formula::Count(least, steps, a) => {
                let history = self.history(*steps, a);
                let subsets =
                    (0..1_u32 << history.len()).filter(|set| set.count_ones() as usize == *least);
                let all = |set: u32| {
                    let members = history.iter().enumerate().filter(|(age, _)| set >> age & 1 == 1);
                    members.fold(" | 1".to_owned(), |all, (_, member)| all + " & " + member)
                };
                format!("(0{})", subsets.map(all).collect::<String>())
            }
        }
    }
}

#[test]
#[ignore = "needs Spot"]
fn a_formula_and_its_negation_have_the_words_that_spot_gives_them() {
    let cases = RefCell::new(Vec::new());
    for_all(400, mixed_formulas(), |formula| {
        let mut rewriter = Rewriter::default();
        let rewritten = rewriter.rewrite(&formula);
        let definitions =
            rewriter.0.iter().enumerate().map(|(i, p)| format!(" & !y{i} & G(X y{i} <-> {p})"));
        let definitions: String = definitions.collect();
        for sign in ["", "!"].into_iter().filter(|_| rewriter.0.len() <= MAX_PROPOSITIONS) {
            cases
                .borrow_mut()
                .push((format!("{sign}({formula})"), format!("{sign}{rewritten}{definitions}\n")));
        }
    });
    let (ours, theirs): (Vec<_>, String) = cases.into_inner().into_iter().unzip();
    let automata = spot("ltl2tgba", &["--any", "--low"], &theirs);
    assert!(ours.len() > 600 && ours.len() == automata.matches("--END--").count());

    let fresh = (0..MAX_PROPOSITIONS).map(|i| format!("y{i}"));
    let alphabet =
        Alphabet::propositions(NAMES.map(String::from).into_iter().chain(fresh)).unwrap();
    let options = ReadOptions { alphabet: Some(&alphabet), ..ReadOptions::default() };
    for (formula, automaton) in ours.iter().zip(automata.split_inclusive("--END--\n")) {
        let (words, spec) =
            (format::read(automaton, &options).unwrap(), ltl::read(formula, None).unwrap());
        assert_eq!(
            check(&words.model, &spec.model, &CheckOptions::default()).unwrap(),
            None,
            "{formula}"
        );
    }
}
