//! Describes a query by a few integers: which runs of the model it keeps.
//!
//! A query keeps the runs that take a *stem* of a given length to one state, the *loop head*, and
//! then repeat a *cycle* of a given length for ever. The search narrows a query by *pinning* its
//! steps one by one, each to an edge or a letter, until a single word is left. The pins are kept in
//! the workspace.
//!
//! In the paper's notation a query is L_{q0,q}[k, u] · (y · L_{q,q}[ℓ, v'] · L_{q,q}[m])^ω, or
//! M[ℓ, v] for finite words. The loop head is q, and the pins spell u, y and v'.

use crate::model::{Edge, Letter, State, invariant};

/// The target of a pin that fixes only the letter.
pub(super) const ANY_TARGET: State = State(u32::MAX);

/// An interval of edges, ordered by letter and then by target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EdgeRange {
    pub first: Edge,
    pub last: Edge,
}

impl EdgeRange {
    pub const ALL: Self = Self {
        first: Edge { letter: Letter(0), target: State(0) },
        last: Edge { letter: Letter(u32::MAX), target: ANY_TARGET },
    };

    /// The edges that agree with `pin`.
    pub fn of_pin(pin: Edge) -> Self {
        let target = if pin.target == ANY_TARGET { State(0) } else { pin.target };
        Self { first: Edge { target, ..pin }, last: pin }
    }

    /// Its part above `edge`.
    pub fn after(self, edge: Edge) -> Self {
        Self { first: Edge { target: State(edge.target.0.saturating_add(1)), ..edge }, ..self }
    }

    pub fn contains(self, edge: Edge) -> bool {
        self.first <= edge && edge <= self.last
    }
}

/// A fixed number of steps, of which the first few are pinned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Segment {
    pub length: usize,
    pub pinned: usize,
    /// Where its pins begin in the workspace.
    pub first_pin: usize,
}

impl Segment {
    fn free(length: usize) -> Self {
        Self { length, ..Self::default() }
    }

    pub fn is_pinned(self) -> bool {
        self.pinned >= self.length
    }
}

/// The runs that reach `loop_head` along `stem` and then go round `cycle` for ever.
///
/// The cycle is cut into blocks, each of which meets an accepting state and ends in `loop_head`.
/// With no cycle, these are the accepted finite words whose length is from `shortest` to the
/// stem's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub stem: Segment,
    pub cycle: Segment,
    /// For finite words, the accepting state that stands for all of those in the last layer.
    pub loop_head: State,
    pub first_block: usize,
    /// The length of each block after the first.
    pub block: usize,
    pub shortest: usize,
    /// The edges allowed at the [open layer](Self::open_layer).
    pub trial: EdgeRange,
}

impl Shape {
    pub fn finite(accepting: State, shortest: usize, longest: usize) -> Self {
        Self { shortest, ..Self::lasso(accepting, longest, 0) }
    }

    /// A stem, and a cycle of one block.
    pub fn lasso(loop_head: State, stem: usize, block: usize) -> Self {
        let (stem, cycle) = (Segment::free(stem), Segment::free(block));
        Self {
            stem,
            cycle,
            loop_head,
            first_block: block,
            block,
            shortest: 0,
            trial: EdgeRange::ALL,
        }
    }

    pub fn with_stem(self, length: usize) -> Self {
        Self { stem: Segment::free(length), ..self }
    }

    pub fn with_cycle_length(self, length: usize) -> Self {
        Self { cycle: Segment { length, ..self.cycle }, ..self }
    }

    /// Makes the pins `start..end` the whole cycle.
    pub fn with_period(self, start: usize, end: usize) -> Self {
        invariant!(start < end && end <= self.cycle.pinned, "a period is made of pins");
        let length = end - start;
        let cycle = Segment { length, pinned: length, first_pin: start };
        Self { cycle, first_block: length, ..self }
    }

    pub fn with_trial(self, trial: EdgeRange) -> Self {
        Self { trial, ..self }
    }

    pub fn is_finite(&self) -> bool {
        self.cycle.length == 0
    }

    /// The number of layers that edges leave.
    pub fn length(&self) -> usize {
        self.stem.length.saturating_add(self.cycle.length)
    }

    /// The segment that is being pinned, and its first layer. The cycle goes first.
    pub fn open_segment(&self) -> (Segment, usize) {
        if self.cycle.is_pinned() { (self.stem, 0) } else { (self.cycle, self.stem.length) }
    }

    /// The layer to be pinned next.
    pub fn open_layer(&self) -> usize {
        let (segment, first_layer) = self.open_segment();
        first_layer + segment.pinned
    }

    /// Counts the open layer as pinned, and tells where its pin belongs.
    pub fn claim_pin(&mut self) -> usize {
        let segment = if self.cycle.is_pinned() { &mut self.stem } else { &mut self.cycle };
        invariant!(!segment.is_pinned(), "every layer is pinned already");
        segment.pinned += 1;
        segment.first_pin + segment.pinned - 1
    }

    /// Where the pin of `layer` is kept, if it has one.
    pub fn pin_of(&self, layer: usize) -> Option<usize> {
        let (segment, position) = match layer.checked_sub(self.stem.length) {
            Some(position) => (self.cycle, position),
            None => (self.stem, layer),
        };
        (position < segment.pinned).then(|| segment.first_pin + position)
    }

    /// Whether a block ends after `steps` steps of the cycle.
    pub fn ends_block(&self, steps: usize) -> bool {
        steps.checked_sub(self.first_block).is_some_and(|rest| rest.is_multiple_of(self.block))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cycle_is_pinned_before_the_stem() {
        let mut shape = Shape::lasso(State(0), 2, 3);
        let layers = [(); 5].map(|()| {
            let layer = shape.open_layer();
            assert_eq!(shape.pin_of(layer), None);
            assert_eq!(Some(shape.claim_pin()), shape.pin_of(layer));
            layer
        });
        assert_eq!(layers, [2, 3, 4, 0, 1]);
    }
}
