//! Comparing a hypothesis with what the target has said, and with new tests.

use super::cache::MealySession;
use super::tree::{Node, ObservationTree};
use crate::automata::Word;
use crate::learn::session::Sighting;
use crate::learn::testing::{Machine, SystemUnderTest};
use crate::learn::{Purpose, Query};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// The oldest edge of `tree` whose output `hypothesis` gets wrong.
pub(super) fn first_conflict(tree: &ObservationTree, hypothesis: &Machine) -> Option<Node> {
    let mut states = vec![State(0)];
    let conflict = tree.edges().find(|(_, edge)| {
        let state = states[edge.parent.index()];
        states.push(hypothesis.table.next(state, edge.input));
        hypothesis.output(state, edge.input) != edge.output
    });
    conflict.map(|(node, _)| node)
}

/// Every output in `tree`, with the transition of `hypothesis` that gives it.
pub(super) fn sightings(tree: &ObservationTree, hypothesis: &Machine) -> Vec<Sighting<Node>> {
    let table = &hypothesis.table;
    sightings_by(tree, State(0), |state, input| {
        (state.index() * table.letter_count() + input.index(), table.next(state, input))
    })
}

/// The same for a machine of any kind, whose `step` gives the number of a transition and its target.
pub(super) fn sightings_by<S: Copy>(
    tree: &ObservationTree,
    start: S,
    step: impl Fn(S, Letter) -> (usize, S),
) -> Vec<Sighting<Node>> {
    let mut ends = vec![(start, 0)];
    let sightings = tree.edges().map(|(key, edge)| {
        let (state, depth) = ends[edge.parent.index()];
        let (place, next) = step(state, edge.input);
        ends.push((next, depth + 1));
        Sighting { key, place, length: depth + 1 }
    });
    sightings.collect()
}

/// A hypothesis that agrees with the tree, and the target that new words are put to.
pub(super) struct UnderTest<'a, 'b> {
    session: &'a mut MealySession<'b>,
    hypothesis: &'a Machine,
    /// The size of the tree that the hypothesis was built from.
    known_before: usize,
}

impl<'a, 'b> UnderTest<'a, 'b> {
    pub(super) fn new(session: &'a mut MealySession<'b>, hypothesis: &'a Machine) -> Self {
        Self { known_before: session.tree().len(), session, hypothesis }
    }

    /// Checks a counterexample that the teacher gave, and cuts it as [`Self::refute`] does.
    pub(super) fn examine(&mut self, word: Word) -> Result<Word> {
        let inputs = self.session.alphabet;
        let words = std::slice::from_ref(&word);
        if let Some(refutation) = self.refute(words, Purpose::Learning)? {
            return Ok(refutation);
        }
        // A wrong reply may have hidden the difference.
        if let Some(end) = self.session.tree().find(&word) {
            self.session.dispute_key(end)?;
        }
        self.refute(words, Purpose::Learning)?.ok_or_else(|| {
            let word = word.describe(inputs);
            Error::oracle(format!("the counterexample, {word}, gets the model's own outputs"))
        })
    }

    /// Asks `words`, and gives a prefix of one whose last output is confirmed to refute the
    /// hypothesis, or to overturn an answer that it was built from.
    fn refute(&mut self, words: &[Word], purpose: Purpose) -> Result<Option<Word>> {
        self.session.observe(words, purpose)?;
        loop {
            let revised = &mut self.session.revised;
            *revised = revised.filter(|node| node.index() < self.known_before);
            match revised.or_else(|| words.iter().find_map(|word| self.conflict_on(word))) {
                Some(node) if !self.session.is_confirmed(node) => self.session.confirm_key(node)?,
                found => return Ok(found.map(|node| self.session.tree().word(node))),
            }
        }
    }

    fn conflict_on(&self, word: &[Letter]) -> Option<Node> {
        let (tree, mut state) = (self.session.tree(), State(0));
        tree.path(Node::ROOT, word).find(|&node| {
            let expected = self.hypothesis.output(state, tree[node].input);
            state = self.hypothesis.table.next(state, tree[node].input);
            expected != tree[node].output
        })
    }
}

impl SystemUnderTest<Word> for UnderTest<'_, '_> {
    fn parallelism(&self) -> usize {
        self.session.teacher.parallelism()
    }

    fn knows(&self, word: &Word) -> bool {
        self.session.tree().find(word).is_some()
    }

    fn is_stored(&self, word: &Word) -> bool {
        self.session.teacher.is_stored(word)
    }

    fn recall(&mut self) -> Result<Option<Word>> {
        let stored = self.session.recall()?;
        self.refute(&stored, Purpose::Testing)
    }

    fn first_failure(&mut self, tests: &[Word]) -> Result<Option<Word>> {
        self.session.spend_visits()?;
        self.refute(tests, Purpose::Testing)
    }
}
