//! The vocabulary that all automata share, and the trait through which algorithms walk them.

#![allow(missing_debug_implementations, reason = "zerocopy derives a marker for each public field")]

use core::hash::{Hash, Hasher};

use zerocopy::{FromBytes, Immutable, IntoBytes};

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[derive(FromBytes, IntoBytes, Immutable)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                hasher.write_u32(self.0);
            }

            /// Hashes a word in one call, as the learners spend much of their time on this.
            #[inline]
            fn hash_slice<H: Hasher>(items: &[Self], hasher: &mut H) {
                hasher.write(items.as_bytes());
            }
        }

        impl $name {
            /// The one at position `index` of a table.
            #[inline]
            pub const fn at(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its position in a table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The first `count`, in order.
            #[inline]
            pub fn range(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..count).map(Self::at)
            }
        }
    };
}

index_type! {
    /// The index of a named event, or a mask whose bit `i` is proposition `i`.
    Letter
}

index_type! {
    /// The index of a state of an automaton, or of a node of a tree.
    State
}

/// A letter and the state that it leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Edge {
    /// The letter read.
    pub letter: Letter,
    /// The state reached.
    pub target: State,
}

/// A word automaton, stored or computed on the fly.
///
/// The algorithm decides what acceptance means: a finite word ends in an accepting state, and an
/// infinite one visits some accepting state infinitely often.
pub trait Automaton {
    /// One more than the largest state. Some states may be unreachable.
    fn state_count(&self) -> usize;

    /// Where every run starts.
    fn initial(&self) -> State;

    /// Whether `state` is accepting.
    fn is_accepting(&self, state: State) -> bool;

    /// How many edge slots `state` has.
    fn slot_count(&self, state: State) -> usize;

    /// The edge in a slot below [`slot_count`](Self::slot_count). An automaton computed on the
    /// fly may leave slots empty.
    fn edge(&self, state: State, slot: usize) -> Option<Edge>;

    /// How many choices [`successor`](Self::successor) has for any one letter.
    #[inline]
    fn choice_count(&self, state: State) -> usize {
        self.slot_count(state)
    }

    /// Where one of the choices leads on `letter`. A table answers without trying its slots.
    #[inline]
    fn successor(&self, state: State, letter: Letter, choice: usize) -> Option<State> {
        self.edge(state, choice).filter(|edge| edge.letter == letter).map(|edge| edge.target)
    }

    /// The edges that leave `state`, in slot order.
    #[inline]
    fn edges(&self, state: State) -> impl Iterator<Item = Edge>
    where
        Self: Sized,
    {
        (0..self.slot_count(state)).filter_map(move |slot| self.edge(state, slot))
    }
}
