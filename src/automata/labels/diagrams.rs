//! Reduced, ordered decision diagrams over the bits of a letter, which share their nodes.
//!
//! A leaf holds a number. With just 0 and 1 a diagram is a set of letters, and with more it is a
//! state's whole row of transitions. Equal functions are the same branch, so work on one diagram
//! serves every other that has the same part. Bit 0 is tested first, and no recursion is deeper
//! than a letter has bits.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Result};

/// The most nodes in a store. A judgement, which bounds memory.
const MAX_NODES: usize = 1 << 22;
/// The most pairs of nodes that one operation may visit. A judgement, which bounds its time.
const MAX_STEPS: usize = 1 << 21;
/// The most results that are remembered.
const MAX_REMEMBERED: usize = 1 << 18;

/// A leaf, or a node of some [`Diagrams`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Branch(u32);

/// What a [`Branch`] is.
pub(crate) enum Kind {
    Leaf(u32),
    /// Nodes are numbered from 0, each after those that it leads to.
    Node(usize),
}

impl Branch {
    const LEAF: u32 = 1 << 31;
    pub const FALSE: Self = Self::leaf(0);
    pub const TRUE: Self = Self::leaf(1);

    pub const fn leaf(value: u32) -> Self {
        Self(Self::LEAF | value)
    }

    #[inline]
    pub const fn kind(self) -> Kind {
        if self.0 < Self::LEAF {
            Kind::Node(self.0 as usize)
        } else {
            Kind::Leaf(self.0 ^ Self::LEAF)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub bit: u32,
    /// Where to go if the bit is clear, and if it is set.
    pub branches: [Branch; 2],
}

/// The leaves 0 and 1 act as false and true. What others do is for the caller to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    And,
    Or,
    Minus,
}

impl Operation {
    /// The result, if it needs no look inside the operands.
    #[inline]
    fn plain_result(self, a: Branch, b: Branch) -> Option<Branch> {
        match (self, a, b) {
            (Self::And, Branch::FALSE, _)
            | (Self::And, _, Branch::FALSE)
            | (Self::Minus, Branch::FALSE, _)
            | (Self::Minus, _, Branch::TRUE) => Some(Branch::FALSE),
            (Self::Or, Branch::TRUE, _) | (Self::Or, _, Branch::TRUE) => Some(Branch::TRUE),
            (Self::And, Branch::TRUE, other)
            | (Self::And, other, Branch::TRUE)
            | (Self::Or, Branch::FALSE, other)
            | (Self::Or | Self::Minus, other, Branch::FALSE) => Some(other),
            (Self::Minus, ..) => (a == b).then_some(Branch::FALSE),
            _ => (a == b).then_some(a),
        }
    }
}

type Task = (Operation, Branch, Branch);

#[derive(Clone, Debug)]
pub(crate) struct Diagrams {
    nodes: Vec<Node>,
    /// An open hash table of the nodes, at most half full. A leaf marks a free slot.
    slots: Vec<Branch>,
    /// The results of recent tasks, by hash. A task evicts any other with its hash.
    remembered: Vec<Option<(Task, Branch)>>,
    steps: usize,
}

impl Default for Diagrams {
    fn default() -> Self {
        let (slots, remembered) = (vec![Branch::FALSE; 32], vec![None; 32]);
        Self { nodes: Vec::new(), slots, remembered, steps: 0 }
    }
}

impl Diagrams {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// How many pairs of nodes all its operations have visited.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The first bit that `branch` tests; for a leaf, more than any.
    #[inline]
    pub fn first_bit(&self, branch: Branch) -> u32 {
        self.nodes.get(branch.0 as usize).map_or(u32::MAX, |node| node.bit)
    }

    /// What is left of `branch` with `bit` clear and set. It tests no earlier bit.
    #[inline]
    pub fn split(&self, branch: Branch, bit: u32) -> [Branch; 2] {
        let node = self.nodes.get(branch.0 as usize).filter(|node| node.bit == bit);
        node.map_or([branch; 2], |node| node.branches)
    }

