//! Contracting each chain of states without a choice to a single edge.
//!
//! The search pays for the length of a word in the model that it is given. With a letter for each
//! chain, a timer that counts to ten thousand costs it one step. If the hidden language has a
//! deterministic Büchi automaton, so has its inverse image over those letters.

use super::queries::SubsetQueries;
use crate::Result;
use crate::automata::{LassoBuf, NondeterministicBuf};
use crate::graph::Numbering;
use crate::model::{Automaton, Edge, Letter, State};

/// A contracted model, and the word behind each of its edges.
pub(super) struct Chains {
    /// Numbered breadth first. Edge i reads letter i, which stands for the word of its chain.
    pub model: NondeterministicBuf,
    words: Vec<Vec<Letter>>,
    /// The size of the alphabet of those words.
    letters: usize,
}

impl Chains {
    pub fn new(model: &NondeterministicBuf) -> Result<Self> {
        let model = model.view();
        let mut in_degrees = vec![0; model.state_count()];
        for state in model.edges.iter().map(|edge| edge.target).chain([model.initial()]) {
            in_degrees[state.index()] += 1;
        }
        let mut junctions = Numbering::starting_at(model.initial());
        let (mut rows, mut words) = (Vec::new(), Vec::new());
        while let Some(source) = junctions.next_unexpanded() {
            let (is_accepting, mut row) = (model.is_accepting(source), Vec::new());
            for mut edge in model.edges(source) {
                let mut word = vec![edge.letter];
                // To keep the language, a chain hides an accepting state only if its source
                // accepts.
                while let &[next] = model.row(edge.target)
                    && in_degrees[edge.target.index()] == 1
                    && (is_accepting || !model.is_accepting(edge.target))
                {
                    word.push(next.letter);
                    edge = next;
                }
                let target = junctions.number(edge.target);
                row.push(Edge { letter: Letter::at(words.len()), target });
                words.push(word);
            }
            rows.push((is_accepting, row));
        }
        let contracted = NondeterministicBuf::from_rows(words.len(), State(0), rows)?;
        Ok(Self { model: contracted, words, letters: model.letter_count() })
    }

    /// The letter with which a chain begins.
    pub fn first_letter(&self, chain: Letter) -> Letter {
        self.words[chain.index()][0]
    }

    /// A query about the contracted model, with a chain again in place of each edge.
    pub fn expand(&self, query: &NondeterministicBuf) -> Result<NondeterministicBuf> {
        let query = query.view();
        let states = || State::range(query.state_count());
        let mut rows: Vec<_> = states().map(|q| (query.is_accepting(q), Vec::new())).collect();
        for (state, edge) in states().flat_map(|q| query.edges(q).map(move |edge| (q, edge))) {
            let (word, mut source) = (&self.words[edge.letter.index()], state);
            for (&letter, left) in word.iter().zip((0..word.len()).rev()) {
                let mut target = edge.target;
                if left > 0 {
                    target = State::at(rows.len());
                    rows.push((query.is_accepting(state), Vec::new()));
                }
                rows[source.index()].1.push(Edge { letter, target });
                source = target;
            }
        }
        NondeterministicBuf::from_rows(self.letters, query.initial(), rows)
    }

    /// Asks about the words that a query about the contracted model stands for.
    pub fn is_subset(
        &self,
        query: &NondeterministicBuf,
        queries: &mut SubsetQueries<'_>,
    ) -> Result<bool> {
        let expansion = self.expand(query)?;
        queries.spend(&expansion)?;
        queries.is_subset(expansion)
    }

    /// The word that a word of the contracted model stands for.
    pub fn spell(&self, lasso: &LassoBuf) -> LassoBuf {
        let [stem, cycle] = [lasso.stem(), lasso.cycle()].map(|chains| -> Vec<_> {
            chains.iter().flat_map(|chain| &self.words[chain.index()]).copied().collect()
        });
        LassoBuf::new(&stem, &cycle)
    }
}

#[cfg(test)]
mod tests {
    use super::super::trimming::tests::automaton;
    use super::*;

    #[test]
    fn a_ring_becomes_one_edge_and_expands_again() {
        let model = automaton(&[&[(0, 1), (1, 0)], &[(1, 2)], &[(0, 0)]]);
        let chains = Chains::new(&model).unwrap();
        assert_eq!(chains.model, automaton(&[&[(0, 0), (1, 0)]]));
        assert_eq!(chains.words, [[0, 1, 0].map(Letter).to_vec(), vec![Letter(1)]]);
        assert_eq!(chains.expand(&chains.model).unwrap(), model);
    }
}
