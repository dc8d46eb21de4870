//! Shortest words that tell states apart, from a splitting tree built as in Moore's minimisation.
//!
//! The words on the path from a state's leaf to the root identify it. They are harmonised: any two
//! inequivalent states share one that separates them, that of their lowest common ancestor.

use std::ops::Range;

use rand::seq::{IteratorRandom, SliceRandom};

use super::machine::Machine;
use super::random::Rng;
use crate::automata::Word;
use crate::budget::Budget;
use crate::model::{Letter, State};
use crate::{Error, Result};

/// A step looks at one transition, and this many take seconds. The complete suite of a minimal
/// machine has about a letter for each, which is far more than the default budget.
const MAX_STEPS: u64 = 1 << 31;

/// A word, as its first letter and the block whose word is the rest. In a chain of states the words
/// are as long as the chain, so spelling them all would take quadratic memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Separator {
    length: usize,
    first: Letter,
    rest: usize,
}

/// A set of states, which is a range of `Separators::order`.
struct Block {
    members: Range<usize>,
    parent: Option<usize>,
    children: Range<usize>,
    /// What tells the children apart.
    word: Separator,
}

/// A splitting tree whose leaves are the classes of equivalent states.
pub(super) struct Separators {
    blocks: Vec<Block>,
    order: Vec<State>,
    position: Vec<usize>,
    leaf: Vec<usize>,
}

impl Separators {
    /// Chooses at random between words of equal length.
    pub(super) fn new(machine: &Machine, rng: &mut Rng) -> Result<Self> {
        Self::build(machine, |letters| letters.shuffle(rng))
    }

    /// Prefers the earlier letter.
    pub(super) fn in_order(machine: &Machine) -> Result<Self> {
        Self::build(machine, |_| {})
    }

    fn build(machine: &Machine, mut reorder: impl FnMut(&mut [Letter])) -> Result<Self> {
        let states = machine.table.state_count();
        let empty = Separator::default();
        let root = Block { members: 0..states, parent: None, children: 0..0, word: empty };
        let mut tree = Self {
            blocks: vec![root],
            order: State::range(states).collect(),
            position: (0..states).collect(),
            leaf: vec![0; states],
        };
        let mut letters: Vec<_> = Letter::range(machine.table.letter_count()).collect();
        let by_acceptance = tree.split(0, empty, |_, q| machine.table.is_accepting(q).into());
        let mut unsplit: Vec<_> = by_acceptance.unwrap_or(0..1).collect();
        let mut budget = Budget::new(MAX_STEPS);
        for length in 1.. {
            let blocks_before = tree.blocks.len();
            let mut pending = std::mem::take(&mut unsplit);
            while let Some(block) = pending.pop() {
                if tree.members(block).len() > 1 {
                    reorder(&mut letters);
                    let mut steps = 0;
                    let children = letters.iter().find_map(|&letter| {
                        steps += tree.members(block).len() as u64;
                        tree.split_on(machine, block, letter, length)
                    });
                    budget.spend(steps, too_deep)?;
                    match children {
                        Some(children) => pending.extend(children),
                        None => unsplit.push(block),
                    }
                }
            }
            if tree.blocks.len() == blocks_before {
                break;
            }
        }
        Ok(tree)
    }

    /// A number that exactly the states equivalent to `state` share.
    pub(super) fn class(&self, state: State) -> usize {
        self.leaf[state.index()]
    }

    /// Words that between them tell `state` from every inequivalent state. There is at least one.
    pub(super) fn of(&self, state: State) -> impl Iterator<Item = Separator> {
        let lowest = self.blocks[self.class(state)].parent.unwrap_or(0);
        self.ancestry(lowest).map(|block| self.blocks[block].word)
    }

    /// One of those words at random.
    pub(super) fn choose(&self, state: State, rng: &mut Rng) -> Word {
        self.spell(self.of(state).choose(rng).unwrap_or_default())
    }

    pub(super) fn spell(&self, word: Separator) -> Word {
        let endings = std::iter::successors(Some(word), |word| Some(self.blocks[word.rest].word));
        endings.take(word.length).map(|ending| ending.first).collect()
    }

