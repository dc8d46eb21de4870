//! Words that take an automaton's counter to a given height, and show that it got there.

use crate::automata::counter::Position;
use crate::automata::{OneCounterBuf, Word};
use crate::graph::{Dense, ShortestPaths, shortest_difference, unlinked_states};
use crate::memory::check_memory;
use crate::model::{Configuration, Letter, State};

/// The most configurations that are searched, and pairs of them; judgements that bound memory.
const MAX_CONFIGURATIONS: usize = 1 << 24;
const MAX_PAIRS: usize = 1 << 21;
/// What a configuration takes in a search for ways, and in one for a separator.
const BYTES_FOR_WAYS: usize = 36;
const BYTES_FOR_SEPARATOR: usize = 8;

/// `ceiling`, halved until there is memory for `bytes` at each count up to it.
pub(super) fn within_memory(mut ceiling: u32, bytes: usize) -> u32 {
    while ceiling > 0 && check_memory(bytes.saturating_mul(ceiling as usize + 1)).is_err() {
        ceiling /= 2;
    }
    ceiling
}

/// The ways to the configurations of an automaton that never pass a ceiling.
pub(super) struct Heights<'a> {
    automaton: &'a OneCounterBuf,
    ceiling: u32,
    paths: ShortestPaths<State, Letter, Dense>,
    /// The control states, in the order in which they are tried.
    order: Vec<State>,
}

impl<'a> Heights<'a> {
    /// The ceiling is lowered if the automaton is too large for it.
    pub fn new(automaton: &'a OneCounterBuf, ceiling: u32) -> Self {
        let states = automaton.state_count();
        let ceiling = ceiling.min((MAX_CONFIGURATIONS / states) as u32);
        let ceiling = within_memory(ceiling, states * (BYTES_FOR_WAYS + BYTES_FOR_SEPARATOR));
        let node = |at: Configuration| State::at(at.counter as usize * states + at.state.index());
        let successors = |from: State| {
            let (state, counter) =
                (State::at(from.index() % states), (from.index() / states) as u32);
            Letter::range(automaton.letter_count()).filter_map(move |letter| {
                let next = automaton.step(Some(Configuration { state, counter }), letter)?;
                (next.counter <= ceiling).then(|| (letter, node(next)))
            })
        };
        let mut paths = ShortestPaths::dense((ceiling as usize + 1) * states);
        paths.search(automaton.start().map(node), successors, |_| false);
        Self { automaton, ceiling, paths, order: State::range(states).collect() }
    }

    /// Tries first the states in which a word tells `counter` from the count below.
    pub fn prefer_states_that_show(&mut self, counter: u32) {
        self.order.sort_by_cached_key(|&state| {
            let counts =
                [counter, counter - 1].map(|counter| Some(Configuration { state, counter }));
            separator(self.automaton, counts, counter).is_none()
        });
    }

    pub fn ceiling(&self) -> u32 {
        self.ceiling
    }

    /// A shortest word to `at`, if it is reached.
    pub fn way_to(&self, at: Configuration) -> Option<Word> {
        let node = at.counter as usize * self.automaton.state_count() + at.state.index();
        (at.counter <= self.ceiling).then(|| self.paths.path_to(State::at(node)))?
    }

    /// The configurations that are reached with this `counter`, each with a shortest word to it.
    pub fn at(&self, counter: u32) -> impl Iterator<Item = (Configuration, Word)> {
        let configurations = self.order.iter().map(move |&state| Configuration { state, counter });
        configurations.filter_map(|at| Some((at, self.way_to(at)?)))
    }

    /// Words that climb to `counter`, in up to `most` control states, and end in ways that show it.
    pub fn climbs(&self, counter: u32, most: usize) -> Vec<Word> {
        let tests = self.at(counter).map(|(at, access)| {
            let endings = endings(self.automaton, Some(at), counter);
            Vec::from_iter(endings.map(|ending| [&access[..], &ending].concat()))
        });
        tests.filter(|tests| !tests.is_empty()).take(most).flatten().collect()
    }
}

/// A word that is accepted from `position`, and one that tells it from the count below.
fn endings(
    automaton: &OneCounterBuf,
    position: Position,
    ceiling: u32,
) -> impl Iterator<Item = Word> {
    let lower = position.map(|at| Configuration { counter: at.counter.saturating_sub(1), ..at });
    [None, lower]
        .into_iter()
        .filter_map(move |rival| separator(automaton, [position, rival], ceiling))
}

/// For an automaton with a capacity, a word that is accepted from `position`, and words that tell it
/// from the counts beside it. They keep off the top if they can, as its rules are the least certain.
pub(super) fn gauges(automaton: &OneCounterBuf, position: Position) -> Vec<Word> {
    let (Some(at), Some(capacity)) = (position, automaton.capacity()) else { return Vec::new() };
    let endless = automaton.clone().with_capacity(None);
    let beside = [-1, 1].into_iter().filter_map(|offset| at.counter.checked_add_signed(offset));
    let rivals =
        [None].into_iter().chain(beside.map(|counter| Some(Configuration { counter, ..at })));
    let gauge = |rival| {
        separator(&endless, [position, rival], capacity.get() + 1)
            .or_else(|| separator(automaton, [position, rival], capacity.get()))
    };
    rivals.filter_map(gauge).collect()
}

/// A shortest word that is accepted from just one of `positions`, and takes neither past `ceiling`.
/// The search gives up at its limits.
pub(super) fn separator(
    automaton: &OneCounterBuf,
    positions: [Position; 2],
    ceiling: u32,
) -> Option<Word> {
    let agreeing = |[p, q]: [Position; 2]| {
        (automaton.accepts_at(p) == automaton.accepts_at(q)).then_some([p, q])
    };
    let step = |pair: [Position; 2], letter| {
        let next = [automaton.step(pair[0], letter), automaton.step(pair[1], letter)];
        let is_above = |position: Position| position.is_some_and(|at| at.counter > ceiling);
        if is_above(next[0]) || is_above(next[1]) { Some(pair) } else { agreeing(next) }
    };
    // A way down meets each control state about once for each count.
    let room = (4 * automaton.state_count() * (ceiling as usize + 16)).min(MAX_PAIRS);
    let (start, letters) = (agreeing(positions), automaton.letter_count());
    let top = positions.iter().flatten().fold(ceiling, |top, at| top.max(at.counter));
    let states = automaton.state_count();
    let number = |position: Position| {
        State::at(position.map_or(0, |at| 1 + at.counter as usize * states + at.state.index()))
    };
    let positions = 1 + (top as usize + 1) * states;
    check_memory(positions.saturating_mul(BYTES_FOR_SEPARATOR)).ok()?;
    let mut unlinked = unlinked_states([positions; 2]);
    let is_new = |[p, q]: [Position; 2]| unlinked([number(p), number(q)]);
    shortest_difference(start, letters, step, is_new, |pairs| pairs > room).witness()
}

/// The greatest count on the way of `word`.
pub(super) fn height(automaton: &OneCounterBuf, word: &[Letter]) -> u32 {
    let run = word.iter().scan(automaton.start(), |at, &letter| {
        *at = automaton.step(*at, letter);
        *at
    });
    run.map(|at| at.counter).max().unwrap_or(0)
}
