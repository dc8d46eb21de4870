//! Learning a real-time one-counter automaton from a black box that never shows its counter
//! (Fahmy and Roos 1995).
//!
//! A DFA learner grows an initial segment of the target's behaviour graph. Every so often
//! [`decompose`] looks for a part that repeats, and folds it into a control structure and a counter.
//! The teacher has the last word on each such guess, so nobody has to choose the segment's depth.

mod capacity;
mod decompose;
mod heights;
mod hidden;
mod learner;
mod repair;
mod simplify;
mod tester;

pub use decompose::decompose;
pub(super) use tester::CounterTester;

use self::learner::Learner;
use self::simplify::simplify;
use super::classify::table_width;
use super::{Evidence, Learned, Options, Roca, Session, Teacher};
use crate::automata::{Alphabet, OneCounterBuf};
use crate::{Error, Remedy, Result};

/// Learns the one-counter language of `teacher`, and the capacity of its counter if it has one.
///
/// A target that is no such language, or whose period is too long, ends at the budget with
/// [`Evidence::Unfinished`].
///
/// ```
/// use lariat::automata::{Alphabet, Word};
/// use lariat::learn::{Options, roca};
/// use lariat::model::Letter;
///
/// let (lock, unlock) = (Letter(0), Letter(1));
/// let mut never_unlocks_too_often = |word: &Word| {
///     let step = |depth: u32, &event| if event == lock { Some(depth + 1) } else { depth.checked_sub(1) };
///     word.iter().try_fold(0, step).is_some()
/// };
/// let alphabet = Alphabet::events(["lock", "unlock"])?;
/// let model = roca::learn(&mut never_unlocks_too_often, &alphabet, &Options::default())?.model;
/// assert_eq!(model.state_count(), 1);
/// assert!(model.accepts(&[[lock; 1000], [unlock; 1000]].concat()));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the letters are no events, the options are out of range or ask for a complete suite, or the
/// teacher fails or contradicts itself.
pub fn learn(
    teacher: &mut dyn Teacher<Roca>,
    alphabet: &Alphabet,
    options: &Options,
) -> Result<Learned<OneCounterBuf>> {
    if !alphabet.has_events() {
        let error = Error::unsupported("a one-counter automaton reads events, not propositions");
        return Err(error.with_remedy(Remedy::Events, "name its events"));
    }
    let letters = table_width(alphabet)?;
    let mut tester = CounterTester::for_learning(alphabet, options)?;
    let mut learned = Session::new(teacher, alphabet, &options.meter).drive(
        || Learner::new(letters, options.algorithm),
        |learner, session| learner.run(session, &mut tester),
    )?;
    let mut model = learned.model.into_hypothesis();
    match &mut learned.evidence {
        Evidence::Unfinished(reason) if options.meter.has_run_out() => {
            *reason += "; the language may need more than one counter, or have a very long period";
        }
        Evidence::Unfinished(_) => {}
        _ if model.capacity().is_some() => {}
        _ => model = simplify(model),
    }
    options.meter.set_states(model.state_count());
    Ok(Learned { model, evidence: learned.evidence, counts: options.meter.counts() })
}
