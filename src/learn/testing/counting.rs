//! Tests for counters, which random words seldom drive far, and telling when one has no end.
//!
//! A counter that only rises, such as one of failed logins, shows when a cycle is repeated. One that
//! also falls leaves a *ladder* in the hypothesis: the word that reaches its deepest state and tells
//! it apart repeats one stretch to go up, and another to come down.

use std::cmp::Reverse;
use std::ops::Range;

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::machine::{Machine, is_sink};
use super::random::Rng;
use super::routes::Routes;
use super::separators::Separators;
use crate::Result;
use crate::automata::Word;
use crate::model::{Letter, State};

/// How often each cycle is repeated at first: past the common limit of 64.
const FIRST_TURNS: usize = 72;
/// A counter that still works at this height is taken to have no end.
pub(crate) const ENDLESS: usize = 1024;
/// A ladder is climbed to that height once the hypothesis has this many of its rungs.
const SUSPECT_RUNGS: usize = 24;
/// A counter that wraps within this many steps is told from an endless one.
const LONGEST_WRAP: usize = 256;
/// The most letters in one turn of a ladder.
const LONGEST_TURN: usize = 4;

/// How often cycles are repeated: twice as often in each pass, until that is `top` or more.
pub(crate) fn doubled_turns(first: usize, top: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&turns| (turns < top).then_some(2 * turns))
}

/// At `most` so many short cycles through `states`. A cycle stands for all that begin with the same
/// input and output.
pub(crate) fn short_cycles(
    machine: &Machine,
    states: impl Iterator<Item = State>,
    most: usize,
    rng: &mut Rng,
) -> Vec<(State, Word)> {
    let letters = Letter::range(machine.table.letter_count());
    let mut starts: Vec<_> = states.flat_map(|q| letters.clone().map(move |a| (q, a))).collect();
    starts.shuffle(rng);
    let (mut labels, mut cycles) = (FxHashSet::default(), Vec::new());
    for (state, letter) in starts {
        // An acceptor has no outputs, so its states stand for them.
        let output = if machine.is_acceptor() { state.0 } else { machine.output(state, letter).0 };
        if cycles.len() < most
            && !labels.contains(&(letter, output))
            && let Some(cycle) = machine.short_cycle(state, letter)
        {
            labels.insert((letter, output));
            cycles.push((state, cycle));
        }
    }
    cycles
}

/// Tests of at most `symbols` letters in all that repeat short cycles.
pub(super) fn cycle_tests(
    machine: &Machine,
    access: &Routes<'_>,
    separators: &Separators,
    mut symbols: usize,
    rng: &mut Rng,
) -> Vec<Word> {
    let is_live = |&state: &_| !is_sink(&machine.table, state) || machine.table.state_count() == 1;
    let states = access.reached().filter(is_live);
    let cycles = short_cycles(machine, states, symbols.div_ceil(FIRST_TURNS), rng);
    let mut tests = Vec::new();
    for turns in doubled_turns(FIRST_TURNS, ENDLESS) {
        for (state, cycle) in &cycles {
            let ending = separators.choose(*state, rng);
            let test = [access.word_to(*state), cycle.repeat(turns), ending].concat();
            let Some(left) = symbols.checked_sub(test.len()) else { return tests };
            symbols = left;
            tests.push(test);
        }
    }
    tests
}

/// A stretch of a word that is repeated.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Repetition {
    start: usize,
    period: usize,
    turns: usize,
}

impl Repetition {
    /// The one with the most turns, at least two, within `range` of `word`.
    fn longest(word: &[Letter], range: Range<usize>) -> Option<Self> {
        let mut best = Self { start: 0, period: 1, turns: 1 };
        for period in 1..=LONGEST_TURN {
            let mut start = range.start;
            for at in range.start + period..range.end {
                if word[at] != word[at - period] {
                    start = at + 1 - period;
                } else if (at + 1 - start) / period > best.turns {
                    best = Self { start, period, turns: (at + 1 - start) / period };
                }
            }
        }
        (best.turns > 1).then_some(best)
    }

    fn turn(self, word: &[Letter]) -> &[Letter] {
        &word[self.start..][..self.period]
    }
}

/// A word that goes up by one repetition and comes down by another.
#[derive(PartialEq, Eq)]
pub(super) struct Ladder {
    word: Word,
    up: Repetition,
    down: Repetition,
}

