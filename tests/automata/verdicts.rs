//! The four verdicts.

use lariat::ErrorKind;
use lariat::automata::{Alphabet, DeterministicBuf, FiniteAutomaton, Property, VerdictMachine};
use lariat::model::{Letter, State};

use crate::automata::reference::{accepts, class_count, formula, hoa, lassos, properties, step};
use crate::common::property::for_all;

/// The initial of the verdict at the start and after each step. A step lists the true names.
fn verdicts(machine: &VerdictMachine, trace: &str) -> String {
    let alphabet = &machine.alphabet;
    let letter = |names: &str| {
        let known = names.split('&').filter(|&name| name != "-");
        Letter(known.map(|name| alphabet.only(alphabet.position(name).unwrap()).0).sum())
    };
    let states = trace.split_whitespace().scan(State(0), |state, names| {
        *state = step(machine, *state, letter(names));
        Some(*state)
    });
    let states = [State(0)].into_iter().chain(states);
    states.map(|state| &machine.verdicts[state.index()].name()[..1]).collect()
}

fn machine(property: &Property) -> VerdictMachine {
    VerdictMachine::of_property(property).unwrap()
}

#[test]
fn formulas_give_the_defined_verdicts() {
    for (text, trace, expected) in [
        ("G !bad", "- bad -", "hhvv"),
        ("F done", "- done -", "ppss"),
        ("a U b", "a a -", "pppv"),
        ("G(req -> F[0:2] ack)", "req - ack req - -", "hhhhhhv"),
        ("G(req -> F ack)", "- req - ack req&ack", "hhpphh"),
        ("G F tick", "- tick -", "pphp"),
        ("F G up", "up up -", "pppp"),
        // Accepting on a cycle, although an obligation can still arise.
        ("G !a | F b", "- a - b", "hhpps"),
        // The rest is a safety property as soon as `go` has come.
        ("F go & G !bad", "- go - bad", "pphhv"),
        ("(F G a) U (b & G !c)", "b", "pp"),
        // No continuation is left, although no single step is forbidden.
        ("G(a -> X G !b) & G F b", "b a", "phv"),
        // One answer is not enough while another request waits.
        ("G(r -> F a) & G(s -> F b)", "r s a r b a", "hppppph"),
        // The tableau of these is not deterministic.
        ("G(r -> F(a & X b))", "- r a - a b", "hhpppph"),
        ("G(r -> F(a & X b)) & G(s -> F c)", "r s a b r c a b", "hppppppph"),
        ("G F (a & X b)", "a b - a b", "pphpph"),
    ] {
        assert_eq!(verdicts(&machine(&formula(text)), trace), expected, "{text}");
    }
}

#[test]
fn obligations_that_exclude_each_other_hold_once_each_has_had_its_turn() {
    let events = Alphabet::events(["a", "b"]).unwrap();
    let both = machine(&formula("G F a & G F b").relabel(&events).unwrap());
    assert!(verdicts(&both, "a b a b a b").matches('h').count() >= 2);
    assert!(!verdicts(&both, "a a a a").contains('h'));
}

#[test]
fn the_language_decides_and_not_the_header() {
    let response = |acceptance: &str, met: &str, waiting: &str| {
        hoa(&format!(
            "HOA: v1 Start: 0 AP: 2 \"req\" \"ack\" Acceptance: {acceptance} --BODY--
             State: 0 [!0|1] 0 {met} [0&!1] 1 {waiting} State: 1 [1] 0 {met} [!1] 1 {waiting} --END--"
        ))
    };
    for property in [
        response("1 Inf(0)", "{0}", ""),
        response("3 Inf(2) | (Fin(1) & Inf(0))", "{2}", "{1}"),
        response("2 Fin(0) | Inf(1)", "{1}", "{0}"),
    ] {
        assert_eq!(verdicts(&machine(&property), "- req - ack"), "hhpph");
    }
    // Only finitely many waits: no deterministic Büchi automaton says that.
    assert_eq!(verdicts(&machine(&response("1 Fin(0)", "", "{0}")), "- req ack"), "pppp");
}

#[test]
fn a_finite_trace_is_holding_if_it_is_accepted() {
    // After `a`, any `b` is fatal; `c` at the start accepts everything.
    let next = [1, 0, 3, 1, 2, 0, 2, 2, 2, 3, 3, 3].map(State).to_vec();
    let table = DeterministicBuf::from_tables(3, next, vec![false, true, false, true]).unwrap();
    let acceptor = FiniteAutomaton::from_table(Alphabet::events(["a", "b", "c"]).unwrap(), &table);
    let machine = VerdictMachine::of_finite(&acceptor.unwrap()).unwrap();
    assert_eq!(verdicts(&machine, "a c a b c"), "phphvv");
    assert_eq!(verdicts(&machine, "b c a"), "ppss");
}

#[test]
fn a_machine_has_just_the_verdicts_that_can_come() {
    for (text, expected) in [
        ("G a & F !a", "v"),
        ("G F a | F G !a", "s"),
        ("G(req -> F ack)", "hp"),
        ("F done", "ps"),
        ("G !bad", "hv"),
    ] {
        let initials: String =
            machine(&formula(text)).verdicts.iter().map(|v| &v.name()[..1]).collect();
        assert_eq!(initials, expected, "{text}");
    }
}

#[test]
fn a_deadline_takes_a_state_for_each_step() {
    for steps in [5, 1000] {
        let deadline = formula(&format!("G(req -> F[0:{steps}] ack)"));
        assert_eq!(machine(&deadline).rows.len(), steps + 2);
    }
}

#[test]
fn a_long_deadline_combines_with_a_formula_that_is_not_deterministic() {
    let both = machine(&formula("G(req -> F[0:60] ack) & G(r -> F(a & X b))"));
    assert_eq!(verdicts(&both, "req r a b ack"), "hhpphh");
    assert!(verdicts(&both, &"req ".repeat(61)).ends_with("hv"));
}

#[test]
fn an_exploding_determinisation_names_its_limit() {
    let delay: String = (1..40).map(|state| format!("State: {state} [t] {} ", state + 1)).collect();
    let echo = hoa(&format!(
        r#"HOA: v1 Start: 0 AP: 2 "a" "b" Acceptance: 1 Inf(0) --BODY--
        State: 0 [t] 0 [0] 1 {delay} State: 40 [1] 41 State: 41 {{0}} [t] 41 --END--"#
    ));
    let error = VerdictMachine::of_property(&echo).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("passes the limit of"), "{error}");
}

#[test]
fn random_machines_are_minimal_and_never_contradict_a_word() {
    let words = lassos(5);
    for_all(600, properties(), |property| {
        let machine = machine(&property);
        let successors = |state| Letter::range(2).map(|a| Some(step(&machine, state, a))).collect();
        assert_eq!(class_count(machine.verdicts.iter(), successors), machine.rows.len());
        for word in &words {
            let state = word.view().letters().take(40).fold(State(0), |q, a| step(&machine, q, a));
            let verdict = machine.verdicts[state.index()];
            let accepted = accepts(&property.automaton, word);
            assert_ne!(verdict.name(), if accepted { "violated" } else { "satisfied" });
        }
    });
}
