//! Narrows a query that was answered "no" one edge at a time, for the fast method.
//!
//! The *open layer* is the first step that is not pinned yet. The oracle is asked about the query
//! with only some edges allowed there, until one edge is found that keeps the "no", and is pinned.
//!
//! The paper pins letters. Pinning edges fixes their targets too, so the open layer has just one
//! state. Only its edges that lie on an accepted run need trying, and a single one needs no query.

use super::shape::{EdgeRange, Shape};
use super::state::{CONTRADICTION, Reply, Resumable, SearchState};
use crate::model::{Automaton, Edge};

/// Pins the rest of the stem or of the cycle.
#[derive(Debug, Default)]
pub(super) struct Pinning {
    choice: Option<EdgeChoice>,
}

impl Pinning {
    /// Pins the open segment of `shape` to its end, or until no single edge keeps the "no".
    pub fn run<M: Automaton>(
        &mut self,
        search: &mut SearchState<M>,
        shape: &mut Shape,
    ) -> Resumable<bool> {
        let (segment, _) = shape.open_segment();
        let mut open_layers = segment.length - segment.pinned;
        loop {
            if self.choice.is_none() {
                open_layers -= pin_forced(search, shape, open_layers)?;
                if open_layers == 0 {
                    return Ok(true);
                }
            }
            let edge = self.choice.get_or_insert_default().run(search, shape)?;
            self.choice = None;
            let Some(edge) = edge else { return Ok(false) };
            search.pin(shape, edge);
            open_layers -= 1;
        }
    }

    /// Pins the stem, and makes sure that the oracle has rejected the resulting word itself.
    pub fn finish<M: Automaton>(
        &mut self,
        search: &mut SearchState<M>,
        shape: &mut Shape,
    ) -> Resumable<()> {
        let is_found = self.run(search, shape)?
            && (search.is_word_confirmed || search.ask(*shape)? == Reply::Outside);
        if is_found { Ok(()) } else { Err(CONTRADICTION) }
    }
}

/// Pins up to `limit` layers that have only one live edge, and tells how many.
fn pin_forced<M: Automaton>(
    search: &mut SearchState<M>,
    shape: &mut Shape,
    limit: usize,
) -> Resumable<usize> {
    if limit == 0 {
        return Ok(0);
    }
    // Such pins remove no run, so one table serves for all of them.
    let unrolled = *shape;
    let mut node = search.unroll(&unrolled)?.and_then(|runs| runs.open_node());
    for count in 0..limit {
        let forced = node.and_then(|node| search.unrolling(&unrolled).forced_move(node));
        let Some((edge, next)) = forced else { return Ok(count) };
        search.pin(shape, edge);
        node = Some(next);
    }
    Ok(limit)
}

/// Finds the least edge of the open layer that keeps the "no".
///
/// The first few are tried singly and the rest in growing groups, so that a large alphabet costs
/// only its logarithm.
#[derive(Debug)]
pub(super) struct EdgeChoice {
    remaining: EdgeRange,
    /// How many edges lie below `remaining`.
    ruled_out: usize,
    /// The size of the next group, once some group has been answered "no".
    narrowed_to: Option<usize>,
    asked: Option<Group>,
}

#[derive(Clone, Copy, Debug)]
struct Group {
    edges: EdgeRange,
    size: usize,
    is_last: bool,
}

impl Default for EdgeChoice {
    fn default() -> Self {
        Self { remaining: EdgeRange::ALL, ruled_out: 0, narrowed_to: None, asked: None }
    }
}

impl EdgeChoice {
    pub fn run<M: Automaton>(
        &mut self,
        search: &mut SearchState<M>,
        shape: &Shape,
    ) -> Resumable<Option<Edge>> {
        // A run passes a layer of the stem once, so there a "no" is always due to some one edge.
        // A cycle may need different edges on different turns.
        let is_stem = shape.cycle.is_pinned();
        loop {
            if self.asked.is_none() {
                self.asked = self.next_group(search, shape)?;
            }
            let Some(group) = self.asked else { return Ok(None) };
            let is_outside = (is_stem && group.is_last)
                || search.ask(shape.with_trial(group.edges))? == Reply::Outside;
            self.asked = None;
            if !is_outside {
                if group.is_last {
                    return Ok(None);
                }
                self.remaining = self.remaining.after(group.edges.last);
                self.ruled_out += group.size;
            } else if group.size == 1 {
                return Ok(Some(group.edges.first));
            } else {
                self.narrowed_to = Some(group.size / 2);
                if is_stem {
                    self.remaining = group.edges;
                }
            }
        }
    }

    fn next_group<M: Automaton>(
        &self,
        search: &mut SearchState<M>,
        shape: &Shape,
    ) -> Resumable<Option<Group>> {
        let wanted = self.narrowed_to.unwrap_or(self.ruled_out.saturating_sub(1));
        Ok(search.unroll(shape)?.and_then(|runs| {
            let node = runs.open_node()?;
            let least = |range| runs.first_move(node, range).map(|(edge, _)| edge);
            let mut group =
                Group { edges: EdgeRange::of_pin(least(self.remaining)?), size: 1, is_last: true };
            while let Some(edge) = least(self.remaining.after(group.edges.last)) {
                if group.size >= wanted {
                    return Some(Group { is_last: false, ..group });
                }
                (group.edges.last, group.size) = (edge, group.size + 1);
            }
            Some(group)
        }))
    }
}
