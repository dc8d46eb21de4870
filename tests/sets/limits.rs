//! Large sets, long bounds, and what cannot be monitored.

use std::fmt::Write;

use lariat::ErrorKind;
use lariat::monitor::Verdict;

use super::harness::Set;

#[test]
fn a_long_bound_costs_what_a_short_one_does() {
    let cost = |bound: &str| {
        let rules =
            format!("G(a -> F[0:{bound}] b)\nG(held(p, {bound}) -> q)\nG(a -> (p S[0:{bound}] q))");
        let facts = Set::over_names(&rules).unwrap().facts;
        ["monitor", "memory_bytes", "states", "worst_step"].map(|key| facts[key].to_string())
    };
    assert_eq!(cost("30ms"), cost("30min"));

    // Each of a count's entries takes two bytes more.
    let memory = |bound| {
        Set::over_names(&format!("G(count(a, {bound}) < 8)")).unwrap().facts["memory_bytes"]
            .as_u64()
    };
    assert_eq!(memory("30ms").map(|bytes| bytes + 16), memory("30min"));
}

#[test]
fn each_of_a_thousand_requirements_over_a_thousand_signals_fails_alone() {
    const COUNT: usize = 1000;
    let mut text = "tick 1ms\n".to_owned();
    (0..COUNT).for_each(|at| _ = writeln!(text, "signal s{at}: bool, n{at}: i16"));
    (0..COUNT).for_each(|at| _ = writeln!(text, "G(s{at} -> F[0:{}] n{at} > {at})", at % 7 + 1));
    Set::new(&text).run(|monitor| {
        let (flag_words, mut now) = (COUNT.div_ceil(32), 0);
        for at in (0..COUNT).step_by(13) {
            let mut inputs = vec![0; flag_words + COUNT];
            (inputs[at / 32], inputs[flag_words + at]) = (1 << (at % 32), at as u32);
            assert_eq!(monitor.step(&inputs, now), Ok(Verdict::Holding));
            now += at as u32 % 7 + 1;
            assert_eq!(monitor.advance(now), Ok(Verdict::Holding));
            inputs[flag_words + at] += 1;
            assert_eq!(monitor.step(&inputs, now + 1), Ok(Verdict::Violated));
            let failed = (0..flag_words as u32).map(|word| monitor.failed(word));
            assert_eq!(Vec::from_iter(failed), inputs[..flag_words]);
            now += 2;
        }
    });
}

#[test]
fn one_requirement_may_read_more_signals_than_a_word_has() {
    let names: Vec<_> = (0..300).map(|at| format!("s{at}")).collect();
    Set::new(&format!("tick 1ms\nG({})", names.join(" | "))).run(|monitor| {
        for at in 0..300 {
            let mut inputs = [0; 10];
            assert_eq!(monitor.tick(&inputs), Ok(Verdict::Violated));
            inputs[at / 32] = 1 << (at % 32);
            assert_eq!(monitor.tick(&inputs), Ok(Verdict::Holding));
        }
    });
}

#[test]
fn what_cannot_be_monitored_is_refused_at_its_line_with_the_reason() {
    for (rule, kind, reason) in [
        ("G(p -> O F[0:3] q)", ErrorKind::Unsupported, "past operator"),
        ("G(p -> F G[0:3] q)", ErrorKind::Unsupported, "open-ended"),
        ("G((p U[0:500] q) | F[0:3] a)", ErrorKind::Limit, "16 ticks"),
        ("G(a -> X[2000000] b)", ErrorKind::Limit, "steps"),
        ("G(count(a, 5) < 900000)", ErrorKind::Limit, "limit"),
    ] {
        let error = Set::over_names(&format!("G p\n{rule}")).err().expect(rule);
        assert_eq!((error.kind(), error.place().unwrap().line), (kind, 5), "{error}");
        assert!(error.cause().contains(reason), "{error}");
    }
}

#[test]
fn a_set_that_is_too_large_is_refused_by_the_limit_that_it_meets_first() {
    let windows = |count| "G(a -> F[0:9] b)\n".repeat(count);
    let signals = Vec::from_iter((0..8200).map(|at| format!("s{at}"))).join(", ");
    for (rules, reason) in [
        (windows(8193), "8192 requirements"),
        (
            format!("G({} p)", (4..8200).map(|at| format!("Y[{at}] p & ")).collect::<String>()),
            "machines",
        ),
        (format!("signal {signals}\nG p"), "8192 input bits"),
        ("G(a -> X[1048576] b)\n".repeat(32), "bytes of queues"),
        // Each `<->` doubles the obligations.
        (format!("G({}X a{})", "(p <-> ".repeat(40), ")".repeat(40)), "steps in compiling"),
    ] {
        let error = Set::over_names(&rules).err().expect(reason);
        assert!(error.kind() == ErrorKind::Limit && error.cause().contains(reason), "{error}");
    }
}

#[test]
fn a_long_list_of_alternatives_does_not_exhaust_the_stack() {
    let set = Set::over_names(&format!("G({}q | X b)", "p | a | ".repeat(20_000))).unwrap();
    assert_eq!(
        set.failed_by_call(&[(0, 1), (1, 2), (2, 4), (3, 0), (4, 1)], None),
        [0, 0, 0, 0, 1]
    );
}
