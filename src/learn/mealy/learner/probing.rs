//! When a large machine gets a probe, and how the states that it confuses are found.
//!
//! The probe is a random word. Where outputs vary much it identifies most transitions in one query
//! and constant time. The limits here are judgements, made on random machines.

use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::Learner;
use crate::Result;
use crate::automata::Word;
use crate::learn::mealy::tree::Node;
use crate::learn::testing::Rng;
use crate::model::{Letter, State};

/// A smaller basis is quick to search, and L#'s own queries are shorter.
const LEAST_TRANSITIONS: usize = 1024;
/// Fewer states say too little about a probe.
const LEAST_STATES: usize = 8;
/// Even two outputs then give 4,096 signatures.
const PROBE_LENGTH: usize = 12;

impl Learner<'_> {
    /// Every transition must be asked again with a probe. That pays only if transitions take
    /// several queries and many lead to states that are still to come, or if they take many queries,
    /// as with few inputs and outputs. And it takes a reliable teacher, as a long word is often
    /// answered wrongly.
    pub(super) fn needs_probe(&self) -> bool {
        let (basis, queries) = (&self.basis, self.session.meter().counts().membership_queries);
        let transitions = basis.len() * basis.input_count();
        let queries_each = queries as f64 / transitions as f64;
        let is_growing = 16 * basis.isolated_count() >= transitions;
        basis.probe().is_none()
            && self.session.teacher.is_reliable()
            && transitions >= LEAST_TRANSITIONS
            && basis.len() >= LEAST_STATES.max(2 * self.probing.failed_at)
            && queries_each >= if is_growing { 1.5 } else { 2.5 }
    }

    /// Asks a probe after the states, and adopts it unless it confuses half of them.
    pub(super) fn try_probe(&mut self) -> Result<()> {
        let (probe, mut signatures) = (self.random_word(self.basis.len()), FxHashSet::default());
        for (asked, state) in self.basis.states().enumerate() {
            self.ask(&self.access(state), &probe)?;
            signatures.insert(self.session.tree().outputs(self.basis.node(state), &probe));
            if 2 * signatures.len() < asked {
                self.probing.failed_at = self.basis.len();
                return Ok(());
            }
        }
        self.basis.revise(self.session.tree(), probe);
        Ok(())
    }

    pub(super) fn has_unchecked_state(&self) -> bool {
        self.basis.probe().is_some() && self.probing.checked < self.basis.len()
    }

    /// Tests the hypothesis from the next state, on the probe and on a word of its own. States that
    /// the probe leads together may share a signature, and there are too many such to spend an
    /// equivalence query or a pass over the tree on each.
    pub(super) fn check_state(&mut self) -> Result<()> {
        let state = State::at(self.probing.checked);
        let probe = self.basis.probe().unwrap_or_default().to_vec();
        for word in [probe, self.random_word(state.index())] {
            self.ask(&self.access(state), &word)?;
            if self.basis.next_task().is_some() {
                return Ok(());
            } else if let Some(node) = self.conflict(state, &word) {
                return self.process_counterexample(self.session.tree().word(node));
            }
        }
        self.probing.checked += 1;
        Ok(())
    }

    /// The first step of `word` after `state` whose output the hypothesis gets wrong.
    fn conflict(&self, mut state: State, word: &[Letter]) -> Option<Node> {
        let tree = self.session.tree();
        tree.path(self.basis.node(state), word).find(|&node| {
            let reaction = self.reaction((state, tree[node].input)).expect("no task is left");
            state = reaction.target;
            reaction.output != tree[node].output
        })
    }

    fn random_word(&self, seed: usize) -> Word {
        let (mut rng, inputs) = (Rng::seed_from_u64(seed as u64), self.basis.input_count());
        (0..PROBE_LENGTH).map(|_| Letter::at(rng.random_range(0..inputs))).collect()
    }
}
