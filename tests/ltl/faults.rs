//! Inputs that a command could misread, and files that it could destroy.

use std::fs;

use tempfile::TempDir;

use crate::common::{lariat, project};

/// A copy of the folder `faults`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for file in project("tests/ltl/faults").read_dir().unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Runs `line`, in which single quotes keep blanks, and expects `status` and `phrase`.
    fn expect(&self, line: &str, status: i32, phrase: &str) {
        let parts = line.split('\'').zip([false, true].into_iter().cycle());
        let words =
            parts.flat_map(
                |(part, quoted)| {
                    if quoted { vec![part] } else { part.split_whitespace().collect() }
                },
            );
        let output = lariat().current_dir(&self.0).args(words).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(status) && text.contains(phrase), "{line}: {text}");
    }
}

#[test]
fn formulas_are_read_as_what_they_are_or_refused() {
    let folder = Folder::new();
    folder.write("machine.ltl", "go,[0]->[0]");
    folder.expect("compile --ltl 'G(stays(ov,10) -> err)' -o x.h", 2, "\"stays\" is no function");
    folder.expect("info --ltl 'go,here -> there'", 2, "--ltl:1:3");
    folder.expect("check door.dot --ltl 'go,here -> there'", 2, "--ltl:1:3");
    folder.expect("info machine.ltl", 2, "machine.ltl:1:");
    folder.expect("info --ltl 'G(XFer -> busy)'", 2, "could be a name");
    folder.expect("info --ltl 'signal XFer' --ltl 'G(XFer -> busy)'", 0, "XFer, busy");
    folder.expect("equiv circled-x.ltl --ltl 'G(req -> X ack)'", 0, "equal");
    folder.expect("equiv words.ltl --ltl 'G(HEATING -> !DOOR_OPEN U COOLED)'", 0, "equal");
    folder.expect("info never.pml", 2, "never claim");
    folder.expect("check door.dot --ltl 'G(push -> tries < 3)'", 2, "compares numbers");
}

#[test]
fn a_graph_that_shows_no_acceptance_is_not_the_empty_language() {
    let folder = Folder::new();
    for line in [
        "equiv moore-a.dot moore-b.dot",
        "accepts moore-a.dot press",
        "compile moore-a.dot -o x.h",
        "convert moore-a.dot -o x.dot",
        "check door.dot moore-a.dot",
        "check moore-a.dot empty.dot",
    ] {
        folder.write("empty.dot", "digraph { lariat_kind=dfa; s0 -> s0 [label=press] }");
        folder.expect(line, 2, "moore-a.dot: the graph shows no accepting state");
    }
    folder.expect("accepts empty.dot press", 1, "rejected");
    folder.expect("info moore-a.dot", 0, "graph");
    folder.expect("convert moore-a.dot -o x.svg", 0, "wrote");
    folder.expect("check moore-a.dot --ltl 'G press' --draw x.svg", 0, "holds");
    folder.expect("info moore-double.dot", 2, "Moore");
}

#[test]
fn a_dead_end_is_treated_alike_in_every_format() {
    let folder = Folder::new();
    folder.write("dead.dot", "digraph { s0 -> s0 [label=ok]; s0 -> s1 [label=err] }");
    folder.expect("convert --ltl 'G !err' -o safe.hoa", 0, "wrote");
    for system in ["dead.dot", "dead.hoa", "dead.ba"] {
        for spec in ["--ltl 'G !err'", "safe.hoa"] {
            folder.expect(&format!("check {system} {spec}"), 2, "--stutter");
            folder.expect(
                &format!("check {system} {spec} --stutter --draw x.svg"),
                1,
                "counterexample: err\n",
            );
        }
        folder.expect(&format!("check {system} --ltl 'G(err -> X G !err)' --stutter"), 0, "holds");
        folder.expect(&format!("check {system} --ltl 'G(err -> X F err)' --stutter"), 1, "idles");
    }
    // Between two languages, a dead end is only a run that does not accept.
    folder.write("fair.ba", "[0]\nok,[0]->[1]\nok,[1]->[0]\nerr,[0]->[2]\n[1]");
    folder.expect("check fair.ba safe.hoa", 0, "warning: the system has a state with no way on");
    folder.expect("check fair.ba --ltl 'G !err'", 2, "--stutter");
    folder.expect("check --ltl 'G(err -> X(a & G !a))' --ltl 'G !err'", 0, "holds");
}

