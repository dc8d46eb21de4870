//! The loop that grows a segment of the behaviour graph and proposes its decompositions.
//!
//! The segment is a DFA, and is put to the teacher as it is; each counterexample makes it deeper.
//! Whenever it has grown enough it is decomposed, and the result is put to the teacher too. The
//! run ends with the first of either that passes and agrees with every answer so far.

use super::capacity::bound;
use super::decompose::decompose_with;
use super::heights::height;
use super::hidden::{self, crossings};
use super::repair::Repairs;
use super::tester::CounterTester;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::dfa::DfaLearner;
use crate::learn::rounds::Refiner;
use crate::learn::testing::{Acceptor, SystemUnderTest, examine_answers};
use crate::learn::{Algorithm, Comparison, Evidence, Roca, Session};
use crate::{Error, Result};

/// The segment is decomposed again once it has grown by one part in this many; a judgement.
const GROWTH: usize = 20;

/// A proposal may be wrong on examples that count this high, as a capacity may explain them.
const HIGH_COUNT: u32 = 32;

/// A counterexample that counts higher is not given to the segment, which would need a state for
/// every count. Like the one above, it is a judgement.
const TOO_HIGH: u32 = 1000;

pub(super) struct Learner {
    /// Its states truly differ, but the edges near its frontier are wrong.
    segment: DfaLearner<Roca>,
    /// Every counterexample so far, and whether the target accepts it.
    examples: Vec<(Word, bool)>,
    /// The decomposition that is being put to the teacher. Otherwise the segment itself is.
    proposal: Option<OneCounterBuf>,
    /// The size of the segment when it was last decomposed.
    decomposed_at: usize,
}

impl Learner {
    pub fn new(letters: usize, algorithm: Algorithm) -> Self {
        let segment = DfaLearner::new(letters, algorithm);
        Self { segment, examples: Vec::new(), proposal: None, decomposed_at: 0 }
    }

    pub fn into_hypothesis(self) -> OneCounterBuf {
        self.proposal.unwrap_or_else(|| OneCounterBuf::from_dfa(self.segment.hypothesis()))
    }

    pub fn run(
        &mut self,
        session: &mut Session<Roca>,
        tester: &mut CounterTester,
    ) -> Result<Evidence> {
        self.segment.start(session)?;
        loop {
            let finite = OneCounterBuf::from_dfa(self.segment.hypothesis());
            let outcome = self.examine(&finite, session, tester)?;
            let passed = outcome.map_err(|word| self.add_example(word, &finite)).ok();
            let is_due = match passed {
                Some(Evidence::Proved) => return Ok(Evidence::Proved),
                // Tests can miss the frontier of a deep segment, so passing them settles nothing.
                Some(_) => true,
                None => {
                    finite.state_count() > self.decomposed_at + self.decomposed_at / GROWTH
                        || self
                            .examples
                            .last()
                            .is_some_and(|example| self.turns(example) >= HIGH_COUNT)
                }
            };
            if is_due
                && let Some(proposal) = self.decompose(&finite, session)?
                && let Some(evidence) = self.propose(proposal, None, session, tester)?
            {
                return Ok(evidence);
            }
            if let Some(evidence) = passed {
                match misfit(&finite, session)? {
                    Some(word) => self.add_example(word, &finite),
                    None => return Ok(evidence),
                }
            }
            if let Some(evidence) = self.propose_hidden_counter(session, tester)? {
                return Ok(evidence);
            }
            self.fit_examples(session)?;
        }
    }

    /// How often an example that the segment gets wrong goes round one loop; 0 unless that is often.
    fn turns(&self, (word, accepted): &(Word, bool)) -> u32 {
        let is_wrong = self.segment.accepts(word) != *accepted;
        let edges = if is_wrong { crossings(self.segment.hypothesis(), word) } else { Vec::new() };
        edges.first().map_or(0, |edge| edge.turns)
    }

    /// Tries to explain such an example by a counter that the segment does not show.
    fn propose_hidden_counter(
        &mut self,
        session: &mut Session<Roca>,
        tester: &mut CounterTester,
    ) -> Result<Option<Evidence>> {
        // The examples of earlier rounds fit, and one round adds at most two.
        let recent = self.examples.len().saturating_sub(2)..self.examples.len();
        let looping: Vec<_> = recent.filter(|&it| self.turns(&self.examples[it]) > 0).collect();
        let Some(example) = looping.first().map(|&it| self.examples[it].clone()) else {
            return Ok(None);
        };
        if let Some(guess) = hidden::guess(self.segment.hypothesis(), &example.0, session)? {
            // If the guess fails, a shorter fault may be to blame, and these may yet be explained.
            looping.iter().rev().for_each(|&it| _ = self.examples.remove(it));
            if let Some(evidence) = self.propose(guess, Some(example), session, tester)? {
                return Ok(Some(evidence));
            }
        }
        let turns = self.examples.iter().rev().take(2).map(|it| self.turns(it)).max();
        refuse_high_count(turns.unwrap_or(0)).map(|()| None)
    }

