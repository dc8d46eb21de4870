//! Choosing the suites that stand in for an equivalence query.

use rand::SeedableRng;

use super::hints::{Hints, Tests};
use super::random::Rng;
use super::sampling::{Sample, Sampling};
use super::suite::{Provenance, Suite, run, run_all};
use super::system::SystemUnderTest;
use crate::learn::{Comparison, Meter, Options, Phase, Testing};
use crate::{Error, Result};

/// The least share of a hypothesis's tests that must reach the target itself; a judgement.
const LIVE_SHARE: f64 = 0.1;

/// The tests for one kind of model, and what they remember from one hypothesis to the next.
pub(crate) trait Generators: Sized {
    type Query: Sample;
    /// What they need to know of a hypothesis.
    type Hypothesis<'h>: ?Sized;

    /// Generators over `letters` letters. Refuses a way of `testing` that the kind lacks.
    fn new(letters: usize, testing: Testing) -> Result<Self>;

    /// Keeps what it can use of `hints`.
    fn take_hints(&mut self, _hints: &Hints) {}

    /// The few tests that are likeliest to refute `hypothesis`, and so come first.
    fn directed<'a>(
        &'a self,
        _hypothesis: &'a Self::Hypothesis<'_>,
    ) -> Result<Tests<'a, Self::Query>> {
        Ok(Box::new(std::iter::empty()))
    }

    /// Random tests aimed at `hypothesis`.
    fn guided<'a>(
        &'a mut self,
        hypothesis: &'a Self::Hypothesis<'_>,
        guidance: Guidance<'a, Self::Query>,
    ) -> Result<Box<dyn Suite<Self::Query> + 'a>>;

    /// Tests that tell `hypothesis` from every other target with at most `extra_states` more
    /// states, if the kind has such a suite.
    fn complete<'a>(
        _hypothesis: &'a Self::Hypothesis<'_>,
        _extra_states: usize,
    ) -> Result<Option<Box<dyn Suite<Self::Query> + 'a>>> {
        Ok(None)
    }
}

/// What guided tests draw on besides the hypothesis.
pub(crate) struct Guidance<'a, Q> {
    /// Scales their number.
    pub effort: f64,
    pub rng: &'a mut Rng,
    /// The tests that earlier hypotheses have failed.
    pub counterexamples: &'a [Q],
}

/// Answers the equivalence queries of one run by testing.
pub(crate) struct Tester<G: Generators> {
    generators: G,
    method: Method,
    rng: Rng,
    counterexamples: Vec<G::Query>,
    meter: Meter,
}

enum Method {
    /// Guided tests come before a complete suite too: they refute a wrong hypothesis far sooner,
    /// and reach beyond its bound.
    Guided {
        effort: f64,
        extra_states: Option<usize>,
    },
    Sampled(Sampling),
}

impl<G: Generators> Tester<G> {
    /// A tester over `letters` letters, at least one. Refuses settings that are out of range.
    pub fn new(letters: usize, options: &Options) -> Result<Self> {
        let method = match options.testing {
            Testing::Guided { effort } if !(effort > 0.0 && effort.is_finite()) => {
                return Err(Error::input(format!("the effort must be above 0, not {effort}")));
            }
            Testing::Guided { effort } => Method::Guided { effort, extra_states: None },
            Testing::Complete { extra_states } => {
                Method::Guided { effort: 1.0, extra_states: Some(extra_states) }
            }
            Testing::Sampled { epsilon, delta } => {
                Method::Sampled(Sampling::new(letters, epsilon, delta, options.seed)?)
            }
        };
        options.hints.check(letters)?;
        let mut generators = G::new(letters, options.testing)?;
        generators.take_hints(&options.hints);
        let rng = Rng::seed_from_u64(options.seed);
        Ok(Self {
            generators,
            method,
            rng,
            counterexamples: Vec::new(),
            meter: options.meter.clone(),
        })
    }

    /// A counterexample to `hypothesis`, or the evidence for it. Never `Comparison::Unknown`.
    pub fn test(
        &mut self,
        hypothesis: &G::Hypothesis<'_>,
        system: &mut dyn SystemUnderTest<G::Query>,
    ) -> Result<Comparison<G::Query>> {
        let comparison = self.run_suites(hypothesis, system)?;
        if let Comparison::Different(query) = &comparison {
            self.counterexamples.push(query.clone());
        }
        self.meter.set_phase(Phase::Learning);
        Ok(comparison)
    }

    /// Whether the tests hunt for differences, rather than sample a distribution.
    pub fn is_guided(&self) -> bool {
        matches!(self.method, Method::Guided { .. })
    }

    fn run_suites(
        &mut self,
        hypothesis: &G::Hypothesis<'_>,
        system: &mut dyn SystemUnderTest<G::Query>,
    ) -> Result<Comparison<G::Query>> {
        let Self { generators, method, rng, counterexamples, meter } = self;
        if let Some(query) = run_all(generators.directed(hypothesis)?, system)? {
            return Ok(Comparison::Different(query));
        }
        let mut guided = |effort, system: &mut dyn SystemUnderTest<_>, provenance: &mut _| {
            let guidance = Guidance { effort, rng: &mut *rng, counterexamples };
            run(&mut *generators.guided(hypothesis, guidance)?, system, provenance, meter)
        };
        let provenance = &mut Provenance::default();
        let (mut comparison, effort) = match *method {
            Method::Guided { effort, .. } => (guided(effort, system, provenance)?, effort),
            Method::Sampled(ref mut sampling) => {
                sampling.next_round()?;
                (run(sampling, system, provenance, meter)?, 1.0)
            }
        };
        // Stored answers say nothing of the target as it is now.
        let (least_live, mut stored) = (LIVE_SHARE * provenance.stored_symbols as f64, 0);
        while matches!(comparison, Comparison::Equal(_))
            && (provenance.live_symbols as f64) < least_live
            && std::mem::replace(&mut stored, provenance.stored_symbols) < stored
        {
            match (guided(LIVE_SHARE * effort, system, provenance)?, &method) {
                (Comparison::Equal(_), Method::Sampled(_)) => {}
                (latest, _) => comparison = latest,
            }
        }
        if let (Comparison::Equal(_), Method::Guided { extra_states: Some(extra), .. }) =
            (&comparison, method)
            && let Some(mut suite) = G::complete(hypothesis, *extra)?
        {
            comparison = run(&mut *suite, system, provenance, meter)?;
        }
        Ok(match comparison {
            Comparison::Equal(_) => system.recall()?.map_or(comparison, Comparison::Different),
            failed => failed,
        })
    }
}
