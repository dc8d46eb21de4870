//! A second algorithm for `Accepted?`, for processors that pay for mispredicted branches.
//!
//! The branches of a depth-first search are hard to predict, and those of a sweep over the product
//! in order are not. So sweeps first mark what is reachable. More sweeps then sieve out each
//! rejecting state that has no rejecting successor left, and whatever survives lies on or before a
//! rejecting cycle. A shallow product takes a few sweeps. On a deep one the attempt is given up
//! after linear work, and the search in `verdict` takes over.
//!
//! It is kept because it is about twice as fast as that search. On random products drawn like the
//! benchmark's, of 24 thousand, 240 thousand and 2.4 million pairs, the search took 2.1, 2.0 and
//! 2.8 times its processor time on x86-64.

use core::iter::StepBy;
use core::ops::Range;

use zerocopy::transmute_mut;

use super::memory::split;
use crate::model::{Automaton, Deterministic, Edge, State, invariant};

/// The states that one unaligned load of eight bytes is sure to cover.
const GROUP: usize = 56;
/// A sweep is sparse if it visits fewer than one state in this many. A judgement.
const SPARSE: usize = 256;
/// Even a shallow product starts and ends with sparse sweeps. More than this many, a judgement, are
/// taken to show a deep one.
const MAX_SPARSE_SWEEPS: usize = 32;

/// Whether the product has a reachable cycle on which `spec` never accepts, or `None` if the
/// attempt was given up. `workspace` has two bits a product state, and six words more.
pub(super) fn has_rejecting_cycle(
    system: &impl Automaton,
    spec: Deterministic<'_>,
    workspace: &mut [u32],
) -> Option<bool> {
    let size = system.state_count() * spec.state_count();
    let words = size.div_ceil(32) + 2;
    let (marked, rest) = split(workspace, words);
    let (marked, mut visited) = (Bits::new(marked), Bits::new(rest.get_mut(..words)?));
    let mut sweeps = Sweeps { system, spec, marked };
    sweeps.marked.set(system.initial().index() * spec.state_count() + spec.initial().index())?;

    let mut sparse_sweeps = 0;
    let mut worthwhile = |count: usize| {
        sparse_sweeps += usize::from(count <= size / SPARSE);
        (sparse_sweeps <= MAX_SPARSE_SWEEPS).then_some(count)
    };
    while worthwhile(sweeps.spread(&mut visited)?)? > 0 {}
    sweeps.drop_accepting();
    let mut before = usize::MAX;
    loop {
        match worthwhile(sweeps.sieve()?)? {
            0 => return Some(false),
            left if left == before => return Some(true),
            // Unless each sweep takes out a fair share, their total would not be linear.
            left if before - left < before / 8 => return None,
            left => before = left,
        }
    }
}

/// The pair of system state `s` and specification state `q` is bit `s * |spec| + q`.
struct Sweeps<'a, A> {
    system: &'a A,
    spec: Deterministic<'a>,
    marked: Bits<'a>,
}

/// Up to [`GROUP`] pairs that share their system state.
#[derive(Clone, Copy)]
struct Group {
    system: State,
    first_spec: usize,
    first_bit: usize,
    mask: u64,
}

/// Where one edge of the system takes the pairs of a group.
#[derive(Clone, Copy)]
struct Successors<'a> {
    column: &'a [State],
    stride: usize,
    first_bit: usize,
}

impl Successors<'_> {
    #[inline(always)]
    fn of(self, member: usize) -> Option<usize> {
        Some(self.first_bit + self.column.get(member * self.stride)?.index())
    }
}

impl<'a, A: Automaton> Sweeps<'a, A> {
    /// Marks the successors of each marked pair that is not yet visited. Gives their number.
    fn spread(&mut self, visited: &mut Bits<'_>) -> Option<usize> {
        self.sweep(self.firsts(), |sweeps, group| {
            let fresh = sweeps.marked.group(group) & !visited.group(group);
            if fresh == 0 {
                return Some(0);
            }
            visited.toggle(group, fresh);
            sweeps.two_edges_at_a_time(group, |marked, one, other| {
                for member in members(fresh) {
                    let bits = [one.of(member)?, other.of(member)?];
                    marked.set(bits[0])?;
                    marked.set(bits[1])?;
                }
                Some(())
            })?;
            Some(fresh.count_ones())
        })
    }

    fn drop_accepting(&mut self) {
        for (flags, first_spec) in self.spec.accepting.chunks(GROUP).zip((0..).step_by(GROUP)) {
            let accepting = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
            for system in State::range(self.system.state_count()) {
                let group = self.group(system, first_spec);
                self.marked.toggle(group, self.marked.group(group) & accepting);
            }
        }
    }

