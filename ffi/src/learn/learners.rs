//! The learners, with C callbacks as their teachers.

use std::ffi::{c_char, c_void};

use lariat::api::{self, LearnOptions, LearningTask, Source::Callback};
use lariat::automata::{LassoBuf, TreeBuf, Word};
use lariat::learn::{Evidence, Kind, Teacher};
use lariat::model::Letter;
use lariat::{Error, Result};

use super::boundary::{Failure, guard, text};
use super::document::lariat_document;
use super::options::{lariat_alphabet, lariat_learn_options};
use crate::pointer::{object, output};
use crate::status::{LARIAT_BUDGET_EXHAUSTED, LARIAT_NULL_POINTER, LARIAT_OK, lariat_status};
use crate::views::lariat_tree;

/// Returns the system to its initial state. Like every callback here, it returns `LARIAT_OK`;
/// `LARIAT_BUDGET_EXHAUSTED` ends the run unfinished, and any other status makes it fail.
pub type lariat_reset_callback =
    Option<unsafe extern "C" fn(context: *mut c_void) -> lariat_status>;

/// Gives the system one input, and sets `*output` to its name for the reply. That string need last
/// only until the next callback.
pub type lariat_step_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        input: u32,
        output: *mut *const c_char,
    ) -> lariat_status,
>;

/// Sets `*accepted` to whether a finite word is in the language.
pub type lariat_word_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        word: *const u32,
        length: usize,
        accepted: *mut bool,
    ) -> lariat_status,
>;

/// Sets `*accepted` to whether the word `stem cycle cycle ...` is in the language.
pub type lariat_lasso_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        stem: *const u32,
        stem_length: usize,
        cycle: *const u32,
        cycle_length: usize,
        accepted: *mut bool,
    ) -> lariat_status,
>;

/// Sets `*accepted` to whether every path of a tree is in the language.
pub type lariat_tree_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        tree: *const lariat_tree,
        accepted: *mut bool,
    ) -> lariat_status,
>;

/// Learns the Mealy machine of a system that can be reset and stepped.
///
/// Like every learner, it sets `*model` and returns `LARIAT_OK`, or `LARIAT_BUDGET_EXHAUSTED` with
/// the best model so far. If the system fails after some answers, the status is
/// `LARIAT_ORACLE_FAILED` and `*model` is again the best so far. If there is no model, `*model` is
/// null, so free it whatever the status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_mealy(
    inputs: *const lariat_alphabet,
    reset: lariat_reset_callback,
    step: lariat_step_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(inputs, of_steps(reset, step, context), options, model, |it| {
            LearningTask::Mealy(Callback(it))
        })
    }
}

/// Learns a Mealy machine with one counter, which may have a capacity, as a queue has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_counter_mealy(
    inputs: *const lariat_alphabet,
    reset: lariat_reset_callback,
    step: lariat_step_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(inputs, of_steps(reset, step, context), options, model, |it| {
            LearningTask::CounterMealy(Callback(it))
        })
    }
}

/// Learns the minimal DFA of a regular language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_dfa(
    alphabet: *const lariat_alphabet,
    member: lariat_word_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(alphabet, of_words(member, context), options, model, |it| {
            LearningTask::Dfa(Callback(it))
        })
    }
}

/// Learns a real-time one-counter automaton.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_roca(
    alphabet: *const lariat_alphabet,
    member: lariat_word_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(alphabet, of_words(member, context), options, model, |it| {
            LearningTask::Roca(Callback(it))
        })
    }
}

/// Learns a weak automaton on infinite words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_weak(
    alphabet: *const lariat_alphabet,
    member: lariat_lasso_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(alphabet, of_lassos(member, context), options, model, |it| {
            LearningTask::Weak(Callback(it))
        })
    }
}

/// Learns any regular language of infinite words, as a deterministic Buchi automaton if it has one,
/// and as a deterministic parity automaton otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_omega(
    alphabet: *const lariat_alphabet,
    member: lariat_lasso_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(alphabet, of_lassos(member, context), options, model, |it| {
            LearningTask::Omega(Callback(it))
        })
    }
}

/// Learns a Buchi automaton from questions about trees whose nodes have `arity` children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_learn_tree(
    alphabet: *const lariat_alphabet,
    arity: u32,
    member: lariat_tree_callback,
    context: *mut c_void,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
) -> lariat_status {
    let teacher = member.map(|member| {
        move |tree: &TreeBuf| {
            let children: Vec<_> = tree.nodes().flatten().copied().collect();
            let (nodes, letters) = (tree.nodes().len() as u32, tree.view().letter_count() as u32);
            let tree = lariat_tree { nodes, arity, letters, children: children.as_ptr().cast() };
            // SAFETY: the caller vouches for the callback and its context.
            decide(|accepted| unsafe { member(context, &raw const tree, accepted) })
        }
    });
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        run(alphabet, teacher, options, model, |it| {
            LearningTask::Tree(Callback(it), arity as usize)
        })
    }
}

