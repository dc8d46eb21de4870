//! Making a failing test short, by trying words that resemble it until none of them fails.

use std::rc::Rc;

use crate::automata::{DeterministicBuf, Word};
use crate::graph::{Dense, ShortestPaths};
use crate::learn::testing::{SystemUnderTest, Tests};
use crate::learn::{Comparison, Query};
use crate::model::{Letter, State};
use crate::{ErrorKind, Result};

/// The most new tests, and the most letters in all the words that are considered; judgements.
const MAX_TESTS: usize = 3000;
const MAX_SYMBOLS: usize = 1 << 24;

/// A shortest word to each state of a model.
type Access = ShortestPaths<State, Letter, Dense>;

/// Replaces a counterexample by one of its `shorter` variants for as long as one fails too. At the
/// end of the budget it keeps what it has.
pub(super) fn shorten<'a, Q: Query>(
    found: Comparison<Q>,
    system: &mut dyn SystemUnderTest<Q>,
    shorter: impl Fn(Q) -> Tests<'a, Q>,
) -> Result<Comparison<Q>> {
    let Comparison::Different(mut best) = found else { return Ok(found) };
    let (mut variants, mut tests, mut symbols) = (shorter(best.clone()), 0, 0);
    while tests < MAX_TESTS && symbols < MAX_SYMBOLS {
        let batch: Vec<_> = variants.by_ref().take(system.parallelism().max(1)).collect();
        if batch.is_empty() {
            break;
        }
        tests += batch.iter().filter(|test| !system.knows(test)).count();
        symbols += batch.iter().map(|test| test.symbols() + 1).sum::<usize>();
        match system.first_failure(&batch) {
            Ok(Some(failure)) => (variants, best) = (shorter(failure.clone()), failure),
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::Budget => break,
            Err(error) => return Err(error),
        }
    }
    Ok(Comparison::Different(best))
}

/// Words that are shorter than `word`, those likeliest to fail first. A finite `model` adds its
/// own short ways to each state.
pub(super) fn shorter_words(
    word: Word,
    letters: usize,
    model: Option<&DeterministicBuf>,
) -> Tests<'static, Word> {
    let (access, states) =
        model.map_or((Access::dense(0), Vec::new()), |model| ways_through(model, &word));
    let (length, word, access) = (word.len(), Rc::new(word), Rc::new(access));
    let shortcuts = {
        let (word, access) = (word.clone(), access.clone());
        let ends = states.into_iter().enumerate().rev();
        ends.filter_map(move |(end, state)| Some([&access.path_to(state)?, &word[end..]].concat()))
    };
    let splice = {
        let word = word.clone();
        move |start: usize, middle: &[Letter], end: usize| {
            [&word[..start], middle, &word[end..]].concat()
        }
    };
    let replacements =
        spans(length).filter(|(start, end)| end - start > 1).flat_map(move |(start, end)| {
            let splice = splice.clone();
            Letter::range(letters).map(move |letter| splice(start, &[letter], end))
        });
    let variants = shortcuts.chain(deletions(word.clone())).chain(detours(word, access, letters));
    Box::new(variants.chain(replacements).filter(move |variant| variant.len() < length))
}

/// The ways to the states of `model`, and its state after each prefix of `word`.
fn ways_through(model: &DeterministicBuf, word: &[Letter]) -> (Access, Vec<State>) {
    let mut paths = Access::dense(model.state_count());
    let edges = |state| Letter::range(model.letter_count()).zip(model.row(state).iter().copied());
    paths.search([State(0)], edges, |_| false);
    let states = word.iter().scan(State(0), |state, &letter| {
        *state = model.next(*state, letter);
        Some(*state)
    });
    (paths, [State(0)].into_iter().chain(states).collect())
}

/// Stretches of a word, the longest first: all the short ones, and long ones by halving.
fn spans(length: usize) -> impl Iterator<Item = (usize, usize)> {
    const SHORT: usize = 8;
    let halves = std::iter::successors(Some(length), |size| Some(size / 2));
    let sizes = halves.take_while(|&size| size > SHORT).chain((1..=SHORT.min(length)).rev());
    sizes.flat_map(move |size| {
        let starts = (0..=length - size).step_by(if size > SHORT { size / 2 } else { 1 });
        starts.map(move |start| (start, start + size))
    })
}

/// `word` without one stretch, and then without two of one size, such as a push and its pop.
pub(super) fn deletions(word: Rc<Word>) -> impl Iterator<Item = Word> {
    let (length, copy) = (word.len(), word.clone());
    let single = spans(length).map(move |(start, end)| [&copy[..start], &copy[end..]].concat());
    let halves = std::iter::successors(Some(length / 4 + 1), |size| Some(size / 2));
    let pairs = halves.take_while(|&size| size > 0).flat_map(move |size| {
        let firsts = (0..length).step_by(size);
        firsts.flat_map(move |a| (a + size..length).step_by(size).map(move |b| (a, b, size)))
    });
    single.chain(pairs.map(move |(a, b, size)| {
        [&word[..a], &word[a + size..b], &word[length.min(b + size)..]].concat()
    }))
}

/// A way to any state, then up to two letters, and then an ending of `word`.
fn detours(word: Rc<Word>, access: Rc<Access>, letters: usize) -> impl Iterator<Item = Word> {
    (0..=2).flat_map(move |free: u32| {
        let (word, access) = (word.clone(), access.clone());
        Vec::from_iter(access.reached()).into_iter().flat_map(move |state| {
            let (word, way) = (word.clone(), access.path_to(state).unwrap_or_default());
            let room = word.len().saturating_sub(way.len() + free as usize);
            let middles = letters.saturating_pow(free);
            (0..room.saturating_mul(middles)).map(move |choice| {
                let (kept, middle) = (choice / middles, choice % middles);
                let middle = (0..free).map(|at| Letter::at(middle / letters.pow(at) % letters));
                let ending = word[word.len() - kept..].iter().copied();
                way.iter().copied().chain(middle).chain(ending).collect()
            })
        })
    })
}