    /// The diagram that tests `bit`, and then goes on with `branches`, which test only later ones.
    #[inline]
    pub fn test(&mut self, bit: u32, branches: [Branch; 2]) -> Branch {
        if branches[0] == branches[1] {
            return branches[0];
        }
        let node = Node { bit, branches };
        let slot = self.slot_of(node);
        if let Kind::Node(_) = self.slots[slot].kind() {
            return self.slots[slot];
        }
        let branch = Branch(self.nodes.len() as u32);
        self.slots[slot] = branch;
        self.nodes.push(node);
        if 2 * self.nodes.len() > self.slots.len() {
            self.grow();
        }
        branch
    }

    /// The slot that holds `node`, or else the free one where it belongs.
    #[inline]
    fn slot_of(&self, node: Node) -> usize {
        let mut slot = place(node.bit, node.branches, self.slots.len());
        while self.nodes.get(self.slots[slot].0 as usize).is_some_and(|&other| other != node) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![Branch::FALSE; 2 * self.slots.len()];
        for number in 0..self.nodes.len() {
            let slot = self.slot_of(self.nodes[number]);
            self.slots[slot] = Branch(number as u32);
        }
    }

    /// Fails if it has too many nodes.
    #[inline]
    pub fn check_size(&self) -> Result<()> {
        if self.nodes.len() > MAX_NODES { Err(too_large()) } else { Ok(()) }
    }

    /// Applies `operation` letter by letter. `leaves` does so for two leaves that it does not know,
    /// and must always give the same answer for them.
    #[inline]
    pub fn combine(
        &mut self,
        operation: Operation,
        [a, b]: [Branch; 2],
        mut leaves: impl FnMut(u32, u32) -> Result<u32>,
    ) -> Result<Branch> {
        self.apply((operation, a, b), self.steps + MAX_STEPS, &mut leaves)
    }

    /// As [`combine`](Self::combine), for diagrams whose only leaves are 0 and 1.
    #[inline]
    pub fn combine_sets(&mut self, operation: Operation, sets: [Branch; 2]) -> Result<Branch> {
        self.combine(operation, sets, |_, _| unreachable!("a set has no third leaf"))
    }

    #[inline]
    fn apply(
        &mut self,
        (operation, a, b): Task,
        last_step: usize,
        leaves: &mut impl FnMut(u32, u32) -> Result<u32>,
    ) -> Result<Branch> {
        if let Some(result) = operation.plain_result(a, b) {
            return Ok(result);
        }
        let swaps = operation != Operation::Minus && b < a;
        let task = if swaps { (operation, b, a) } else { (operation, a, b) };
        match *self.memory_of(task) {
            Some((known, result)) if known == task => Ok(result),
            _ => self.compute(task, last_step, leaves),
        }
    }

    fn compute(
        &mut self,
        task @ (operation, a, b): Task,
        last_step: usize,
        leaves: &mut impl FnMut(u32, u32) -> Result<u32>,
    ) -> Result<Branch> {
        if self.steps >= last_step || self.nodes.len() > MAX_NODES {
            return Err(too_large());
        }
        self.steps += 1;
        let result = if let (Kind::Leaf(a), Kind::Leaf(b)) = (a.kind(), b.kind()) {
            Branch::leaf(leaves(a, b)?)
        } else {
            let bit = self.first_bit(a).min(self.first_bit(b));
            let (a, b) = (self.split(a, bit), self.split(b, bit));
            let clear = self.apply((operation, a[0], b[0]), last_step, leaves)?;
            let set = self.apply((operation, a[1], b[1]), last_step, leaves)?;
            self.test(bit, [clear, set])
        };
        if self.remembered.len() < self.steps.min(MAX_REMEMBERED) {
            self.remember_more();
        }
        *self.memory_of(task) = Some((task, result));
        Ok(result)
    }

