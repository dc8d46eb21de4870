//! Minimising, determinising and comparing tables and Mealy machines.

use lariat::automata::{
    Alphabet, DeterministicBuf, FiniteAutomaton, MealyMachine, NondeterministicBuf, Reaction,
};
use lariat::model::{Edge, Letter, State};
use rand::RngExt;

use crate::automata::reference::{class_count, lassos, words};
use crate::common::{Rng, rng};

fn random_dfa(rng: &mut Rng, states: u32) -> DeterministicBuf {
    let next = (0..2 * states).map(|_| State(rng.random_range(0..states))).collect();
    let accepting = (0..states).map(|_| rng.random_bool(0.2)).collect();
    DeterministicBuf::from_tables(2, next, accepting).unwrap()
}

fn random_nfa(rng: &mut Rng, names: [&str; 2]) -> FiniteAutomaton {
    let states = rng.random_range(1..6);
    let rows = (0..states).map(|_| {
        let count = rng.random_range(0..5);
        let edge = |_| Edge {
            letter: Letter(rng.random_range(0..2)),
            target: State(rng.random_range(0..states)),
        };
        let edges: Vec<_> = (0..count).map(edge).collect();
        (rng.random_bool(0.5), edges)
    });
    let table = NondeterministicBuf::from_rows(2, State(0), rows).unwrap();
    FiniteAutomaton::new(Alphabet::events(names).unwrap(), table)
}

fn random_mealy(rng: &mut Rng) -> MealyMachine {
    let states = rng.random_range(1..7);
    let reactions = (0..2 * states).map(|_| {
        let (output, target) =
            (Letter(rng.random_bool(0.1).into()), State(rng.random_range(0..states)));
        rng.random_bool(0.95).then_some(Reaction { output, target })
    });
    MealyMachine {
        inputs: Alphabet::events(["a", "b"]).unwrap(),
        outputs: Alphabet::events(["x", "y"]).unwrap(),
        state_names: (0..states).map(|state| state.to_string()).collect(),
        initial: State(0),
        reactions: reactions.collect(),
    }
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
    let mut rng = rng(1);
    for states in (1..60).cycle().take(1000) {
        let dfa = random_dfa(&mut rng, states);
        let minimal = dfa.minimize_finite();
        assert!(is_minimal(&minimal));
        assert_eq!(minimal.shortest_difference(&dfa), None);
        let agree =
            |word: Vec<_>| minimal.view().accepts_word(&word) == dfa.view().accepts_word(&word);
        assert!(words_by_length(6).all(agree));
    }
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
    let (mut rng, words) = (rng(2), lassos(7));
    for _ in 0..300 {
        // Edges never lead back, so each state is a component.
        let next: Vec<_> = (0..12).map(|cell| State(rng.random_range(cell / 2..6))).collect();
        let accepting = (0..6).map(|_| rng.random()).collect();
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
    }
}

#[test]
fn a_difference_is_a_shortest_one() {
    let mut rng = rng(3);
    for _ in 0..1000 {
        let [a, b] = [5, 6].map(|states| random_dfa(&mut rng, states));
        let differ = |word: &Vec<_>| a.view().accepts_word(word) != b.view().accepts_word(word);
        let found = a.shortest_difference(&b);
        assert!(found.as_ref().is_none_or(differ));
        assert_eq!(found.map(|w| w.len()), words_by_length(9).find(differ).map(|w| w.len()));
    }
}

#[test]
fn determinisation_keeps_the_words() {
    let mut rng = rng(4);
    for _ in 0..500 {
        let nfa = random_nfa(&mut rng, ["a", "b"]);
        let dfa = nfa.determinize().unwrap();
        assert!(is_minimal(&dfa));
        assert!(
            words_by_length(7).all(|word| nfa.accepts(&word) == dfa.view().accepts_word(&word))
        );
    }
}

#[test]
fn finite_inclusion_matches_events_by_name() {
    let mut rng = rng(5);
    for _ in 0..500 {
        let (system, spec) = (random_nfa(&mut rng, ["a", "b"]), random_nfa(&mut rng, ["b", "a"]));
        let excluded = |word: &Vec<Letter>| {
            let swapped: Vec<_> = word.iter().map(|letter| Letter(1 - letter.0)).collect();
            system.accepts(word) && !spec.accepts(&swapped)
        };
        let found = system.excluded_word(&spec).unwrap();
        assert!(found.as_ref().is_none_or(excluded));
        assert_eq!(found.map(|w| w.len()), words_by_length(8).find(excluded).map(|w| w.len()));
    }
}

#[test]
fn mealy_machines_are_minimised_and_compared() {
    let mut rng = rng(6);
    for _ in 0..500 {
        let (a, b) = (random_mealy(&mut rng), random_mealy(&mut rng));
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
    }
}
