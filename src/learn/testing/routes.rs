//! Shortest paths through a hypothesis, with ties broken at random.

use std::cell::Cell;

use rand::seq::SliceRandom;

use super::machine::Machine;
use super::random::Rng;
use crate::automata::Word;
use crate::graph::{Dense, ShortestPaths};
use crate::model::{Letter, State};

pub(super) struct Routes<'a> {
    machine: &'a Machine,
    /// The order in which letters are tried, which decides between paths of equal length.
    letters: Vec<Letter>,
    paths: ShortestPaths<State, Letter, Dense>,
}

impl<'a> Routes<'a> {
    /// Routes from the initial state to every reachable one.
    pub(super) fn from_start(machine: &'a Machine, rng: &mut Rng) -> Self {
        let mut letters: Vec<_> = Letter::range(machine.table.letter_count()).collect();
        letters.shuffle(rng);
        Self::trying(machine, letters)
    }

    /// The same, where a tie goes to the earlier letter.
    pub(super) fn in_order(machine: &'a Machine) -> Self {
        Self::trying(machine, Letter::range(machine.table.letter_count()).collect())
    }

    fn trying(machine: &'a Machine, letters: Vec<Letter>) -> Self {
        let paths = ShortestPaths::dense(machine.table.state_count());
        let mut routes = Self { machine, letters, paths };
        routes.search(State(0), usize::MAX, None);
        routes
    }

    /// Searches anew from `start`, until `limit` states or `goal` are reached.
    pub(super) fn search(&mut self, start: State, limit: usize, goal: Option<State>) {
        let (machine, letters, reached) = (self.machine, &self.letters[..], Cell::new(0));
        let successors = |state| {
            let letters = if reached.get() < limit { letters } else { &[] };
            letters.iter().map(move |&letter| (letter, machine.table.next(state, letter)))
        };
        self.paths.search([start], successors, |state| {
            reached.set(reached.get() + 1);
            Some(state) == goal
        });
    }

    /// The states reached, nearest first.
    pub(super) fn reached(&self) -> impl ExactSizeIterator<Item = State> {
        self.paths.reached()
    }

    /// A shortest word that leads to `goal`; empty if it was not reached.
    pub(super) fn word_to(&self, goal: State) -> Word {
        self.paths.path_to(goal).unwrap_or_default()
    }
}
