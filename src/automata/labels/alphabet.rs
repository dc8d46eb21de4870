//! The names behind letters.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::memory::check_room_for_names;
use crate::model::Letter;
use crate::{Error, Result};

/// Named events, one of which happens at each step, or propositions, any of which may hold.
///
/// ```
/// use lariat::automata::Alphabet;
///
/// assert_eq!(Alphabet::events(["open", "close", "knock"])?.letter_count(), 3);
/// assert_eq!(Alphabet::propositions(["req", "ack", "busy"])?.letter_count(), 8);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Alphabet {
    /// Shared, as every automaton and every result has a copy.
    names: Arc<IndexSet<String, FxBuildHasher>>,
    events: bool,
}

impl Alphabet {
    /// The most propositions: a letter is a 32-bit mask.
    pub const MAX_PROPOSITIONS: usize = 32;

    /// Letter `i` is the event `names[i]`.
    ///
    /// # Errors
    /// If a name is listed twice.
    pub fn events(names: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        Ok(Self { names: distinct(names)?, events: true })
    }

    /// Bit `i` of a letter is the proposition `names[i]`.
    ///
    /// # Errors
    /// If a name is listed twice, or there are too many.
    pub fn propositions(names: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        let names = distinct(names)?;
        if names.len() > Self::MAX_PROPOSITIONS {
            let (count, limit) = (names.len(), Self::MAX_PROPOSITIONS);
            return Err(Error::limit(format!("{count} propositions pass the limit of {limit}")));
        }
        Ok(Self { names, events: false })
    }

    /// Whether the names are events rather than propositions.
    pub fn has_events(&self) -> bool {
        self.events
    }

    /// The names, in letter or bit order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.names.iter().map(String::as_str)
    }

    /// The name of event or proposition `index`, which must exist.
    pub fn name(&self, index: usize) -> &str {
        &self.names[index]
    }

    /// The index of the event or proposition called `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.get_index_of(name)
    }

    /// The letter in which name `index` alone happens or holds.
    pub fn only(&self, index: usize) -> Letter {
        if self.events { Letter::at(index) } else { Letter(1 << index) }
    }

    /// The names that happen or hold in `letter`: one event, or any number of propositions.
    pub fn names_in(&self, letter: Letter) -> impl Iterator<Item = &str> {
        let candidates =
            if self.events { letter.index()..letter.index() + 1 } else { 0..self.names.len() };
        candidates.filter(move |&i| self.events || letter.0 >> i & 1 == 1).map(|i| self.name(i))
    }

    /// The number of letters: one an event, or one a valuation of the propositions.
    pub fn letter_count(&self) -> u64 {
        if self.events { self.names.len() as u64 } else { 1 << self.names.len() }
    }

    /// The alphabet over which two models are compared: the names of both, ours first. If just
    /// one has events, they are the alphabet, and the other's propositions are read over them.
    ///
    /// # Errors
    /// If there are too many propositions between them.
    pub fn shared_with(&self, other: &Self) -> Result<Self> {
        match (self.events, other.events) {
            _ if self == other => Ok(self.clone()),
            (true, true) => Self::events(self.names.union(&other.names)),
            (false, false) => Self::propositions(self.names.union(&other.names)),
            (true, false) => Ok(self.clone()),
            (false, true) => Ok(other.clone()),
        }
    }

    /// The name that `typo` most resembles, to suggest in an error.
    pub fn nearest(&self, typo: &str) -> Option<&str> {
        self.nearest_with_distance(typo).map(|(name, _)| name)
    }

    /// A hint is not worth waiting for, so this compares only the first 200 characters, of as many
    /// names as take a fraction of a second.
    pub(crate) fn nearest_with_distance(&self, typo: &str) -> Option<(&str, usize)> {
        let start = |name: &str| String::from_iter(name.chars().take(200)).to_lowercase();
        let typo = start(typo);
        let compared = self.names().scan(1_usize << 27, |steps, name| {
            let start = start(name);
            *steps = steps.checked_sub(start.len() * typo.len())?;
            Some((name, strsim::osa_distance(&start, &typo)))
        });
        compared.min_by_key(|&(_, distance)| distance)
    }

    /// The memory that a report takes to spell out `letters`, as text and as JSON.
    pub(crate) fn bytes_to_spell(&self, letters: impl IntoIterator<Item = Letter>) -> usize {
        let bytes = |name: &str| 512 + 8 * name.len();
        let valuation =
            if self.events { 0 } else { self.names().map(|name| 128 + 8 * name.len()).sum() };
        let of_letter = |letter: Letter| {
            if self.events { bytes(self.name(letter.index())) } else { bytes("") + valuation }
        };
        letters.into_iter().map(of_letter).fold(0, usize::saturating_add)
    }
}

/// Order matters, which it does not for the underlying set.
impl PartialEq for Alphabet {
    fn eq(&self, other: &Self) -> bool {
        self.events == other.events
            && (Arc::ptr_eq(&self.names, &other.names) || self.names().eq(other.names()))
    }
}

fn distinct(
    names: impl IntoIterator<Item: Into<String>>,
) -> Result<Arc<IndexSet<String, FxBuildHasher>>> {
    let mut set = IndexSet::default();
    for name in names {
        if let (index, false) = set.insert_full(name.into()) {
            return Err(Error::input(format!("the name {:?} is listed twice", set[index])));
        }
    }
    check_room_for_names(set.iter().map(String::len).sum())?;
    Ok(Arc::new(set))
}
