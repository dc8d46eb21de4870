//! Learning weak regular languages of infinite words.
//!
//! The minimal weak deterministic Büchi automaton has one state for each residual language, so its
//! graph is learned like a DFA's, with lassos as experiments. But no query shows whether a state
//! accepts. Acceptance belongs to strongly connected components and is read off their loops, and a
//! component with an accepted and a rejected loop is a *conflict*, which proves a state missing.

mod conflict;
mod lassos;
mod learner;
mod loops;
mod maler_pnueli;
mod tree_learner;

use super::classify::table_width;
use super::rounds::converge;
use super::testing::Tester;
use super::{Algorithm, Evidence, Learned, Options, Session, Teacher, Weak};
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf};
use lassos::LassoTests;
use learner::WeakLearner;
use maler_pnueli::MalerPnueli;
use tree_learner::TreeLearner;

/// Learns the minimal weak deterministic Büchi automaton of a language.
///
/// ```
/// use lariat::automata::{Alphabet, LassoBuf};
/// use lariat::learn::{Options, weak};
/// use lariat::model::Letter;
///
/// // The task ends at some point.
/// let events = Alphabet::events(["work", "end"])?;
/// let mut ends = |run: &LassoBuf| [run.stem(), run.cycle()].concat().contains(&Letter(1));
/// let learned = weak::learn(&mut ends, &events, &Options::default())?;
/// assert_eq!((learned.model.state_count(), learned.evidence.name()), (2, "tested"));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the alphabet or the options are out of range, or the teacher fails or contradicts itself.
/// A budget that runs out is no error: the evidence then says that the model is unfinished, and
/// how many states are too few. A language that is not weak ends in that way.
pub fn learn(
    teacher: &mut dyn Teacher<Weak>,
    alphabet: &Alphabet,
    options: &Options,
) -> Result<Learned<DeterministicBuf>> {
    let letters = table_width(alphabet)?;
    let mut tester = Tester::<LassoTests>::new(letters, options)?;
    let start = || -> Box<dyn WeakLearner> {
        match options.algorithm {
            Algorithm::Tree => Box::new(TreeLearner::new(letters, alphabet)),
            Algorithm::Table => Box::new(MalerPnueli::new(letters)),
        }
    };
    let mut learned =
        Session::new(teacher, alphabet, &options.meter).drive(start, |learner, session| {
            converge(&mut **learner, session, |learner, system| {
                tester.test(learner.classifier(), system)
            })
        })?;
    // The states of a hypothesis have distinct residual languages, even where its edges are wrong.
    let too_few = learned.model.too_few().max(learned.model.hypothesis().state_count() - 1);
    if let Evidence::Unfinished(reason) = &mut learned.evidence
        && too_few > 0
    {
        let states = if too_few == 1 { "state" } else { "states" };
        *reason += &format!("; no weak automaton of at most {too_few} {states} fits the answers");
    }
    Ok(learned.finish(|learner| loops::made_weak(learner.hypothesis()).minimize_weak()))
}
