//! What `lariat compile` chooses, says and writes.

use std::path::Path;
use std::process::{Command, Output};

use lariat::api::{self, Conclusion, Input, MonitorFormat};
use serde_json::{Value, json};

use crate::common::{lariat, project};

fn compile(text: &str, format: MonitorFormat, output: Option<&Path>) -> Conclusion<Vec<u8>> {
    let model = api::load(&Input::from(text), &Default::default()).unwrap();
    api::compile(&model, format, None, output).unwrap()
}

fn facts(text: &str) -> Value {
    compile(text, MonitorFormat::Image, None).json
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn requirements_are_a_table_only_if_they_are_plain_and_fit() {
    let names = |count| lines(count, |at| format!("G(p{at} | p0)"));
    for (text, kind) in [
        ("answer: G(req -> F[0:5] ack)".to_owned(), "table"),
        (names(9), "wide"),
        (names(34), "wide set"),
        (lines(5, |at| format!("G(r{at} -> F[0:50] a{at})")), "set"),
        ("G(ack -> O req)".to_owned(), "set"),
        ("G(temp < 80)".to_owned(), "set"),
    ] {
        assert_eq!(facts(&text)["monitor"], kind, "{text}");
    }
}

#[test]
fn a_long_bound_takes_no_more_room_than_a_short_one() {
    let [short, long] = ["30ms", "30min"].map(|bound| {
        let facts = facts(&format!("tick 1ms\nG(req -> F[0:{bound}] ack)"));
        ["bytes", "memory_bytes", "worst_step"].map(|key| facts[key].clone())
    });
    assert_eq!((&short[1], &short[2]), (&long[1], &long[2]));
    assert_eq!(long[2]["timers"], 1);
    // A `.lar` file also has the text, which is a letter longer.
    assert_eq!(short[0].as_u64().map(|bytes| bytes + 1), long[0].as_u64());
    assert_eq!(facts("G p")["memory_bytes"], 16);
}

#[test]
fn each_requirement_gets_its_remarks() {
    let cases = [
        ("req -> F[0:2] ack", vec!["line 1: only the first steps"]),
        ("G(req -> F ack)\nG !boom", vec!["line 1: it can never fail"]),
        ("G !boom\nidle: G(a | !a)", vec!["idle: it can never fail"]),
        ("!move U calibrate\nG(req -> F[0:2] ack)", vec![]),
    ];
    for (text, expected) in cases {
        for (heading, kind) in [("", "table"), ("\ntick 1ms", "set")] {
            let compiled = compile(&format!("{text}{heading}"), MonitorFormat::Image, None);
            let remarks = compiled.warnings;
            assert_eq!((&compiled.json["monitor"], remarks.len()), (&json!(kind), expected.len()));
            assert!(remarks.iter().zip(&expected).all(|(it, start)| it.starts_with(start)));
        }
    }
    let unmet = compile("G !boom\nodd: G a & F !a", MonitorFormat::Image, None).warnings;
    assert_eq!(unmet.last().unwrap(), "odd: it can never be met");
}

/// Builds a `program` of C in `folder`, without linking it.
fn build(folder: &Path, program: &str) -> Output {
    std::fs::write(folder.join("main.c"), program).unwrap();
    let flags = "-std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only main.c -I";
    let mut compiler = Command::new("cc");
    compiler.current_dir(folder).args(flags.split(' ')).arg(project("include")).output().unwrap()
}

fn assert_built(output: &Output) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_program_for_a_table_does_not_build_with_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let builds = |loader: &str| {
        ["\"spec.h\"\n#include <lariat.h>", "<lariat.h>\n#include \"spec.h\""].map(|headers| {
            let call = format!("{loader}(&model, spec_image, sizeof spec_image, SPEC_ALPHABET)");
            let main = format!("int main(void) {{ lariat_model model; return (int){call}; }}");
            build(folder.path(), &format!("#include {headers}\n{main}\n")).status.success()
        })
    };
    for (names, is_table) in [(8, true), (34, false), (9, false)] {
        let rules = lines(names, |at| format!("G(p{at} | p0)"));
        compile(&rules, MonitorFormat::CHeader, Some(&folder.path().join("spec.h")));
        assert_eq!(builds("lariat_model_load"), [is_table; 2], "{names}");
    }
    assert_eq!(builds("lariat_wide_model_load"), [true; 2]);
}

