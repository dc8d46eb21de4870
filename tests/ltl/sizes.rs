//! Requirements that must stay small, and ones that must be refused.

use lariat::automata::VerdictMachine;
use lariat::{ErrorKind, ltl};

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
}