#[test]
fn a_weak_formula_is_converted_to_its_minimal_automaton() {
    let folder = Folder::new();
    folder.expect("convert --ltl '(X p xor !G p) | G r' -o plain.hoa", 0, "wrote");
    folder.expect("info plain.hoa", 0, "deterministic yes");
    folder.expect("convert plain.hoa --minimize -o least.hoa", 0, "wrote");
    assert_eq!(
        folder.read("plain.hoa").matches("State:").count(),
        folder.read("least.hoa").matches("State:").count()
    );
}

#[test]
fn no_command_overwrites_its_input() {
    let folder = Folder::new();
    folder.write("two.hoa", &folder.read("dead.hoa").repeat(2));
    let contents = || ["door.dot", "words.ltl", "two.hoa"].map(|name| folder.read(name));
    let before = contents();
    for line in [
        "check door.dot --ltl 'G 1' --draw door.dot",
        "check door.dot words.ltl --draw ./words.ltl",
        "compile words.ltl --to h -o words.ltl",
        "convert door.dot --to svg -o door.dot",
        "convert two.hoa --index 0 -o two.hoa",
        "learn mealy --target door.dot -o door.dot",
        "learn mealy --alphabet a --oracle true --journal new.dot -o new.dot",
    ] {
        folder.expect(line, 2, "would overwrite");
    }
    assert_eq!(contents(), before);
    folder.expect("convert door.dot --minimize -o door.dot", 0, "wrote");
}

#[cfg(unix)]
#[test]
fn an_open_file_is_appended_to() {
    let folder = Folder::new();
    folder.expect("convert door.dot -o alone.dot", 0, "wrote");
    for redirection in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        folder.write("log", "earlier\n");
        let line = format!("\"$0\" convert door.dot --to dot -o {redirection}");
        let mut shell = assert_cmd::Command::new("sh");
        shell
            .current_dir(&folder.0)
            .args(["-c", &line, env!("CARGO_BIN_EXE_lariat")])
            .assert()
            .success();
        assert_eq!(folder.read("log"), format!("earlier\n{}", folder.read("alone.dot")));
    }
}

/// Runs the command with 200 MB of address space.
#[cfg(target_os = "linux")]
fn capped(folder: &Folder, arguments: &str) -> assert_cmd::assert::Assert {
    let line = format!("ulimit -v 200000; \"$0\" {arguments}");
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(&folder.0).args(["-c", &line, env!("CARGO_BIN_EXE_lariat")]).assert()
}

#[cfg(target_os = "linux")]
#[test]
fn a_product_whose_pairs_pass_a_cap_on_memory_is_searched_where_it_is_reachable() {
    let folder = Folder::new();
    let state = |i| format!("State: {i} {} {}\n", (i + 1) % 9000, i * 7 % 9000);
    let header = "HOA: v1 Start: 0 AP: 1 \"a\" Acceptance: 1 Inf(0) --BODY--";
    folder.write("a.hoa", &format!("{header} {} --END--", String::from_iter((0..9000).map(state))));
    folder.write("b.hoa", &folder.read("a.hoa").replace("State: 1 ", "State: 1 {0} "));
    capped(&folder, "check b.hoa a.hoa").code(1);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes seconds"]
fn a_formula_that_passes_a_cap_on_memory_is_refused() {
    for arguments in [
        // The first runs out in the simulation, and the second in the tableau.
        "convert --ltl 'G(a -> F(b & X[16] (c & X !c)))' -o out.hoa",
        "monitor --ltl 'G(a -> X[16] b) | G F(c & X[16] !a)' /dev/null",
    ] {
        let refusal = capped(&Folder::new(), arguments).code(2);
        let message = String::from_utf8_lossy(&refusal.get_output().stderr);
        assert!(message.contains("memory"), "{arguments}: {message}");
    }
}

#[test]
fn a_constant_that_is_also_an_output_must_be_told_apart() {
    let system = r#"digraph { __start0 -> s; s -> s [label="a/False"]; s -> s [label="b/0"] }"#;
    for (formula, status) in [("G !False", 2), ("G !0", 2), (r#"G !"False""#, 1), ("G !false", 0)] {
        let mut check = crate::common::lariat();
        check.args(["check", "-", "--ltl", formula]).write_stdin(system).assert().code(status);
    }
}
