//! The observation tree as a session's cache, in which each output is voted on by itself.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use super::tree::{Node, Observation, ObservationTree};
use crate::automata::{Alphabet, Word};
use crate::budget::Budget;
use crate::learn::session::{Cache, Session, Votes};
use crate::learn::{Mealy, Meter, Purpose, Query};
use crate::model::Letter;
use crate::{Error, Result};

/// The most edges in the tree, which then takes about 500 MB.
const MAX_OBSERVATIONS: usize = 20_000_000;
/// The most bytes in all the different outputs. A judgement, far above what protocols need.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

/// The visits to nodes that each query of the budget allows; a judgement. A target with endless
/// states can take time that is cubic in their number, so queries alone do not bound it.
const VISITS_PER_QUERY: u64 = 1000;

pub(super) type MealySession<'a> = Session<'a, Mealy, OutputCache>;

/// All the outputs that the teacher has given.
pub(super) struct OutputCache {
    tree: ObservationTree,
    /// The name of each output letter.
    pub(super) outputs: IndexSet<String, FxBuildHasher>,
    output_bytes: usize,
    /// The visits to nodes that the run may still make.
    visits: Budget,
    meter: Meter,
}

impl OutputCache {
    pub(super) fn new(meter: &Meter) -> Self {
        let visits = Budget::new(meter.scale().saturating_mul(VISITS_PER_QUERY));
        let (tree, outputs) = (ObservationTree::new(), IndexSet::default());
        Self { tree, outputs, output_bytes: 0, visits, meter: meter.clone() }
    }

    fn letter(&mut self, name: String) -> Letter {
        let bytes = name.len() + size_of::<String>();
        let (index, is_new) = self.outputs.insert_full(name);
        self.output_bytes += if is_new { bytes } else { 0 };
        Letter::at(index)
    }
}

impl Cache<Mealy> for OutputCache {
    type Key = Node;
    type Value = Letter;

    /// Fewer than for a Boolean answer, as a wrong reply is seldom wrong in a given output. Six
    /// cost up to 6% more symbols on small random machines with 3% of wrong replies.
    const NOISY_REPLIES: usize = 4;

    fn record(
        &mut self,
        word: &Word,
        answer: Vec<String>,
        inputs: &Alphabet,
        votes: &mut Votes<Node, Letter>,
    ) -> Result<()> {
        if answer.len() != word.len() {
            let (got, wanted, word) = (answer.len(), word.len(), word.describe(inputs));
            let cause = format!("the reply to {word} has {got} outputs, not {wanted}");
            return Err(Error::oracle(cause).with_help("give one output for each input"));
        }
        // The tree may be most of a run's memory, and it grows by doubling.
        let [now, then] = [0, word.len()].map(|more| (self.tree.len() + more).next_power_of_two());
        if then > now {
            self.meter.check_room((then - now) * size_of::<Observation>())?;
        }
        let mut node = Node::ROOT;
        for (&input, name) in word.iter().zip(answer) {
            let output = self.letter(name);
            node = self.tree.observe(node, input, output);
            votes.observe(node, self.tree[node].output, self.replies(node) - 1, output);
        }
        let (limit, what) = match (self.tree.len(), self.output_bytes) {
            (MAX_OBSERVATIONS.., _) => (MAX_OBSERVATIONS, "remembered outputs"),
            (_, MAX_OUTPUT_BYTES..) => (MAX_OUTPUT_BYTES, "bytes of different outputs"),
            _ => return Ok(()),
        };
        Err(Error::budget(format!("the limit of {limit} {what} was reached")))
    }

    fn replies(&self, node: Node) -> usize {
        self.tree[node].seen as usize
    }

    fn value(&self, node: Node) -> Letter {
        self.tree[node].output
    }

    fn share_up_to(&self, node: Node) -> f64 {
        (node.index() + 1) as f64 / self.tree.len() as f64
    }

    fn replace(&mut self, node: Node, output: Letter) -> bool {
        self.tree.replace_output(node, output) != output
    }

    fn query(&self, node: Node) -> Word {
        self.tree.word(node)
    }

    fn describe_key(&self, node: Node, inputs: &Alphabet) -> String {
        format!("the last output of {}", self.query(node).describe(inputs))
    }

    fn to_json(&self, output: Letter) -> Value {
        self.outputs[output.index()].as_str().into()
    }
}

impl MealySession<'_> {
    pub(super) fn tree(&self) -> &ObservationTree {
        &self.cache.tree
    }

    /// Puts `words` in the tree. Those that are there, or that begin another, cost nothing.
    pub(super) fn observe(&mut self, words: &[Word], purpose: Purpose) -> Result<()> {
        let mut new: Vec<_> =
            words.iter().filter(|word| self.tree().find(word).is_none()).cloned().collect();
        new.sort_unstable_by(|a, b| b.cmp(a));
        new.dedup_by(|word, longer| longer.starts_with(word));
        self.send(&new, purpose)
    }

    /// The confirmed last output of `word`.
    pub(super) fn last_output(&mut self, word: &Word) -> Result<Letter> {
        self.observe(std::slice::from_ref(word), Purpose::Testing)?;
        let end = self.tree().find(word).expect("the word was just asked");
        self.confirm_key(end).map(|()| self.tree()[end].output)
    }

    /// As [`Meter::check`], and fails too once the run has computed for as long as its budget allows.
    pub(super) fn spend_visits(&mut self) -> Result<()> {
        self.meter().check()?;
        let queries = self.meter().scale();
        self.cache.visits.spend(self.cache.tree.take_visits(), || {
            Error::budget(format!(
                "the computing time that goes with a budget of {queries} queries ran out; the \
                 target may have endless states"
            ))
        })
    }
}