    /// Unmarks each pair that has no marked successor. Gives the number left.
    fn sieve(&mut self) -> Option<usize> {
        // States are mostly numbered as they were found, so a pair's successors then go first.
        self.sweep(self.firsts().rev(), |sweeps, group| {
            let (candidates, mut kept) = (sweeps.marked.group(group), 0);
            if candidates == 0 {
                return Some(0);
            }
            sweeps.two_edges_at_a_time(group, |marked, one, other| {
                for member in members(candidates & !kept) {
                    kept |=
                        (marked.get(one.of(member)?)? | marked.get(other.of(member)?)?) << member;
                }
                Some(())
            })?;
            sweeps.marked.toggle(group, candidates ^ kept);
            Some(kept.count_ones())
        })
    }

    /// The first state of the specification in each of its groups.
    fn firsts(&self) -> StepBy<Range<usize>> {
        (0..self.spec.state_count()).step_by(GROUP)
    }

    /// The sum of what `visit` gives for each group, taken in the order of `firsts`.
    #[inline(always)]
    fn sweep(
        &mut self,
        firsts: impl Iterator<Item = usize>,
        mut visit: impl FnMut(&mut Self, Group) -> Option<u32>,
    ) -> Option<usize> {
        let mut sum = 0;
        for first_spec in firsts {
            for system in State::range(self.system.state_count()) {
                sum += visit(self, self.group(system, first_spec))? as usize;
            }
        }
        Some(sum)
    }

    #[inline(always)]
    fn group(&self, system: State, first_spec: usize) -> Group {
        let width = self.spec.state_count();
        let mask = (1 << GROUP.min(width - first_spec)) - 1;
        Group { system, first_spec, first_bit: system.index() * width + first_spec, mask }
    }

    /// Visits the group's edges in pairs, which halves the loops over its members, each of which
    /// ends in a mispredicted branch. An edge left over is paired with itself. Gives up on a letter
    /// that the specification lacks.
    #[inline(always)]
    fn two_edges_at_a_time(
        &mut self,
        group: Group,
        mut visit: impl FnMut(&mut Bits<'a>, Successors<'a>, Successors<'a>) -> Option<()>,
    ) -> Option<()> {
        let (spec, stride) = (self.spec, self.spec.letter_count());
        let successors = |Edge { letter, target }| {
            let column = spec.next.get(group.first_spec * stride + letter.index()..)?;
            let first_bit = target.index() * spec.state_count();
            (letter.index() < stride).then_some(Successors { column, stride, first_bit })
        };
        let mut edges = self.system.edges(group.system);
        while let Some(edge) = edges.next() {
            visit(&mut self.marked, successors(edge)?, successors(edges.next().unwrap_or(edge))?)?;
        }
        Some(())
    }
}

/// The places of the set bits.
#[inline(always)]
fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A bit for each pair, and eight spare bytes.
struct Bits<'w>(&'w mut [u8]);

impl<'w> Bits<'w> {
    fn new(words: &'w mut [u32]) -> Self {
        words.fill(0);
        Self(transmute_mut!(words))
    }

    #[inline(always)]
    fn get(&self, bit: usize) -> Option<u64> {
        invariant!(bit / 8 < self.0.len(), "a read is outside the workspace");
        Some(u64::from(*self.0.get(bit / 8)?) >> (bit % 8) & 1)
    }

    #[inline(always)]
    fn set(&mut self, bit: usize) -> Option<()> {
        invariant!(bit / 8 < self.0.len(), "a write is outside the workspace");
        *self.0.get_mut(bit / 8)? |= 1 << (bit % 8);
        Some(())
    }

    #[inline(always)]
    fn group(&self, Group { first_bit, mask, .. }: Group) -> u64 {
        let bytes = self.0.get(first_bit / 8..).and_then(<[u8]>::first_chunk);
        invariant!(bytes.is_some(), "a read is outside the workspace");
        bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes) >> (first_bit % 8) & mask)
    }

    #[inline(always)]
    fn toggle(&mut self, Group { first_bit, .. }: Group, members: u64) {
        invariant!(first_bit / 8 + 8 <= self.0.len(), "a write is outside the workspace");
        if let Some(bytes) = self.0.get_mut(first_bit / 8..).and_then(<[u8]>::first_chunk_mut) {
            *bytes = (u64::from_le_bytes(*bytes) ^ members << (first_bit % 8)).to_le_bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_rejecting_cycle_only_where_it_is_reachable() {
        let system = Deterministic::new(1, State(0), &[State(0)], &[true]).unwrap();
        let next = [1, 1, 2].map(State);
        let from = |initial| {
            let spec = Deterministic::new(1, State(initial), &next, &[false, true, false]).unwrap();
            has_rejecting_cycle(&system, spec, &mut [u32::MAX; 6])
        };
        assert_eq!([from(0), from(2)], [Some(false), Some(true)]);
    }
}
