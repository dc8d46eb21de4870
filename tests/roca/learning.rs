//! Learning from a teacher that can compare.

use std::ops::Range;

use lariat::automata::counter::Equivalence;
use lariat::automata::{OneCounterBuf, Word};
use lariat::learn::{Algorithm, Comparison, Evidence, Learned, Meter, Options, Roca, Teacher};
use lariat::model::Letter;
use lariat::teach::exact::ExactRoca;
use rand::RngExt;

use crate::common::{self, Rng};
use crate::roca::reference::{automaton, difference, fixture};
use crate::roca::targets;

/// An exact teacher whose counterexamples start with up to 20 random letters, where they can.
struct Padding {
    target: OneCounterBuf,
    exact: ExactRoca,
    random: Rng,
}

impl Teacher<Roca> for Padding {
    fn ask(&mut self, word: &Word) -> lariat::Result<bool> {
        self.exact.ask(word)
    }

    fn compare(&mut self, hypothesis: &OneCounterBuf) -> lariat::Result<Comparison<Word>> {
        let comparison = self.exact.compare(hypothesis)?;
        let Comparison::Different(shortest) = comparison else { return Ok(comparison) };
        let padded = (0..5).find_map(|_| {
            let (length, letters) = (self.random.random_range(0..=20), hypothesis.letter_count());
            let prefix: Word =
                (0..length).map(|_| Letter::at(self.random.random_range(0..letters))).collect();
            difference([&self.target, hypothesis], &prefix, 60)
        });
        Ok(Comparison::Different(padded.unwrap_or(shortest)))
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

/// Learns `target` with shortest counterexamples, and checks the result.
pub fn learn_exactly(name: &str, target: &OneCounterBuf) -> Learned<OneCounterBuf> {
    learn_from(&mut ExactRoca::new(target.clone()), name, target, &Options::default())
}

fn learn_from(
    teacher: &mut dyn Teacher<Roca>,
    name: &str,
    target: &OneCounterBuf,
    options: &Options,
) -> Learned<OneCounterBuf> {
    let learned = targets::learn(teacher, target.letter_count(), options);
    assert_eq!(learned.evidence, Evidence::Proved, "{name}");
    assert_eq!(learned.model.compare(target), Equivalence::Proved, "{name}");
    assert_eq!(difference([&learned.model, target], &[], 12), None, "{name}");
    assert_eq!(learned.counts.states, learned.model.state_count());
    learned
}

fn learn_seeded(seeds: Range<u64>) {
    for seed in seeds {
        let (name, target) = (format!("seed {seed}"), targets::seeded(seed));
        learn_exactly(&name, &target);
        let (exact, random) = (ExactRoca::new(target.clone()), common::rng(seed));
        let mut padding = Padding { target: target.clone(), exact, random };
        learn_from(&mut padding, &format!("padded {name}"), &target, &Options::default());
    }
}

#[test]
fn random_targets_are_learned_from_shortest_and_padded_counterexamples() {
    learn_seeded(0..60);
}

#[test]
fn a_search_that_drifts_to_the_frontier_does_not_hide_the_true_region() {
    learn_seeded(102_322..102_323);
}

#[test]
#[ignore = "slow"]
fn three_thousand_more_random_targets_are_learned() {
    learn_seeded(100_000..103_000);
}

#[test]
fn the_examples_come_back_no_larger_with_either_classifier() {
    for name in ["paper_figure", "two_regions", "two_scales", "offset_entry", "equal_ab"] {
        for algorithm in [Algorithm::Tree, Algorithm::Table] {
            let (target, options) =
                (fixture(name).table, Options { algorithm, ..Options::default() });
            let learned = learn_from(&mut ExactRoca::new(target.clone()), name, &target, &options);
            assert!(learned.model.state_count() <= target.state_count(), "{name}");
        }
    }
}

#[test]
fn the_empty_and_the_full_language_take_one_state() {
    for lines in ["alphabet a\ninitial q", "alphabet a\ninitial q\nfinal q\nq a any -> q inc"] {
        assert_eq!(learn_exactly(lines, &automaton(lines).table).model.state_count(), 1);
    }
}

/// aⁿ, a letter that names one of `primes`, and bⁿ⁺¹ if that prime divides n. The period of the
/// behaviour graph is their product.
fn divisibility(primes: &[usize]) -> OneCounterBuf {
    let names: String = primes.iter().map(|prime| format!(" p{prime}")).collect();
    let mut lines = format!("alphabet a b{names}\ninitial up\nfinal end\nup a any -> up inc\n");
    for p in primes {
        lines += &format!("up p{p} any -> {p}_0 nop\n{p}_0 b zero -> end nop\n");
        lines.extend((0..*p).map(|r| format!("{p}_{r} b nonzero -> {p}_{} dec\n", (r + 1) % p)));
    }
    automaton(&lines).table
}

#[test]
fn a_long_period_is_learned_and_an_exploding_one_ends_at_the_budget() {
    learn_exactly("period 6", &divisibility(&[2, 3]));
    let options = Options { meter: Meter::new(50_000), ..Options::default() };
    let learned = targets::learn(&mut ExactRoca::new(divisibility(&[2, 3, 5, 7, 11])), 7, &options);
    let Evidence::Unfinished(reason) = learned.evidence else { panic!("{}", learned.evidence) };
    assert!(reason.contains("50000 queries") && reason.contains("long period"), "{reason}");
}

#[test]
#[ignore = "slow"]
fn an_exploding_period_ends_at_the_default_budget() {
    let mut teacher = ExactRoca::new(divisibility(&[2, 3, 5, 7, 11, 13]));
    let learned = targets::learn(&mut teacher, 8, &Options::default());
    assert!(matches!(learned.evidence, Evidence::Unfinished(_)));
}
