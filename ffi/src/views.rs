//! Automata and trees as C lays them out. Each call validates the tables that it is given.

use core::mem::offset_of;

use lariat::model::{Deterministic, Edge, Letter, Nondeterministic, ShapeError, State, Tree};

use crate::pointer::{Outcome, array, object};
use crate::status::{LARIAT_BAD_ARGUMENT, LARIAT_BAD_AUTOMATON, lariat_status};

/// A letter and the state that it leads to.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_edge {
    /// The letter read.
    pub letter: u32,
    /// The state reached.
    pub target: u32,
}

/// A complete deterministic automaton: a DFA, or a Buchi automaton on infinite words.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_table {
    /// The number of states.
    pub states: u32,
    /// The size of the alphabet.
    pub letters: u32,
    /// Where every run starts.
    pub initial: u32,
    /// `states * letters` entries: state q goes to `next[q * letters + a]` on letter a.
    pub next: *const u32,
    /// `states` entries.
    pub accepting: *const bool,
}

/// An automaton that may be nondeterministic or partial.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_automaton {
    /// The number of states.
    pub states: u32,
    /// The size of the alphabet.
    pub letters: u32,
    /// Where every run starts.
    pub initial: u32,
    /// `states + 1` entries from 0: state q has the edges from `offsets[q]` up to `offsets[q + 1]`.
    pub offsets: *const u32,
    /// `offsets[states]` entries.
    pub edges: *const lariat_edge,
    /// `states` entries.
    pub accepting: *const bool,
}

/// A regular infinite tree, such as a controller whose inputs are the directions. Node 0 is the
/// root.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_tree {
    /// The number of nodes.
    pub nodes: u32,
    /// The number of children of each node.
    pub arity: u32,
    /// The size of the labels' alphabet.
    pub letters: u32,
    /// `nodes * arity` entries: node n's child in direction i is `children[n * arity + i]`.
    pub children: *const lariat_edge,
}

// The casts below rely on these.
const _: () = assert!(size_of::<lariat_edge>() == size_of::<Edge>());
const _: () = assert!(offset_of!(lariat_edge, target) == offset_of!(Edge, target));
const _: () = assert!(size_of::<u32>() == size_of::<State>());
const _: () = assert!(size_of::<u32>() == size_of::<Letter>());

fn cells(rows: u32, columns: u32) -> Outcome<usize> {
    (rows as usize).checked_mul(columns as usize).ok_or(LARIAT_BAD_ARGUMENT)
}

fn refused(_: ShapeError) -> lariat_status {
    LARIAT_BAD_AUTOMATON
}

impl lariat_table {
    /// The validated view behind a pointer from C.
    ///
    /// # Safety
    /// The struct, and arrays of the lengths that it states, must stay unchanged during `'a`.
    pub unsafe fn view<'a>(table: *const Self) -> Outcome<Deterministic<'a>> {
        // SAFETY: the caller vouches for the struct, and for arrays of the lengths that it states.
        unsafe {
            let &Self { states, letters, initial, next, accepting } = object(table)?;
            let next = array(next.cast(), cells(states, letters)?)?;
            let accepting = array(accepting, states as usize)?;
            Deterministic::new(letters as usize, State(initial), next, accepting).map_err(refused)
        }
    }
}

impl lariat_automaton {
    /// The validated view behind a pointer from C.
    ///
    /// # Safety
    /// The struct, and arrays of the lengths that it states, must stay unchanged during `'a`.
    pub unsafe fn view<'a>(automaton: *const Self) -> Outcome<Nondeterministic<'a>> {
        // SAFETY: the caller vouches for the struct, and for arrays of the lengths that it states.
        unsafe {
            let &Self { states, letters, initial, offsets, edges, accepting } = object(automaton)?;
            let offsets = array(offsets, (states as usize).saturating_add(1))?;
            let edges = array(edges.cast(), offsets.last().map_or(0, |&end| end as usize))?;
            let accepting = array(accepting, states as usize)?;
            Nondeterministic::new(letters as usize, State(initial), offsets, edges, accepting)
                .map_err(refused)
        }
    }
}

impl lariat_tree {
    /// The validated view behind a pointer from C.
    ///
    /// # Safety
    /// The struct, and arrays of the lengths that it states, must stay unchanged during `'a`.
    pub unsafe fn view<'a>(tree: *const Self) -> Outcome<Tree<'a>> {
        // SAFETY: the caller vouches for the struct, and for an array of the length that it states.
        unsafe {
            let &Self { nodes, arity, letters, children } = object(tree)?;
            let children = array(children.cast(), cells(nodes, arity)?)?;
            Tree::new(letters as usize, arity as usize, children).map_err(refused)
        }
    }
}