    fn members(&self, block: usize) -> &[State] {
        &self.order[self.blocks[block].members.clone()]
    }

    fn ancestry(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&block| self.blocks[block].parent)
    }

    /// Splits `block`, if a word of at most `length` letters that starts with `letter` can.
    fn split_on(
        &mut self,
        machine: &Machine,
        block: usize,
        letter: Letter,
        length: usize,
    ) -> Option<Range<usize>> {
        if length == 1 && !machine.is_acceptor() {
            let word = Separator { length, first: letter, rest: 0 };
            return self.split(block, word, |_, q| machine.output(q, letter).index());
        }
        let landing = |tree: &Self, q| tree.position[machine.table.next(q, letter).index()];
        let landings = self.members(block).iter().map(|&q| landing(self, q));
        let (first, last) = (landings.clone().min()?, landings.max()?);
        let rest = self
            .ancestry(self.class(self.order[first]))
            .find(|&common| self.blocks[common].members.contains(&last))?;
        let Block { children, word, .. } = &self.blocks[rest];
        if children.is_empty() || word.length >= length {
            return None;
        }
        let (word, children) =
            (Separator { length: word.length + 1, first: letter, rest }, children.clone());
        self.split(block, word, |tree, q| {
            let landing = landing(tree, q);
            tree.blocks[children.clone()].partition_point(|child| child.members.end <= landing)
        })
    }

    /// Gives `block` a child for each value of `key`, if there are several.
    fn split(
        &mut self,
        block: usize,
        word: Separator,
        key: impl Fn(&Self, State) -> usize,
    ) -> Option<Range<usize>> {
        let mut keyed: Vec<_> = self.members(block).iter().map(|&q| (key(self, q), q)).collect();
        keyed.sort_unstable();
        if keyed.first()?.0 == keyed.last()?.0 {
            return None;
        }
        let (first_child, mut start) = (self.blocks.len(), self.blocks[block].members.start);
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let members = start..start + group.len();
            for (position, &(_, state)) in members.clone().zip(group) {
                self.order[position] = state;
                self.position[state.index()] = position;
                self.leaf[state.index()] = self.blocks.len();
            }
            start = members.end;
            let parent = Some(block);
            self.blocks.push(Block { members, parent, children: 0..0, word: Separator::default() });
        }
        self.blocks[block].word = word;
        self.blocks[block].children = first_child..self.blocks.len();
        Some(first_child..self.blocks.len())
    }
}

fn too_deep() -> Error {
    Error::budget(format!(
        "the words that tell the model's states apart are too long: finding them passes the limit \
         of {MAX_STEPS} steps"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cancellation;
    use crate::automata::DeterministicBuf;
    use rand::SeedableRng;

    #[test]
    fn two_states_share_a_shortest_word_that_tells_them_apart() {
        // A chain to the accepting sink 3, in which state 4 is a copy of state 1.
        let (next, accepting) = ([1, 2, 3, 3, 2].map(State), [false, false, false, true, false]);
        let table = DeterministicBuf::from_tables(1, next.into(), accepting.into()).unwrap();
        let tree = Separators::new(&Machine::acceptor(table), &mut Rng::seed_from_u64(0)).unwrap();
        let lengths =
            |state| tree.of(State(state)).map(|word| tree.spell(word).len()).collect::<Vec<_>>();
        assert_eq!([0, 1, 2, 3].map(lengths), [&[2, 1, 0][..], &[2, 1, 0], &[1, 0], &[0]]);
        assert_eq!(tree.class(State(1)), tree.class(State(4)));
    }

    #[test]
    fn a_cancelled_job_stops_the_splitting() {
        let table = DeterministicBuf::from_tables(1, vec![State(1), State(0)], vec![false; 2]);
        let (machine, cancellation) = (Machine::acceptor(table.unwrap()), Cancellation::default());
        cancellation.cancel();
        assert!(cancellation.run(|| Separators::in_order(&machine)).is_err());
    }
}
