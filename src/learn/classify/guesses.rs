//! Edges that are guessed instead of sifted, until a counterexample crosses them.
//!
//! Most letters of a real property lead nowhere new: a sink loops on all of them, and other states
//! look at only a few propositions. So a state that may be a sink starts with loops. Where letters
//! are valuations, a letter follows the largest sifted one whose propositions it includes, which
//! makes each row a decision list that grows by one rule for each wrong guess.
//!
//! A wrong guess may cost an equivalence query. So a row that needs many rules is sifted whole, and
//! a few such rows end all guessing.

use std::collections::BTreeMap;

use super::graph::{Graph, Transition};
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
    /// All that pays with this alphabet. A short row costs less to sift than to get wrong. What
    /// counts as short is a judgement.
    pub fn suited_to(alphabet: &Alphabet) -> Self {
        const SHORT_ROW: u64 = 4;
        let is_short = alphabet.letter_count() <= SHORT_ROW;
        if alphabet.has_events() || is_short { Self::Sinks } else { Self::Valuations }
    }
}

/// For each letter, the sifted letter that it follows, which may be itself. With none it loops.
struct Row(Vec<Option<Letter>>);

impl Row {
    fn add_rule(&mut self, rule: Letter) {
        for (letter, leader) in Letter::range(self.0.len()).zip(&mut self.0) {
            let includes_rule = rule.0 & !letter.0 == 0;
            if includes_rule && leader.is_none_or(|old| old.0.count_ones() <= rule.0.count_ones()) {
                *leader = Some(rule);
            }
        }
    }

    fn is_sifted(&self, letter: Letter) -> bool {
        self.0[letter.index()] == Some(letter)
    }

    /// By a rough judgement, whether its rules have cost as much as sifting it whole. That takes
    /// half of a short row, but less of a long one, where a rule costs a query a proposition.
    fn is_dense(&self) -> bool {
        let letters = self.0.len();
        let rules = Letter::range(letters).filter(|&letter| self.is_sifted(letter)).count();
        rules >= (letters / 2).min(8 + letters / 16)
    }
}

/// The states that have guessed edges.
pub(super) struct Guesses {
    guessing: Guessing,
    rows: BTreeMap<State, Row>,
    dense_rows: usize,
}

impl Guesses {
    /// So many dense rows show that the target has no structure to guess by; a judgement.
    const MOST_DENSE_ROWS: usize = 4;

    pub fn new(guessing: Guessing) -> Self {
        Self { guessing, rows: BTreeMap::new(), dense_rows: 0 }
    }

    /// The edges of a new state that must be sifted.
    pub fn first_edges(
        &mut self,
        graph: &Graph,
        state: State,
        may_be_sink: bool,
    ) -> Vec<Transition> {
        let rule = match self.guessing {
            Guessing::Sinks | Guessing::Valuations if may_be_sink => None,
            Guessing::Valuations => Some(Letter(0)),
            Guessing::Sinks | Guessing::Nothing => return graph.edges(state).collect(),
        };
        self.rows.insert(state, Row(vec![rule; graph.automaton().letter_count()]));
        Vec::from_iter(rule.map(|letter| Transition::new(state, letter)))
    }

    pub fn is_guessed(&self, edge: Transition) -> bool {
        self.rows.get(&edge.source).is_some_and(|row| !row.is_sifted(edge.letter))
    }

    /// The propositions of the letter of `edge` that its guess has ignored, each as a mask.
    pub fn ignored(&self, edge: Transition) -> impl Iterator<Item = u32> + use<> {
        let ignored = match self.rows.get(&edge.source) {
            Some(Row(leaders)) if self.guessing == Guessing::Valuations => {
                edge.letter.0 & !leaders[edge.letter.index()].unwrap_or_default().0
            }
            _ => 0,
        };
        (0..u32::BITS).rev().map(|bit| 1 << bit).filter(move |mask| ignored & mask != 0)
    }

    /// Stops guessing `edge`, and gives the edges that must be sifted for it.
    pub fn refute(&mut self, graph: &Graph, edge: Transition) -> Vec<Transition> {
        if self.guessing == Guessing::Valuations
            && let Some(row) = self.rows.get_mut(&edge.source)
        {
            if !row.is_dense() {
                row.add_rule(edge.letter);
                return vec![edge];
            }
            self.dense_rows += 1;
        }
        if self.dense_rows == Self::MOST_DENSE_ROWS {
            return self.give_up(graph);
        }
        let guessed = graph.edges(edge.source).filter(|&edge| self.is_guessed(edge)).collect();
        self.rows.remove(&edge.source);
        guessed
    }

    /// Stops guessing for good, and gives the edges that were guessed.
    pub fn give_up(&mut self, graph: &Graph) -> Vec<Transition> {
        let edges = self.rows.keys().flat_map(|&state| graph.edges(state));
        let guessed = edges.filter(|&edge| self.is_guessed(edge)).collect();
        *self = Self::new(Guessing::Nothing);
        guessed
    }

    /// Leads the edges that follow a sifted `edge` to where it now leads.
    pub fn follow(&self, graph: &mut Graph, edge: Transition) {
        let Some(Row(leaders)) = self.rows.get(&edge.source) else { return };
        for (follower, &leader) in graph.edges(edge.source).zip(leaders) {
            if leader == Some(edge.letter) {
                graph.set_target(follower, graph.target(edge));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_valuation_follows_the_largest_rule_that_it_includes() {
        let mut row = Row(vec![Some(Letter(0)); 8]);
        row.add_rule(Letter(0b011));
        row.add_rule(Letter(0b001));
        assert_eq!(row.0, [0, 1, 0, 3, 0, 1, 0, 3].map(|rule| Some(Letter(rule))));
    }
}
