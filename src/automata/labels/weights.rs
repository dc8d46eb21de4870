//! A hash of guards that adds up: the weight of a union of disjoint sets is the sum of theirs.
//!
//! A set's weight is its multilinear polynomial at a random point modulo a prime, as in Blum,
//! Chandra and Wegman's test for branching programs. Two sets that differ weigh the same with
//! a probability of at most 2⁻⁵⁶.

use std::ops::Add;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::diagrams::{Branch, Kind};
use super::guards::{Guard, Guards};

const PRIME: u64 = (1 << 61) - 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight(u64);

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(if sum >= PRIME { sum - PRIME } else { sum })
    }
}

impl Guards {
    /// The weight of each guard, at the point that `seed` picks.
    pub(crate) fn weights(&self, seed: u64) -> impl Fn(Guard) -> Weight + use<> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let point = [(); u32::BITS as usize].map(|()| random.random_range(0..PRIME));
        let weigh = |branch: Branch, nodes: &[Weight]| match branch.kind() {
            Kind::Leaf(value) => Weight(value.into()),
            Kind::Node(number) => nodes[number],
        };
        let mut nodes = Vec::with_capacity(self.diagrams().nodes().len());
        for node in self.diagrams().nodes() {
            let [clear, set] = node.branches.map(|branch| weigh(branch, &nodes));
            let rise = u128::from(set.0 + PRIME - clear.0) * u128::from(point[node.bit as usize]);
            nodes.push(clear + Weight((rise % u128::from(PRIME)) as u64));
        }
        let guards = (0..self.count() as u32).map(|guard| weigh(self.root(Guard(guard)), &nodes));
        let guards: Vec<_> = guards.collect();
        move |guard| guards[guard.index()]
    }
}
