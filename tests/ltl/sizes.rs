//! Requirements that must stay small, and ones that must be refused.

use lariat::automata::{Alphabet, VerdictMachine};
use lariat::model::Letter;
use lariat::monitor::Verdict;
use lariat::{ErrorKind, ltl};
use rand::RngExt;

use crate::common::rng;
use crate::ltl::property;

const MAX_NESTING: usize = 400;

fn monitor_states(formula: &str) -> usize {
    VerdictMachine::of_property(&property(formula, None)).unwrap().verdicts.len()
}

#[test]
fn a_deadline_needs_a_state_for_each_step_and_two_more() {
    assert_eq!(monitor_states("G(req -> F[0:5] ack)"), 7);
    assert_eq!(monitor_states("G(req -> F[0:1000] ack)"), 1002);
    assert_eq!(monitor_states("F(req & G[0:1000] !ack)"), 1002);
    assert_eq!(monitor_states("G(req -> (F[0:300] ack | F[0:300] nak))"), 302);
}

#[test]
fn deadlines_stay_small_beside_other_requirements() {
    assert_eq!(monitor_states("G(req -> F[0:200] ack)\nF ready"), 2 * 201 + 1);
    assert_eq!(monitor_states("G(req -> F[0:200] ack)\nG(open -> F close)"), 2 * 201 + 1);
    assert!(monitor_states("G(a -> F[0:40] b) & F(c & G[0:40] d)") <= 42 * 42);
    assert!(monitor_states("G(a -> F[0:40] b) -> G(c -> F[0:40] d)") <= 42 * 42);
}

#[test]
fn requirements_with_small_monitors_are_not_refused() {
    assert_eq!(monitor_states(include_str!("faults/edges.ltl")), 64 + 1);
    assert_eq!(monitor_states("G(G[0:59] ov -> X[59] err)"), 61);
    assert_eq!(monitor_states("G(held(ov, 59) -> err)"), 61);
    assert!(monitor_states("G(X[7] !f & X[8] f -> G[0:7] ov)") < 100);
    assert_eq!(monitor_states("G(req -> G[14:28] ack)"), 484 + 1);
    assert_eq!(monitor_states("G(req -> X[40] G ack)"), 41 + 1);
    let events = Alphabet::events(["req", "ack", "tick", "other"]).unwrap();
    let ticks = property(include_str!("faults/ticks16.ltl"), Some(&events));
    assert_eq!(VerdictMachine::of_property(&ticks).unwrap().verdicts.len(), 18);
}

#[test]
fn an_open_ended_delay_has_a_state_for_each_history_of_its_steps() {
    assert_eq!(monitor_states("G(a -> F(b & X[7] c))"), (1 << 7) + 1);
}

/// These have too many subsets unless the simulated states are dropped.
#[test]
fn a_long_open_ended_answer_is_pending_until_it_is_complete() {
    type IsAnswer = fn(&[Letter]) -> bool;
    let steady: IsAnswer = |steps| steps.iter().all(|it| it.0 & 2 != 0);
    let delayed: IsAnswer = |steps| steps[0].0 & 2 != 0 && steps[10].0 & 4 != 0;
    let (mut rng, names) = (rng(4), Alphabet::propositions(["a", "b", "c"]).unwrap());
    for (formula, length, is_answer, chances) in [
        ("G(a -> F G[0:80] b)", 81, steady, [0.005, 0.99, 0.0]),
        ("G(a -> F(b & X[10] c))", 11, delayed, [0.05, 0.3, 0.3]),
    ] {
        let machine = VerdictMachine::of_property(&property(formula, Some(&names))).unwrap();
        assert!(!machine.cautious, "{formula}");
        let (mut trace, mut state, mut pending) = (Vec::new(), 0, 0);
        for _ in 0..3000 {
            let letter =
                Letter((0..3).map(|at| u32::from(rng.random_bool(chances[at])) << at).sum());
            let reads = |(guard, _): &&_| machine.guards.contains(*guard, letter);
            state = machine.rows[state].iter().find(reads).unwrap().1.index();
            trace.push(letter);
            let latest = trace.iter().rposition(|it| it.0 & 1 != 0);
            let waits = latest.is_some_and(|at| !trace[at..].windows(length).any(is_answer));
            assert_eq!(machine.verdicts[state] == Verdict::Pending, waits, "{formula}: {trace:?}");
            pending += usize::from(waits);
        }
        assert!((300..2700).contains(&pending), "{formula}: {pending}");
    }
}

#[test]
fn definitions_and_edges_cannot_multiply_without_limit() {
    let doubled = (1..60).map(|i| format!("let p{i} = p{0} U p{0}\n", i - 1));
    let chained = (1..5000).map(|i| format!("let p{i} = !p{}\n", i - 1));
    let constants = (1..60).map(|i| format!("const c{i} = c{0} - c{0}\n", i - 1));
    let values = (0..1000).map(|i| format!("v{i},"));
    for text in [
        doubled.collect::<String>() + "p59",
        chained.collect::<String>() + "p4999",
        constants.collect::<String>() + "const c0 = 1\nx > c59",
        format!("{}a{}", "rise(".repeat(60), ")".repeat(60)),
        format!("{}x > 0", "x + ".repeat(100_000)),
        format!("let p = {}\n{}", "n".repeat(100_000), "p\n".repeat(1000)),
        format!("signal {}: {{{}}}\na", "n".repeat(100_000), values.collect::<String>()),
        format!("{}x{} > 0", "abs((".repeat(10_000), "))".repeat(10_000)),
    ] {
        let error = ltl::Specification::parse(&text, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn explosions_are_refused_with_the_limit() {
    let responses: Vec<_> = (0..16).map(|i| format!("G(r{i} -> F a{i})")).collect();
    let deep = format!("{}a{}", "(".repeat(100_000), ")".repeat(100_000));
    let (negated, chained) = ("!".repeat(100_000) + "a", "a xor X ".repeat(100_000) + "a");
    for formula in
        ["G(a -> X[40] b)", "F[0:4000000000] a", &responses.join("\n"), &deep, &negated, &chained]
    {
        let error = ltl::read(formula, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.cause().contains("limit of"), "{error}");
    }
}

#[test]
fn nesting_up_to_the_limit_is_translated() {
    let levels = MAX_NESTING / 3;
    assert_eq!(
        monitor_states(&format!("{}a{}", "b | X(".repeat(levels), ")".repeat(levels))),
        levels + 3
    );
    assert_eq!(monitor_states(&("G ".repeat(MAX_NESTING) + "a")), 2);
    assert_eq!(
        monitor_states(&("!".repeat(MAX_NESTING / 2) + &"(".repeat(200) + "a" + &")".repeat(200))),
        3
    );
    assert_eq!(monitor_states(&("a R ".repeat(MAX_NESTING) + "a")), 3);
}
