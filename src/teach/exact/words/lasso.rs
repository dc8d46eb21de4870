//! The shortest lasso on which two weak automata differ.
//!
//! In the product of weak automata, a cycle is a difference just if one of its pairs disagrees on
//! acceptance. A lasso of length L lies within L steps of the start, so the product is built
//! breadth first, searched whenever it has doubled, and left once it is as deep as the best lasso.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::automata::witness::MAX_REACHABLE;
use crate::automata::{Components, DeterministicBuf, LassoBuf, Word};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// With this many edges built, a known difference is not improved on.
const ENOUGH_EDGES: usize = 1 << 22;

pub(super) fn shortest_difference(
    left: &DeterministicBuf,
    right: &DeterministicBuf,
) -> Result<Option<LassoBuf>> {
    let mut product = Product::new(left, right);
    let (mut best, mut searched) = (None::<(Word, Word)>, 0);
    loop {
        product.expand_level()?;
        let length = |(stem, cycle): &(Word, Word)| stem.len() + cycle.len();
        let is_deep_enough =
            |best: &Option<_>| best.as_ref().is_some_and(|b| length(b) <= product.depth);
        let is_complete = product.expanded() == product.pairs.len();
        if !(is_complete || is_deep_enough(&best) || product.expanded() >= 2 * searched) {
            continue;
        }
        best = product.shortest_lasso(best.as_ref().map_or(usize::MAX, length));
        searched = product.expanded();
        let is_large = best.is_some() && product.next.len() >= ENOUGH_EDGES;
        if is_complete || is_deep_enough(&best) || is_large {
            return Ok(best.map(|(stem, cycle)| LassoBuf::new(&stem, &cycle)));
        }
    }
}

/// The edge by which a search first met a pair, and the length of the path that it ends.
#[derive(Clone, Copy, Default)]
struct Arrival {
    from: State,
    letter: Letter,
    distance: u32,
}

/// The pairs of states within some distance of the start, numbered breadth first.
struct Product<'a> {
    automata: [&'a DeterministicBuf; 2],
    pairs: IndexSet<[State; 2], FxBuildHasher>,
    arrivals: Vec<Arrival>,
    /// The rows of the pairs that are less than `depth` steps from the start.
    next: Vec<State>,
    depth: usize,
}

impl<'a> Product<'a> {
    fn new(left: &'a DeterministicBuf, right: &'a DeterministicBuf) -> Self {
        let (pairs, arrivals) = (IndexSet::from_iter([[State(0); 2]]), vec![Arrival::default()]);
        Self { automata: [left, right], pairs, arrivals, next: Vec::new(), depth: 0 }
    }

    fn letters(&self) -> usize {
        self.automata[0].letter_count()
    }

    /// How many pairs have a row.
    fn expanded(&self) -> usize {
        self.next.len().checked_div(self.letters()).unwrap_or(self.pairs.len())
    }

    fn row(&self, pair: State) -> &[State] {
        let start = pair.index() * self.letters();
        self.next.get(start..start + self.letters()).unwrap_or_default()
    }

    fn expand_level(&mut self) -> Result<()> {
        self.depth += 1;
        for from in (self.expanded()..self.pairs.len()).map(State::at) {
            let [left, right] = self.pairs[from.index()];
            for letter in Letter::range(self.letters()) {
                let pair =
                    [self.automata[0].next(left, letter), self.automata[1].next(right, letter)];
                let (target, is_new) = self.pairs.insert_full(pair);
                if is_new {
                    self.arrivals.push(Arrival { from, letter, distance: self.depth as u32 });
                }
                self.next.push(State::at(target));
            }
            if self.pairs.len() > MAX_REACHABLE {
                return Err(Error::limit(format!(
                    "comparing the hypothesis with the target passes the limit of \
                     {MAX_REACHABLE} pairs of states"
                )));
            }
        }
        Ok(())
    }

    fn disagrees(&self, pair: State) -> bool {
        let [left, right] = self.pairs[pair.index()];
        self.automata[0].is_accepting(left) != self.automata[1].is_accepting(right)
    }

    /// The stem and cycle of the shortest difference so far, if it has at most `limit` letters.
    fn shortest_lasso(&self, mut limit: usize) -> Option<(Word, Word)> {
        let expanded = self.expanded();
        let inside = |pair| {
            let row = if self.disagrees(pair) { self.row(pair) } else { &[] };
            row.iter().copied().filter(|target| target.index() < expanded)
        };
        let components = Components::new(expanded, inside);
        // A shortest lasso enters its cycle at the earliest pair, so an edge leads back to that.
        let mut is_entry = vec![false; expanded];
        for pair in State::range(expanded) {
            for target in inside(pair).filter(|&target| target <= pair) {
                is_entry[target.index()] |= components.of(target) == components.of(pair);
            }
        }
        let mut best = None;
        for entry in State::range(expanded).filter(|pair| is_entry[pair.index()]) {
            let distance = self.arrivals[entry.index()].distance as usize;
            let may_visit = |pair: State| {
                (entry.index()..expanded).contains(&pair.index())
                    && components.of(pair) == components.of(entry)
            };
            if let Some(cycle) = self.cycle(entry, limit.saturating_sub(distance), may_visit) {
                limit = distance + cycle.len() - 1;
                best = Some((
                    spell(self.arrivals[entry.index()], |pair| self.arrivals[pair.index()]),
                    cycle,
                ));
            }
        }
        best
    }

    /// The shortest cycle through `entry`, if it has at most `limit` letters.
    fn cycle(&self, entry: State, limit: usize, may_visit: impl Fn(State) -> bool) -> Option<Word> {
        let mut arrivals = FxHashMap::from_iter([(entry, Arrival::default())]);
        let mut queue = std::collections::VecDeque::from([entry]);
        while let Some(from) = queue.pop_front() {
            let distance = arrivals[&from].distance + 1;
            if distance as usize > limit {
                break;
            }
            for (letter, &target) in Letter::range(self.letters()).zip(self.row(from)) {
                let arrival = Arrival { from, letter, distance };
                if target == entry {
                    return Some(spell(arrival, |pair| arrivals[&pair]));
                }
                if may_visit(target) && !arrivals.contains_key(&target) {
                    arrivals.insert(target, arrival);
                    queue.push_back(target);
                }
            }
        }
        None
    }
}

/// The letters of the path that ends with `last`.
fn spell(last: Arrival, arrival: impl Fn(State) -> Arrival) -> Word {
    let steps = std::iter::successors(Some(last), |step| Some(arrival(step.from)));
    let mut word: Word = steps.take(last.distance as usize).map(|step| step.letter).collect();
    word.reverse();
    word
}
