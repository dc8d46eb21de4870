use serde_json::{Value, json};

use super::*;

const KERNEL: &str = include_str!("../../fuzz/seeds/dot/kernel.dot");
const COUNTER: &str = include_str!("../../fuzz/seeds/roca/nested.roca");

/// Standard output and standard error of a call that must end with `status`.
fn run(arguments: &[&str], input: impl AsRef<[u8]>, status: i32) -> (Vec<u8>, String) {
    let done =
        crate::common::lariat().args(arguments).write_stdin(input.as_ref()).assert().code(status);
    let output = done.get_output();
    (output.stdout.clone(), String::from_utf8_lossy(&output.stderr).into())
}

fn info(arguments: &[&str], input: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(&run(&[&["info", "--json"], arguments].concat(), input, 0).0).unwrap()
}

fn convert(arguments: &[&str], input: &str) -> Vec<u8> {
    run(&[&["convert", "-", "-o", "-"], arguments].concat(), input, 0).0
}

#[test]
fn info_describes_files_formulas_and_images() {
    let facts = info(&["-"], KERNEL);
    assert_eq!((&facts["kind"], &facts["states"]), (&json!("dfa"), &json!(2)));
    assert_eq!(facts["alphabet"], json!(["lock", "trylock", "unlock"]));
    assert_eq!(info(&["--ltl", "G(b -> F a)"], "")["propositions"], json!(["b", "a"]));
    let image = run(&["compile", "-", "-o", "-", "--to", "lar"], KERNEL, 0).0;
    assert_eq!(info(&["-"], &image)["alphabet"], facts["alphabet"]);
    assert_has(&run(&["convert", "-", "-o", "-"], &image, 2).1, "compiled image");
}

#[test]
fn convert_minimises_unfolds_and_changes_kind() {
    let twice = "digraph { node [shape=doublecircle]; s0 -> s1 -> s0 [label=a] }";
    assert_eq!(info(&["-"], convert(&["--minimize"], twice))["states"], 1);
    assert_eq!(info(&["-"], convert(&["--to", "roca"], KERNEL))["kind"], "roca");
    let unfolded = read(str::from_utf8(&convert(&["--depth", "2"], COUNTER)).unwrap());
    assert!(accepts(&unfolded, "(; (; ); )") && !accepts(&unfolded, "(; (; ("));
}

#[test]
fn a_conversion_that_would_change_the_meaning_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let even = write(&acceptor_over(&["a"]), Format::Dot);
    for (model, file, message) in [
        (COUNTER, "m.hoa", "cannot hold a one-counter automaton"),
        (&even, "m.ba", "is for infinite words"),
        ("G a", "m.roca", "write .hoa instead"),
        ("G a", "m.txt", "give --to"),
    ] {
        let path = folder.path().join(file);
        assert_has(&run(&["convert", "-", "-o", path.to_str().unwrap()], model, 2).1, message);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn compile_takes_the_order_of_letters_from_the_flags() {
    let header = |model: &str, flags: &[&str]| {
        let arguments = [&["compile", "-", "-o", "-", "--to", "h", "--name", "m"], flags].concat();
        String::from_utf8(run(&arguments, model, 0).0).unwrap()
    };
    let hoa = write(&read("G(req -> X ack)"), Format::Hoa);
    assert_has(&header(&hoa, &["--ap", "ack,spare,req"]), "#define M_REQ 4u");
    assert_has(&header(&hoa, &["--alphabet", "idle,ack,x,req"]), "#define M_REQ 3u");
    assert_has(&header(KERNEL, &["--alphabet", "unlock,lock,trylock"]), "#define M_LOCK 1u");
    let (_, error) = run(&["compile", "-", "-o", "-", "--to", "h", "--ap", "req"], &hoa, 2);
    assert_has(&error, "uses \"ack\", which is not listed");
}

#[test]
fn compile_warns_of_a_monitor_that_cannot_decide() {
    let (_, warning) = run(&["compile", "--ltl", "G(req -> F ack)", "-o", "-", "--to", "h"], "", 0);
    assert_has(&warning, "no finite trace");
}

#[test]
fn compile_refuses_an_unfinished_model_in_any_format() {
    let unfinished = Document { unfinished: true, ..read(KERNEL) };
    for format in [Format::Hoa, Format::Ba, Format::Dot, Format::Roca] {
        let (_, error) =
            run(&["compile", "-", "-o", "-", "--to", "lar"], write(&unfinished, format), 2);
        assert_has(&error, "cut short");
    }
}

#[test]
fn one_index_is_for_the_file_that_needs_it() {
    let stream = ["G a", "F a"].map(|formula| write(&read(formula), Format::Hoa)).concat();
    run(&["equiv", "-", "--ltl", "F a", "--index", "1"], &stream, 0);
    run(&["equiv", "-", "--ltl", "F a", "--index", "0"], &stream, 1);
    assert_has(&run(&["info", "-"], &stream, 2).1, "standard input: the file holds 2 automata");
}

#[test]
fn an_alphabet_file_is_read_as_people_save_it() {
    let arguments = ["--ltl", "G a", "--alphabet-file", "-"];
    assert_eq!(
        info(&arguments, "\u{feff}a \r\rb,c\r\" \"\r")["alphabet"],
        json!(["a", "b,c", " "])
    );
    for (file, message) in [("a,b,c\n", "a list"), ("a b", "a list"), ("a\0\n\0", "UTF-8")] {
        assert_has(&run(&[&["info"], &arguments[..]].concat(), file, 2).1, message);
    }
}
