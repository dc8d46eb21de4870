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
use super::{Algorithm, Evidence, Kind, Learned, Omega, Options, Session, Teacher, Weak};
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf};
pub(super) use conflict::pumping_shapes;
pub(super) use lassos::{LassoTests, Subject};
use learner::WeakLearner;
pub(super) use loops::Loop;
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
    let Attempt { mut learned, looks_weak } = attempt(teacher, alphabet, options)?;
    if let (Evidence::Unfinished(reason), false) = (&mut learned.evidence, looks_weak) {
        *reason += "; the omega learner takes every ω-regular language";
        options.meter.suggest_kind(Omega::NAME);
    }
    Ok(learned)
}

/// A run of the weak learner.
pub(crate) struct Attempt {
    pub learned: Learned<DeterministicBuf>,
    /// False if it ended because the answers do not look weak.
    pub looks_weak: bool,
}

/// As [`learn`], for a caller that has another learner to turn to.
pub(crate) fn attempt(
    teacher: &mut dyn Teacher<Weak>,
    alphabet: &Alphabet,
    options: &Options,
) -> Result<Attempt> {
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
                tester.test(&Subject::weak(learner.classifier()), system)
            })
        })?;
    // The states of a hypothesis have distinct residual languages, even where its edges are wrong.
    let findings = learned.model.findings();
    let too_few = findings.too_few.max(learned.model.hypothesis().state_count() - 1);
    if let Evidence::Unfinished(reason) = &mut learned.evidence
        && too_few > 0
    {
        let states = if too_few == 1 { "state" } else { "states" };
        *reason += &format!("; no weak automaton of at most {too_few} {states} fits the answers");
    }
    let learned = learned.finish(|learner| loops::made_weak(learner.hypothesis()).minimize_weak());
    Ok(Attempt { learned, looks_weak: !findings.is_unresolved })
}
