//! Verdicts and minimal sizes against Spot, on every trace at once.
//!
//! Spot's monitor for a language has a run on exactly the traces that are not violated, and its
//! monitor for the complement on those that are not satisfied.

use std::collections::{HashMap, HashSet};

use lariat::automata::{Alphabet, Marks, OmegaAutomaton, Property, VerdictMachine};
use lariat::model::{Letter, State};
use lariat::monitor::Verdict;

use crate::automata::reference::{formula, hoa, step};
use crate::common::spot;

const PATTERNS: [&str; 5] =
    ["--dac-patterns", "--eh-patterns", "--sb-patterns", "--hkrss-patterns", "--p-patterns"];

fn automata(stream: &str) -> Vec<Property> {
    stream.split_inclusive("--END--\n").map(hoa).collect()
}

fn monitors(stream: &str) -> String {
    spot("autfilt", &["-M", "-D"], &spot("autfilt", &["--tgba", "--remove-dead-states"], stream))
}

/// A deterministic automaton of Spot's, over the letters of one of ours.
struct Follower(OmegaAutomaton);

impl Follower {
    fn new(property: &Property, alphabet: &Alphabet) -> Self {
        Self(property.automaton.relabel(alphabet).unwrap())
    }

    /// Spot's monitor for the empty language is one state with no edges.
    fn start(&self) -> Option<State> {
        self.0.starts.first().copied().filter(|&start| !self.0.transitions(start).is_empty())
    }

    /// The state reached, and whether the step is an accepting one.
    fn step(&self, state: Option<State>, letter: Letter) -> (Option<State>, bool) {
        let mut row = state.iter().flat_map(|&state| self.0.transitions(state));
        let taken = row.find(|t| self.0.guards.contains(t.guard, letter));
        let accepting =
            taken.is_some_and(|t| t.marks | self.0.state_marks(t.target) == Marks::BUCHI);
        (taken.map(|t| t.target), accepting)
    }
}

/// Visits every combination of states that some trace reaches, with its last step's acceptance.
fn walk<const N: usize>(
    machine: &VerdictMachine,
    followers: [&Property; N],
    mut visit: impl FnMut(Verdict, [(Option<State>, bool); N]),
) {
    let followers = followers.map(|property| Follower::new(property, &machine.alphabet));
    let start = (State(0), followers.each_ref().map(|follower| (follower.start(), false)));
    let (mut seen, mut open) = (HashSet::new(), vec![start]);
    while let Some((state, others)) = open.pop() {
        visit(machine.verdicts[state.index()], others);
        for letter in Letter::range(machine.alphabet.letter_count() as usize) {
            let others = std::array::from_fn(|i| followers[i].step(others[i].0, letter));
            let next = (step(machine, state, letter), others);
            open.extend(seen.insert(next).then_some(next));
        }
    }
}

fn assert_final_verdicts(ours: &[Property], alive: &str, open: &str, sources: &[&str]) {
    let (alive, open) = (automata(alive), automata(open));
    assert_eq!([alive.len(), open.len()], [ours.len(); 2]);
    for (case, property) in ours.iter().enumerate() {
        let source = sources[case];
        let machine = VerdictMachine::of_property(property).expect(source);
        walk(&machine, [&alive[case], &open[case]], |verdict, [alive, open]| {
            assert_eq!(verdict == Verdict::Violated, alive.0.is_none(), "{source}");
            assert_eq!(verdict == Verdict::Satisfied, open.0.is_none(), "{source}");
        });
    }
}

