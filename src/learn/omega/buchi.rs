//! Learning with deterministic Büchi automata as the only hypotheses, as A_Trees needs.
//!
//! On the way to a Büchi language, the family may have one that is not. Its automaton then has an
//! accepting loop within a rejecting one, and pumping the two gives a counterexample by membership
//! queries alone. So such a hypothesis is never shown to the teacher.

use super::learner::OmegaLearner;
use crate::automata::{Alphabet, DeterministicBuf, LassoBuf, NestedLoops};
use crate::learn::classify::table_width;
use crate::learn::rounds::{Refiner, converge};
use crate::learn::testing::Tester;
use crate::learn::weak::{LassoTests, pumping_shapes};
use crate::learn::{Learned, Options, Session, Teacher, Weak};
use crate::{Error, Result};

/// Learns a language that has a deterministic Büchi automaton, from a teacher that can judge no
/// other kind. Its hypotheses need not be weak.
///
/// # Errors
/// As [`learn`](super::learn). A language that has no such automaton leaves the run unfinished.
pub(in crate::learn) fn learn_buchi(
    teacher: &mut dyn Teacher<Weak>,
    alphabet: &Alphabet,
    options: &Options,
) -> Result<Learned<DeterministicBuf>> {
    let letters = table_width(alphabet)?;
    let mut tester = Tester::<LassoTests>::new(letters, options)?;
    let start = || BuchiLearner {
        parity: OmegaLearner::new(letters, alphabet, options),
        hypothesis: DeterministicBuf::new(letters, false),
    };
    let learned =
        Session::new(teacher, alphabet, &options.meter).drive(start, |learner, session| {
            converge(learner, session, |learner, system| learner.parity.test(&mut tester, system))
        })?;
    Ok(learned.finish(|learner| match learner.parity.shrunk().to_buchi() {
        Ok(Ok(small)) if small.state_count() < learner.hypothesis.state_count() => small,
        _ => learner.hypothesis,
    }))
}

struct BuchiLearner {
    parity: OmegaLearner<Weak>,
    hypothesis: DeterministicBuf,
}

impl Refiner<Weak> for BuchiLearner {
    fn start(&mut self, session: &mut Session<Weak>) -> Result<()> {
        self.parity.start(session)
    }

    fn hypothesis(&self) -> &DeterministicBuf {
        &self.hypothesis
    }

    fn refine(&mut self, session: &mut Session<Weak>, lasso: &LassoBuf) -> Result<bool> {
        self.parity.refine(session, lasso)
    }

    fn settle(&mut self, session: &mut Session<Weak>) -> Result<()> {
        self.hypothesis = loop {
            self.parity.settle(session)?;
            match self.parity.hypothesis().to_buchi()? {
                Ok(table) => break table,
                Err(loops) => refute(session, &loops)?,
            }
        };
        Ok(())
    }

    fn stop_guessing(&mut self, session: &mut Session<Weak>) -> Result<bool> {
        self.parity.stop_guessing(session)
    }
}

/// Asks until an answer contradicts the hypothesis that has these loops.
///
/// A block is n copies of the inner loop, and then the outer one. If a Büchi automaton of at most n
/// states accepts the inner loop after some blocks, it visits an accepting state in the next. So it
/// rejects the inner loop after some number of them, or accepts them repeated for ever.
fn refute(session: &mut Session<Weak>, loops: &NestedLoops) -> Result<()> {
    let NestedLoops { stem, inner, outer } = loops;
    for (copies, blocks) in pumping_shapes(session.meter()) {
        let block = [&inner.repeat(copies)[..], outer].concat();
        if session.refutes(&LassoBuf::new(stem, &block), false)? {
            return Ok(());
        }
        for count in [0, 1, blocks] {
            let stem = [&stem[..], &block.repeat(count)].concat();
            if session.refutes(&LassoBuf::new(&stem, inner), true)? {
                return Ok(());
            }
        }
    }
    Err(Error::budget(
        "a loop was accepted only if another came finitely often, however long they were \
         repeated, so the language may have no deterministic Büchi automaton",
    ))
}
