//! The HSI method: a suite that is complete for targets of bounded size.
//!
//! Each test is an access word, any middle of up to `extra_states + 1` letters, and a separator of
//! the state reached. Suppose that a target passes, yet differs, and take a shortest word that
//! shows this after some access word. It is longer than any middle, so its first prefixes and the
//! access words outnumber the target's states, and two of them meet in the target. Separators are
//! harmonised, so those two meet in the hypothesis too, which gives a shorter word.

use std::rc::Rc;

use rand::SeedableRng;
use rustc_hash::FxHashSet;

use super::machine::Machine;
use super::random::Rng;
use super::routes::Routes;
use super::separators::Separators;
use super::suite::{Progress, Suite};
use crate::Result;
use crate::automata::Word;
use crate::learn::Evidence;
use crate::model::{Letter, State};

pub(super) struct HsiSuite<'a> {
    tests: Box<dyn Iterator<Item = Word> + 'a>,
    /// The most states of a target for which it is complete.
    bound: usize,
}

impl<'a> HsiSuite<'a> {
    pub(super) fn new(hypothesis: &'a Machine, extra_states: usize) -> Result<Self> {
        // Ties fall the same way each time, so that much of an earlier suite is used again.
        let rng = &mut Rng::seed_from_u64(0);
        let routes = Routes::from_start(hypothesis, rng);
        let separators = Rc::new(Separators::new(hypothesis, rng)?);
        let mut classes = FxHashSet::default();
        let distinct = routes.reached().filter(|&state| classes.insert(separators.class(state)));
        let distinct: Vec<_> = distinct.collect();
        let bound = distinct.len().saturating_add(extra_states);

        let stems = all_words(hypothesis.table.letter_count())
            .take_while(move |middle| middle.len() <= extra_states.saturating_add(1))
            .flat_map(move |middle| distinct.clone().into_iter().zip(std::iter::repeat(middle)))
            .map(move |(state, middle)| [routes.word_to(state), middle].concat());
        let tests = stems.flat_map(move |stem| {
            let endings = Vec::from_iter(separators.of(hypothesis.table.run(State(0), &stem)));
            let separators = separators.clone();
            endings.into_iter().map(move |ending| [&stem[..], &separators.spell(ending)].concat())
        });
        Ok(Self { tests: Box::new(tests), bound })
    }
}

impl Suite<Word> for HsiSuite<'_> {
    fn next(&mut self, _: &Progress) -> Option<Word> {
        self.tests.next()
    }

    fn evidence(&self, _: &Progress) -> Evidence {
        Evidence::Bounded(format!(
            "the model passed a complete test suite: it equals the target unless the target \
             needs more than {} states",
            self.bound
        ))
    }
}

/// Every word, shortest first.
fn all_words(letters: usize) -> impl Iterator<Item = Word> {
    std::iter::successors(Some(Word::new()), move |word| {
        let mut next = word.clone();
        for letter in &mut next {
            *letter = Letter::at((letter.index() + 1) % letters);
            if *letter != Letter(0) {
                return Some(next);
            }
        }
        next.push(Letter(0));
        Some(next)
    })
}

#[cfg(test)]
mod tests;
