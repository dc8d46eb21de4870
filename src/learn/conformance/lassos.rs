//! Testing a system against a language of infinite words.

use std::cell::OnceCell;
use std::rc::Rc;

use super::shortening::{deletions, shorten};
use super::{Conformance, language, replay};
use crate::Result;
use crate::automata::{AnyWord, LassoBuf, ParityBuf, Property};
use crate::learn::testing::{Tester, Tests};
use crate::learn::weak::{LassoTests, Subject};
use crate::learn::{Options, Query, Teacher, Trees, Weak, table_width, tree};
use crate::model::{Letter, State};

/// The most states that tests tell apart pair by pair; a judgement. More get random endings.
const MAX_SEPARATED: usize = 64;

/// Tests a system against `model`, or only on `word`.
pub(crate) fn infinite(
    teacher: &mut dyn Teacher<Weak>,
    model: &Property,
    word: Option<&LassoBuf>,
    options: &Options,
) -> Result<Conformance> {
    let alphabet = &model.automaton.alphabet;
    let (letters, automaton) = (table_width(alphabet)?, model.parity_table()?);
    let states = automaton.state_count();
    let separators =
        vec![OnceCell::new(); if states <= MAX_SEPARATED { states * states } else { 0 }];
    let separator = |one: State, other: State| {
        let known = separators.get(one.min(other).index() * states + one.max(other).index())?;
        // A test can do without its separator, and the next query notices a cancellation.
        known.get_or_init(|| separate(&automaton, [one, other]).ok()?).as_ref()
    };
    let subject = Subject::given(&automaton, separator);
    language(teacher, alphabet, options, &automaton, AnyWord::Infinite, |system| match word {
        Some(word) => replay(word, system),
        None => {
            let found = Tester::<LassoTests>::new(letters, options)?.test(&subject, system)?;
            shorten(found, system, |lasso| shorter_lassos(&lasso, letters))
        }
    })
}

/// A lasso that is accepted from just one of two states.
fn separate(automaton: &ParityBuf, pair: [State; 2]) -> Result<Option<LassoBuf>> {
    let [one, other] = pair.map(|start| {
        let swap = |state| {
            if state == start {
                State(0)
            } else if state == State(0) {
                start
            } else {
                state
            }
        };
        let letters = automaton.letter_count();
        let edges = State::range(automaton.state_count()).map(swap).flat_map(|state| {
            Letter::range(letters)
                .map(move |it| (automaton.next(state, it), automaton.priority(state, it)))
        });
        let (next, priorities) = edges.map(|(target, priority)| (swap(target), priority)).unzip();
        ParityBuf::from_tables(letters, next, priorities)
    });
    one?.shortest_difference(&other?)
}

/// `lasso` with less of its stem or its cycle, or with one letter for its cycle.
fn shorter_lassos(lasso: &LassoBuf, letters: usize) -> Tests<'static, LassoBuf> {
    let (stem, cycle, length) = (lasso.stem().to_vec(), lasso.cycle().to_vec(), lasso.symbols());
    let (whole, kept_stem) = ([lasso.stem(), lasso.cycle()].concat(), stem.clone());
    let cycles = deletions(Rc::new(cycle.clone())).filter(|cycle| !cycle.is_empty());
    let cycles = cycles.map(move |cycle| LassoBuf::new(&kept_stem, &cycle));
    let stems = deletions(Rc::new(stem)).map(move |stem| LassoBuf::new(&stem, &cycle));
    let loops = (0..length).flat_map(move |end| {
        let stem = whole[..end].to_vec();
        Letter::range(letters).map(move |letter| LassoBuf::new(&stem, &[letter]))
    });
    Box::new(stems.chain(cycles).chain(loops).filter(move |variant| variant.symbols() < length))
}

/// A judge of trees as a judge of lassos, which it is shown as the trees with no other path.
pub(crate) struct EveryPath<'a> {
    pub teacher: &'a mut dyn Teacher<Trees>,
    pub letters: usize,
    pub arity: usize,
}

impl Teacher<Weak> for EveryPath<'_> {
    fn ask(&mut self, lasso: &LassoBuf) -> Result<bool> {
        self.teacher.ask(&tree::uniform_tree(lasso, self.letters, self.arity)?)
    }

    fn is_reliable(&self) -> bool {
        self.teacher.is_reliable()
    }
}
