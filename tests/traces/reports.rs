//! What is said of a log: all violations, open deadlines, faults, JUnit and the picture.

use super::command::monitor;

const RULES: &str = "answer: G(req -> F[0:5ms] ack)\ncool: G(temp < 60)\nlamp: G(temp > 99 -> ack)";
const LOG: &str = "time_ms,req,ack,temp\n0,1,0,20\n1,0,0,70\n2,0,0,71\n9,0,1,20\n12,1,0,80\n";

#[test]
fn all_violations_are_listed_and_then_each_requirement() {
    let expected = "cool: violated at 0.001 s, line 3: temp=70
answer: violated at 0.005 s, line 5 (began at 0 s, line 2): req=0 ack=0
cool: violated at 0.012 s, line 6: temp=80
violated after 5 events
  answer  violated 1 time, first at 0.005 s, line 5; a deadline is still open
  cool    violated 2 times, first at 0.001 s, line 3
  lamp    never triggered
";
    assert_eq!(monitor(&["--all", "--ltl", RULES], LOG), (1, expected.into()));
}

#[test]
fn an_open_deadline_is_undecided_only_if_strict() {
    for rule in ["G(req -> F[0:2] ack)", "G(req -> F[0:2s] ack)"] {
        let (open, closed) = ("time_s,req,ack\n0,1,0\n", "time_s,req,ack\n0,1,0\n1,0,1\n");
        let strictly = |log| monitor(&["--strict", "--ltl", rule], log).0;
        assert_eq!(
            (monitor(&["--ltl", rule], open).0, strictly(open), strictly(closed)),
            (0, 3, 0)
        );
    }
}

#[test]
fn what_cannot_be_judged_is_an_error_at_its_line() {
    for (rule, log, said) in [
        ("G(a / b < 2)", "a,b\n1,1\n1,0\n", ":3:1: the monitor cannot go on"),
        ("G F[0:1s] a", "time,a\n1,1\n", ":2:1: the stamps have no unit"),
        ("G F[0:1s] a", "time_s,a\n1,1\n0,1\n", ":3:1: time goes back"),
        ("signal a: u8\nG(a < 9)", "a\n256\n", ":2:1: \"a\" is \"256\""),
        ("G !trip", "{\"event\":\"ok\"}\nent\":\"trip\"\n", ":2:1: this line is not JSON"),
        ("G F[0:1s] a", "time_s,a\n1,1\n#N/A,1\n", ":3:1: \"#N/A\" is not a stamp"),
        ("G !a", "a,note\n0,\"x\n1,y\"\n", ":2:3: this quote is broken"),
    ] {
        let (status, text) = monitor(&["--ignore-unknown", "--ltl", rule], log);
        assert!(status == 2 && text.contains(said), "{rule}: {text}");
    }
}

#[test]
fn junit_and_the_picture_name_what_failed() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["report.xml", "wave.svg"].map(|name| folder.path().join(name));
    let [junit, svg] = paths.each_ref().map(|path| path.to_str().unwrap());
    assert_eq!(monitor(&["--ltl", RULES, "--junit", junit, "--draw", svg], LOG).0, 1);
    let [junit, svg] = paths.map(|path| std::fs::read_to_string(path).unwrap());
    assert!(junit.contains(r#"tests="3" failures="2" errors="0" skipped="1""#), "{junit}");
    assert!(
        svg.contains("cool: G(temp &lt; 60)") && svg.contains(">temp<") && !svg.contains(">req<")
    );
}

#[test]
fn each_output_that_a_machine_never_gives_is_reported_by_its_own_name() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model.dot");
    std::fs::write(&model, r#"digraph { s -> s [label="a/x"]; s -> s [label="b/y"] }"#).unwrap();
    let mut command = crate::common::lariat();
    command.args(["monitor", "--all"]).arg(model).arg("-").write_stdin("a/p\nb/y\nb/q\n");
    let printed = String::from_utf8(command.assert().code(1).get_output().stdout.clone()).unwrap();
    assert!(printed.contains("event=a/p") && printed.contains("event=b/q"), "{printed}");
}
