//! Comparison and reduction, against brute force.

use lariat::automata::OneCounterBuf;
use lariat::automata::counter::Equivalence;
use lariat::learn::{Comparison, Evidence, Teacher};
use lariat::model::{Instruction, Letter, Rule, State};
use lariat::teach::exact::ExactRoca;
use rand::RngExt;

use crate::common;
use crate::roca::reference::{automaton, difference};
use crate::roca::targets::{PLAIN, RESET, SPARSE};

#[test]
fn the_prover_agrees_with_brute_force_on_mutants() {
    let (mut equal, mut different) = (0, 0);
    for seed in 0..3000 {
        let (family, mut random) = ([PLAIN, RESET, SPARSE][seed as usize % 3], common::rng(seed));
        let (states, letters) = (random.random_range(1..=8), random.random_range(1..=3));
        let original = family.automaton(states, letters, &mut random);
        let (state, letter) = (random.random_range(0..states), random.random_range(0..letters));
        let (nonzero, mut mutant) = (random.random(), original.clone());
        let rule = family.rule(states, nonzero, &mut random);
        mutant.set_rule(State::at(state), Letter::at(letter), nonzero, rule);
        match (original.compare(&mutant), difference([&original, &mutant], &[], 30)) {
            (Equivalence::Proved, None) => equal += 1,
            (Equivalence::Different(word), Some(shortest)) => {
                assert_ne!(original.accepts(&word), mutant.accepts(&word), "seed {seed}");
                assert_eq!(word.len(), shortest.len(), "seed {seed}");
                different += 1;
            }
            outcomes => panic!("seed {seed}: {outcomes:?}"),
        }
    }
    assert!(equal > 500 && different > 500, "{equal} equal, {different} different");
}

/// The automaton with a second control structure beside it, which reads the same letters and
/// alone drives the counter. Its language does not depend on that counter.
fn with_idle_counter(finite: &OneCounterBuf, seed: u64) -> OneCounterBuf {
    let (letters, states) = (finite.letter_count(), finite.state_count());
    let idle = RESET.automaton(5, letters, &mut common::rng(seed));
    let pairs = State::range(states).flat_map(|p| State::range(5).map(move |q| (p, q)));
    let cells = Letter::range(letters).flat_map(|letter| [(letter, false), (letter, true)]);
    let rules = pairs.clone().flat_map(|(p, q)| cells.clone().map(move |cell| (p, q, cell)));
    let rules = rules.map(|(p, q, (letter, nonzero))| {
        let own = finite.view().rule(p, letter, false).action().unwrap();
        let other = idle.view().rule(q, letter, nonzero).action().unwrap();
        Rule::new(State(own.target.0 * 5 + other.target.0), other.instruction)
    });
    let accepting = pairs.map(|(p, _)| finite.view().is_accepting(p)).collect();
    OneCounterBuf::from_tables(letters, State(0), rules.collect(), accepting).unwrap()
}

#[test]
fn counters_that_do_not_matter_are_no_obstacle_to_a_proof() {
    for seed in 0..100 {
        let finite = PLAIN.automaton(3, 2, &mut common::rng(seed));
        let [one, other] = [1000, 2000].map(|offset| with_idle_counter(&finite, seed + offset));
        assert_eq!(one.compare(&other), Equivalence::Proved, "seed {seed}");
    }
}

#[test]
fn counters_that_matter_only_by_parity_are_no_obstacle_either() {
    // After c, both accept an even number of a and b in all. One has counted a, and the other b.
    let counting = |counted, ignored| {
        automaton(&format!(
            "alphabet a b c\ninitial even\nfinal yes
            even {counted} any -> odd inc\nodd {counted} any -> even inc
            even {ignored} any -> odd nop\nodd {ignored} any -> even nop
            even c any -> yes reset"
        ))
    };
    assert_eq!(counting('a', 'b').table.compare(&counting('b', 'a').table), Equivalence::Proved);
}

/// Accepts aⁿ bⁿ c where n is a multiple of `period`.
fn multiples(period: u32) -> OneCounterBuf {
    let mut automaton = OneCounterBuf::new(3, false);
    (0..period).for_each(|_| _ = automaton.add_state(false));
    let end = automaton.add_state(true);
    for nonzero in [false, true] {
        automaton.set_rule(State(0), Letter(0), nonzero, Rule::new(State(0), Instruction::Inc));
    }
    for state in 0..=period {
        let next = Rule::new(State(state % period + 1), Instruction::Dec);
        automaton.set_rule(State(state), Letter(1), true, next);
    }
    automaton.set_rule(State(period), Letter(2), false, Rule::new(end, Instruction::Nop));
    automaton
}

#[test]
fn a_difference_at_a_high_count_is_found() {
    let outcome = multiples(400).compare(&multiples(401));
    assert_eq!(
        outcome,
        Equivalence::Different([&[Letter(0); 400][..], &[Letter(1); 400], &[Letter(2)]].concat())
    );
}

#[test]
#[ignore = "slow"]
fn a_difference_out_of_reach_is_never_called_a_proof() {
    let (target, hypothesis) = (multiples(3000), multiples(3001));
    let Comparison::Equal(Evidence::Bounded(claim)) =
        ExactRoca::new(target).compare(&hypothesis).unwrap()
    else {
        panic!("the search should stop short of 6001 letters");
    };
    let length: usize = claim.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!((1000..=6000).contains(&length), "{claim}");
}

/// Accepts aⁿ bⁿ c where `up` and `down` divide n. Each round of b ends with the instruction `last`.
fn common_multiples(up: usize, down: usize, last: &str) -> OneCounterBuf {
    let ups = (0..up).map(|i| format!("u{i} a any -> u{} inc\n", (i + 1) % up));
    let downs = (1..down).map(|i| format!("d{} b nonzero -> d{i} dec\n", i - 1));
    let loops: String = ups.chain(downs).collect();
    automaton(&format!(
        "alphabet a b c\ninitial u0\nfinal end\n{loops}u0 b nonzero -> d1 dec
        d{} b nonzero -> d0 {last}\nd0 c zero -> end nop",
        down - 1
    ))
    .table
}

#[test]
fn an_automaton_with_a_long_period_is_proved_equal_to_itself() {
    let model = common_multiples(250, 251, "dec");
    assert_eq!(model.compare(&model), Equivalence::Proved);
    let other = common_multiples(250, 251, "reset");
    assert!(matches!(model.compare(&other), Equivalence::Different(_)));
}

#[test]
fn reduction_keeps_the_language_and_drops_idle_states() {
    for seed in 0..150 {
        let family = [PLAIN, RESET, SPARSE][seed as usize % 3];
        let original = family.automaton(1 + seed as usize % 8, 2, &mut common::rng(seed));
        let reduced = original.reduce();
        assert!(reduced.state_count() <= original.state_count());
        assert_eq!(difference([&original, &reduced], &[], 30), None, "seed {seed}");
    }
    let finite = PLAIN.automaton(3, 2, &mut common::rng(1));
    assert!(with_idle_counter(&finite, 2).reduce().state_count() <= 3);
}