    /// Puts `proposal` to the teacher, with a capacity and repairs if those explain its faults. Gives
    /// the evidence for it, or else adds an example. A hidden counter comes with the `sign` of it.
    fn propose(
        &mut self,
        mut proposal: OneCounterBuf,
        sign: Option<(Word, bool)>,
        session: &mut Session<Roca>,
        tester: &mut CounterTester,
    ) -> Result<Option<Evidence>> {
        let (endless, is_hidden) = (proposal.clone().with_capacity(None), sign.is_some());
        let (mut repairs, mut faults) = (Repairs::new(is_hidden), Vec::from_iter(sign));
        loop {
            self.proposal = Some(proposal.clone());
            let known = faults.iter().find(|(word, accepted)| proposal.accepts(word) != *accepted);
            let word = match known {
                Some((word, _)) => word.clone(),
                None => match self.examine(&proposal, session, tester)? {
                    Ok(evidence) => match misfit(&proposal, session)? {
                        Some(word) => word,
                        None => return Ok(Some(evidence)),
                    },
                    Err(word) => word,
                },
            };
            // Each rule may take a repair, and a repair may be undone by the next.
            let most_repairs = 2 + 4 * proposal.state_count() * proposal.letter_count();
            let mended = match proposal.capacity() {
                _ if faults.len() >= most_repairs => None,
                Some(capacity) => repairs.mend(&proposal, capacity.get(), &word, session)?,
                None => bound(&proposal, &word, session)?,
            };
            let accepted = !proposal.accepts(&word);
            faults.push((word, accepted));
            let Some(mended) = mended else { break };
            proposal = mended;
        }
        // The latest fault of the endless counter is the least likely to be due to a capacity.
        let fault = faults.into_iter().rfind(|(word, accepted)| endless.accepts(word) != *accepted);
        let fault = fault.expect("the endless counter is wrong on the first fault");
        refuse_high_count(height(&endless, &fault.0))?;
        self.examples.push(fault);
        self.proposal = None;
        Ok(None)
    }

    /// An equivalence query: the evidence for `hypothesis`, or else a counterexample.
    fn examine(
        &self,
        hypothesis: &OneCounterBuf,
        session: &mut Session<Roca>,
        tester: &mut CounterTester,
    ) -> Result<Result<Evidence, Word>> {
        session.meter().set_states(hypothesis.state_count());
        let accepts = &|word: &Word| hypothesis.accepts(word);
        let mut comparison = session.compare(hypothesis, accepts)?;
        if comparison == Comparison::Unknown {
            let system = &mut Acceptor { session, accepts };
            comparison = tester.test(hypothesis, &self.examples, system)?;
        }
        match comparison {
            Comparison::Equal(evidence) => Ok(Ok(evidence)),
            Comparison::Different(word) => Ok(Err(word)),
            Comparison::Unknown => unreachable!("a tester always decides"),
        }
    }

    fn add_example(&mut self, word: Word, refuted: &OneCounterBuf) {
        let accepted = !refuted.accepts(&word);
        self.examples.push((word, accepted));
    }

    /// A decomposition of the segment that fits every example.
    ///
    /// While regions are still being added, an automaton is judged only against the segment: it
    /// must get right each example that the segment does, and the target must side with it where the two first differ.
    fn decompose(
        &mut self,
        finite: &OneCounterBuf,
        session: &mut Session<Roca>,
    ) -> Result<Option<OneCounterBuf>> {
        self.decomposed_at = finite.state_count();
        let examples = &self.examples;
        let mut judge = |automaton: &OneCounterBuf| {
            let loses = |(word, accepted): &(Word, bool)| {
                automaton.accepts(word) != *accepted && finite.accepts(word) == *accepted
            };
            if examples.iter().rev().any(loses) {
                return Ok(false);
            }
            let Some(word) = automaton.quick_difference(finite) else { return Ok(true) };
            Ok(session.confirm(&word)? == automaton.accepts(&word))
        };
        let automaton = decompose_with(self.segment.hypothesis(), &mut judge)?;
        let fits = |automaton: &OneCounterBuf| {
            examples.iter().all(|(word, accepted)| {
                automaton.accepts(word) == *accepted || height(automaton, word) >= HIGH_COUNT
            })
        };
        Ok(automaton.filter(fits))
    }

    /// Grows the segment until it is right on every example.
    fn fit_examples(&mut self, session: &mut Session<Roca>) -> Result<()> {
        while let Some((word, accepted)) = self
            .examples
            .iter_mut()
            .find(|(word, accepted)| self.segment.accepts(word) != *accepted)
        {
            self.segment.refine(session, word)?;
            // A noisy teacher's answer may have been corrected on the way.
            *accepted = self.segment.accepts(word);
        }
        Ok(())
    }
}

fn refuse_high_count(count: u32) -> Result<()> {
    if count < TOO_HIGH {
        return Ok(());
    }
    Err(Error::budget(format!(
        "the model is wrong on a word that counts to {count}, in a way that no capacity explains; \
         the counter may wrap or have a threshold, or there may be a second one"
    )))
}

/// A known answer on which `hypothesis` is wrong. Ends the run if answers keep differing in one place.
fn misfit(hypothesis: &OneCounterBuf, session: &mut Session<Roca>) -> Result<Option<Word>> {
    if session.is_noisy() {
        // In a strict language one word may be the only witness to an edge. A wrong answer to
        // it shapes the hypothesis, and then agrees with it.
        let words: Vec<_> = session.answers(0).map(|(word, _)| word.clone()).collect();
        words.iter().try_for_each(|word| session.confirm(word).map(drop))?;
        examine_answers(session, hypothesis)?;
    }
    let accepts = &|word: &Word| hypothesis.accepts(word);
    let doubts = session.answers(0).filter(|&(word, answer)| accepts(word) != answer);
    let mut doubts: Vec<_> = doubts.map(|(word, _)| word.clone()).collect();
    doubts.sort_by_key(Vec::len);
    Acceptor { session, accepts }.first_failure(&doubts)
}