fn assert_formulas(list: &str) {
    let texts: Vec<_> = list.lines().collect();
    let ours: Vec<_> = texts.iter().map(|text| formula(text)).collect();
    let monitors = |formulas: &str| monitors(&spot("ltl2tgba", &[], formulas));
    let negated = spot("ltlfilt", &["--negate"], list);
    assert_final_verdicts(&ours, &monitors(list), &monitors(&negated), &texts);

    let weak = spot("ltlfilt", &["--obligation", "--format=%L %f"], list);
    let (lines, weak): (Vec<_>, Vec<_>) =
        weak.lines().filter_map(|row| row.split_once(' ')).unzip();
    let minimal = ["-B", "-D", "-C", "-x", "wdba-minimize=1", "--stats=%s"];
    let sizes = spot("ltl2tgba", &minimal, &weak.join("\n"));
    let sizes: HashMap<_, _> = lines.into_iter().zip(sizes.lines()).collect();
    for (line, (text, property)) in (1..).zip(texts.iter().zip(&ours)) {
        let expected = sizes.get(&*format!("{line}")).map(|&size| size.to_owned());
        let size = property.minimal_weak().ok().map(|minimal| minimal.state_count().to_string());
        assert_eq!(size, expected, "{text}");
    }
}

#[test]
#[ignore = "needs Spot"]
fn pattern_formulas_have_spots_final_verdicts_and_sizes() {
    assert_formulas(&spot("genltl", &PATTERNS, ""));
}

#[test]
#[ignore = "needs Spot"]
fn random_formulas_have_spots_final_verdicts_and_sizes() {
    assert_formulas(&spot("randltl", &["-n5000", "--seed=11", "--tree-size=8..22", "3"], ""));
}

#[test]
#[ignore = "needs Spot"]
fn random_automata_have_spots_final_verdicts() {
    for options in [
        &["-D", "-A", "Buchi", "-S", "-e0.1"][..],
        &["-D", "-A", "random 0..4", "-e0.05"],
        &["-D", "-A", "parity rand rand 1..5", "-e0.05"],
        &["-A", "Buchi", "-e0.08"],
        &["-A", "random 0..3", "-e0.05"],
    ] {
        let stream =
            spot("randaut", &[&["-n800", "--seed=5", "-Q1..6", "2"], options].concat(), "");
        let complements =
            spot("autfilt", &["--complement"], &spot("autfilt", &["--tgba"], &stream));
        let sources: Vec<_> = stream.split_inclusive("--END--\n").collect();
        assert_final_verdicts(
            &automata(&stream),
            &monitors(&stream),
            &monitors(&complements),
            &sources,
        );
    }
}

/// Where a pattern is neither weak nor a safety property, holding follows Spot's own marks.
#[test]
#[ignore = "needs Spot"]
fn spots_automata_for_the_patterns_give_their_own_marks() {
    let list = spot("genltl", &["--dac-patterns"], "");
    let (texts, negated) =
        (list.lines().collect::<Vec<_>>(), spot("ltlfilt", &["--negate"], &list));
    let ours = automata(&spot("ltl2tgba", &["-D", "-G"], &list));
    let [alive, open] = [&list, &negated].map(|list| monitors(&spot("ltl2tgba", &[], list)));
    assert_final_verdicts(&ours, &alive, &open, &texts);

    let mut compared = 0;
    for (property, text) in ours.iter().zip(texts) {
        let acceptance = &property.automaton.acceptance;
        if property.minimal_weak().is_ok() || *acceptance != lariat::automata::Acceptance::BUCHI {
            continue;
        }
        let (machine, mut at_start) = (VerdictMachine::of_property(property).unwrap(), true);
        walk(&machine, [property], |verdict, [(state, accepting)]| {
            if !std::mem::take(&mut at_start) && !verdict.is_final() {
                let mut rest = property.clone();
                rest.automaton.starts = Vec::from_iter(state);
                assert_eq!(verdict == Verdict::Holding, accepting || is_safety(&rest), "{text}");
            }
        });
        compared += 1;
    }
    assert!(compared >= 10, "only {compared} patterns need Büchi acceptance");
}

fn is_safety(property: &Property) -> bool {
    let document = lariat::automata::Model::from(property.automaton.clone()).into();
    let text = lariat::format::write(&document, lariat::format::Format::Hoa).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), &text).unwrap();
    let closure = spot("autfilt", &["--remove-dead-states", "-M"], &text);
    !spot("autfilt", &["--included-in", file.path().to_str().unwrap()], &closure).is_empty()
}
