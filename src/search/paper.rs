//! R^ω and its procedures, as Algorithms 3 to 8 of the paper give them.
//!
//! It picks an accepting state q that some counterexample visits infinitely often. It then spells
//! words that lead from q back to q, a letter at a time, each so that some counterexample goes on
//! that way. After enough of them, a few in a row are the cycle of a counterexample. Last it spells
//! a stem for that cycle. Every letter needs a new search for two lengths, which is what makes it
//! slow.
//!
//! The paper leaves open the order in which pairs of lengths are tried. Nested loops can run for
//! ever, so here they go by their sum. Its q is the `loop_head` of a [`Shape`].

use super::shape::{ANY_TARGET, EdgeRange, Segment, Shape};
use super::state::{CONTRADICTION, QueryPlan, Resumable, SearchState};
use crate::model::{Automaton, Edge, Letter, State};

/// Algorithm 3, after its first query: finds an accepting state that some counterexample visits
/// infinitely often.
#[derive(Debug, Default)]
pub(super) struct ROmega {
    state: State,
    call: Option<FindCounterexample>,
}

impl ROmega {
    pub fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        let model = &search.model;
        let states = model.state_count();
        if self.call.is_none() && State::range(states).all(|q| model.is_accepting(q)) {
            // The model may be the paths of a tree, whose oracle cannot be asked about M_q, in
            // which only q accepts. Algorithm 2 therefore runs Findctrex for all q in parallel. It
            // is enough to do so for its first search: a "no" there shows that this q will do.
            let shapes = pairs().flat_map(|(k, l)| {
                State::range(states).map(move |loop_head| Shape::lasso(loop_head, k, l))
            });
            let first = search.find_outside(shapes)?;
            self.call = Some(FindCounterexample::new(first.loop_head, Some(first.cycle.length)));
        }
        loop {
            let loop_head = self.state;
            if let Some(call) = &mut self.call {
                return call.run(search);
            } else if loop_head.index() >= states {
                return Err(CONTRADICTION);
            }
            let can_recur = search.model.is_accepting(loop_head)
                && (search.is_subset.is_some()
                    || search.paths(0)?.0.lasso_through(loop_head).is_some());
            if can_recur && search.is_outside(QueryPlan::Model(Some(loop_head)))? {
                self.call = Some(FindCounterexample::new(loop_head, None));
            }
            self.state.0 += 1;
        }
    }
}

/// Findctrex, Algorithm 4.
#[derive(Debug)]
enum FindCounterexample {
    Period(FindPeriod),
    Prefix(FindPrefix),
}

impl FindCounterexample {
    fn new(loop_head: State, first_length: Option<usize>) -> Self {
        let next_word = Some(NextWord { end: first_length });
        Self::Period(FindPeriod {
            y: Shape::lasso(loop_head, 0, 0),
            n: 0,
            next_word,
            start: 0,
            end: 0,
        })
    }

    fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        loop {
            match self {
                Self::Period(call) => {
                    *self = Self::Prefix(FindPrefix { word: call.run(search)?, has_length: false });
                }
                Self::Prefix(call) => return call.run(search),
            }
        }
    }
}

/// Findprefix, Algorithm 5: a stem for a cycle that is known to have one.
#[derive(Debug)]
struct FindPrefix {
    word: Shape,
    has_length: bool,
}

impl FindPrefix {
    fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        if !self.has_length {
            self.word = search.find_outside((0..usize::MAX).map(|k| self.word.with_stem(k)))?;
            search.place_cycle_after_stem(&mut self.word);
            self.has_length = true;
        }
        spell_stem(search, &mut self.word)?;
        Ok(self.word)
    }
}

/// Finds the stem letter by letter, as both Findprefix and R* do.
pub(super) fn spell_stem<M: Automaton>(
    search: &mut SearchState<M>,
    word: &mut Shape,
) -> Resumable<()> {
    while !word.stem.is_pinned() {
        let trials = letters(&search.model).map(|letter| word.with_trial(letter));
        let found = search.find_outside(trials)?;
        search.pin(word, found.trial.last);
    }
    Ok(())
}

