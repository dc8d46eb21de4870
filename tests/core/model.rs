//! Lassos, the validation of views, and the builders.

use lariat::automata::LassoBuf;
use lariat::model::{
    Automaton, Deterministic, DeterministicBuilder, Lasso, LassoBuilder, Letter, Nondeterministic,
    NondeterministicBuilder, ShapeError, State, Tree, TreeBuilder,
};

use crate::common::property::for_all;
use crate::core::reference::{accepts, binary_words, edge};
use crate::core::strategies::specs;

fn spellings() -> Vec<(Vec<Letter>, Vec<Letter>)> {
    binary_words(3).flat_map(|u| binary_words(4).skip(1).map(move |v| (u.clone(), v))).collect()
}

#[test]
fn lassos_are_equal_exactly_when_their_words_are() {
    let words = spellings().into_iter().map(|(stem, cycle)| {
        let letters: Vec<_> = Lasso::new(&stem, &cycle).unwrap().letters().take(30).collect();
        (LassoBuf::new(&stem, &cycle), letters)
    });
    let words: Vec<_> = words.collect();
    for (a, letters_of_a) in &words {
        assert!(a.view().letters().take(30).eq(letters_of_a.iter().copied()));
        assert!(words.iter().all(|(b, letters_of_b)| (a == b) == (letters_of_a == letters_of_b)));
    }
}

#[test]
fn a_table_judges_lassos_as_brute_force_does() {
    for_all(24, specs(2, 1..25, 0.2), |table| {
        for (stem, cycle) in spellings() {
            let word = Lasso::new(&stem, &cycle).unwrap();
            assert_eq!(table.view().accepts_lasso(word), accepts(&table.view(), word));
        }
    });
}

#[test]
fn views_refuse_bad_tables() {
    let (start, yes) = (State(0), &[true][..]);
    let short = ShapeError::Length { expected: 2, found: 1 };
    assert_eq!(Deterministic::new(2, start, &[start], yes), Err(short));
    assert_eq!(Deterministic::new(1, start, &[State(1)], yes), Err(ShapeError::NoSuchState(1)));
    assert_eq!(Deterministic::new(1, start, &[], &[]), Err(ShapeError::NoSuchState(0)));
    let one_edge = [edge(1, 0)];
    let with = |letters, offsets| Nondeterministic::new(letters, start, offsets, &one_edge, yes);
    assert_eq!(with(1, &[0, 1]), Err(ShapeError::NoSuchLetter(1)));
    assert_eq!(with(2, &[1, 1]), Err(ShapeError::Offsets));
    assert_eq!(with(2, &[0, 2]), Err(short));
    assert_eq!(Tree::new(2, 0, &one_edge), Err(ShapeError::Empty));
    assert_eq!(Tree::new(2, 1, &[]), Err(ShapeError::NoSuchState(0)));
    assert_eq!(Lasso::new(&[Letter(0)], &[]), Err(ShapeError::Empty));
}

#[test]
fn a_full_builder_keeps_what_it_has() {
    let mut table = DeterministicBuilder::<1, 4>::new(2);
    assert_eq!(table.add_state(true, &[State(0); 2]), Ok(State(0)));
    assert_eq!(table.add_state(true, &[State(0); 2]), Err(ShapeError::Full));
    assert_eq!(table.view(State(0)).unwrap().state_count(), 1);

    let mut graph = NondeterministicBuilder::<3, 2>::new(2);
    assert_eq!(graph.add_state(false, &[edge(0, 1)]), Ok(State(0)));
    assert_eq!(graph.view(State(0)), Err(ShapeError::NoSuchState(1)));
    assert_eq!(graph.add_state(true, &[edge(0, 0), edge(1, 0)]), Err(ShapeError::Full));
    assert_eq!(graph.add_state(true, &[edge(1, 0)]), Ok(State(1)));
    assert_eq!(graph.add_state(true, &[]), Err(ShapeError::Full));
    assert_eq!(graph.view(State(0)).unwrap().row(State(1)), [edge(1, 0)]);

    let mut tree = TreeBuilder::<3>::new(2, 2);
    assert_eq!(tree.add_node(&[edge(0, 0), edge(1, 0)]), Ok(State(0)));
    assert_eq!(tree.add_node(&[edge(0, 0), edge(1, 0)]), Err(ShapeError::Full));
    assert_eq!(tree.view().unwrap().child(State(0), 1), Some(edge(1, 0)));

    let mut word = LassoBuilder::<2>::new();
    word.push(Letter(0)).unwrap();
    word.end_stem();
    assert_eq!(word.view(), Err(ShapeError::Empty));
    word.push(Letter(1)).unwrap();
    assert_eq!(word.push(Letter(1)), Err(ShapeError::Full));
    assert_eq!(word.view(), Lasso::new(&[Letter(0)], &[Letter(1)]));
}
