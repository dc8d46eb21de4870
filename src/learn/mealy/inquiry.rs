//! Asking the teacher, recording its answers in the tree, and outvoting the wrong ones.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::tree::{Node, ObservationTree};
use crate::automata::{Alphabet, Word};
use crate::learn::batch::ask_batch;
use crate::learn::tally::Tally;
use crate::learn::{Mealy, Meter, Purpose, Query, Teacher};
use crate::model::Letter;
use crate::{Error, Result};

/// The most edges in the tree, which then takes about 500 MB.
const MAX_OBSERVATIONS: usize = 20_000_000;
/// The most bytes in all the different outputs.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

/// The visits to nodes that each query of the budget allows. A target with endless states can
/// take time that is cubic in their number, so queries alone do not bound it.
const VISITS_PER_QUERY: u64 = 1000;

/// A teacher, and all that it has said.
pub(super) struct Inquiry<'a> {
    pub(super) teacher: &'a mut dyn Teacher<Mealy>,
    pub(super) inputs: &'a Alphabet,
    pub(super) meter: &'a Meter,
    pub(super) record: Record,
}

pub(super) struct Record {
    pub(super) tree: ObservationTree,
    /// The name of each output letter.
    pub(super) outputs: IndexSet<String, FxBuildHasher>,
    output_bytes: usize,
    /// The votes on each edge that has shown several outputs.
    disputes: IndexMap<Node, Tally<String>, FxBuildHasher>,
    /// Disputed edges that have had a vote since they were last settled.
    unsettled: Vec<Node>,
    /// The oldest edge whose output has changed, until the learner takes note.
    pub(super) revised: Option<Node>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        teacher: &'a mut dyn Teacher<Mealy>,
        inputs: &'a Alphabet,
        meter: &'a Meter,
    ) -> Self {
        let record = Record {
            tree: ObservationTree::new(),
            outputs: IndexSet::default(),
            output_bytes: 0,
            disputes: IndexMap::default(),
            unsettled: Vec::new(),
            revised: None,
        };
        Self { teacher, inputs, meter, record }
    }

    pub(super) fn tree(&self) -> &ObservationTree {
        &self.record.tree
    }

    /// Fails if the run was interrupted, or has computed for as long as its budget allows.
    pub(super) fn check_budget(&self) -> Result<()> {
        let queries = self.meter.max_queries().max(Meter::DEFAULT_MAX_QUERIES);
        if self.tree().visits() / VISITS_PER_QUERY > queries {
            return Err(Error::budget(format!(
                "the computing time that goes with a budget of {queries} queries ran out; the \
                 target may have endless states"
            )));
        }
        self.meter.check()
    }

    /// Puts `words` in the tree. Those that are there, or that begin another, cost nothing.
    pub(super) fn ask(&mut self, words: &[Word], purpose: Purpose) -> Result<()> {
        let mut new: Vec<_> =
            words.iter().filter(|w| self.tree().find(w).is_none()).cloned().collect();
        new.sort_unstable_by(|a, b| b.cmp(a));
        new.dedup_by(|word, longer| longer.starts_with(word));
        self.send(&new, purpose)?;
        self.settle()
    }

    /// Whether the output into `node` is sure enough to build a state on.
    pub(super) fn is_confirmed(&self, node: Node) -> bool {
        // Once the target is known to err, one of thousands of outputs will be wrong twice.
        let needed = if self.record.disputes.is_empty() { 2 } else { 4 };
        self.tree()[node].seen >= needed || node == Node::ROOT || self.teacher.is_reliable()
    }

    /// Asks again for the output into `node` until it is confirmed. It may change.
    pub(super) fn confirm(&mut self, node: Node) -> Result<()> {
        while !self.is_confirmed(node) {
            self.send(&[self.tree().word(node)], Purpose::Confirming)?;
            self.settle()?;
        }
        Ok(())
    }

    /// How many outputs lost a vote.
    pub(super) fn outvoted(&self) -> usize {
        self.record.disputes.values().map(Tally::dissent).sum()
    }

    /// Repeats each disputed word until its vote is clear, or shows the system to be at fault.
    fn settle(&mut self) -> Result<()> {
        while let Some(node) = self.record.unsettled.pop() {
            let Record { tree, outputs, disputes, revised, .. } = &mut self.record;
            let (tally, word) = (&disputes[&node], tree.word(node));
            if !tally.is_settled(|| format!("the last output of {}", word.describe(self.inputs)))? {
                self.send(&[word], Purpose::Confirming)?;
            } else if *tally.leader() != outputs[tree[node].output.index()] {
                tree.set_output(node, Letter::at(outputs.insert_full(tally.leader().clone()).0));
                *revised = Some(revised.map_or(node, |oldest| oldest.min(node)));
            }
        }
        Ok(())
    }

    fn send(&mut self, words: &[Word], purpose: Purpose) -> Result<()> {
        let Self { teacher, inputs, meter, record } = self;
        ask_batch(*teacher, meter, words, purpose, |word, answer| {
            if answer.len() != word.len() {
                let (got, wanted, word) = (answer.len(), word.len(), word.describe(inputs));
                let cause = format!("the reply to {word} has {got} outputs, not {wanted}");
                return Err(Error::oracle(cause).with_help("give one output for each input"));
            }
            record.add(word, answer)
        })
    }
}

impl Record {
    fn add(&mut self, word: &[Letter], answer: Vec<String>) -> Result<()> {
        let mut node = Node::ROOT;
        for (&input, name) in word.iter().zip(answer) {
            let output = self.letter(name);
            node = self.tree.observe(node, input, output);
            let edge = &self.tree[node];
            if edge.output != output || self.disputes.contains_key(&node) {
                let name = |output: Letter| self.outputs[output.index()].clone();
                let so_far = || Tally::new(name(edge.output), edge.seen as usize - 1);
                self.disputes.entry(node).or_insert_with(so_far).add(name(output));
                self.unsettled.push(node);
            }
        }
        let (limit, what) = match (self.tree.len(), self.output_bytes) {
            (MAX_OBSERVATIONS.., _) => (MAX_OBSERVATIONS, "remembered outputs"),
            (_, MAX_OUTPUT_BYTES..) => (MAX_OUTPUT_BYTES, "bytes of different outputs"),
            _ => return Ok(()),
        };
        Err(Error::budget(format!("the limit of {limit} {what} was reached")))
    }

    fn letter(&mut self, name: String) -> Letter {
        let bytes = name.len() + size_of::<String>();
        let (index, is_new) = self.outputs.insert_full(name);
        self.output_bytes += if is_new { bytes } else { 0 };
        Letter::at(index)
    }
}
