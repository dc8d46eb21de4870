//! The C for a set of requirements.

use super::c_files::{CFiles, Elements};
use super::set_names::{Input, SetNames};
use super::text::{c_remark, c_string};
use crate::compile::set::CompiledSet;
use crate::spec::rules::SignalKind;

pub fn c_files(compiled: &CompiledSet, name: &str) -> CFiles {
    let set = &compiled.description;
    let names = SetNames::new(set, name, "SET_");
    let (upper, lower) = (&names.prefix, names.prefix.to_lowercase());
    let family = if compiled.is_wide { "lariat_wide_set" } else { "lariat_set" };
    let count = set.requirements.len();
    let mut text = format!(
        "\
#include <lariat.h>

/* The fingerprint of the signals and requirements, which an image must have to be loaded. */
#define {upper}_FINGERPRINT {:#010x}u

/* Define this as more before you include the header, to leave room for later images. */
#ifndef {upper}_MEMORY_WORDS
#define {upper}_MEMORY_WORDS {}u
#endif
",
        compiled.fingerprint,
        compiled.memory_bytes / 4,
    );
    if let Some(tick) = set.tick_nanoseconds {
        put!(text, "\n/* Stamps count ticks of this length. */");
        put!(text, "#define {upper}_TICK_NANOSECONDS {tick}uLL");
    }
    for group in &names.groups {
        put!(text, "\n/* {} */", group.meaning);
        for constant in &group.constants {
            let name = c_remark(&format!("{:?}", constant.name));
            put!(text, "#define {} {}u /* {name} */", constant.identifier, constant.value);
        }
    }
    put!(text, "\n/* How many there are, and the initialiser of an array of their names. */");
    put!(text, "#define {upper}_REQUIREMENTS {count}u\n#define {upper}_REQUIREMENT_NAMES {{ \\");
    for requirement in &set.requirements {
        put!(text, "    {}, \\", c_string(&requirement.name));
    }
    put!(text, "}}\n\n{}", inputs(&names));
    put!(
        text,
        "\
/* One monitor. Copy it by assignment. Its fields are private. */
struct {lower}_monitor {{
    {family}_monitor head_;
    uint32_t memory_[{upper}_MEMORY_WORDS - 2u]; /* the head has the first two */
}};

{}",
        calls(&names, family).trim_end()
    );

    let image = compiled.without_names();
    let (words, rest) = image.as_chunks::<4>();
    assert!(rest.is_empty(), "a set's tables are whole words");
    CFiles {
        summary: format!("monitor of a set of {count}"),
        usage: usage(&names),
        declarations: text,
        declarator: format!("const uint32_t {lower}_image[{}]", words.len()),
        image: Elements::Words(words.iter().copied().map(u32::from_le_bytes).collect()),
        prefix: names.prefix,
    }
}

fn usage(names: &SetNames<'_>) -> String {
    let (upper, lower) = (&names.prefix, names.prefix.to_lowercase());
    let (input, setter) = names.inputs.first().map_or_else(Default::default, |first| {
        let setter = format!("{}(&monitor, ...) and ", first.setter);
        (format!("inputs.{} = ...;\n", first.field), setter)
    });
    let requirement = &names.groups.last().expect("a set has requirements").constants[0].identifier;
    format!(
        "\
static {upper}_MONITOR_TYPE monitor;
lariat_model model;
if ({upper}_MODEL_LOAD(&model) != LARIAT_OK) {{ ... }}
{upper}_MONITOR_INIT(&monitor, &model);

{lower}_inputs inputs = {{0}};
{input}if ({upper}_MONITOR_STEP_AT(&monitor, &inputs, now) >= LARIAT_VIOLATED) {{
    if ({upper}_MONITOR_HAS_FAILED(&monitor, {requirement})) {{ ... }}
}}

`now` counts ticks, and may wrap. A loop that runs once a tick needs no stamp:
{upper}_MONITOR_TICK(&monitor, &inputs). To pass only what changed:
{setter}{upper}_MONITOR_COMMIT(&monitor, now).
"
    )
}