/// A teacher whose function may fail.
pub(super) struct Fallible<F>(pub F);

impl<K: Kind, F: FnMut(&K::Query) -> Result<K::Answer>> Teacher<K> for Fallible<F> {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.0(query)
    }
}

/// The body of every learner. `ask` is `None` if a callback is null.
///
/// # Safety
/// The pointers keep the header's contract.
unsafe fn run<K: Kind>(
    alphabet: *const lariat_alphabet,
    ask: Option<impl FnMut(&K::Query) -> Result<K::Answer>>,
    options: *const lariat_learn_options,
    model: *mut *mut lariat_document,
    task: impl FnOnce(&mut dyn Teacher<K>) -> LearningTask<'_>,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (alphabet, learner) = unsafe {
            output(model)?.write(std::ptr::null_mut());
            (Some(object(alphabet)?.read()?), lariat_learn_options::read(options)?)
        };
        let mut teacher = Fallible(ask.ok_or(LARIAT_NULL_POINTER)?);
        let options = LearnOptions { alphabet, learner, ..LearnOptions::default() };
        let mut conclusion = api::learn(task(&mut teacher), &options)?;
        let outcome = match (conclusion.errors.pop(), &conclusion.value.evidence) {
            (Some(error), _) => Err(error.into()),
            (None, Evidence::Unfinished(why)) => Err(Failure(LARIAT_BUDGET_EXHAUSTED, why.clone())),
            (None, _) => Ok(()),
        };
        let document = Box::new(lariat_document::learned(conclusion.value));
        // SAFETY: as above. It was not borrowed meanwhile, as a callback's context may contain it.
        unsafe { output(model)?.write(Box::into_raw(document)) };
        outcome
    })
}

/// # Safety
/// `member` may be called with `context` for as long as the result lives.
pub(super) unsafe fn of_words(
    member: lariat_word_callback,
    context: *mut c_void,
) -> Option<impl FnMut(&Word) -> Result<bool>> {
    let member = member?;
    Some(move |word: &Word| {
        // SAFETY: a letter is a `u32`, and the caller vouches for the rest.
        decide(|accepted| unsafe { member(context, word.as_ptr().cast(), word.len(), accepted) })
    })
}

/// # Safety
/// As for [`of_words`].
pub(super) unsafe fn of_lassos(
    member: lariat_lasso_callback,
    context: *mut c_void,
) -> Option<impl FnMut(&LassoBuf) -> Result<bool>> {
    let member = member?;
    Some(move |lasso: &LassoBuf| {
        let [(stem, once), (cycle, again)] =
            [lasso.stem(), lasso.cycle()].map(|part| (part.as_ptr().cast(), part.len()));
        // SAFETY: a letter is a `u32`, and the caller vouches for the rest.
        decide(|accepted| unsafe { member(context, stem, once, cycle, again, accepted) })
    })
}

/// # Safety
/// As for [`of_words`].
pub(super) unsafe fn of_steps(
    reset: lariat_reset_callback,
    step: lariat_step_callback,
    context: *mut c_void,
) -> Option<impl FnMut(&Word) -> Result<Vec<String>>> {
    reset.zip(step).map(|(reset, step)| {
        move |word: &Word| {
            // SAFETY: the caller vouches for the callbacks and their context.
            heed(unsafe { reset(context) })?;
            let react = |input: &Letter| {
                let mut name = std::ptr::null();
                // SAFETY: as above.
                heed(unsafe { step(context, input.0, &raw mut name) })?;
                // SAFETY: the callback vouches for the string until it is called again.
                unsafe { text(name) }.map(String::from).map_err(|Failure(_, why)| {
                    Error::oracle(format!("the step callback gave no valid output: {why}"))
                })
            };
            word.iter().map(react).collect()
        }
    })
}

fn decide(callback: impl FnOnce(*mut bool) -> lariat_status) -> Result<bool> {
    let mut accepted = false;
    heed(callback(&raw mut accepted)).map(|()| accepted)
}

fn heed(status: lariat_status) -> Result<()> {
    match status {
        LARIAT_OK => Ok(()),
        LARIAT_BUDGET_EXHAUSTED => Err(Error::budget("a callback ended the run")),
        _ => Err(Error::oracle(format!("a callback returned the status {status}"))),
    }
}
