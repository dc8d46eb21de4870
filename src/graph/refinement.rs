//! Hopcroft's partition refinement, for deterministic machines with any kind of label.
//!
//! Each block in turn is a *splitter*: for each letter, the states that enter it on that letter are
//! split from the rest of their blocks. When a block that has had its turn is split, only the
//! smaller half needs another, which gives O(m log n) time for m edges and n states.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::model::State;

/// States in blocks. Each block is a range of `order`.
pub(crate) struct Partition {
    order: Vec<State>,
    position: Vec<usize>,
    block_of: Vec<usize>,
    blocks: Vec<Block>,
}

/// The states `order[start..end]`, of which the first `marked` are about to be split off.
#[derive(Clone, Copy)]
struct Block {
    start: usize,
    end: usize,
    marked: usize,
}

impl Partition {
    /// Puts states with equal `colours` together.
    pub(crate) fn new(colours: impl IntoIterator<Item: Hash + Eq>) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |colour| {
            let fresh = numbers.len();
            *numbers.entry(colour).or_insert(fresh)
        };
        let block_of: Vec<_> = colours.into_iter().map(number).collect();
        let mut order: Vec<_> = State::range(block_of.len()).collect();
        order.sort_by_key(|state| block_of[state.index()]);
        let (mut position, mut blocks) = (vec![0; order.len()], Vec::new());
        for (at, state) in order.iter().enumerate() {
            position[state.index()] = at;
            if block_of[state.index()] == blocks.len() {
                blocks.push(Block { start: at, end: at, marked: 0 });
            }
            blocks[block_of[state.index()]].end += 1;
        }
        Self { order, position, block_of, blocks }
    }

    /// Splits blocks until the states of each enter every block on the same letters.
    ///
    /// `edges` are (source, label, target). `merge` is given the (label, source) of all edges into
    /// one block. Where the same letters can be spelled with different labels, it must replace
    /// each source's labels by one canonical label.
    pub(crate) fn refine<L: Copy + Ord>(
        &mut self,
        edges: impl Iterator<Item = (State, L, State)>,
        mut merge: impl FnMut(&mut Vec<(L, State)>) -> Result<()>,
    ) -> Result<()> {
        let mut edges: Vec<_> = edges.collect();
        edges.sort_unstable_by_key(|&(_, _, target)| target);
        let mut offsets = vec![0; self.order.len() + 1];
        edges.iter().for_each(|&(_, _, target)| offsets[target.index() + 1] += 1);
        (1..offsets.len()).for_each(|state| offsets[state] += offsets[state - 1]);

        // A split leaves the old number with the larger half. So visiting the blocks by number
        // uses each state in at most log n splitters, and needs no work list.
        let (mut splitter, mut arrivals, mut touched) = (0, Vec::new(), Vec::new());
        while let Some(&Block { start, end, .. }) = self.blocks.get(splitter) {
            for target in &self.order[start..end] {
                let incoming = &edges[offsets[target.index()]..offsets[target.index() + 1]];
                arrivals.extend(incoming.iter().map(|&(source, label, _)| (label, source)));
            }
            merge(&mut arrivals)?;
            arrivals.sort_unstable_by_key(|&(label, _)| label);
            for alike in arrivals.chunk_by(|a, b| a.0 == b.0) {
                touched.extend(alike.iter().filter_map(|&(_, source)| self.mark(source)));
                touched.drain(..).for_each(|block| self.split(block));
            }
            arrivals.clear();
            splitter += 1;
        }
        Ok(())
    }

    /// As [`refine`](Self::refine), where each label is a single letter.
    pub(crate) fn refine_by_letter(&mut self, edges: impl Iterator<Item = (State, u32, State)>) {
        self.refine(edges, |_| Ok(())).expect("only merging can fail");
    }

    /// The state that stands for the block of `state`.
    pub(crate) fn representative(&self, state: State) -> State {
        self.order[self.blocks[self.block_of[state.index()]].start]
    }

    /// Moves `state` to the front of its block, and returns the block if it is the first to move.
    fn mark(&mut self, state: State) -> Option<usize> {
        let number = self.block_of[state.index()];
        let block = &mut self.blocks[number];
        let (from, to) = (self.position[state.index()], block.start + block.marked);
        self.order.swap(from, to);
        self.position[self.order[from].index()] = from;
        self.position[state.index()] = to;
        block.marked += 1;
        (block.marked == 1).then_some(number)
    }

    fn split(&mut self, number: usize) {
        let Block { start, end, marked } = self.blocks[number];
        let front = Block { start, end: start + marked, marked: 0 };
        let back = Block { start: front.end, end, marked: 0 };
        let (smaller, larger) =
            if 2 * marked <= end - start { (front, back) } else { (back, front) };
        self.blocks[number] = larger;
        if smaller.start < smaller.end {
            for state in &self.order[smaller.start..smaller.end] {
                self.block_of[state.index()] = self.blocks.len();
            }
            self.blocks.push(smaller);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_folds_to_the_period_of_its_colours() {
        let mut partition = Partition::new((0..6).map(|state| state % 3 == 0));
        partition.refine_by_letter((0..6).map(|state| (State(state), 0, State((state + 1) % 6))));
        let [a, b, c, rest @ ..] = [0, 1, 2, 3, 4, 5].map(|q| partition.representative(State(q)));
        assert!(a != b && b != c && a != c && rest == [a, b, c]);
    }
}
