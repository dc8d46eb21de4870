//! Writing a product into fixed tables.
//!
//! A breadth-first search numbers the reachable states and counts their edges. Only then are the
//! tables asked for, so that they can be sized to fit.

use super::memory::{read, split, write};
use super::{CheckError, Product};
use crate::model::{Automaton, Edge, Nondeterministic, State};

const UNSEEN: u32 = u32::MAX;

impl<L: Automaton, R: Automaton> Product<'_, L, R> {
    /// Writes out the reachable part, over `letters` letters, with states numbered breadth first.
    /// `workspace` needs two words for each state of the whole product.
    ///
    /// `tables` is told the numbers of states and edges. It gives room for the offsets, edges and
    /// accepting flags of [`Nondeterministic::new`].
    ///
    /// # Errors
    /// If the workspace or a table is too small, or an edge has another letter. The tables are then
    /// left untouched.
    pub fn store<'s>(
        &self,
        letters: usize,
        workspace: &mut [u32],
        tables: impl FnOnce(usize, usize) -> (&'s mut [u32], &'s mut [Edge], &'s mut [bool]),
    ) -> Result<Nondeterministic<'s>, CheckError> {
        let size = self.state_count();
        let (words, _) = CheckError::reserve(workspace, size, size.saturating_mul(2))?;
        let (numbers, order) = split(words, size);
        let (states, edge_count) = number_reachable(self, letters, numbers, order)?;
        let (offsets, edges, accepting) = tables(states, edge_count);
        let (Some(offsets), Some(edges), Some(accepting)) =
            (offsets.get_mut(..=states), edges.get_mut(..edge_count), accepting.get_mut(..states))
        else {
            return Err(CheckError::Storage { states, edges: edge_count });
        };

        let (mut free, mut written) = (edges.iter_mut(), 0);
        write(offsets, 0, 0);
        for ((&state, accepts), end) in
            order.iter().zip(&mut *accepting).zip(offsets.iter_mut().skip(1))
        {
            for (edge, cell) in self.edges(State(state)).zip(&mut free) {
                *cell = Edge { target: State(read(numbers, edge.target.0)), ..edge };
                written += 1;
            }
            (*accepts, *end) = (self.is_accepting(State(state)), written);
        }
        Ok(Nondeterministic { letters, initial: State(0), offsets, edges, accepting })
    }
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