    #[cold]
    fn remember_more(&mut self) {
        let larger = vec![None; 2 * self.remembered.len()];
        for known in std::mem::replace(&mut self.remembered, larger).into_iter().flatten() {
            *self.memory_of(known.0) = Some(known);
        }
    }

    #[inline]
    fn memory_of(&mut self, (operation, a, b): Task) -> &mut Option<(Task, Branch)> {
        let at = place(operation as u32, [a, b], self.remembered.len());
        &mut self.remembered[at]
    }

    /// Whether the set `a` is plainly within the set `b`. `seen` has the pairs already compared.
    pub fn is_subset(&self, a: Branch, b: Branch, seen: &mut FxHashSet<[Branch; 2]>) -> bool {
        if let Some(rest) = Operation::Minus.plain_result(a, b) {
            return rest == Branch::FALSE;
        }
        let bit = self.first_bit(a).min(self.first_bit(b));
        let (left, right) = (self.split(a, bit), self.split(b, bit));
        !seen.insert([a, b])
            || seen.len() < MAX_STEPS && (0..2).all(|at| self.is_subset(left[at], right[at], seen))
    }

    /// Evaluates a diagram from its leaves up, and each node once.
    pub fn fold<T: Copy>(
        &self,
        root: Branch,
        of_leaf: impl Fn(u32) -> T,
        mut of_node: impl FnMut(u32, [T; 2]) -> T,
    ) -> T {
        self.fold_below(root, &of_leaf, &mut of_node, &mut FxHashMap::default())
    }

    fn fold_below<T: Copy>(
        &self,
        branch: Branch,
        of_leaf: &impl Fn(u32) -> T,
        of_node: &mut impl FnMut(u32, [T; 2]) -> T,
        known: &mut FxHashMap<Branch, T>,
    ) -> T {
        let Node { bit, branches } = match (branch.kind(), known.get(&branch)) {
            (Kind::Leaf(value), _) => return of_leaf(value),
            (_, Some(&value)) => return value,
            (Kind::Node(number), None) => self.nodes[number],
        };
        let set = self.fold_below(branches[1], of_leaf, of_node, known);
        let clear = self.fold_below(branches[0], of_leaf, of_node, known);
        *known.entry(branch).or_insert(of_node(bit, [clear, set]))
    }

    /// The diagram with the `image` of each leaf in its place. `known` has the parts already done.
    pub fn map(
        &mut self,
        branch: Branch,
        image: &mut impl FnMut(u32) -> Result<u32>,
        known: &mut FxHashMap<Branch, Branch>,
    ) -> Result<Branch> {
        let mapped = match (branch.kind(), known.get(&branch)) {
            (_, Some(&mapped)) => return Ok(mapped),
            (Kind::Leaf(value), None) => Branch::leaf(image(value)?),
            (Kind::Node(number), None) => {
                let Node { bit, branches: [clear, set] } = self.nodes[number];
                let branches = [self.map(clear, image, known)?, self.map(set, image, known)?];
                self.test(bit, branches)
            }
        };
        self.steps += 1;
        Ok(*known.entry(branch).or_insert(mapped))
    }

    /// A diagram of `other`, as one of these.
    pub fn import(&mut self, other: &Self, root: Branch) -> Branch {
        other.fold(root, Branch::leaf, |bit, branches| self.test(bit, branches))
    }
}

/// Fibonacci hashing, for a table whose `size` is a power of two.
#[inline]
fn place(tag: u32, [a, b]: [Branch; 2], size: usize) -> usize {
    let key = (u64::from(a.0) << 32 | u64::from(b.0)) ^ u64::from(tag) << 25;
    let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        >> (u64::BITS - size.trailing_zeros())) as usize
}

#[cold]
pub(super) fn too_large() -> Error {
    Error::limit(format!(
        "the labels pass the limit of {MAX_NODES} decision nodes, or of {MAX_STEPS} steps in \
         combining two"
    ))
}
