//! Logs that are large for the memory at hand are judged or refused, and never abort.

/// Judges `log` with 120 MB of address space. Gives the exit status and the errors.
fn capped(rules: &str, flags: &str, log: String) -> (Option<i32>, String) {
    let line = format!("ulimit -v 120000; exec \"$0\" monitor --ltl \"$1\" {flags}");
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_lariat"), rules]);
    let output = shell.write_stdin(log).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

#[test]
fn keys_requirements_and_definitions_that_do_not_fit_are_refused() {
    let keys = |count, width| format!("id,a\n{}", lines(count, |at| format!("{at:0width$},1")));
    let scope = format!("$scope module {} $end\n", "m".repeat(2000));
    let variables = scope + &lines(100_000, |at| format!("$var wire 1 ! s{at} $end"));
    for (rules, flags, log) in [
        ("G a", "--per id", keys(500_000, 250)),
        (&*"G a\n".repeat(100), "--per id", keys(100_000, 1)),
        ("G(Y[1000000] a -> a)", "--per id", keys(5000, 1)),
        (&*"a\n".repeat(20_000), "", "a\n".to_owned()),
        ("G a", "", variables + "$enddefinitions $end\n"),
    ] {
        let (status, said) = capped(rules, flags, log);
        assert!(status == Some(2) && said.contains("memory"), "{rules}: {status:?} {said}");
    }
}

#[test]
fn short_lines_with_many_signals_are_read_a_few_at_a_time() {
    let rules = "event e\nG !e\n".to_owned() + &lines(1000, |at| format!("signal x{at}: f32"));
    assert_eq!(capped(&rules, "", "e\n".repeat(40_000)).0, Some(1));
}
