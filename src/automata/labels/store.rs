//! The numbers of guards, with a summary of each that answers many questions without its diagram.

use super::diagrams::{Branch, Diagrams, Kind, Node, Operation};
use crate::Result;

/// A set of letters, held by a [`Guards`](crate::automata::Guards). Within one store, equal sets are equal guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guard(pub(super) u32);

impl Guard {
    /// No letter.
    pub const NEVER: Self = Self(0);
    /// Every letter of the alphabet.
    pub const ALWAYS: Self = Self(1);

    /// A small number that identifies the guard in its store.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The bits that some letter of a set has clear, and those that some letter has set.
#[derive(Clone, Copy, Debug)]
struct Values([u32; 2]);

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub diagrams: Diagrams,
    /// By guard.
    roots: Vec<(Branch, Values)>,
    /// By node, with the guard whose root it is, or else [`Guard::NEVER`]. The newest nodes get
    /// theirs when a guard first needs them.
    summaries: Vec<(Guard, Values)>,
}

impl Store {
    /// `all_letters` becomes [`Guard::ALWAYS`].
    pub fn new(diagrams: Diagrams, all_letters: Branch) -> Self {
        let roots = vec![(Branch::FALSE, Values([0; 2]))];
        let mut store = Self { diagrams, roots, summaries: Vec::new() };
        match all_letters.kind() {
            Kind::Leaf(_) => store.roots.push((all_letters, store.values(all_letters))),
            Kind::Node(_) => _ = store.guard(all_letters),
        }
        store
    }

    pub fn count(&self) -> usize {
        self.roots.len()
    }

    #[inline]
    pub fn root(&self, guard: Guard) -> Branch {
        self.roots[guard.index()].0
    }

    /// The guard with this diagram, which is new if there is none.
    #[inline]
    pub fn guard(&mut self, root: Branch) -> Guard {
        let number = match root.kind() {
            Kind::Leaf(value) => return Guard(value),
            Kind::Node(number) => number,
        };
        while self.summaries.len() <= number {
            let Node { bit, branches } = self.diagrams.nodes()[self.summaries.len()];
            let [Values(clear), Values(set)] = branches.map(|branch| self.values(branch));
            let others = !(1 << bit);
            let values = Values([clear[0] | set[0] & others, clear[1] & others | set[1]]);
            self.summaries.push((Guard::NEVER, values));
        }
        let (guard, values) = &mut self.summaries[number];
        if *guard == Guard::NEVER {
            *guard = Guard(self.roots.len() as u32);
            self.roots.push((root, *values));
        }
        *guard
    }

    /// The guard for an operation on two sets.
    #[inline]
    pub fn combine(&mut self, operation: Operation, sets: [Branch; 2]) -> Result<Guard> {
        let root = self.diagrams.combine_sets(operation, sets)?;
        Ok(self.guard(root))
    }

    /// If true, the guards share no letter. It is exact for events, and for conjunctions.
    #[inline]
    pub fn plainly_disjoint(&self, a: Guard, b: Guard) -> bool {
        let [Values(a), Values(b)] = [a, b].map(|guard| self.roots[guard.index()].1);
        a[0] & b[0] | a[1] & b[1] != u32::MAX
    }

    /// If false, `a` has a letter that `b` lacks.
    pub fn may_be_subset(&self, a: Guard, b: Guard) -> bool {
        let [Values(a), Values(b)] = [a, b].map(|guard| self.roots[guard.index()].1);
        a[0] & !b[0] | a[1] & !b[1] == 0
    }

    fn values(&self, branch: Branch) -> Values {
        match branch.kind() {
            Kind::Leaf(value) => Values([value * u32::MAX; 2]),
            Kind::Node(number) => self.summaries[number].1,
        }
    }
}
