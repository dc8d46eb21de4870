//! Finding the wrong edge that a counterexample crosses, by Rivest and Schapire's binary search.
//!
//! Replace ever longer prefixes of the counterexample by the access word of the state that they
//! reach. The target's answer must change on the way. Where it does, the rest of the word tells an
//! edge from the state that it leads to.

use super::experiment::{Experiment, Language};
use super::graph::{Graph, Transition};
use crate::Result;
use crate::automata::Word;
use crate::learn::{Purpose, Session};

/// A word whose answer changes when its first `length` letters are replaced by the access word of
/// the state that they reach. It proves that one of the edges that they cross is wrong.
#[derive(Clone, Debug)]
pub(crate) struct Witness<E> {
    pub word: E,
    pub length: usize,
}

/// Where a [`Witness`] leaves the target: `experiment` tells the edge from the state it leads to.
pub(super) struct Breakpoint<E> {
    pub edge: Transition,
    pub experiment: E,
}

impl<E: Experiment> Witness<E> {
    /// `None` if the word is no longer a witness, or a confirmed answer overturns what was found.
    pub(super) fn breakpoint<K: Language<Query = E>>(
        &self,
        graph: &Graph,
        session: &mut Session<K>,
    ) -> Result<Option<Breakpoint<E>>> {
        let letters: Word = self.word.letters().take(self.length).collect();
        let run = graph.run(&letters);
        let probe = |at: usize| self.word.skip(at).after(graph.access(run[at]));
        let answer = session.confirm(&self.word)?;
        if session.confirm(&probe(self.length))? == answer {
            return Ok(None);
        }
        // The answer may flip several times on the way, so `low` keeps it and `high` does not.
        let (mut low, mut high) = (0, self.length);
        while low + 1 < high && graph.is_access_edge(Transition::new(run[low], letters[low])) {
            low += 1;
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            if session.ask(probe(middle), Purpose::Learning)? == answer {
                low = middle;
            } else {
                high = middle;
            }
        }
        if session.confirm(&probe(low))? != answer || session.confirm(&probe(high))? == answer {
            return Ok(None);
        }
        let experiment = self.word.skip(high);
        Ok(Some(Breakpoint { edge: Transition::new(run[low], letters[low]), experiment }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::Alphabet;
    use crate::learn::{Dfa, Meter};
    use crate::model::{Letter, State};

    #[test]
    fn the_breakpoint_is_the_edge_that_the_target_does_not_loop_on() {
        let (alphabet, meter) = (Alphabet::events(["a", "b"]).unwrap(), Meter::default());
        let mut contains_b = |word: &Word| word.contains(&Letter(1));
        let mut session = Session::<Dfa>::new(&mut contains_b, &alphabet, &meter);
        let witness = Witness { word: [0, 0, 0, 1, 0, 0].map(Letter).to_vec(), length: 6 };
        let found = witness.breakpoint(&Graph::new(2), &mut session).unwrap().unwrap();
        assert_eq!(found.edge, Transition::new(State(0), Letter(1)));
        assert_eq!(found.experiment, [Letter(0); 2]);
    }
}
