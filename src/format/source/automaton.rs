//! The source for a table, wide, counter or Mealy monitor.

use super::c_files::{CFiles, Elements};
use super::constants::Constants;
use super::text::{c_remark, put_elements, rust_doc, rust_word};
use crate::compile::Compiled;
use crate::monitor::Kind;

/// A header for C or C++. `name`, usually the file's stem, starts each identifier.
pub fn c_header(compiled: &Compiled, name: &str) -> String {
    c_files(compiled, name).header(None)
}

/// `lariat.h` explains this, and has the same for when it is included second.
const WIDE_GUARD: &str = "
/* This image is no table, so a program that gives it to lariat_model_load does not build. */
#ifndef LARIAT_WIDE_INCLUDED
#define LARIAT_WIDE_INCLUDED
#ifdef LARIAT_TABLE_ALPHABET
#define lariat_model_load(model, image, size, alphabet) \\
    lariat_model_load((model), (image), (size), LARIAT_TABLE_ALPHABET(alphabet))
#endif
#endif
";

pub fn c_files(compiled: &Compiled, name: &str) -> CFiles {
    let constants = Constants::new(compiled, name);
    let (upper, lower) = (&constants.prefix, constants.prefix.to_lowercase());
    let (family, step) = (family(compiled.kind).0, constants.example(|constant| constant.into()));
    let (guard, suffix) = if compiled.kind == Kind::Wide { (WIDE_GUARD, "uLL") } else { ("", "u") };
    let usage = format!(
        "\
#include <lariat.h>

lariat_model model;
{upper}_MONITOR_TYPE monitor;
if ({upper}_MODEL_LOAD(&model) != LARIAT_OK) {{ ... }}
{upper}_MONITOR_INIT(&monitor, &model);
if ({upper}_MONITOR_STEP(&monitor, {step}) >= LARIAT_VIOLATED) {{ ... }}
"
    );
    let mut declarations = format!(
        "\
#include <stdint.h>
{guard}
/* The fingerprint of the letters' names and order. */
#define {upper}_ALPHABET {:#010x}{suffix}
",
        compiled.fingerprint
    );
    for group in &constants.groups {
        put!(declarations, "\n/* {} */", group.meaning);
        for constant in &group.constants {
            let (identifier, name) = (&constant.identifier, format!("{:?}", constant.name));
            put!(
                declarations,
                "#define {identifier} {}u /* {} */",
                constant.value,
                c_remark(&name)
            );
        }
    }
    let no_output = if ignores_outputs(compiled) { ", 0u" } else { "" };
    put!(
        declarations,
        "
/* These spellings stay the same when the model comes to need another kind of monitor. For now, a
 * step is lariat_{family}monitor_step(&monitor, {step}{no_output}). */
#define {upper}_MONITOR_TYPE lariat_{family}monitor
#define {upper}_MODEL_LOAD(model) {upper}_MODEL_LOAD_FROM((model), {lower}_image, sizeof {lower}_image)
#define {upper}_MODEL_LOAD_FROM(model, image, size) \\
    lariat_{family}model_load((model), (image), (size), (uint32_t){upper}_ALPHABET)"
    );
    for call in ["init", "reset", "step", "report"] {
        let name = call.to_uppercase();
        if call == "step" && ignores_outputs(compiled) {
            let step = "lariat_machine_monitor_step((monitor), (letter), 0u)";
            put!(declarations, "#define {upper}_MONITOR_STEP(monitor, letter) {step}");
            continue;
        }
        put!(declarations, "#define {upper}_MONITOR_{name} lariat_{family}monitor_{call}");
    }
    let image = compiled.without_names();
    CFiles {
        summary: format!("{}-state monitor", compiled.total_states()),
        usage,
        declarations,
        declarator: format!("const uint8_t {lower}_image[{}]", image.len()),
        image: Elements::Bytes(image),
        prefix: constants.prefix,
    }
}

/// Items for `mod` or `include!`. `name`, usually the file's stem, starts each identifier.
pub fn rust_module(compiled: &Compiled, name: &str) -> String {
    let constants = Constants::new(compiled, name);
    let (upper, family) = (&constants.prefix, family(compiled.kind).1);
    let step = constants.example(|constant| format!("Letter({constant})"));
    let step = if ignores_outputs(compiled) { step + ", Letter(0)" } else { step };
    let states = compiled.total_states();
    let mut text = format!(
        "\
// `lariat compile` wrote this {states}-state monitor. To run it:
//
//     use lariat::model::Letter;
//     use lariat::monitor::{{{family}Model, {family}Monitor}};
//
//     let model = {family}Model::load(&{upper}_IMAGE, {upper}_ALPHABET)?;
//     let mut monitor = {family}Monitor::new(&model);
//     let verdict = monitor.step({step})?;

/// The fingerprint of the letters' names and order.
pub const {upper}_ALPHABET: u32 = {};
",
        rust_word(compiled.fingerprint)
    );
    for group in &constants.groups {
        put!(text, "\n// {}", group.meaning);
        for constant in &group.constants {
            put!(text, "/// {}\n#[allow(dead_code)]", rust_doc(constant.name));
            put!(text, "pub const {}: u32 = {};", constant.identifier, constant.value);
        }
    }
    let image = compiled.without_names();

    put!(text, "\n/// The monitor's image.\n#[rustfmt::skip]");
    put!(text, "pub static {upper}_IMAGE: [u8; {}] = [", image.len());
    put_elements(&mut text, &image, 16, |byte| format!("{byte:#04x}"));
    put!(text, "];");
    text
}

/// Whether a step takes an output that the model has no use for.
fn ignores_outputs(compiled: &Compiled) -> bool {
    compiled.kind == Kind::Machine && compiled.names.outputs.is_none()
}

/// What sets the entry points for a kind of image apart, in C and in Rust.
fn family(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Table => ("", ""),
        Kind::Wide => ("wide_", "Wide"),
        Kind::Counter => ("counter_", "Counter"),
        Kind::Mealy => ("mealy_", "Mealy"),
        Kind::Machine => ("machine_", "Machine"),
        Kind::Set | Kind::WideSet => unreachable!("a set is not compiled from an automaton"),
    }
}
