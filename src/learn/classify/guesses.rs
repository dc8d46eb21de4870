//! Edges that are guessed instead of sifted, until a counterexample crosses them.
//!
//! Most letters of a real property lead nowhere new: a sink loops on all of them, and other states
//! look at only a few propositions. So a state that may be a sink starts with loops. Where letters
//! are valuations, a letter follows a sifted one whose propositions it includes, which makes each
//! row a decision list that grows by one rule for each wrong guess.
//!
//! A wrong guess may cost an equivalence query. So a row that needs many rules is put on trial: it
//! is sifted whole, and if most of its guesses were wrong, that ends all guessing.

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

fn includes(letter: Letter, rule: Letter) -> bool {
    rule.0 & !letter.0 == 0
}

/// The rule that `letter` follows. A rule is an exception to those that it includes. Among the
/// others, one that leads to a sink wins, as one broken conjunct breaks the whole. Then the largest.
fn leader(rules: &[Letter], letter: Letter, is_final: impl Fn(Letter) -> bool) -> Option<Letter> {
    let included = || rules.iter().copied().filter(|&rule| includes(letter, rule));
    let has_exception = |rule| included().any(|other| other != rule && includes(other, rule));
    let standing = included().filter(|&rule| !has_exception(rule));
    standing.max_by_key(|&rule| (is_final(rule), rule.0.count_ones()))
}

/// The edges of a state, of which some are guessed.
struct Row {
    /// The sifted letters.
    rules: Vec<Letter>,
    /// For each letter, the rule that it follows, which may be itself. With none it loops.
    leaders: Vec<Option<Letter>>,
}

/// The states that have guessed edges.
pub(super) struct Guesses {
    guessing: Guessing,
    rows: BTreeMap<State, Row>,
    /// The guesses of the row on trial, each with its target.
    trial: Vec<(Transition, State)>,
    passed_trials: usize,
}

impl Guesses {
    pub fn new(guessing: Guessing) -> Self {
        Self { guessing, rows: BTreeMap::new(), trial: Vec::new(), passed_trials: 0 }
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
        let leaders = vec![rule; graph.automaton().letter_count()];
        self.rows.insert(state, Row { rules: Vec::from_iter(rule), leaders });
        Vec::from_iter(rule.map(|letter| Transition::new(state, letter)))
    }

    /// Whether `state` is guessed to loop on every letter.
    fn is_sink(&self, state: State) -> bool {
        self.rows.get(&state).is_some_and(|row| row.rules.is_empty())
    }

    pub fn is_guessed(&self, edge: Transition) -> bool {
        let is_guess = |row: &Row| row.leaders[edge.letter.index()] != Some(edge.letter);
        self.rows.get(&edge.source).is_some_and(is_guess)
    }

    /// The propositions of the letter of `edge` that its guess has ignored, each as a mask. If
    /// there is just one, it is to blame, so it is left out.
    pub fn ignored(&self, edge: Transition) -> impl Iterator<Item = u32> + use<> {
        let ignored = match self.rows.get(&edge.source) {
            Some(row) if self.guessing == Guessing::Valuations => {
                edge.letter.0 & !row.leaders[edge.letter.index()].unwrap_or_default().0
            }
            _ => 0,
        };
        let masks = (0..u32::BITS).rev().map(|bit| 1 << bit);
        masks.filter(move |&mask| ignored & mask != 0 && ignored != mask)
    }

    /// The rules that a row may have before its trial; a judgement. That is half of a short row, but
    /// less of a long one, where a rule costs a query a proposition. Each trial that is passed
    /// allows as many again, but some guesses are always left for another.
    fn most_rules(&self, letters: usize) -> usize {
        let first = (letters / 2).min(14 + letters / 16);
        (first * (1 + self.passed_trials)).min(letters * 3 / 4)
    }

    /// Stops guessing `edge`, and gives the edges that must be sifted for it.
    pub fn refute(&mut self, graph: &Graph, edge: Transition) -> Vec<Transition> {
        let most_rules = self.most_rules(graph.automaton().letter_count());
        let has_rules = self.guessing == Guessing::Valuations;
        if let Some(row) = self.rows.get_mut(&edge.source)
            && has_rules
            && row.rules.len() < most_rules
        {
            row.rules.push(edge.letter);
            row.leaders[edge.letter.index()] = Some(edge.letter);
            return vec![edge];
        }
        let guessed: Vec<_> = graph.edges(edge.source).filter(|&it| self.is_guessed(it)).collect();
        self.rows.remove(&edge.source);
        if has_rules {
            self.trial = guessed.iter().map(|&edge| (edge, graph.target(edge))).collect();
        }
        guessed
    }

    /// Ends the trial of a row that has been sifted, and gives the edges to sift if it has failed.
    pub fn judge(&mut self, graph: &Graph) -> Vec<Transition> {
        let trial = std::mem::take(&mut self.trial);
        let wrong = trial.iter().filter(|&&(edge, guess)| graph.target(edge) != guess).count();
        // In a random automaton nearly all are wrong.
        if 3 * wrong > 2 * trial.len() {
            return self.give_up(graph);
        }
        self.passed_trials += usize::from(!trial.is_empty());
        Vec::new()
    }

    /// Stops guessing for good, and gives the edges that were guessed.
    pub fn give_up(&mut self, graph: &Graph) -> Vec<Transition> {
        let edges = self.rows.keys().flat_map(|&state| graph.edges(state));
        let guessed = edges.filter(|&edge| self.is_guessed(edge)).collect();
        *self = Self::new(Guessing::Nothing);
        guessed
    }

    /// Guesses again the edges that include a sifted `edge`, now that its target is known.
    pub fn follow(&mut self, graph: &mut Graph, edge: Transition) {
        let Some(mut row) = self.rows.remove(&edge.source) else { return };
        for follower in graph.edges(edge.source).filter(|it| includes(it.letter, edge.letter)) {
            let target = |rule| graph.target(Transition::new(edge.source, rule));
            if let Some(rule) =
                leader(&row.rules, follower.letter, |rule| self.is_sink(target(rule)))
            {
                row.leaders[follower.letter.index()] = Some(rule);
                graph.set_target(follower, target(rule));
            }
        }
        self.rows.insert(edge.source, row);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_valuation_follows_a_sink_or_else_the_largest_rule_without_an_exception() {
        let rules = [0b0000, 0b0110, 0b0001, 0b1001].map(Letter);
        let follows = |letter, sink| leader(&rules, Letter(letter), |it| it.0 == sink).unwrap().0;
        assert_eq!([0b0010, 0b0011, 0b0111].map(|letter| follows(letter, 0)), [0, 1, 0b0110]);
        assert_eq!([0b0111, 0b1011].map(|letter| follows(letter, 1)), [1, 0b1001]);
    }
}
