//! Acceptors of any kind, and the place in one at which each query ends.
//!
//! Noise strikes all places alike, so wrong answers that gather at one show a choice of the target.

use crate::Result;
use crate::automata::counter::Position;
use crate::automata::{DeterministicBuf, LassoBuf, OneCounterBuf, ParityBuf, Word};
use crate::learn::classify::Experiment;
use crate::learn::session::Sighting;
use crate::learn::{Kind, Query, Session};
use crate::model::{State, Zone};

/// An acceptor of queries of type `Q`.
pub(crate) trait Judge<Q> {
    fn accepts(&self, query: &Q) -> bool;

    /// A number that queries share if they end in the same state, with the same verdict.
    fn place(&self, query: &Q) -> usize;
}

impl<Q: Experiment> Judge<Q> for DeterministicBuf {
    fn accepts(&self, query: &Q) -> bool {
        query.is_accepted_by(self)
    }

    fn place(&self, query: &Q) -> usize {
        2 * end(self, query) + usize::from(query.is_accepted_by(self))
    }
}

impl Judge<LassoBuf> for ParityBuf {
    fn accepts(&self, lasso: &LassoBuf) -> bool {
        Self::accepts(self, lasso)
    }

    fn place(&self, lasso: &LassoBuf) -> usize {
        2 * end(self.graph(), lasso) + usize::from(self.accepts(lasso))
    }
}

impl Judge<Word> for OneCounterBuf {
    fn accepts(&self, word: &Word) -> bool {
        Self::accepts(self, word)
    }

    fn place(&self, word: &Word) -> usize {
        place_number(self, word.iter().fold(self.start(), |at, &letter| self.step(at, letter)))
    }
}

/// The state after the letters that spell `query`.
fn end(table: &DeterministicBuf, query: &impl Query) -> usize {
    query.spelling().fold(State(0), |state, letter| table.next(state, letter)).index()
}

/// A number for the control state and the zone of `position`.
pub(crate) fn place_number(automaton: &OneCounterBuf, position: Position) -> usize {
    position.map_or(0, |at| {
        1 + Zone::ALL.len() * at.state.index() + automaton.view().zone(at.counter) as usize
    })
}

/// Ends the run if the answers keep differing at one place of `model`.
pub(crate) fn examine_answers<K: Kind<Answer = bool>>(
    session: &mut Session<K>,
    model: &(impl Judge<K::Query> + ?Sized),
) -> Result<()> {
    if !session.is_noisy() {
        return Ok(());
    }
    let sightings = session.answers(0).enumerate().map(|(key, (query, _))| Sighting {
        key,
        place: model.place(query),
        length: query.symbols(),
    });
    session.examine_dissent(&sightings.collect::<Vec<_>>())
}