/// Every little-endian ABI packs bit-fields from the lowest bit up, which is the monitor's order.
fn inputs(names: &SetNames<'_>) -> String {
    let lower = names.prefix.to_lowercase();
    let mut text = String::from("/* The inputs of a step. Start from zeros. */\n");
    put!(text, "typedef struct {lower}_inputs {{");
    let (flags, numbers): (Vec<_>, Vec<_>) =
        names.inputs.iter().partition(|it| it.kind.is_boolean());
    let remark = |it: &Input<'_>| c_remark(&format!("{:?}: {}", it.name, it.kind));
    for input in &flags {
        put!(text, "    bool {} : 1; /* {} */", input.field, remark(input));
    }
    // Padding has names, since an initialiser need not clear what has none.
    let unused = 32 * names.flag_words - flags.len();
    for bit in 0..unused % 8 {
        put!(text, "    bool unused_{bit}_ : 1;");
    }
    if unused >= 8 {
        put!(text, "    uint8_t unused_[{}];", unused / 8);
    }
    for input in &numbers {
        put!(text, "    {} {}; /* {} */", number_type(input.kind), input.field, remark(input));
    }
    if numbers.is_empty() {
        put!(text, "    uint32_t alignment_;");
    }
    put!(text, "}} {lower}_inputs;");
    text
}

fn number_type(kind: &SignalKind) -> &'static str {
    match kind {
        SignalKind::I8 | SignalKind::I16 | SignalKind::I32 => "int32_t",
        SignalKind::F32 => "float",
        _ => "uint32_t",
    }
}

fn calls(names: &SetNames<'_>, family: &str) -> String {
    let (upper, lower) = (&names.prefix, names.prefix.to_lowercase());
    let mut text = format!(
        "\
/* The calls, which lariat.h describes. These spellings stay the same whatever kind of monitor the
 * requirements come to need. */
#define {upper}_MONITOR_TYPE struct {lower}_monitor
#define {upper}_MODEL_LOAD(model) {upper}_MODEL_LOAD_FROM((model), {lower}_image, sizeof {lower}_image)
#define {upper}_MODEL_LOAD_FROM(model, image, size) \\
    {family}_model_load((model), (image), (size), {upper}_FINGERPRINT, sizeof({lower}_inputs))
#define {upper}_INPUTS(inputs) (true ? (inputs) : (const {lower}_inputs *)NULL) /* checks the type */
"
    );
    let mut define = |name: &str, parameters: &str, function: &str, arguments: &str| {
        put!(text, "#define {name}(monitor{parameters}) \\");
        put!(text, "    {family}_monitor_{function}(&(monitor)->head_{arguments})");
    };
    let inputs = format!(", {upper}_INPUTS(inputs)");
    let calls = [
        ("init", ", model", ", sizeof *(monitor), (model)"),
        ("reset", "", ""),
        ("step", ", letter", ", (letter)"),
        ("step_at", ", inputs, stamp", &format!("{inputs}, (stamp)")),
        ("tick", ", inputs", &inputs),
        ("commit", ", stamp", ", (stamp)"),
        ("advance", ", stamp", ", (stamp)"),
        ("next", ", tick", ", (tick)"),
        ("failed", ", word", ", (word)"),
        ("has_failed", ", requirement", ", (requirement)"),
        ("is_open", ", requirement", ", (requirement)"),
        ("is_pending", ", requirement", ", (requirement)"),
    ];
    for (function, parameters, arguments) in calls {
        if function != "step" || names.has_letters {
            let name = format!("{upper}_MONITOR_{}", function.to_uppercase());
            define(&name, parameters, function, arguments);
        }
    }
    for Input { kind, offset, setter, .. } in &names.inputs {
        let (function, value) = match number_type(kind) {
            _ if kind.is_boolean() => ("set", "(value) ? 1u : 0u"),
            "float" => ("set_float", "(value)"),
            "int32_t" => ("set", "(uint32_t)(int32_t)(value)"),
            _ => ("set", "(value)"),
        };
        define(setter, ", value", function, &format!(", {offset}u, {value}"));
    }
    text
}
