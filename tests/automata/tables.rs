//! Minimising, determinising and comparing tables and Mealy machines.

use lariat::automata::{
    Alphabet, DeterministicBuf, FiniteAutomaton, MealyMachine, NondeterministicBuf, Reaction,
};
use lariat::model::{Edge, Letter, State};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::automata::reference::{class_count, lassos, words};
use crate::common::property::for_all;

/// Targets are drawn from this range and taken modulo the number of states, so that states can be
/// shrunk away.
const TARGETS: std::ops::Range<usize> = 0..600;

fn dfas(states: std::ops::Range<usize>) -> BoxedStrategy<DeterministicBuf> {
    let tables = vec((weighted(0.2), [TARGETS; 2]), states).prop_map(|rows| {
        let next = rows.iter().flat_map(|row| row.1).map(|to| State::at(to % rows.len())).collect();
        DeterministicBuf::from_tables(2, next, rows.iter().map(|row| row.0).collect()).unwrap()
    });
    tables.boxed()
}

fn nfas(names: [&'static str; 2]) -> BoxedStrategy<FiniteAutomaton> {
    let acceptors =
        vec((any::<bool>(), vec((0..2_u32, TARGETS), 0..5)), 1..6).prop_map(move |rows| {
            let edge = |&(a, to): &(u32, usize)| Edge {
                letter: Letter(a),
                target: State::at(to % rows.len()),
            };
            let rows = rows.iter().map(|(accepts, edges)| (*accepts, edges.iter().map(edge)));
            let table = NondeterministicBuf::from_rows(2, State(0), rows).unwrap();
            FiniteAutomaton::new(Alphabet::events(names).unwrap(), table)
        });
    acceptors.boxed()
}

fn mealy_machines() -> BoxedStrategy<MealyMachine> {
    let reaction = proptest::option::weighted(0.95, (weighted(0.1), TARGETS));
    let machines = vec(vec(reaction, 2), 1..7).prop_map(|rows| {
        let reaction = |(output, to): (bool, usize)| Reaction {
            output: Letter(output.into()),
            target: State::at(to % rows.len()),
        };
        MealyMachine {
            inputs: Alphabet::events(["a", "b"]).unwrap(),
            outputs: Alphabet::events(["x", "y"]).unwrap(),
            state_names: (0..rows.len()).map(|state| state.to_string()).collect(),
            initial: State(0),
            reactions: rows.iter().flatten().map(|cell| cell.map(reaction)).collect(),
        }
    });
    machines.boxed()
}

fn words_by_length(longest: u32) -> impl Iterator<Item = Vec<Letter>> {
    (0..=longest).flat_map(|length| words(2, length))
}

fn is_minimal(table: &DeterministicBuf) -> bool {
    let colours = State::range(table.state_count()).map(|state| table.is_accepting(state));
    let successors = |state| table.row(state).iter().copied().map(Some).collect();
    class_count(colours, successors) == table.state_count()
}

#[test]
fn a_minimal_dfa_is_equal_and_has_no_twins() {
    for_all(1000, dfas(1..60), |dfa| {
        let minimal = dfa.minimize_finite();
        assert!(is_minimal(&minimal));
        assert_eq!(minimal.shortest_difference(&dfa), None);
        let agree =
            |word: Vec<_>| minimal.view().accepts_word(&word) == dfa.view().accepts_word(&word);
        assert!(words_by_length(6).all(agree));
    });
}

#[test]
fn a_long_chain_is_minimised_without_a_round_for_each_state() {
    let states = 200_000;
    let next = (1..=states).map(|state| State(state.min(states - 1))).collect();
    let accepting = (1..=states).map(|state| state == states).collect();
    let chain = DeterministicBuf::from_tables(1, next, accepting).unwrap();
    assert_eq!(chain.minimize_finite(), chain);
    assert_eq!(chain.minimize_weak().state_count(), 1);
}

#[test]
fn a_weak_table_loses_the_marks_of_its_transient_states() {
    let words = lassos(7);
    // Edges never lead back, so each state is a component.
    let next: Vec<_> = (0..12).map(|cell| (cell / 2..6_u32).prop_map(State)).collect();
    for_all(300, (next, vec(any::<bool>(), 6)), |(next, accepting)| {
        let table = DeterministicBuf::from_tables(2, next, accepting).unwrap();
        let mut flipped = table.clone();
        for state in State::range(6).filter(|state| !table.row(*state).contains(state)) {
            flipped.set_accepting(state, !table.is_accepting(state));
        }
        let minimal = table.minimize_weak();
        assert_eq!(minimal.state_count(), flipped.minimize_weak().state_count());
        let verdicts = |table: &DeterministicBuf| -> Vec<_> {
            words.iter().map(|word| table.view().accepts_lasso(word.view())).collect()
        };
        assert_eq!(verdicts(&minimal), verdicts(&table));
    });
}

#[test]
fn a_difference_is_a_shortest_one() {
    for_all(1000, (dfas(4..6), dfas(5..7)), |(a, b)| {
        let differ = |word: &Vec<_>| a.view().accepts_word(word) != b.view().accepts_word(word);
        let found = a.shortest_difference(&b);
        assert!(found.as_ref().is_none_or(differ));
        assert_eq!(found.map(|w| w.len()), words_by_length(9).find(differ).map(|w| w.len()));
    });
}

#[test]
fn determinisation_keeps_the_words() {
    for_all(500, nfas(["a", "b"]), |nfa| {
        let dfa = nfa.determinize().unwrap();
        assert!(is_minimal(&dfa));
        assert!(
            words_by_length(7).all(|word| nfa.accepts(&word) == dfa.view().accepts_word(&word))
        );
    });
}

#[test]
fn finite_inclusion_matches_events_by_name() {
    for_all(500, (nfas(["a", "b"]), nfas(["b", "a"])), |(system, spec)| {
        let excluded = |word: &Vec<Letter>| {
            let swapped: Vec<_> = word.iter().map(|letter| Letter(1 - letter.0)).collect();
            system.accepts(word) && !spec.accepts(&swapped)
        };
        let found = system.excluded_word(&spec).unwrap();
        assert!(found.as_ref().is_none_or(excluded));
        assert_eq!(found.map(|w| w.len()), words_by_length(8).find(excluded).map(|w| w.len()));
    });
}

#[test]
fn mealy_machines_are_minimised_and_compared() {
    for_all(500, (mealy_machines(), mealy_machines()), |(a, b)| {
        let minimal = a.minimize();
        assert!(words(2, 7).all(|word| minimal.outputs_on(&word) == a.outputs_on(&word)));
        let row = |state| minimal.row(state).iter();
        let outputs = |state| row(state).map(|r| r.map(|r| r.output)).collect::<Vec<_>>();
        let targets = |state| row(state).map(|r| r.map(|r| r.target)).collect();
        let classes = class_count(State::range(minimal.state_count()).map(outputs), targets);
        assert_eq!(classes, minimal.state_count());

        let differ = |word: &Vec<_>| a.outputs_on(word) != b.outputs_on(word);
        let found = a.shortest_difference(&b);
        assert!(found.as_ref().is_none_or(differ));
        assert_eq!(found.map(|w| w.len()), words_by_length(11).find(differ).map(|w| w.len()));
    });
}
