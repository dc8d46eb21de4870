//! Edges that are guessed instead of sifted, until a counterexample crosses them.
//!
//! Most letters of a real property lead nowhere new: a sink loops on all of them, and other states
//! look at only a few propositions. So a state that may be a sink starts with loops. Where letters
//! are valuations, a letter follows the largest sifted one whose propositions it includes, which
//! makes each row a decision list that grows by one rule for each wrong guess.

use std::collections::BTreeMap;

use super::graph::{Arrow, Graph};
use crate::automata::Alphabet;
use crate::model::{Letter, State};

/// Which edges are guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guessing {
    Nothing,
    /// The loops of what may be a sink.
    Sinks,
    /// Those, and the edges on valuations that include a sifted one.
    Valuations,
}

impl Guessing {
    /// All that pays with this alphabet. A short row costs less to sift than to get wrong.
    pub fn suited_to(alphabet: &Alphabet) -> Self {
        const SHORT_ROW: u64 = 4;
        let is_short = alphabet.letter_count() <= SHORT_ROW;
        if alphabet.has_events() || is_short { Self::Sinks } else { Self::Valuations }
    }
}

/// The states that have guessed edges.
pub(super) struct Guesses {
    guessing: Guessing,
    /// For each such state, the letters that were sifted, those with fewer propositions first.
    rules: BTreeMap<State, Vec<Letter>>,
}

impl Guesses {
    pub fn new(guessing: Guessing) -> Self {
        Self { guessing, rules: BTreeMap::new() }
    }

    /// The edges of a new state that must be sifted.
    pub fn first_edges(&mut self, graph: &Graph, state: State, may_be_sink: bool) -> Vec<Arrow> {
        let letters = match self.guessing {
            Guessing::Sinks | Guessing::Valuations if may_be_sink => Vec::new(),
            Guessing::Valuations => vec![Letter(0)],
            Guessing::Sinks | Guessing::Nothing => return graph.edges(state).collect(),
        };
        let edges = letters.iter().map(|&letter| Arrow::new(state, letter)).collect();
        self.rules.insert(state, letters);
        edges
    }

    pub fn is_guessed(&self, edge: Arrow) -> bool {
        self.rules.get(&edge.source).is_some_and(|rules| !rules.contains(&edge.letter))
    }

    /// The propositions of a guessed edge's letter that its guess has ignored, as masks.
    pub fn ignored(&self, edge: Arrow) -> Vec<u32> {
        if self.guessing != Guessing::Valuations || !self.is_guessed(edge) {
            return Vec::new();
        }
        let ignored = edge.letter.0 & !self.rule(edge).unwrap_or_default().0;
        (0..u32::BITS).rev().map(|bit| 1 << bit).filter(|mask| ignored & mask != 0).collect()
    }

    /// Stops guessing `edge`, and gives the edges that must be sifted for it.
    pub fn refute(&mut self, graph: &Graph, edge: Arrow) -> Vec<Arrow> {
        if self.guessing == Guessing::Valuations {
            let rules = self.rules.entry(edge.source).or_default();
            let size = edge.letter.0.count_ones();
            rules.insert(rules.partition_point(|rule| rule.0.count_ones() <= size), edge.letter);
            return vec![edge];
        }
        self.rules.remove(&edge.source);
        graph.edges(edge.source).collect()
    }

    /// Stops guessing for good, and gives the edges that were guessed.
    pub fn give_up(&mut self, graph: &Graph) -> Vec<Arrow> {
        let edges = self.rules.keys().flat_map(|&state| graph.edges(state));
        let guessed = edges.filter(|&edge| self.is_guessed(edge)).collect();
        *self = Self::new(Guessing::Nothing);
        guessed
    }

    /// Leads the edges that follow a sifted `edge` to where it now leads.
    pub fn follow(&self, graph: &mut Graph, edge: Arrow) {
        if self.rules.contains_key(&edge.source) {
            let target = graph.target(edge);
            let followers = graph.edges(edge.source).filter(|&e| self.rule(e) == Some(edge.letter));
            followers.for_each(|follower| graph.set_target(follower, target));
        }
    }

    /// The sifted letter that `edge` follows.
    fn rule(&self, edge: Arrow) -> Option<Letter> {
        self.rules.get(&edge.source)?.iter().copied().rfind(|rule| rule.0 & !edge.letter.0 == 0)
    }
}
