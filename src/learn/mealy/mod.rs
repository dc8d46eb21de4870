//! Learning Mealy machines with L# (Vaandrager, Garhewal, Rot and Wißmann, 2022).
//!
//! One observation tree holds every answer, so it is also the cache. Two of its nodes are *apart*
//! when some word is known to give different outputs after them, and states are nodes that are
//! pairwise apart.

mod basis;
mod cache;
mod conformance;
mod counter;
mod given;
mod learner;
mod runs;
mod splitting;
mod tree;

use super::testing::Tester;
use super::{Algorithm, Learned, Mealy, Options, Session, Teacher, table_width};
use crate::automata::{Alphabet, MealyMachine};
use crate::{Error, Remedy, Result};
use cache::OutputCache;
pub use counter::learn_counter;
pub(super) use given::GivenMachine;
use learner::Learner;
pub(super) use runs::{Runs, RunsUnderTest};

/// Learns the minimal Mealy machine of a system whose inputs are the events `inputs`.
///
/// Unless the teacher [is reliable](Teacher::is_reliable), occasional wrong replies are outvoted,
/// and a system that often answers one word in several ways is an error. A run that is cut short
/// gives [`Evidence::Unfinished`](super::Evidence::Unfinished) and a model that may lack some transitions.
///
/// ```
/// use lariat::automata::{Alphabet, Word};
/// use lariat::learn::{Options, mealy};
///
/// // A ticket costs three coins.
/// let inputs = Alphabet::events(["coin", "button"])?;
/// let mut machine = |word: &Word| {
///     let mut coins = 0;
///     let react = |input: &str| match (input, coins) {
///         ("coin", 3) => "refund",
///         ("coin", _) => { coins += 1; "clink" }
///         (_, 3) => { coins = 0; "ticket" }
///         _ => "beep",
///     };
///     word.iter().map(|input| inputs.name(input.index())).map(react).map(String::from).collect()
/// };
/// let learned = mealy::learn(&mut machine, &inputs, &Options::default())?;
/// assert_eq!((learned.model.state_count(), learned.evidence.name()), (4, "tested"));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the inputs are no events, the options are out of range or ask for a table, or the teacher
/// fails or is not deterministic.
pub fn learn(
    teacher: &mut dyn Teacher<Mealy>,
    inputs: &Alphabet,
    options: &Options,
) -> Result<Learned<MealyMachine>> {
    if options.algorithm == Algorithm::Table {
        let cause =
            "the table algorithm does not apply to Mealy machines, which L# learns on a tree";
        return Err(Error::unsupported(cause)
            .with_remedy(Remedy::Algorithm, "leave the algorithm at its default"));
    }
    let tester = Tester::new(input_count(inputs)?, options)?;
    let cache = OutputCache::new(&options.meter);
    let mut learner =
        Learner::new(Session::with_cache(teacher, inputs, &options.meter, cache), tester);
    let evidence = learner.run(&options.hints.runs)?;
    Ok(Learned { model: learner.model()?, evidence, counts: options.meter.counts() })
}

/// The number of `inputs`, which must be events.
fn input_count(inputs: &Alphabet) -> Result<usize> {
    if !inputs.has_events() {
        let cause = "the inputs of a Mealy machine are named events, not propositions";
        return Err(Error::unsupported(cause).with_remedy(Remedy::Events, "name its inputs"));
    }
    table_width(inputs)
}
