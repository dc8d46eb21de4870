//! Testing a system against its model.

use std::ffi::{CString, c_char, c_void};

use lariat::api::{self, LearnOptions, Source::Callback, System};
use lariat::automata::AnyWord;
use lariat::format::word;
use lariat::learn::{Conformance, Evidence, Kind, Teacher};
use lariat::verify::{Answer, Difference};

use super::boundary::{Failure, c_string, guard, text};
use super::document::lariat_document;
use super::learners::{
    Fallible, lariat_lasso_callback, lariat_reset_callback, lariat_step_callback,
    lariat_word_callback, of_lassos, of_steps, of_words,
};
use super::options::lariat_learn_options;
use crate::pointer::{object, output};
use crate::status::{LARIAT_BUDGET_EXHAUSTED, LARIAT_NULL_POINTER, LARIAT_VIOLATED, lariat_status};

/// A word on which a system differs from its model. Release it with `lariat_difference_free`.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_difference {
    /// The stem, then the cycle, in the model's letters.
    pub letters: *const u32,
    /// How many letters are read once.
    pub stem_length: usize,
    /// How many are then repeated for ever: 0 for a finite word.
    pub cycle_length: usize,
    /// The model's last output, or "accepted" or "rejected".
    pub expected: *const c_char,
    /// The system's.
    pub got: *const c_char,
}

/// A difference, and the memory that it points to.
#[repr(C)]
struct OwnedDifference(lariat_difference, Vec<u32>, [CString; 2]);

/// Tests a system against a Mealy machine, as `lariat test` does. Its inputs are numbered as in
/// `model`. If `word` is not null, it is the only test, spelt as in "coin; push".
///
/// Like the two below, it returns `LARIAT_OK` if no difference is found, `LARIAT_BUDGET_EXHAUSTED`
/// if the tests were cut short, or `LARIAT_VIOLATED` and sets `*difference`, which is otherwise null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_test_mealy(
    model: *const lariat_document,
    reset: lariat_reset_callback,
    step: lariat_step_callback,
    context: *mut c_void,
    word: *const c_char,
    options: *const lariat_learn_options,
    difference: *mut *mut lariat_difference,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        let ask = of_steps(reset, step, context);
        run(model, ask, word, options, difference, |it| System::Outputs(Callback(it)))
    }
}

/// Tests a system against an acceptor of finite words, or a one-counter automaton.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_test_words(
    model: *const lariat_document,
    member: lariat_word_callback,
    context: *mut c_void,
    word: *const c_char,
    options: *const lariat_learn_options,
    difference: *mut *mut lariat_difference,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        let ask = of_words(member, context);
        run(model, ask, word, options, difference, |it| System::Words(Callback(it)))
    }
}

/// Tests a system against a language of infinite words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_test_lassos(
    model: *const lariat_document,
    member: lariat_lasso_callback,
    context: *mut c_void,
    word: *const c_char,
    options: *const lariat_learn_options,
    difference: *mut *mut lariat_difference,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        let ask = of_lassos(member, context);
        run(model, ask, word, options, difference, |it| System::Lassos(Callback(it)))
    }
}

/// Releases a difference. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_difference_free(difference: *mut lariat_difference) {
    if !difference.is_null() {
        // SAFETY: each is the first field of a boxed `OwnedDifference`, which C gives back once.
        drop(unsafe { Box::from_raw(difference.cast::<OwnedDifference>()) });
    }
}

/// The body of every test. `ask` is `None` if a callback is null.
///
/// # Safety
/// The pointers keep the header's contract.
unsafe fn run<K: Kind>(
    model: *const lariat_document,
    ask: Option<impl FnMut(&K::Query) -> lariat::Result<K::Answer>>,
    word: *const c_char,
    options: *const lariat_learn_options,
    difference: *mut *mut lariat_difference,
    system: impl FnOnce(&mut dyn Teacher<K>) -> System<'_>,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (model, word, learner) = unsafe {
            output(difference)?.write(std::ptr::null_mut());
            let word = if word.is_null() { None } else { Some(text(word)?) };
            (&object(model)?.contents, word, lariat_learn_options::read(options)?)
        };
        let alphabet = model.document()?.model.alphabet();
        let word = word.map(|text| word::parse(text, alphabet)).transpose()?;
        let mut teacher = Fallible(ask.ok_or(LARIAT_NULL_POINTER)?);
        let options = LearnOptions { learner, ..LearnOptions::default() };
        let conclusion = api::test(model, system(&mut teacher), word.as_ref(), &options)?;
        match conclusion.value {
            Conformance::Passed(Evidence::Unfinished(why)) => {
                Err(Failure(LARIAT_BUDGET_EXHAUSTED, why))
            }
            Conformance::Passed(_) => Ok(()),
            Conformance::Failed(found) => {
                // SAFETY: as above. It was not borrowed meanwhile, as a context may contain it.
                unsafe { output(difference)?.write(Box::into_raw(own(&found)).cast()) };
                Err(Failure(LARIAT_VIOLATED, conclusion.text))
            }
        }
    })
}

fn own(Difference { word, answers, .. }: &Difference) -> Box<OwnedDifference> {
    let (stem, cycle) = match word {
        AnyWord::Finite(letters) => (&letters[..], &[][..]),
        AnyWord::Infinite(lasso) => (lasso.stem(), lasso.cycle()),
    };
    let letters: Vec<_> = stem.iter().chain(cycle).map(|letter| letter.0).collect();
    let answers = answers.each_ref().map(|answer| match answer {
        Answer::Output(output) => c_string(output),
        Answer::Accepted => c"accepted".into(),
        Answer::Rejected => c"rejected".into(),
    });
    let view = lariat_difference {
        letters: letters.as_ptr(),
        stem_length: stem.len(),
        cycle_length: cycle.len(),
        expected: answers[0].as_ptr(),
        got: answers[1].as_ptr(),
    };
    Box::new(OwnedDifference(view, letters, answers))
}
