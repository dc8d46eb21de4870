//! The rounds of a learner whose hypothesis is a table: refine it until no counterexample is left.
//!
//! Before each equivalence query the hypothesis is held against the answers that are already
//! known. Every disagreement is a counterexample for free, and on large targets these replace
//! nearly all equivalence queries.

use super::classify::{Experiment, Language};
use super::testing::{Acceptor, Judge, SystemUnderTest, examine_answers};
use super::{Comparison, Counts, Evidence, Query, Session};
use crate::Result;
use crate::automata::{DeterministicBuf, LassoBuf, ParityBuf};

/// A hypothesis about queries of type `Q`.
pub(super) trait Table<Q>: Judge<Q> {
    fn edge_count(&self) -> usize;
}

impl<Q: Experiment> Table<Q> for DeterministicBuf {
    fn edge_count(&self) -> usize {
        self.state_count() * self.letter_count()
    }
}

impl Table<LassoBuf> for ParityBuf {
    fn edge_count(&self) -> usize {
        self.state_count() * self.letter_count()
    }
}

/// A learner that improves a hypothesis by counterexamples.
pub(super) trait Refiner<K: Language, H: Table<K::Query> = DeterministicBuf> {
    /// Builds the first hypothesis.
    fn start(&mut self, session: &mut Session<K>) -> Result<()>;

    /// The hypothesis. Between [`refine`](Self::refine) and [`settle`](Self::settle) it may be
    /// outside the class.
    fn hypothesis(&self) -> &H;

    /// Whether the hypothesis accepts `query`.
    fn accepts(&self, query: &K::Query) -> bool {
        self.hypothesis().accepts(query)
    }

    /// Learns from `query` if the hypothesis is wrong on it, and tells whether it was.
    fn refine(&mut self, session: &mut Session<K>, query: &K::Query) -> Result<bool>;

    /// Makes the hypothesis fit to be shown to the teacher.
    fn settle(&mut self, _session: &mut Session<K>) -> Result<()> {
        Ok(())
    }

    /// Fails if there are signs that the target is outside the class, so that tests would not end.
    fn check_class(&self, _session: &mut Session<K>) -> Result<()> {
        Ok(())
    }

    /// Asks about the edges that were only guessed, and tells whether there were any.
    fn stop_guessing(&mut self, _session: &mut Session<K>) -> Result<bool> {
        Ok(false)
    }
}

/// Refines the hypothesis until it passes. `test` stands in for a teacher that cannot compare.
pub(super) fn converge<
    K: Language<Hypothesis = H>,
    H: Table<K::Query>,
    L: Refiner<K, H> + ?Sized,
>(
    learner: &mut L,
    session: &mut Session<K>,
    mut test: impl FnMut(&L, &mut dyn SystemUnderTest<K::Query>) -> Result<Comparison<K::Query>>,
) -> Result<Evidence> {
    let mut scan = CacheScan::default();
    learner.start(session)?;
    learner.settle(session)?;
    let evidence = loop {
        session.meter().check()?;
        let disagreements = scan.disagreements(session, learner);
        for query in &disagreements {
            learner.refine(session, query)?;
        }
        if !disagreements.is_empty() {
            learner.settle(session)?;
            continue;
        }
        let comparison = session.compare(learner.hypothesis(), &|query| learner.accepts(query))?;
        // A guess is sound only where an equivalence query is sure to refute it.
        let is_exact =
            matches!(comparison, Comparison::Different(_) | Comparison::Equal(Evidence::Proved));
        if !is_exact && learner.stop_guessing(session)? {
            if comparison == Comparison::Unknown {
                session.meter().refund_equivalence();
            }
            learner.settle(session)?;
            continue;
        }
        let comparison = match comparison {
            Comparison::Unknown => {
                learner.check_class(session)?;
                test(learner, &mut Acceptor { session, accepts: &|query| learner.accepts(query) })?
            }
            known => known,
        };
        let is_missed = |&(query, answer): &(_, bool)| learner.accepts(query) != answer;
        let counterexample = match comparison {
            Comparison::Different(query) => query,
            Comparison::Equal(Evidence::Proved) => return Ok(Evidence::Proved),
            // The scan may have been cut short, and tests can miss what is already known.
            Comparison::Equal(evidence) => match session.answers(0).find(is_missed) {
                Some((query, _)) => query.clone(),
                None => break evidence,
            },
            Comparison::Unknown => unreachable!("a tester always decides"),
        };
        while learner.refine(session, &counterexample)? {
            learner.settle(session)?;
        }
    };
    examine_answers(session, learner.hypothesis()).map(|()| evidence)
}

/// A cyclic pass over the known answers, which resumes where it stopped. Its limits are judgements.
#[derive(Default)]
struct CacheScan {
    next: usize,
    symbols_read: u64,
    finds: u64,
}

impl CacheScan {
    /// How many symbols it may read for each one asked, which keeps a run's time linear in them.
    const ALLOWANCE: u64 = 12;
    /// How many it may read besides: a few hundredths of a second, which is all that most need.
    const GRANT: u64 = 1 << 23;
    /// Once it has found a disagreement, it stops after this many answers for each edge. That is more
    /// work than settling the hypothesis, which follows.
    const ANSWERS_PER_EDGE: usize = 4;

    /// The symbols that it may have read by now, in proportion to its share of the counterexamples.
    /// So it reads little where it finds little, as after shortest counterexamples to a DFA.
    fn allowance(&self, counts: Counts) -> u64 {
        let share = (self.finds + 1) as f64 / (self.finds + 1 + counts.equivalence_queries) as f64;
        (share * (Self::GRANT + Self::ALLOWANCE * counts.symbols) as f64) as u64
    }

    /// Known queries on which the hypothesis is wrong, the shortest first.
    ///
    /// It reads on for a while after the first, so that the learner can afford to settle its whole
    /// hypothesis after each call.
    fn disagreements<K: Language, H: Table<K::Query>>(
        &mut self,
        session: &Session<K>,
        learner: &(impl Refiner<K, H> + ?Sized),
    ) -> Vec<K::Query> {
        let enough = Self::ANSWERS_PER_EDGE * learner.hypothesis().edge_count();
        let allowance = self.allowance(session.meter().counts());
        let (known, mut found) = (session.answers(0).len(), Vec::new());
        let lap = session.answers(self.next).chain(session.answers(0)).take(known);
        for (read, (query, answer)) in lap.enumerate() {
            if self.symbols_read > allowance || (read >= enough && !found.is_empty()) {
                break;
            }
            self.next = (self.next + 1) % known;
            self.symbols_read += query.symbols() as u64;
            if learner.accepts(query) != answer {
                found.push(query.clone());
            }
        }
        self.finds += found.len() as u64;
        found.sort_by_key(Query::symbols);
        found
    }
}
