//! The exact teacher for tree languages.
//!
//! A counterexample starts from a word on which the hypothesis is wrong, as one path. At each of
//! its nodes the other children lead into paths that both the hypothesis and the target accept. So
//! the learner cannot read the word off the tree, and has to search for it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::lasso;
use super::words::check_letters;
use crate::Result;
use crate::automata::{DeterministicBuf, LassoBuf, ParityBuf, TreeBuf, witness};
use crate::graph::{Components, Numbering, distances_to};
use crate::learn::tree::check_arity;
use crate::learn::{Comparison, Evidence, Teacher, Trees};
use crate::model::{Edge, Letter, State};

/// Answers for the trees whose paths all lie in the language of a deterministic Büchi automaton.
///
/// In a counterexample the hypothesis is wrong on just one word. Wherever it can, the tree also
/// branches off into paths that both the hypothesis and the target accept.
///
/// ```
/// use lariat::automata::DeterministicBuf;
/// use lariat::learn::{Comparison, Teacher};
/// use lariat::{model::State, teach::exact::ExactTrees};
///
/// let never_1 = DeterministicBuf::from_tables(2, [0, 1, 1, 1].map(State).into(), vec![true, false])?;
/// let mut teacher = ExactTrees::new(never_1, 2, 0)?;
/// let Comparison::Different(tree) = teacher.compare(&DeterministicBuf::new(2, true))? else { panic!() };
/// assert!(!teacher.ask(&tree)? && tree.nodes().any(|children| children[0] != children[1]));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct ExactTrees {
    target: DeterministicBuf,
    arity: usize,
    rng: Xoshiro256PlusPlus,
}

impl ExactTrees {
    /// A teacher for trees whose nodes have `arity` children. `seed` shapes its counterexamples.
    ///
    /// # Errors
    /// If `arity` is not from 1 to 256.
    pub fn new(target: DeterministicBuf, arity: usize, seed: u64) -> Result<Self> {
        check_arity(arity)?;
        Ok(Self { target, arity, rng: SeedableRng::seed_from_u64(seed) })
    }

    /// A tree that has `word` as a path, among others that both automata accept.
    fn tree_around(&mut self, word: &LassoBuf, hypothesis: &DeterministicBuf) -> Result<TreeBuf> {
        let both = hypothesis.intersection(&self.target)?;
        let accepted = AcceptedPaths::new(&both);
        let letters = [word.stem(), word.cycle()].concat();
        // A node is a state of `both` and, on the word's path, a position in the word.
        let mut nodes = Numbering::starting_at((State(0), Some(0)));
        let mut children = Vec::new();
        while let Some((state, position)) = nodes.next_unexpanded() {
            let onward = position.map(|at| {
                let next = if at + 1 == letters.len() { word.stem().len() } else { at + 1 };
                (letters[at], Some(next))
            });
            let mut row: Vec<_> = Letter::range(both.letter_count())
                .filter(|&letter| match onward {
                    Some((own, _)) => letter != own && accepted.is_live(both.next(state, letter)),
                    None => accepted.makes_progress(state, both.next(state, letter)),
                })
                .map(|letter| (letter, None))
                .collect();
            row.shuffle(&mut self.rng);
            row.splice(..0, onward);
            while row.len() < self.arity {
                row.push(row[self.rng.random_range(0..row.len())]);
            }
            row.truncate(self.arity);
            row.shuffle(&mut self.rng);
            children.extend(row.into_iter().map(|(letter, position)| Edge {
                letter,
                target: nodes.number((both.next(state, letter), position)),
            }));
        }
        TreeBuf::new(both.letter_count(), self.arity, children)
    }
}

impl Teacher<Trees> for ExactTrees {
    fn ask(&mut self, tree: &TreeBuf) -> Result<bool> {
        Ok(witness::rejected_path(tree.view(), self.target.view())?.is_none())
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<TreeBuf>> {
        check_letters(&self.target, hypothesis)?;
        let difference = if self.target.is_weak() && hypothesis.is_weak() {
            lasso::shortest_difference(&self.target, hypothesis)?
        } else {
            ParityBuf::from(&self.target).shortest_difference(&hypothesis.into())?
        };
        Ok(match difference {
            Some(word) => Comparison::Different(self.tree_around(&word, hypothesis)?),
            None => Comparison::Equal(Evidence::Proved),
        })
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

/// Which steps keep every path of a tree accepted.
struct AcceptedPaths {
    components: Components,
    /// For each state, how far it is to an accepting state on a cycle.
    distances: Vec<Option<u32>>,
}

impl AcceptedPaths {
    fn new(automaton: &DeterministicBuf) -> Self {
        let (states, components) = (automaton.state_count(), automaton.components());
        let recurs = |&q: &_| automaton.is_accepting(q) && components.has_cycle(components.of(q));
        let successors = |state| automaton.row(state).iter().copied();
        let distances = distances_to(states, successors, State::range(states).filter(recurs));
        Self { components, distances }
    }

    /// Whether some word is accepted from `state`.
    fn is_live(&self, state: State) -> bool {
        self.distances[state.index()].is_some()
    }

    /// Whether the step is of a kind that, taken for ever, makes an accepting run.
    fn makes_progress(&self, from: State, to: State) -> bool {
        match self.distances[from.index()] {
            Some(0) => self.components.of(from) == self.components.of(to),
            distance => self.is_live(to) && self.distances[to.index()] < distance,
        }
    }
}
