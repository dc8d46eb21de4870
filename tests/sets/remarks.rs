//! What `compile` says about each requirement of a set.

use super::harness::Set;

fn remarks(rule: &str) -> Vec<String> {
    serde_json::from_value(
        Set::over_names(&format!("rule: {rule}")).unwrap().facts["remarks"].take(),
    )
    .unwrap()
}

#[test]
fn a_doubtful_requirement_gets_its_remark() {
    for (rule, expected) in [
        ("G(p | !p)", "can never fail"),
        ("G(a -> F b)", "give it a deadline"),
        ("G(p & !p)", "can never be met"),
        ("G F[0:9] (p & !p)", "can never be met"),
        ("a -> F[0:2] b", "begin it with G"),
        ("G(a -> F[0:9] (p & !p))", "later than it becomes certain"),
        ("G !O[2:3] a", "later than it becomes certain"),
        ("G(a -> F[0:4] G[0:3] p)", "judged 7 ticks after"),
        ("G !H[0:3s] p", "held("),
        ("G(a -> X b)", "next step"),
        ("G(a -> F[200:300] b)", "`queue 201`"),
        ("G(count(p, 9) < 4)", "every tick"),
    ] {
        let remarks = remarks(rule);
        assert!(
            matches!(&remarks[..], [it] if it.starts_with("rule: ") && it.contains(expected)),
            "{rule}: {remarks:?}"
        );
    }
}

#[test]
fn a_sound_requirement_gets_none() {
    for rule in [
        "G(a -> F[0:50] b)",
        "G F[0:9] a",
        "G(held(p, 9) -> q)",
        "G(fall(p) -> H[0:9] q)",
        "G(rise(p) -> O[30:200] a)",
        "G(count(rise(p), 60s) <= 3)",
        "!p W a",
        "G(a -> (p U[2:9] b))",
    ] {
        assert_eq!(remarks(rule), [""; 0], "{rule}");
    }
}

#[test]
fn a_log_with_no_tick_notes_each_requirement_that_looks_one_step_away() {
    let rules = "event req, ack\nback: G(ack -> Y O[0:1s] req)\nahead: G(req -> X F[0:1s] ack)\n\
                 edges: G(rise(req) | fall(req) -> F[0:5ms] ack)";
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lariat"))
        .args(["monitor", "--ltl", rules])
        .write_stdin("time_ms,event\n0,req\n1,ack\n")
        .output()
        .unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(notes.contains("back: Y looks") && notes.contains("ahead: X looks"), "{notes}");
    assert!(!notes.contains("edges:"), "{notes}");
}
