//! A compiled monitor as C or Rust source. It is data only: the image, and a constant for each name.
//!
//! ```
//! use lariat::{compile, format::source, ltl};
//!
//! let compiled = compile::image(&ltl::read("G(open -> F close)", None)?)?;
//! assert!(source::c_header(&compiled, "door").contains("#define DOOR_OPEN "));
//! assert!(source::rust_module(&compiled, "door").contains("pub const DOOR_OPEN: u32"));
//! # Ok::<(), lariat::Error>(())
//! ```

mod constants;

use crate::compile::Compiled;
use crate::monitor::Kind;
use constants::Constants;

/// A header for C or C++. `name`, usually the file's stem, starts each identifier.
pub fn c_header(compiled: &Compiled, name: &str) -> String {
    let constants = Constants::new(compiled, name);
    let (upper, lower) = (&constants.prefix, constants.prefix.to_lowercase());
    let (family, step) = (family(compiled.kind).0, constants.example(|constant| constant.into()));
    let states = compiled.total_states();
    let mut text = format!(
        "\
/* `lariat compile` wrote this {states}-state monitor. To run it:
 *
 *     #include <lariat.h>
 *
 *     lariat_model model;
 *     lariat_{family}monitor monitor;
 *     if (lariat_{family}model_load(&model, {lower}_image, sizeof {lower}_image, {upper}_ALPHABET) != LARIAT_OK) {{ ... }}
 *     lariat_{family}monitor_init(&monitor, &model);
 *     if (lariat_{family}monitor_step(&monitor, {step}) >= LARIAT_VIOLATED) {{ ... }}
 */

#ifndef {upper}_INCLUDED
#define {upper}_INCLUDED

#include <stdint.h>

/* The fingerprint of the letters' names and order. */
#define {upper}_ALPHABET {:#010x}u
",
        compiled.fingerprint
    );
    for group in &constants.groups {
        put!(text, "\n/* {} */", group.meaning);
        for constant in &group.constants {
            let name = format!("{:?}", constant.name).replace("*/", r"*\/").replace("/*", r"/\*");
            put!(text, "#define {} {}u /* {name} */", constant.identifier, constant.value);
        }
    }
    let image = compiled.without_names();
    put!(text, "\nstatic const uint8_t {lower}_image[{}] = {{\n{}}};", image.len(), bytes(&image));
    put!(text, "\n#endif");
    text
}

/// Items for `mod` or `include!`. `name`, usually the file's stem, starts each identifier.
pub fn rust_module(compiled: &Compiled, name: &str) -> String {
    let constants = Constants::new(compiled, name);
    let (upper, family) = (&constants.prefix, family(compiled.kind).1);
    let step = constants.example(|constant| format!("Letter({constant})"));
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
pub const {upper}_ALPHABET: u32 = 0x{:04x}_{:04x};
",
        compiled.fingerprint >> 16,
        compiled.fingerprint & 0xffff
    );
    for group in &constants.groups {
        put!(text, "\n// {}", group.meaning);
        for constant in &group.constants {
            let name = format!("{:?}", constant.name).replace('`', r"\x60");
            put!(text, "/// `{name}`\n#[allow(dead_code)]");
            put!(text, "pub const {}: u32 = {};", constant.identifier, constant.value);
        }
    }
    let image = compiled.without_names();
    put!(text, "\n/// The monitor's image.\n#[rustfmt::skip]");
    put!(text, "pub static {upper}_IMAGE: [u8; {}] = [\n{}];", image.len(), bytes(&image));
    text
}

/// What sets the entry points for a kind of image apart, in C and in Rust.
fn family(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Table => ("", ""),
        Kind::Wide => ("wide_", "Wide"),
        Kind::Counter => ("counter_", "Counter"),
        Kind::Mealy => ("mealy_", "Mealy"),
        Kind::Set => ("set_", "Set"),
        Kind::WideSet => ("wide_set_", "Set"),
    }
}

fn bytes(image: &[u8]) -> String {
    let mut text = String::new();
    for line in image.chunks(16) {
        put!(text, "   {}", line.iter().map(|byte| format!(" {byte:#04x},")).collect::<String>());
    }
    text
}
