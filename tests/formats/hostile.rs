//! Small texts that ask for much, and deep ones that would overflow the stack.

use lariat::ErrorKind;

use super::*;

fn hoa(header: &str, label: &str) -> String {
    let names: String = (0..32).map(|index| format!(" \"p{index}\"")).collect();
    format!("HOA: v1 AP: 32{names} {header} --BODY-- State: 0 [{label}] 0 --END--")
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn each_is_refused_by_a_limit() {
    let many =
        |prefix: &str| (0..3000).map(|index| format!("{prefix}{index} ")).collect::<String>();
    let pairs = |shift| {
        (0..16).map(|i| format!("({i}&{0}|!{i}&!{0})", 16 + (i + shift) % 16)).collect::<Vec<_>>()
    };
    let bomb: String =
        (0..16).map(|shift| format!("Alias: @a{shift} {} ", pairs(shift).join("&"))).collect();
    let all: Vec<_> = (0..16).map(|shift| format!("@a{shift}")).collect();
    let diagonal: String = (0..3000).map(|i| format!("s{i} -> s{i} [label=\"i{i}/o\"] ")).collect();
    for text in [
        hoa("States: 4000000000 Acceptance: 0 t", "t"),
        hoa("Start: 99999999999999999999999 Acceptance: 0 t", "t"),
        hoa("Acceptance: 4000000000 t", "t"),
        hoa("Acceptance: 0 t", &nested("(", "0", ")", 100_000)),
        hoa(&format!("Acceptance: 0 {}", nested("(", "t", ")", 100_000)), "t"),
        hoa(&format!("Acceptance: 0 t {bomb}"), &all.join("|")),
        "HOA: v1 AP: 4000000000 Acceptance: 0 t --BODY-- --END--".into(),
        format!("digraph {}", nested("{", "a", "}", 100_000)),
        format!("digraph {{ {{{}}} -> {{{}}} }}", many("a"), many("b")),
        format!("digraph {{ {diagonal} }}"),
    ] {
        let error = format::read(&text, &ReadOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn what_is_only_long_is_read() {
    let doubling: String = (1..5000).map(|i| format!("Alias: @a{i} @a{0}&@a{0} ", i - 1)).collect();
    let depth = 500; // The limit that the manual states.
    for text in [
        hoa(&format!("Start: 0 Acceptance: 0 t Alias: @a0 0 {doubling}"), "@a4999"),
        hoa("Start: 0 Acceptance: 0 t", &nested("!!", "0", "", 100_000)),
        hoa("Start: 0 Acceptance: 0 t", &nested("(", "0", ")", depth)),
        hoa(&format!("Start: 0 Acceptance: 0 t {}", nested("/*", "", "*/", 100_000)), "0"),
    ] {
        let model = read(&text);
        assert!(accepts(&model, "cycle{p0}") && !accepts(&model, "cycle{p1}"));
    }
    assert_eq!(
        names(&read(&format!("digraph {}", nested("{", "a -> a [label=x]", "}", depth)))),
        ["x"]
    );
}

#[test]
fn an_endless_file_is_refused() {
    let output = crate::common::lariat().args(["info", "/dev/zero"]).assert().code(2);
    assert_has(&String::from_utf8_lossy(&output.get_output().stderr), "passes the limit");
}