const HOSTILE: &str = "# */ /* // ??/ \u{202e} \\
event int, Int, \"*/\", \"a b\", a_b, \"2x\", monitor_init, \"é\\\"\"
signal class: {on, ON}, errno: f32, type: i8
alphabet: G(int | Int | \"*/\" | \"a b\" | a_b | \"2x\" | monitor_init | \"é\\\"\")
names: G(class == on -> errno < type)";

#[test]
fn names_and_text_stay_text_in_c() {
    let folder = tempfile::tempdir().unwrap();
    let source = compile(HOSTILE, MonitorFormat::CSource, Some(&folder.path().join("my set.c")));
    let header = std::fs::read_to_string(folder.path().join("my set.h")).unwrap();
    assert!(header.contains("names: G(class == on") && header.contains(env!("CARGO_PKG_VERSION")));
    assert!(header.contains("extern const uint32_t my_set_image[") && !header.contains("= {\n"));
    let program = format!(
        "#include <errno.h>\n{}\nconst char *names[] = MY_SET_REQUIREMENT_NAMES;\n\
         lariat_status step(MY_SET_MONITOR_TYPE *monitor, my_set_inputs *inputs) {{\n\
         inputs->signal_class = MY_SET_CLASS_ON_2;\n\
         return MY_SET_SET_ERRNO(monitor, 1.5f) | MY_SET_MONITOR_TICK(monitor, inputs); }}\n",
        String::from_utf8(source.value).unwrap()
    );
    assert_built(&build(folder.path(), &program));
}

#[test]
fn names_and_text_stay_text_in_rust() {
    let folder = tempfile::tempdir().unwrap();
    let module =
        String::from_utf8(compile(HOSTILE, MonitorFormat::RustModule, None).value).unwrap();
    let program = module
        + "const INPUTS: ModelInputs = ModelInputs { signal_int: false, signal_int_2: true,
             u2a_u2f: false, a_b_2: false, a_b: true, signal_2x: false, monitor_init: false,
             ue9: false, signal_class: MODEL_CLASS_ON_2, signal_errno: 1.0, signal_type: -1 };
           const _: () = assert!(matches!(INPUTS.words(), [0b10010, 1, 0x3f80_0000, u32::MAX]));";
    std::fs::write(folder.path().join("lib.rs"), program).unwrap();
    let flags = "--edition 2024 -D warnings -A dead-code --crate-type lib --emit metadata lib.rs";
    let mut compiler = Command::new("rustc");
    assert_built(&compiler.current_dir(folder.path()).args(flags.split(' ')).output().unwrap());
}

#[test]
fn a_header_that_was_written_by_hand_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let arguments = ["compile", "--ltl", "G p", "-o", "bus.c"];
        lariat().current_dir(folder.path()).args(arguments).assert()
    };
    run().success();
    run().success();
    std::fs::write(folder.path().join("bus.h"), "int mine;").unwrap();
    run().code(2);
    assert_eq!(std::fs::read(folder.path().join("bus.h")).unwrap(), b"int mine;");
}

#[test]
fn a_set_is_described_and_a_devices_report_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, image) =
        (project("tests/firmware/models/pump.ltl"), folder.path().join("pump.lar"));
    lariat().arg("compile").arg(&rules).arg("-o").arg(&image).assert().success();
    for model in [rules, image] {
        let run = |command: &str, flags: &[&str], status| {
            let ran = lariat().arg(command).arg(&model).args(flags).arg("--json").assert();
            serde_json::from_slice(&ran.code(status).get_output().stdout).unwrap_or(Value::Null)
        };
        let info = run("info", &[], 0);
        assert_eq!((&info["monitor"], &info["requirements"][3]), (&json!("set"), &json!("fast")));
        let failed = &run("monitor", &["--failed", "0x9"], 1)["failed"];
        assert_eq!([&failed[0]["name"], &failed[1]["name"]], ["answer", "fast"]);
        assert_eq!(run("monitor", &["--requirement", "2"], 1)["failed"][0]["line"], 7);
        run("monitor", &["--failed", "0"], 0);
        run("monitor", &["--failed", "0,1"], 2);
    }
}

#[test]
fn a_set_has_no_state_to_start_in_however_it_came_to_be_one() {
    let too_many_names = lines(34, |at| format!("G(p{at} | p0)"));
    for rules in ["tick 1ms\nG(a -> F[0:5ms] b)", "G(temp < 80)", "G(a -> Y b)", &too_many_names] {
        let ran = lariat().args(["monitor", "--ltl", rules, "--from", "0"]).assert().code(2);
        let said = String::from_utf8_lossy(&ran.get_output().stderr);
        assert!(said.contains("no state to start in") && said.contains("--failed"), "{said}");
    }
}
