//! Shortest paths and cycles of the model, which give the lassos that are worth trying first.
//!
//! This is plain breadth-first search. It cannot be the host's, since it may not allocate.

use super::shape::Shape;
use crate::model::{Automaton, Edge, State, invariant};

/// How many simple lassos the fast method tries. Three saved about a fifth of the queries on small
/// random instances, and each is a wasted query on a hard one.
pub(super) const SIMPLE_LASSOS: usize = 3;

/// About how many accepting states are examined for short cycles, which keeps the work linear.
/// The value is a judgement.
const SAMPLED_STATES: usize = 128;

const UNREACHED: u32 = u32::MAX;

/// Breadth-first search in borrowed memory.
pub(super) struct PathFinder<'a, M> {
    model: &'a M,
    steps: &'a mut u64,
    parents: &'a mut [u32],
    queue: &'a mut [u32],
    queued: usize,
    spare: &'a mut [u32],
}

impl<M> PathFinder<'_, M> {
    pub const fn words(states: usize) -> usize {
        states.saturating_mul(3)
    }
}

impl<'a, M: Automaton> PathFinder<'a, M> {
    pub fn new(model: &'a M, scratch: &'a mut [u32], steps: &'a mut u64) -> Self {
        invariant!(scratch.len() >= Self::words(model.state_count()), "the scratch space is short");
        let (parents, rest) = scratch.split_at_mut_checked(model.state_count()).unwrap_or_default();
        let (queue, spare) = rest.split_at_mut_checked(model.state_count()).unwrap_or_default();
        parents.fill(UNREACHED);
        Self { model, steps, parents, queue, queued: 0, spare }
    }

    /// The shape of the shortest cycle through `loop_head` and its shortest stem, if both exist.
    pub fn lasso_through(&mut self, loop_head: State) -> Option<Shape> {
        let initial = self.model.initial();
        let stem =
            if loop_head == initial { 0 } else { self.shortest(initial, loop_head)?.count() };
        Some(Shape::lasso(loop_head, stem, self.shortest(loop_head, loop_head)?.count()))
    }

    /// Writes out that lasso, and tells whether it is the model's only run.
    pub fn spell(&mut self, lasso: &Shape, pins: &mut [Edge]) -> bool {
        let (model, loop_head, mut is_forced) = (self.model, lasso.loop_head, true);
        let word = pins.get_mut(..lasso.length()).unwrap_or_default();
        let (stem, cycle) = word.split_at_mut_checked(lasso.stem.length).unwrap_or_default();
        for (from, pins) in [(model.initial(), stem), (loop_head, cycle)] {
            let mut target = loop_head;
            let sources = self.shortest(from, loop_head).into_iter().flatten();
            for (pin, source) in pins.iter_mut().rev().zip(sources) {
                *pin = model.edges(source).find(|edge| edge.target == target).unwrap_or_default();
                is_forced &= model.edges(source).all(|edge| edge == *pin);
                target = source;
            }
        }
        is_forced
    }

    /// Accepting states on different short cycles: the shortest cycle first, then the nearest.
    pub fn loop_heads(&mut self) -> [Option<State>; SIMPLE_LASSOS] {
        let model = self.model;
        self.explore(model.initial(), None);
        let reached = self.queue.iter().take(self.queued);
        let accepting = reached.filter(|&&state| model.is_accepting(State(state)));
        let order = core::mem::take(&mut self.spare);
        let count = order.iter_mut().zip(accepting).map(|(copy, &state)| *copy = state).count();
        // The sample always has the furthest state, so a cycle at the end of a long chain is in it.
        let stride = count.div_ceil(SAMPLED_STATES);
        let sample = order.iter().zip((0..count).rev()).filter(|(_, i)| i.is_multiple_of(stride));

        let mut best = [(usize::MAX, None); SIMPLE_LASSOS];
        for loop_head in sample.map(|(&state, _)| State(state)) {
            let Some(cycle) = self.shortest(loop_head, loop_head) else { continue };
            let length = cycle.clone().count();
            if cycle.into_iter().any(|state| best.contains(&(length, Some(state)))) {
                continue;
            }
            // Insertion into the sorted array, from which the longest drops out.
            let mut entry = (length, Some(loop_head));
            for place in best.iter_mut().skip_while(|place| place.0 <= length) {
                core::mem::swap(place, &mut entry);
            }
        }
        best.map(|(_, loop_head)| loop_head)
    }

    /// The states that a shortest nonempty path leaves, last first.
    fn shortest(&mut self, from: State, to: State) -> Option<impl Iterator<Item = State> + Clone> {
        let last = self.explore(from, Some(to))?;
        let parents = &*self.parents;
        Some(core::iter::successors(Some(last), move |&state| {
            parents.get(state.index()).map(|&parent| State(parent)).filter(|_| state != from)
        }))
    }

    /// Searches from `from` until some state has an edge to `goal`, and gives that state.
    fn explore(&mut self, from: State, goal: Option<State>) -> Option<State> {
        for &state in self.queue.iter().take(self.queued) {
            *self.parents.get_mut(state as usize)? = UNREACHED;
        }
        self.queued = 0;
        self.enqueue(from, from)?;
        let mut next = 0;
        while next < self.queued {
            let state = State(*self.queue.get(next)?);
            for edge in self.model.edges(state) {
                *self.steps += 1;
                if Some(edge.target) == goal {
                    return Some(state);
                }
                self.enqueue(edge.target, state)?;
            }
            next += 1;
        }
        None
    }

    fn enqueue(&mut self, state: State, parent: State) -> Option<()> {
        let entry = self.parents.get_mut(state.index())?;
        if *entry == UNREACHED {
            *entry = parent.0;
            *self.queue.get_mut(self.queued)? = state.0;
            self.queued += 1;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Deterministic;

    #[test]
    fn the_head_of_the_shortest_cycle_comes_first() {
        // States 0 and 1 take turns on letter 0, and letter 1 leads to the loop at 2.
        let next = [1, 0, 0, 2, 2, 2].map(State);
        let model = Deterministic::new(2, State(0), &next, &[false, true, true]).unwrap();
        let (mut scratch, mut steps) = ([7; 9], 0);
        let mut paths = PathFinder::new(&model, &mut scratch, &mut steps);
        assert_eq!(paths.loop_heads(), [Some(State(2)), Some(State(1)), None]);
        assert_eq!(paths.lasso_through(State(2)), Some(Shape::lasso(State(2), 2, 1)));
        assert_eq!(paths.lasso_through(State(1)), Some(Shape::lasso(State(1), 1, 2)));
    }
}
