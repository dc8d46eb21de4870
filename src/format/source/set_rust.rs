//! The Rust for a set of requirements.

use super::set_names::{Input, SetNames};
use super::text::{VERSION, elements, rust_comment, rust_doc, rust_word};
use crate::compile::set::CompiledSet;
use crate::spec::rules::SignalKind;

/// Items for `mod` or `include!`. `name`, usually the file's stem, starts each identifier.
pub fn rust_module(compiled: &CompiledSet, name: &str, source: &str) -> String {
    let set = &compiled.description;
    let names = SetNames::new(set, name, "SIGNAL_");
    let (upper, inputs) = (&names.prefix, camel_case(&names.prefix) + "Inputs");
    let (count, shape) =
        (set.requirements.len(), if compiled.is_wide { "WideShape" } else { "Compact" });
    let mut text = format!(
        "\
// `lariat compile` wrote this monitor of a set of {count}, with Lariat {VERSION}. To run it:
//
//     use lariat::monitor::{{SetModel, SetMonitor}};
//
//     let model = SetModel::load(&{upper}_IMAGE, {upper}_FINGERPRINT)?;
//     let mut memory = [0; {upper}_MEMORY_WORDS];
//     let mut monitor = SetMonitor::new(&model, &mut memory)?;
//     let verdict = monitor.step(&{inputs}::default().words(), now)?;
//
// `SetModel::load_as(lariat::monitor::{shape}, ..)` links only the code that this set needs.

/// The fingerprint of the signals and requirements, which an image must have to be loaded.
pub const {upper}_FINGERPRINT: u32 = {};
/// The memory that one monitor needs.
pub const {upper}_MEMORY_WORDS: usize = {};
",
        rust_word(compiled.fingerprint),
        compiled.memory_bytes / 4,
    );
    let item = |text: &mut String, doc: &str, item: String| {
        put!(text, "/// {doc}\n#[allow(dead_code)]\npub {item};");
    };
    if let Some(tick) = set.tick_nanoseconds {
        let tick = format!("const {upper}_TICK_NANOSECONDS: u64 = {tick}");
        item(&mut text, "Stamps count ticks of this length.", tick);
    }
    let constant = |identifier: &str, value| format!("const {identifier}: u32 = {value}");
    for group in &names.groups {
        put!(text, "\n// {}", group.meaning);
        for it in &group.constants {
            item(&mut text, &rust_doc(it.name), constant(&it.identifier, it.value));
        }
    }
    let listed = elements(&set.requirements, 1, |it| format!("{:?}", it.name));
    let listed = format!("static {upper}_REQUIREMENT_NAMES: [&str; {count}] = [\n{listed}]");
    item(&mut text, "Their names.", listed);
    put!(text, "\n// Signals, for `set`.");
    for input in &names.inputs {
        item(&mut text, &rust_doc(input.name), constant(&input.setter, input.offset));
    }
    put!(text, "\n{}", input_struct(&names, &inputs));
    let image = compiled.without_names();
    let bytes = elements(&image, 16, |byte| format!("{byte:#04x}"));
    put!(text, "/// The monitor's image.\n#[rustfmt::skip]");
    put!(text, "pub static {upper}_IMAGE: [u8; {}] = [\n{bytes}];", image.len());
    text + "\n" + &rust_comment("It was compiled from:", source)
}

fn input_struct(names: &SetNames<'_>, name: &str) -> String {
    let mut text = String::from("/// The inputs of a step.\n");
    put!(text, "#[derive(Clone, Copy, Debug, Default, PartialEq)]");
    put!(text, "#[allow(dead_code, clippy::struct_excessive_bools)]\npub struct {name} {{");
    let mut words = vec![Vec::new(); names.flag_words];
    for Input { name, kind, offset, field, .. } in &names.inputs {
        let declared = kind.to_string();
        let (type_name, word) = match kind {
            SignalKind::Bool | SignalKind::Event => ("bool", format!("self.{field} as u32")),
            SignalKind::F32 => ("f32", format!("self.{field}.to_bits()")),
            SignalKind::U32 | SignalKind::Enum(_) => ("u32", format!("self.{field}")),
            _ => (&*declared, format!("self.{field} as u32")),
        };
        put!(text, "    /// {}\n    pub {field}: {type_name},", rust_doc(name));
        match (words.get_mut(*offset as usize / 32), offset % 32) {
            (Some(flags), 0) => flags.push(format!("({word})")),
            (Some(flags), bit) => flags.push(format!("(({word}) << {bit})")),
            (None, _) => words.push(vec![word]),
        }
    }
    let word = |parts: &Vec<String>| match parts.is_empty() {
        true => "        0".to_owned(),
        false => format!("        {}", parts.join("\n                | ")),
    };
    put!(
        text,
        "}}

#[allow(dead_code, unused_parens, clippy::cast_sign_loss)]
impl {name} {{
    /// As a monitor takes them.
    pub const fn words(&self) -> [u32; {}] {{
        [
{}        ]
    }}
}}",
        words.len(),
        elements(&words, 1, word)
    );
    text
}

/// From `TWO_WORDS` to `TwoWords`.
fn camel_case(prefix: &str) -> String {
    prefix.split('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase()).collect()
}
