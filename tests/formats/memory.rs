//! Small files whose tables, words or text are vast: each job works or is refused, and none aborts.

#![cfg(target_os = "linux")]

use super::assert_has;

/// The exit status and messages of a job on the files `a` and `b`, with 120 MB of address space.
fn capped(arguments: &str, files: &[&str]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in ["a", "b"].into_iter().zip(files) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let line = format!("ulimit -v 120000; exec \"$0\" {arguments} >/dev/null");
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(&folder).args(["-c", &line, env!("CARGO_BIN_EXE_lariat")]);
    let output = shell.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_refused(arguments: &str, files: &[&str], limit: &str) {
    let (status, messages) = capped(arguments, files);
    assert_eq!(status, Some(2), "{arguments}: {messages}");
    assert_has(&messages, limit);
}

fn joined(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| part(at) + " ").collect()
}

/// A graph whose states each lead to the next, by an edge with this label.
fn ring(states: usize, opening: &str, label: impl Fn(usize) -> String) -> String {
    let edge = |at| format!("{at} -> {} [label=\"{}\"]", (at + 1) % states, label(at));
    format!("digraph {{ __start0 -> 0 {opening} {} }}", joined(states, edge))
}

/// A Mealy machine with one state, and an output for each input.
fn wide(inputs: usize, output: &str) -> String {
    format!(
        "digraph {{ {} }}",
        joined(inputs, |at| format!("0 -> 0 [label=\"i{at}/{output}{at}\"]"))
    )
}

#[test]
fn many_states_over_the_letters_of_another_file_are_refused() {
    let (long, letters) =
        (ring(9000, "", |_| "i0/o0".into()), joined(9000, |at| format!("i{at}\n")));
    assert_refused("info a --alphabet-file b", &[&long, &letters], "67108864 entries");
    for job in ["equiv a b", "check b a"] {
        assert_refused(job, &[&long, &wide(2000, "o")], "memory");
    }
}

#[test]
fn a_sparse_model_whose_table_has_no_room_is_refused() {
    let acceptor = ring(3000, "0 [shape=doublecircle]", |at| format!("i{at}"));
    assert_refused("convert a --minimize -o -", &[&acceptor], "memory");
    let counter = |letters: usize, outputs: usize| {
        let rule =
            |at| format!("{at} i{} any -> {} inc / o{}\n", at % letters, at + 1, at % outputs);
        let names = |count, sort| joined(count, |at| format!("{sort}{at}"));
        let (letters, outputs) = (names(letters, "i"), names(outputs, "o"));
        format!("roca v2\ninitial 0\nalphabet {letters}\noutputs {outputs}\n{}", joined(4000, rule))
    };
    assert_refused("info a", &[&counter(4000, 1)], "memory");
    for job in ["equiv a a", "convert a --minimize -o -"] {
        assert_refused(job, &[&counter(1, 4000)], "memory");
    }
}

#[test]
fn a_product_or_a_file_that_outgrows_memory_is_refused() {
    let [one, other] = [4002, 4006].map(|states| ring(states, "", |at| format!("i/o{}", at % 2)));
    for job in ["check a b", "diff a b"] {
        assert_refused(job, &[&one, &other], "memory");
    }
    let nodes = joined(2000, |at| at.to_string());
    assert_refused("info a", &[&format!("digraph {{ {{{nodes}}} -> {{{nodes}}} }}")], "memory");
    let finals = format!("roca v1\nalphabet i\ninitial q\nfinal{}", " q".repeat(2_000_000));
    assert_refused("info a", &[&finals], "memory");
}

#[test]
fn unknown_steps_that_outgrow_memory_are_refused() {
    let comment = r#"lariat_comment=<"learned from logs\nobserved: yes">"#;
    let observed = ring(600, comment, |at| format!("i{at}/o{at}"));
    assert_refused("check a --ltl 'G !in:i7'", &[&observed], "memory");
}

#[test]
fn many_differences_are_listed_unless_their_words_have_no_room() {
    assert_eq!(capped("diff a b", &[&wide(3000, "o"), &wide(3000, "p")]).0, Some(1));
    let [one, other] = ["o", "p"].map(|output| {
        let leaves = joined(5000, |at| format!("{at} -> 0 [label=\"b/{output}{at}\"]"));
        ring(5000, &leaves, |_| "a/x".into())
    });
    assert_refused("diff a b", &[&one, &other], "memory");
}

#[test]
fn a_long_name_that_is_repeated_is_refused() {
    let name = "x".repeat(100_000);
    let chain = joined(2000, |at| format!("{at} -> {}", at + 1));
    let machine =
        format!("digraph {{ edge [label=\"i/{name}\"] {chain} 2000 -> 0 [label=\"i/end\"] }}");
    let word = format!("accepts a '{}'", "i;".repeat(2000));
    for job in ["check a --ltl 'G !end'", "convert a -o -", &word] {
        assert_refused(job, &[&machine], "memory");
    }
    let acceptor = format!("digraph {{ node [shape=doublecircle] edge [label={name}] {chain} }}");
    assert_refused("convert a -o - --to roca", &[&acceptor], "memory");
}

#[test]
fn a_large_image_is_written_as_source() {
    let acceptor = ring(1300, "node [shape=doublecircle]", |at| format!("i{at}"));
    assert_eq!(capped("compile a -o a.h", &[&acceptor]).0, Some(0));
}

#[test]
fn a_picture_has_a_limit_on_its_labels() {
    let nodes = joined(100, |at| at.to_string());
    let dense = format!("digraph {{ {{{nodes}}} -> {{{nodes}}} [label={}] }}", "x".repeat(1000));
    assert_refused("convert a -o a.svg", &[&dense], "8388608 bytes of labels");
}
