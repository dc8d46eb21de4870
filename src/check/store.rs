//! Writing an automaton that is computed on the fly into fixed tables.

use super::CheckError;
use super::memory::{read, split, write};
use crate::model::{Automaton, Edge, Nondeterministic, State};

const UNSEEN: u32 = u32::MAX;

/// The tables that [`store`] fills, laid out as for [`Nondeterministic::new`].
#[derive(Debug)]
pub struct Storage<'s> {
    /// An entry for each reachable state, and one more.
    pub offsets: &'s mut [u32],
    /// An entry for each of their edges.
    pub edges: &'s mut [Edge],
    /// An entry for each reachable state.
    pub accepting: &'s mut [bool],
}

/// The words of workspace that [`store`] needs for an automaton of `states` states.
pub const fn store_words(states: usize) -> usize {
    states.saturating_mul(2)
}

/// Writes the reachable part of `automaton`, over `letters` letters, into `storage`.
///
/// States are numbered breadth first. If the storage is too small it is left untouched, and the
/// error gives the sizes needed.
pub fn store<'s>(
    automaton: &impl Automaton,
    letters: usize,
    storage: Storage<'s>,
    workspace: &mut [u32],
) -> Result<Nondeterministic<'s>, CheckError> {
    let size = automaton.state_count();
    let (words, _) = CheckError::reserve(workspace, size, store_words(size))?;
    let (numbers, order) = split(words, size);
    let (states, edge_count) = number_reachable(automaton, letters, numbers, order)?;
    let (Some(offsets), Some(edges), Some(accepting)) = (
        storage.offsets.get_mut(..=states),
        storage.edges.get_mut(..edge_count),
        storage.accepting.get_mut(..states),
    ) else {
        return Err(CheckError::Storage { states, edges: edge_count });
    };

    let (mut free, mut written) = (edges.iter_mut(), 0);
    write(offsets, 0, 0);
    for ((&state, accepts), end) in
        order.iter().zip(&mut *accepting).zip(offsets.iter_mut().skip(1))
    {
        for (edge, cell) in automaton.edges(State(state)).zip(&mut free) {
            *cell = Edge { target: State(read(numbers, edge.target.0)), ..edge };
            written += 1;
        }
        (*accepts, *end) = (automaton.is_accepting(State(state)), written);
    }
    Ok(Nondeterministic { letters, initial: State(0), offsets, edges, accepting })
}

/// Lists the reachable states in `order` and their places there in `numbers`. Gives the counts of
/// states and edges.
fn number_reachable(
    automaton: &impl Automaton,
    letters: usize,
    numbers: &mut [u32],
    order: &mut [u32],
) -> Result<(usize, usize), CheckError> {
    numbers.fill(UNSEEN);
    write(numbers, automaton.initial().0, 0);
    write(order, 0, automaton.initial().0);
    let (mut done, mut found, mut edges) = (0, 1, 0_u32);
    while done < found {
        for Edge { letter, target } in automaton.edges(State(read(order, done))) {
            if letter.index() >= letters {
                return Err(CheckError::UnknownLetter);
            }
            edges = edges.checked_add(1).ok_or(CheckError::TooLarge)?;
            if read(numbers, target.0) == UNSEEN {
                write(numbers, target.0, found);
                write(order, found, target.0);
                found += 1;
            }
        }
        done += 1;
    }
    Ok((found as usize, edges as usize))
}
