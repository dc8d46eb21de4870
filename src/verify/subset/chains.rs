//! Contracting each chain of states without a choice to a single edge.
//!
//! The search pays for the length of a word in the model that it is given. With a letter for each
//! chain, a timer that counts to ten thousand costs it one step. If the hidden language has a
//! deterministic Büchi automaton, so has its inverse image over those letters.

use indexmap::IndexSet;

use crate::Result;
use crate::automata::{LassoBuf, NondeterministicBuf};
use crate::model::{Automaton, Edge, Letter, State};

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
        let mut entrances = vec![0; model.state_count()];
        for state in model.edges.iter().map(|edge| edge.target).chain([model.initial()]) {
            entrances[state.index()] += 1;
        }
        let mut junctions = IndexSet::from([model.initial()]);
        let (mut rows, mut words) = (Vec::new(), Vec::new());
        while let Some(&source) = junctions.get_index(rows.len()) {
            let (is_accepting, mut row) = (model.is_accepting(source), Vec::new());
            for mut edge in model.edges(source) {
                let mut word = vec![edge.letter];
                // An accepting state can be passed over only if the chain's source stands in for it.
                while let &[next] = model.row(edge.target)
                    && entrances[edge.target.index()] == 1
                    && (is_accepting || !model.is_accepting(edge.target))
                {
                    word.push(next.letter);
                    edge = next;
                }
                let target = State::at(junctions.insert_full(edge.target).0);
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

    /// The word that a word of the contracted model stands for.
    pub fn spell(&self, lasso: &LassoBuf) -> LassoBuf {
        let [stem, cycle] = [lasso.stem(), lasso.cycle()].map(|chains| -> Vec<_> {
            chains.iter().flat_map(|chain| &self.words[chain.index()]).copied().collect()
        });
        LassoBuf::new(&stem, &cycle)
    }
}
