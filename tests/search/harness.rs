//! Runs the core's search while checking every query and the result.

use std::collections::BTreeSet;

use lariat::automata::{AnyWord, DeterministicBuf, NondeterministicBuf, TreeBuf, witness};
use lariat::model::{Automaton, Edge, State};
use lariat::search::{
    Method, Outcome, Search, SearchError, TreeError, Words, tree_of_paths, workspace_words,
};

use crate::core::reference::{accepts, accepts_finite, dirty};
use crate::search::instances::Instance;

pub const METHODS: [Method; 2] = [Method::Fast, Method::Paper];

#[derive(Debug)]
pub struct Transcript {
    pub result: Result<Option<AnyWord>, SearchError>,
    pub queries: Vec<(NondeterministicBuf, bool)>,
}

pub fn degree(automaton: &impl Automaton) -> usize {
    State::range(automaton.state_count()).map(|q| automaton.edges(q).count()).max().unwrap()
}

pub fn is_deterministic(automaton: &impl Automaton) -> bool {
    State::range(automaton.state_count()).all(|state| {
        let mut letters = BTreeSet::new();
        automaton.edges(state).all(|edge| letters.insert(edge.letter))
    })
}

/// For a Büchi automaton over two letters.
pub fn has_no_infinite_word(automaton: &impl Automaton) -> bool {
    witness::excluded_word(automaton, DeterministicBuf::new(2, false).view()).unwrap().is_none()
}

/// The length of a shortest finite word of `model` that `hidden` rejects.
pub fn shortest_excluded(model: &impl Automaton, hidden: &DeterministicBuf) -> Option<usize> {
    let mut layer = vec![(model.initial(), State(0))];
    let mut seen = BTreeSet::new();
    (0..=model.state_count() * hidden.state_count()).find(|_| {
        let is_found = layer.iter().any(|&(s, q)| model.is_accepting(s) && !hidden.is_accepting(q));
        let step = |&(s, q)| model.edges(s).map(move |e| (e.target, hidden.next(q, e.letter)));
        layer = layer.iter().flat_map(step).filter(|&pair| seen.insert(pair)).collect();
        is_found
    })
}

/// Searches with any oracle. Every query must keep the model's degree and determinism.
pub fn converse(
    model: &NondeterministicBuf,
    (words, method, max_steps): (Words, Method, u64),
    mut oracle: impl FnMut(&NondeterministicBuf) -> bool,
) -> Transcript {
    let (model, mut queries) = (model.view(), Vec::new());
    let mut workspace = dirty(workspace_words(model.state_count(), 1024));
    let mut search = Search::new(model, words, method, max_steps, &mut workspace);
    let outcome = search.run(|query| {
        let copy = NondeterministicBuf::reachable(model.letter_count(), query).unwrap();
        assert!(degree(&copy.view()) <= degree(&model), "{model:?} led to {copy:?}");
        assert!(is_deterministic(&copy.view()) || !is_deterministic(&model), "{model:?}");
        let is_subset = oracle(&copy);
        queries.push((copy, is_subset));
        is_subset
    });
    let result = outcome.map(|outcome| match outcome {
        Outcome::Subset => None,
        Outcome::Word(word) => Some(AnyWord::Finite(word.to_vec())),
        Outcome::Lasso(word) => Some(AnyWord::Infinite(word.into())),
    });
    Transcript { result, queries }
}

/// Searches with an honest oracle. A word must be the model's, and outside the language.
pub fn solve(instance: &Instance, method: Method) -> Transcript {
    let Instance { model, hidden, words } = instance;
    let transcript = converse(model, (*words, method, 100_000_000), |query| match words {
        Words::Finite => shortest_excluded(&query.view(), hidden).is_none(),
        Words::Infinite => instance.includes(&query.view()),
    });
    let (model, view) = (model.view(), hidden.view());
    let is_right = match (&transcript.result, words) {
        (Ok(None), Words::Finite) => shortest_excluded(&model, hidden).is_none(),
        (Ok(None), Words::Infinite) => crate::core::reference::is_included(&model, hidden),
        (Ok(Some(AnyWord::Finite(word))), Words::Finite) => {
            accepts_finite(&model, word)
                && !view.accepts_word(word)
                && Some(word.len()) == shortest_excluded(&model, hidden)
        }
        (Ok(Some(AnyWord::Infinite(word))), Words::Infinite) => {
            accepts(&model, word.view()) && !view.accepts_lasso(word.view())
        }
        _ => false,
    };
    assert!(is_right, "{method:?} gave {:?} for {instance:?}", transcript.result);
    transcript
}

/// The word that both methods find, when there is only one to find.
pub fn only_word(instance: &Instance) -> AnyWord {
    let [fast, paper] = METHODS.map(|method| solve(instance, method).result.unwrap().unwrap());
    assert_eq!(fast, paper);
    fast
}

pub fn to_tree(automaton: &NondeterministicBuf, arity: usize) -> Result<TreeBuf, TreeError> {
    let (view, states) = (automaton.view(), automaton.view().state_count());
    let (letters, mut children) = (view.letter_count(), vec![Edge::default(); arity * states]);
    let nodes =
        tree_of_paths(&view, letters, arity, &mut dirty(2 * states), &mut children)?.state_count();
    children.truncate(nodes * arity);
    Ok(TreeBuf::new(letters, arity, children).unwrap())
}
