//! Learning any ω-regular language.
//!
//! Residual languages do not determine an automaton for such a language: "infinitely often a" has
//! just one. So the learner keeps a *family*. Its leading automaton is the weak learner's graph of
//! residuals, and for each of its states a DFA says which loops may be repeated for ever. The
//! teacher and the user see only a deterministic parity automaton, which is built from the family
//! after Bohn and Löding and has just its language. So no counterexample is spurious.

mod buchi;
mod build;
mod family;
mod learner;
mod loops;
mod saturation;
mod work;

use super::classify::table_width;
use super::rounds::converge;
use super::testing::Tester;
use super::weak::LassoTests;
use super::{Learned, Omega, Options, Session, Teacher};
use crate::Result;
use crate::automata::{Alphabet, ParityBuf};
pub(super) use buchi::learn_buchi;
use learner::OmegaLearner;

/// Learns a small deterministic automaton for a language of infinite words. It is a
/// [Büchi automaton](ParityBuf::is_buchi) if the language has a deterministic one.
///
/// ```
/// use lariat::automata::{Alphabet, LassoBuf};
/// use lariat::learn::{Options, omega};
/// use lariat::model::Letter;
///
/// // Every request is answered in the end.
/// let (events, req, ack) = (Alphabet::events(["req", "ack", "idle"])?, Letter(0), Letter(1));
/// let mut answers = |run: &LassoBuf| {
///     let mut backwards = run.stem().iter().chain(run.cycle()).rev();
///     run.cycle().contains(&ack) || backwards.find(|&&it| it == req || it == ack) != Some(&req)
/// };
/// let learned = omega::learn(&mut answers, &events, &Options::default())?;
/// assert!(learned.model.is_buchi() && learned.model.state_count() == 2);
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the alphabet or the options are out of range, or the teacher fails or contradicts itself.
/// A budget that runs out is no error: the evidence then says that the model is unfinished.
pub fn learn(
    teacher: &mut dyn Teacher<Omega>,
    alphabet: &Alphabet,
    options: &Options,
) -> Result<Learned<ParityBuf>> {
    let letters = table_width(alphabet)?;
    let mut tester = Tester::<LassoTests>::new(letters, options)?;
    let start = || OmegaLearner::new(letters, alphabet, options);
    let learned =
        Session::new(teacher, alphabet, &options.meter).drive(start, |learner, session| {
            converge(learner, session, |learner, system| learner.test(&mut tester, system))
        })?;
    let mut learned = learned.map(|learner| learner.shrunk());
    learned.counts.states = learned.model.state_count();
    Ok(learned)
}
