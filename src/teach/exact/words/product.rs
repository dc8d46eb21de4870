//! The product of two tables, built a level at a time.

use rustc_hash::FxHashMap;

use crate::automata::witness::MAX_REACHABLE;
use crate::automata::{DeterministicBuf, Word};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// The edge by which a search first met a state, and the length of the path that it ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub from: State,
    pub letter: Letter,
    pub distance: u32,
}

/// The letters of the path that ends with `last`.
pub(super) fn spell(last: Arrival, arrival: impl Fn(State) -> Arrival) -> Word {
    let steps = std::iter::successors(Some(last), |step| Some(arrival(step.from)));
    let mut word: Word = steps.take(last.distance as usize).map(|step| step.letter).collect();
    word.reverse();
    word
}

/// The pairs of states within some distance of the start, numbered breadth first.
pub(super) struct Product<'a> {
    left: &'a DeterministicBuf,
    right: &'a DeterministicBuf,
    pairs: Vec<(State, State)>,
    arrivals: Vec<Arrival>,
    /// For each left state, its first partner and the number of that pair. Automata that are
    /// nearly equal have few other pairs, so most edges need no hashing.
    first_partners: Vec<Option<(State, State)>>,
    other_pairs: FxHashMap<(State, State), State>,
    /// The rows of the first `expanded` pairs, which are less than `depth` steps from the start.
    next: Vec<State>,
    expanded: usize,
    depth: usize,
    disagreements: Vec<State>,
}

impl<'a> Product<'a> {
    pub fn new(left: &'a DeterministicBuf, right: &'a DeterministicBuf) -> Self {
        let states = left.state_count();
        let mut product = Self {
            left,
            right,
            pairs: Vec::with_capacity(states),
            arrivals: Vec::with_capacity(states),
            first_partners: vec![None; states],
            other_pairs: FxHashMap::default(),
            next: Vec::new(),
            expanded: 0,
            depth: 0,
            disagreements: Vec::new(),
        };
        product.number(State(0), State(0), Arrival::default());
        product
    }

    pub fn letter_count(&self) -> usize {
        self.left.letter_count()
    }

    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }

    pub fn edge_count(&self) -> usize {
        self.next.len()
    }

    /// It holds every path of at most this many letters.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.pairs.len()
    }

    /// The pairs that have a row, and in which just one state accepts, in order.
    pub fn disagreements(&self) -> &[State] {
        &self.disagreements
    }

    pub fn row(&self, pair: State) -> &[State] {
        &self.next[pair.index() * self.letter_count()..][..self.letter_count()]
    }

    pub fn arrival(&self, pair: State) -> Arrival {
        self.arrivals[pair.index()]
    }

    /// Gives a row to each pair that has none.
    pub fn expand_level(&mut self) -> Result<()> {
        self.depth += 1;
        for from in (self.expanded..self.pairs.len()).map(State::at) {
            let (left, right) = self.pairs[from.index()];
            if self.left.is_accepting(left) != self.right.is_accepting(right) {
                self.disagreements.push(from);
            }
            let targets = self.left.row(left).iter().zip(self.right.row(right));
            for (letter, (&left, &right)) in targets.enumerate() {
                let (letter, distance) = (Letter::at(letter), self.depth as u32);
                let target = self.number(left, right, Arrival { from, letter, distance });
                self.next.push(target);
            }
            self.expanded += 1;
            if self.pairs.len() > MAX_REACHABLE {
                return Err(Error::limit(format!(
                    "comparing the hypothesis with the target passes the limit of \
                     {MAX_REACHABLE} pairs of states"
                )));
            }
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, left: State, right: State, arrival: Arrival) -> State {
        let fresh = State::at(self.pairs.len());
        let number = match *self.first_partners[left.index()].get_or_insert((right, fresh)) {
            (partner, number) if partner == right => number,
            _ => *self.other_pairs.entry((left, right)).or_insert(fresh),
        };
        if number == fresh {
            self.pairs.push((left, right));
            self.arrivals.push(arrival);
        }
        number
    }
}
