//! Comparison and reduction, against brute force.

use std::cell::Cell;
use std::ops::RangeInclusive;

use lariat::automata::OneCounterBuf;
use lariat::automata::counter::Equivalence;
use lariat::learn::{Comparison, Evidence, Teacher};
use lariat::model::{Instruction, Letter, Rule, State};
use lariat::teach::exact::ExactRoca;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::property::for_all;
use crate::roca::reference::{automaton, difference};

/// The chances that a state is final, that a rule is missing, and that a non-zero rule resets.
type Chances = [f64; 3];
const PLAIN: Chances = [0.5, 0.0, 0.0];
const RESET: Chances = [0.5, 0.0, 0.15];
const SPARSE: Chances = [0.25, 0.35, 0.05];

fn automata(
    [accepting, missing, reset]: Chances,
    states: RangeInclusive<usize>,
    letters: usize,
) -> BoxedStrategy<OneCounterBuf> {
    use Instruction::{Dec, Inc, Nop, Reset};
    let rule = (weighted(missing), weighted(reset), any::<Index>(), 0..6_usize);
    let automata =
        vec((weighted(accepting), vec(rule, 2 * letters)), states).prop_map(move |rows| {
            let cells = rows.iter().flat_map(|row| &row.1).zip([false, true].into_iter().cycle());
            let rules = cells.map(|(&(missing, resets, target, choice), nonzero)| {
                let counts = [Nop, Inc, Dec][choice % (2 + usize::from(nonzero))];
                let instruction = if nonzero && resets { Reset } else { counts };
                let target = State::at(target.index(rows.len()));
                if missing { Rule::REJECT } else { Rule::new(target, instruction) }
            });
            let accepting = rows.iter().map(|row| row.0).collect();
            OneCounterBuf::from_tables(letters, State(0), rules.collect(), accepting).unwrap()
        });
    automata.boxed()
}

#[test]
fn the_prover_agrees_with_brute_force_on_mutants() {
    let (equal, different) = (Cell::new(0), Cell::new(0));
    for (chances, letters) in
        [PLAIN, RESET, SPARSE].into_iter().flat_map(|c| [(c, 1), (c, 2), (c, 3)])
    {
        let (originals, donors) = (automata(chances, 1..=8, letters), automata(chances, 8..=8, 1));
        let cases = (originals, donors, any::<Index>(), 0..letters, any::<bool>());
        for_all(333, cases, |(original, donor, state, letter, nonzero)| {
            let (states, mut mutant) = (original.state_count(), original.clone());
            let rule = donor
                .view()
                .rule(State(0), Letter(0), nonzero)
                .action()
                .map_or(Rule::REJECT, |new| {
                    Rule::new(State::at(new.target.index() % states), new.instruction)
                });
            mutant.set_rule(State::at(state.index(states)), Letter::at(letter), nonzero, rule);
            match (original.compare(&mutant), difference([&original, &mutant], &[], 30)) {
                (Equivalence::Proved, None) => equal.set(equal.get() + 1),
                (Equivalence::Different(word), Some(shortest)) => {
                    assert_ne!(original.accepts(&word), mutant.accepts(&word));
                    assert_eq!(word.len(), shortest.len());
                    different.set(different.get() + 1);
                }
                outcomes => panic!("{outcomes:?}"),
            }
        });
    }
    assert!(equal.get() > 500 && different.get() > 500, "{equal:?} equal, {different:?} different");
}

/// The automaton with a control structure of five states beside it, which reads the same letters
/// and alone drives the counter. Its language does not depend on that counter.
fn with_idle_counter(finite: &OneCounterBuf, idle: &OneCounterBuf) -> OneCounterBuf {
    let (letters, states) = (finite.letter_count(), finite.state_count());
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
    let idle = automata(RESET, 5..=5, 2);
    for_all(100, (automata(PLAIN, 3..=3, 2), idle.clone(), idle), |(finite, one, other)| {
        let [one, other] = [one, other].map(|idle| with_idle_counter(&finite, &idle));
        assert_eq!(one.compare(&other), Equivalence::Proved);
    });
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
    for chances in [PLAIN, RESET, SPARSE] {
        for_all(50, automata(chances, 1..=8, 2), |original| {
            let reduced = original.reduce();
            assert!(reduced.state_count() <= original.state_count());
            assert_eq!(difference([&original, &reduced], &[], 30), None);
        });
    }
    for_all(1, (automata(PLAIN, 3..=3, 2), automata(RESET, 5..=5, 2)), |(finite, idle)| {
        assert!(with_idle_counter(&finite, &idle).reduce().state_count() <= 3);
    });
}