/// Findperiod, Algorithm 6: extends y = v_1 … v_n until some v_i … v_j is a period.
#[derive(Debug)]
struct FindPeriod {
    /// The pins of its cycle spell y. The last pin of each v_i names the loop head as its target.
    y: Shape,
    n: usize,
    next_word: Option<NextWord>,
    /// The pins of v_i … v_j.
    start: usize,
    end: usize,
}

impl FindPeriod {
    fn run<M: Automaton>(&mut self, search: &mut SearchState<M>) -> Resumable<Shape> {
        loop {
            if let Some(call) = &mut self.next_word {
                call.run(search, &mut self.y)?;
                (self.next_word, self.n, self.start) = (None, self.n + 1, 0);
                self.end = word_end(search, 0);
            }
            let length = self.y.cycle.pinned;
            while self.start < length {
                let period = self.y.with_period(self.start, self.end);
                let stems = 0..=self.n.saturating_mul(search.model.state_count());
                if search.first_outside(stems.map(|k| period.with_stem(k)))?.is_some() {
                    return Ok(period);
                }
                if self.end == length {
                    self.start = word_end(search, self.start);
                    self.end = self.start;
                }
                self.end = word_end(search, self.end);
            }
            self.next_word = Some(NextWord { end: None });
        }
    }
}

/// Where the word of y that begins at pin `start` ends.
fn word_end<M: Automaton>(search: &SearchState<M>, start: usize) -> usize {
    let pins = search.pins().iter().skip(start);
    start + pins.take_while(|pin| pin.target == ANY_TARGET).count() + 1
}

/// Nextword, Algorithm 7: appends to y a word that leads from the loop head back to it.
#[derive(Debug)]
struct NextWord {
    /// |y| + ℓ, once ℓ is known.
    end: Option<usize>,
}

impl NextWord {
    fn run<M: Automaton>(&mut self, search: &mut SearchState<M>, y: &mut Shape) -> Resumable<()> {
        let end = match self.end {
            Some(end) => end,
            None => {
                let shapes = pairs().map(|(k, l)| extend(y, k, y.cycle.pinned + l, 0));
                *self.end.insert(search.find_outside(shapes)?.cycle.length)
            }
        };
        y.cycle.length = end;
        while !y.cycle.is_pinned() {
            let letter = next_symbol(search, y)?;
            let target = if y.cycle.pinned + 1 == end { y.loop_head } else { ANY_TARGET };
            search.pin(y, Edge { letter, target });
        }
        Ok(())
    }
}

/// Nextsymbol, Algorithm 8: the next letter of the word that Nextword is building.
fn next_symbol<M: Automaton>(search: &mut SearchState<M>, y: &Shape) -> Resumable<Letter> {
    let letters = letters(&search.model);
    let shapes = pairs().flat_map(|(k, m)| {
        letters.clone().map(move |letter| extend(y, k, y.cycle.length, m).with_trial(letter))
    });
    Ok(search.find_outside(shapes)?.trial.last.letter)
}

/// L_{q0,q}[k] · (L_{q,q}[length, y] · L_{q,q}[m])^ω, without the last factor if m is 0.
fn extend(y: &Shape, k: usize, length: usize, m: usize) -> Shape {
    let cycle = Segment { length: length + m, ..y.cycle };
    Shape { cycle, first_block: length, ..Shape::lasso(y.loop_head, k, m) }
}

/// Every pair of a stem's length, from 0, and a loop's, from 1, in order of their sum.
fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (1..usize::MAX).flat_map(|sum| (0..sum).map(move |k| (k, sum - k)))
}

/// For each letter up to the model's greatest, the edges that read it.
fn letters<M: Automaton>(model: &M) -> impl Iterator<Item = EdgeRange> + Clone + use<M> {
    let edges = State::range(model.state_count()).flat_map(|state| model.edges(state));
    let greatest = edges.map(|edge| edge.letter.0).max().unwrap_or(0);
    (0..=greatest)
        .map(|letter| EdgeRange::of_pin(Edge { letter: Letter(letter), target: ANY_TARGET }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn pairs_go_by_their_sum_and_no_loop_is_empty() {
        assert!(super::pairs().take(6).eq([(0, 1), (0, 2), (1, 1), (0, 3), (1, 2), (2, 1)]));
    }
}
