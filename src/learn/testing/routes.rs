//! Shortest paths through a hypothesis.

use rand::seq::SliceRandom;

use super::{Machine, Rng};
use crate::automata::Word;
use crate::model::{Letter, State};

/// A breadth-first search whose storage is used again.
pub(super) struct Routes<'a> {
    machine: &'a Machine,
    /// The order in which letters are tried, which decides between paths of equal length.
    letters: Vec<Letter>,
    reached: Vec<State>,
    came_from: Vec<Option<(State, Letter)>>,
}

impl<'a> Routes<'a> {
    /// Routes from the initial state to every reachable one, with ties broken at random.
    pub(super) fn from_start(machine: &'a Machine, rng: &mut Rng) -> Self {
        let mut letters: Vec<_> = Letter::range(machine.letter_count()).collect();
        letters.shuffle(rng);
        let came_from = vec![None; machine.state_count()];
        let mut routes = Self { machine, letters, reached: Vec::new(), came_from };
        routes.search(State(0), usize::MAX, None);
        routes
    }

    /// Searches anew from `start`, until `limit` states or `goal` are reached.
    pub(super) fn search(&mut self, start: State, limit: usize, goal: Option<State>) {
        for state in self.reached.drain(..) {
            self.came_from[state.index()] = None;
        }
        self.reached.push(start);
        let mut expanded = 0;
        while expanded < self.reached.len()
            && self.reached.len() < limit
            && !goal.is_some_and(|goal| self.reaches(goal))
        {
            let state = self.reached[expanded];
            for &letter in &self.letters {
                let target = self.machine.next(state, letter);
                if !self.reaches(target) {
                    self.came_from[target.index()] = Some((state, letter));
                    self.reached.push(target);
                }
            }
            expanded += 1;
        }
    }

    /// The states reached, nearest first.
    pub(super) fn reached(&self) -> &[State] {
        &self.reached
    }

    /// A shortest word that leads to `goal`; empty if it was not reached.
    pub(super) fn word_to(&self, goal: State) -> Word {
        let step_into = |state: State| self.came_from[state.index()];
        let steps = std::iter::successors(step_into(goal), |&(state, _)| step_into(state));
        let mut word: Word = steps.map(|(_, letter)| letter).collect();
        word.reverse();
        word
    }

    fn reaches(&self, state: State) -> bool {
        self.came_from[state.index()].is_some() || state == self.reached[0]
    }
}