impl Ladder {
    /// Those through the deepest states of `machine`.
    pub(super) fn all(machine: &Machine) -> Result<Vec<Self>> {
        /// How many states are looked at, and how many separators of each; a judgement.
        const FEW: usize = 3;
        // Ties fall the same way at each step, so that equal steps are spelled alike.
        let (routes, separators) = (Routes::in_order(machine), Separators::in_order(machine)?);
        let (deepest, mut ladders) = (routes.reached().len().saturating_sub(FEW), Vec::new());
        for state in routes.reached().skip(deepest) {
            for separator in separators.of(state).take(FEW) {
                ladders.extend(Self::of(
                    [routes.word_to(state), separators.spell(separator)].concat(),
                ));
            }
        }
        ladders.sort_by_key(|ladder| Reverse(ladder.rungs()));
        let mut seen = FxHashSet::default();
        ladders.retain(|Self { word, up, down }| {
            seen.insert((up.turn(word).to_vec(), down.turn(word).to_vec()))
        });
        Ok(ladders)
    }

    fn of(word: Word) -> Option<Self> {
        let first = Repetition::longest(&word, 0..word.len())?;
        let sides = [0..first.start, first.start + first.period * first.turns..word.len()];
        let others = sides.into_iter().filter_map(|side| Repetition::longest(&word, side));
        let second = others.max_by_key(|repetition| repetition.turns)?;
        let (up, down) = if first.start < second.start { (first, second) } else { (second, first) };
        Some(Self { word, up, down })
    }

    fn rungs(&self) -> usize {
        self.up.turns.min(self.down.turns)
    }

    /// The word with more rungs on the way `up`, and on the way `down`. A rung may take several
    /// turns of one of the two, as in aⁿb²ⁿ.
    fn extended(&self, up: usize, down: usize) -> Word {
        let (word, rungs) = (&self.word, self.rungs());
        let more = |repetition: Repetition, added: usize| {
            repetition.turn(word).repeat(added * ((repetition.turns + (rungs - 1) / 2) / rungs))
        };
        let (first, second) = (self.up.start, self.down.start);
        [
            &word[..first],
            &more(self.up, up),
            &word[first..second],
            &more(self.down, down),
            &word[second..],
        ]
        .concat()
    }

    /// Tests that climb twice as high, and then ever less high.
    pub(super) fn next_rungs(&self) -> impl Iterator<Item = Word> {
        let heights =
            std::iter::successors(Some(self.rungs()), |&more| (more > 1).then_some(more / 2));
        heights.map(|more| self.extended(more, more))
    }

    /// Whether the end of the word still depends on the difference between the ways up and down,
    /// and on nothing else, at a great height.
    fn is_endless<V: Eq>(&self, answer: &mut impl FnMut(&Word) -> Result<V>) -> Result<bool> {
        let mut at = |up, down| answer(&self.extended(up, down));
        // The gap is a multiple of every short period, which so cannot pass for a difference.
        let low = ENDLESS.saturating_sub(self.rungs());
        let (high, level) = (low + 840, at(0, 0)?);
        if at(low, low)? != level || at(high, high)? != level {
            return Ok(false);
        }
        let (up, down) = match (at(low, high)? != level, at(high, low)? != level) {
            (true, _) => (0, 1),
            (_, true) => (1, 0),
            _ => return Ok(false),
        };
        for more in (1..=LONGEST_WRAP).rev().take_while(|&more| more >= LONGEST_WRAP / 2) {
            if at(up * more, down * more)? == level {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The letters by which the target counts up and down without end, if `hypothesis` has begun to
/// follow such a counter. `answer` gives the target's last output, or whether it accepts.
pub(crate) fn endless_counter<V: Eq>(
    hypothesis: &Machine,
    mut answer: impl FnMut(&Word) -> Result<V>,
) -> Result<Option<[Word; 2]>> {
    if hypothesis.table.state_count() < SUSPECT_RUNGS {
        return Ok(None);
    }
    for ladder in Ladder::all(hypothesis)? {
        if ladder.rungs() >= SUSPECT_RUNGS && ladder.is_endless(&mut answer)? {
            return Ok(Some([ladder.up, ladder.down].map(|way| way.turn(&ladder.word).to_vec())));
        }
    }
    Ok(None)
}
