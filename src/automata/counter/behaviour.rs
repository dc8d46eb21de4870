//! The low part of a behaviour graph, which is the minimal and usually infinite automaton of a
//! language. It is guessed from signatures, so a search that uses it must prove its own results.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::automaton::{OneCounterBuf, Position};
use super::signatures::Signatures;
use crate::automata::tables::DeterministicBuf;
use crate::model::{Letter, State};

/// The highest counter that is explored. A judgement: twice the levels that `completion` checks.
const CEILING: usize = 16;

/// A state of the behaviour graph: a class of equivalent configurations. The first is initial.
pub(super) type Class = State;

/// The states of a behaviour graph that runs reach while their counter is low.
pub(crate) struct Behaviour<'a> {
    pub(super) language: &'a OneCounterBuf,
    pub(super) dead: Class,
    pub(super) accepting: Vec<bool>,
    /// By class and letter; `None` where the counter leaves the low part.
    pub(super) next: Vec<Option<Class>>,
}

impl<'a> Behaviour<'a> {
    /// `None` if the automaton is too large.
    pub fn of(language: &'a OneCounterBuf) -> Option<Self> {
        let signatures = Signatures::new(language, CEILING, 5 * CEILING)?;
        let mut classes = IndexMap::<u64, Position, FxBuildHasher>::default();
        for position in language.reachable(CEILING as u32).into_iter().map(Some).chain([None]) {
            classes.entry(signatures.of(position)).or_insert(position);
        }
        let class = |position| classes.get_index_of(&signatures.of(position)).map(Class::at);
        let row = |&from| Letter::range(language.letters).map(move |a| language.step(from, a));
        Some(Self {
            language,
            dead: class(None)?,
            accepting: classes.values().map(|&position| language.accepts_at(position)).collect(),
            next: classes.values().flat_map(row).map(class).collect(),
        })
    }

    /// As a segment, whose exit points lead to the dead state.
    pub fn into_segment(self) -> Option<DeterministicBuf> {
        let next = self.next.iter().map(|next| next.unwrap_or(self.dead)).collect();
        DeterministicBuf::from_tables(self.language.letters, next, self.accepting).ok()
    }
}
