//! DOT for other learners' libraries. `tests/reference/test_dialects.py` has their side.

use super::*;

const SLASHES: &str = r#"digraph g { __start0 -> s0;
    s0 -> s0 [label="GET /a / 200"]; s0 -> s0 [label="GET /b / 404"] }"#;

fn convert(flags: &[&str], input: &str, status: i32) -> (String, String) {
    let mut command = crate::common::lariat();
    let done = command.args(["convert", "-", "-o", "-"]).args(flags).write_stdin(input).assert();
    let output = done.code(status).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_slash_in_an_input_is_refused_unless_it_may_be_escaped() {
    let (written, error) = convert(&[], SLASHES, 2);
    assert_eq!(written, "");
    assert_has(&error, r#"AALpy and AutomataLib cannot read the input "GET /a""#);
    let (written, _) = convert(&["--escape"], SLASHES, 0);
    assert_eq!(names(&read(&written)), ["GET /a", "GET /b"]);
}

#[test]
fn a_name_that_one_library_misreads_is_a_warning() {
    let (_, warning) = convert(&[], r#"digraph { s0 -> s0 [label="get/text/html"] }"#, 0);
    assert_has(&warning, r#"warning: AutomataLib cannot read the output "text/html""#);
    assert_eq!(convert(&[], r#"digraph { s0 -> s0 [label="get a/b, c"] }"#, 0).1, "");
}

#[test]
fn a_file_of_the_first_release_opens() {
    let document = read(include_str!("fixtures/first-release.dot"));
    assert_eq!(names(&document), ["GET /a", "say \"hi\"", "a&#47;\\&#47;"]);
    assert_eq!(names(&read(&write(&document, Format::Dot))), names(&document));
}

#[test]
fn omega_automata_of_the_first_release_open() {
    for file in ["first-release.hoa", "first-release.ba"] {
        let mut equiv = crate::common::lariat();
        equiv.current_dir(crate::common::project("tests/formats/fixtures"));
        equiv.args(["equiv", file, "--ltl", "G(lock -> X !open)"]).assert().success();
    }
}
