//! Learning a DFA: Kearns and Vazirani's classification tree, or Angluin's L*.

mod learner;

pub(crate) use learner::DfaLearner;

use super::classify::table_width;
use super::rounds::{self, Refiner};
use super::testing::{FiniteTests, Machine, SystemUnderTest, Tester};
use super::{Dfa, Learned, Options, Purpose, Session, Teacher};
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf, Word};

/// Learns the minimal DFA of a regular language.
///
/// ```
/// use lariat::automata::{Alphabet, Word};
/// use lariat::learn::{Options, dfa};
///
/// // Binary numbers that three divides.
/// let bits = Alphabet::events(["0", "1"])?;
/// let mut divisible = |word: &Word| word.iter().fold(0, |rest, bit| (2 * rest + bit.0) % 3) == 0;
/// let learned = dfa::learn(&mut divisible, &bits, &Options::default())?;
/// assert_eq!((learned.model.state_count(), learned.evidence.name()), (3, "tested"));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the alphabet or the options are out of range, or the teacher fails or contradicts itself.
/// A budget that runs out is no error: the evidence then says that the model is unfinished.
pub fn learn(
    teacher: &mut dyn Teacher<Dfa>,
    alphabet: &Alphabet,
    options: &Options,
) -> Result<Learned<DeterministicBuf>> {
    let letters = table_width(alphabet)?;
    let mut tester = Tester::<FiniteTests>::new(letters, options)?;
    let is_guided = tester.is_guided();
    let mut test = |learner: &DfaLearner<Dfa>, system: &mut dyn SystemUnderTest<Word>| {
        tester.test(&Machine::acceptor(learner.hypothesis().clone()), system)
    };
    let learned = Session::new(teacher, alphabet, &options.meter).drive(
        || DfaLearner::new(letters, options.algorithm).refuse_counters(is_guided),
        |learner, session| {
            session.ask_all(options.hints.runs.iter().cloned(), Purpose::Learning)?;
            rounds::converge(learner, session, &mut test)
        },
    )?;
    Ok(learned.finish(|learner| learner.hypothesis().minimize_finite()))
}
