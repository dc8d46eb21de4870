//! Generated C and Rust, through their compilers.

use std::path::Path;
use std::process::Command;

use lariat::compile::{self, Compiled};
use lariat::format::source;

use super::*;

fn build_and_run(folder: &Path, compiler: &str, arguments: &str) -> String {
    let built =
        Command::new(compiler).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    String::from_utf8(Command::new(folder.join("program")).output().unwrap().stdout).unwrap()
}

fn hostile() -> Compiled {
    compile::image(&acceptor_over(&HOSTILE_NAMES)).unwrap()
}

/// The identifiers of the events, which follow that of the fingerprint.
fn identifiers<'a>(text: &'a str, keyword: &str) -> Vec<&'a str> {
    let defined =
        text.lines().filter_map(|line| line.strip_prefix(keyword)?.split([' ', ':']).next());
    defined
        .skip_while(|name| !name.ends_with("ALPHABET"))
        .skip(1)
        .take(HOSTILE_NAMES.len())
        .collect()
}

fn expected_output(compiled: &Compiled) -> String {
    let letters: String = (0..HOSTILE_NAMES.len()).map(|letter| format!("{letter} ")).collect();
    format!("{letters}{} {}", compiled.fingerprint, compiled.without_names().len())
}

#[test]
fn hostile_names_give_distinct_constants_in_c() {
    let (folder, compiled) = (tempfile::tempdir().unwrap(), hostile());
    let header = source::c_header(&compiled, "my door");
    let prints: String = identifiers(&header, "#define ")
        .iter()
        .map(|name| format!("printf(\"%u \", {name});"))
        .collect();
    let program = format!(
        "#include <stdio.h>\n#include \"lariat.h\"\n{header}\nint main(void) {{ {prints} \
         printf(\"%u %zu\", MY_DOOR_ALPHABET, sizeof my_door_image); return 0; }}\n"
    );
    std::fs::write(folder.path().join("main.c"), program).unwrap();
    std::fs::copy(crate::common::project("include/lariat.h"), folder.path().join("lariat.h"))
        .unwrap();
    let flags = "-std=c99 -Wall -Wextra -Wpedantic -Werror main.c -o program";
    assert_eq!(build_and_run(folder.path(), "cc", flags), expected_output(&compiled));
}

#[test]
fn hostile_names_give_distinct_constants_in_rust() {
    let (folder, compiled) = (tempfile::tempdir().unwrap(), hostile());
    let module = source::rust_module(&compiled, "door");
    let prints: String = identifiers(&module, "pub const ")
        .iter()
        .map(|name| format!("print!(\"{{{name}}} \");"))
        .collect();
    let program = format!(
        "{module}\nfn main() {{ {prints} print!(\"{{DOOR_ALPHABET}} {{}}\", DOOR_IMAGE.len()); }}"
    );
    std::fs::write(folder.path().join("main.rs"), program).unwrap();
    let flags = "--edition 2024 -D warnings main.rs -o program";
    assert_eq!(build_and_run(folder.path(), "rustc", flags), expected_output(&compiled));
}

#[test]
fn the_plainest_name_keeps_the_plain_constant() {
    let header = source::c_header(&hostile(), "m");
    for line in ["M_A_B 7u", "M_A_B_2 9u", "M_INT 3u", "M_ALPHABET_2 10u"] {
        assert_has(&header, &format!("#define {line} "));
    }
}

#[test]
fn no_constant_is_one_of_the_headers_around_it() {
    let compiled = compile::image(&acceptor_over(&["ok", "max"])).unwrap();
    assert_has(&source::c_header(&compiled, "lariat"), "#define MODEL_LARIAT_OK 0u");
    assert_has(&source::c_header(&compiled, "size"), "#define SIZE_MAX_2 1u");
    assert_has(&source::c_header(&compiled, "2nd"), "model_2nd_image[");
}

#[test]
fn the_comment_shows_the_calls_for_the_kind() {
    for (model, call) in [
        ("G a", "lariat_monitor_step(&monitor, M_A)"),
        ("G(a|b|c|d|e|f|g|h|i)", "lariat_wide_monitor_step(&monitor, M_A)"),
        (
            "digraph { s -> s [label=\"a/b\"] }",
            "lariat_mealy_monitor_step(&monitor, M_IN_A, M_OUT_B)",
        ),
        (
            "roca v1\nalphabet a\ninitial q\nfinal q\nq a any -> q inc",
            "lariat_counter_monitor_step(&monitor, M_A)",
        ),
    ] {
        assert_has(&source::c_header(&compile::image(&read(model)).unwrap(), "m"), call);
        let function = call.split('(').next().unwrap();
        assert_has(include_str!("../../include/lariat.h"), function);
    }
}
