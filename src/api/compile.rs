//! Compiling a model to a monitor, in a form that a build can use.

use std::path::Path;

use serde_json::{Value, json};

use super::conclusion::{Conclusion, counted};
use super::load::LoadedModel;
use super::monitors::{AnyCompiled, POINTER_BYTES, monitor_name};
use crate::compile::Compiled;
use crate::compile::set::CompiledSet;
use crate::format::source::{self, CFiles};
use crate::memory::check_memory;
use crate::monitor::Kind;
use crate::spec::Specification;
use crate::{Error, Result, format};

/// What writing source takes for each byte of an image, judged by measuring it.
const SOURCE_BYTES: usize = 10;

/// How a monitor is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonitorFormat {
    /// An image, with its names: `.lar`.
    Image,
    /// A header for C or C++, with the image in it: `.h`.
    CHeader,
    /// A file of C with the image, and beside it a header that only declares that: `.c`.
    CSource,
    /// A Rust module: `.rs`.
    RustModule,
}

impl MonitorFormat {
    /// The format with this extension, in any case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "lar" => Some(Self::Image),
            "h" => Some(Self::CHeader),
            "c" => Some(Self::CSource),
            "rs" => Some(Self::RustModule),
            _ => None,
        }
    }
}

/// Compiles `model`, and saves it whole or not at all if there is an `output`. The value is the
/// file's content. Generated identifiers start with `name`, or else with the file's own.
///
/// Requirements become a set unless they are plain LTL whose table fits.
///
/// # Errors
/// If the model is unfinished or passes a limit, or the file cannot be written.
pub fn compile(
    model: &LoadedModel,
    format: MonitorFormat,
    name: Option<&str>,
    output: Option<&Path>,
) -> Result<Conclusion<Vec<u8>>> {
    Target { model, format, name, output }.write(&model.compile_any()?)
}

/// As [`compile()`], to a set even where a table would fit. A set is smaller if bounds are long,
/// says which requirements failed, and goes on after a violation.
///
/// # Errors
/// The same, and if the model is not made of requirements.
pub fn compile_set(
    model: &LoadedModel,
    format: MonitorFormat,
    name: Option<&str>,
    output: Option<&Path>,
) -> Result<Conclusion<Vec<u8>>> {
    Target { model, format, name, output }.write(&AnyCompiled::Set(model.compile_set()?))
}

struct Target<'a> {
    model: &'a LoadedModel,
    format: MonitorFormat,
    name: Option<&'a str>,
    output: Option<&'a Path>,
}

impl Target<'_> {
    fn write(&self, compiled: &AnyCompiled) -> Result<Conclusion<Vec<u8>>> {
        let (contents, header) = self.contents(compiled)?;
        let (bare, remarks) = match compiled {
            AnyCompiled::Automaton(it) => (it.without_names(), it.remarks.clone()),
            AnyCompiled::Set(it) => (it.without_names(), it.remarks.clone()),
        };
        let bytes = if self.format == MonitorFormat::Image { contents.len() } else { bare.len() };
        let (mut text, mut json) = match compiled {
            AnyCompiled::Automaton(it) => automaton_facts(it, bytes),
            AnyCompiled::Set(it) => set_facts(it, bytes),
        };
        if let Some(path) = self.output {
            let beside = header.map(|header| save_header(path, &header)).transpose()?;
            format::save(path, &contents)?;
            text = format!("wrote {}{}: {text}", path.display(), beside.unwrap_or_default());
        }
        json["output"] = self.output.map(Path::to_string_lossy).into();
        json["remarks"] = remarks.clone().into();
        Ok(Conclusion { warnings: remarks, ..Conclusion::new(Some(true), contents, text, json) })
    }

    /// The file, and the header that goes beside it if there is one.
    fn contents(&self, compiled: &AnyCompiled) -> Result<(Vec<u8>, Option<String>)> {
        let stem = self.output.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let name = self.name.or(stem.as_deref()).unwrap_or("model");
        let text = self.model.specification().map(Specification::text);
        let image = match compiled {
            AnyCompiled::Automaton(it) => &it.bytes,
            AnyCompiled::Set(it) => &it.bytes,
        };
        if self.format != MonitorFormat::Image {
            check_memory(image.len() * SOURCE_BYTES)?;
        }
        let in_c = || match compiled {
            AnyCompiled::Automaton(it) => source::automaton_in_c(it, name),
            AnyCompiled::Set(it) => source::set_in_c(it, name),
        };
        let contents = match (self.format, compiled) {
            (MonitorFormat::Image, _) => image.clone(),
            (MonitorFormat::CHeader, _) => in_c().header(text).into(),
            (MonitorFormat::CSource, _) => {
                let two_files = || Error::input("C source is two files, so it needs a file's name");
                let (header, files) =
                    (format!("{}.h", stem.as_ref().ok_or_else(two_files)?), in_c());
                return Ok((files.implementation(&header)?.into(), Some(files.interface(text))));
            }
            (MonitorFormat::RustModule, AnyCompiled::Automaton(it)) => {
                source::rust_module(it, name).into()
            }
            (MonitorFormat::RustModule, AnyCompiled::Set(it)) => {
                source::set_in_rust(it, name, text.unwrap_or_default()).into()
            }
        };
        Ok((contents, None))
    }
}

/// Saves `header` beside the file of C at `source`, and says so. The user did not name it, so it
/// replaces only one that was generated.
fn save_header(source: &Path, header: &str) -> Result<String> {
    let path = source.with_extension("h");
    let is_foreign = std::fs::read(&path).is_ok_and(|old| !CFiles::is_generated(&old));
    if is_foreign || path == source {
        return Err(Error::input("the generated header would replace this file")
            .in_file(path.display())
            .with_help("give the output another name"));
    }
    format::save(&path, header.as_bytes())?;
    Ok(format!(" and {}", path.display()))
}

fn automaton_facts(compiled: &Compiled, bytes: usize) -> (String, Value) {
    let states = compiled.total_states();
    let memory = POINTER_BYTES
        + match compiled.kind {
            Kind::Machine => 20,
            Kind::Counter | Kind::Mealy => 16,
            _ => 12,
        };
    let tests = match compiled.kind {
        Kind::Wide => compiled.names.alphabet.letter_count().next_power_of_two().ilog2(),
        _ => 0,
    };
    let step = match tests {
        0 => "is one look-up".to_owned(),
        _ => format!("tests at most {tests} bits"),
    };
    let text = format!(
        "{} in an image of {bytes} bytes\n  a monitor takes {memory} bytes of RAM, and a step {step}",
        counted(states as u64, "state")
    );
    let json = json!({
        "monitor": monitor_name(compiled.kind),
        "states": states,
        "bytes": bytes,
        "memory_bytes": memory,
        "worst_step": { "machines": 1, "tests": tests, "timers": 0 },
        "fingerprint": compiled.fingerprint,
    });
    (text, json)
}

fn set_facts(compiled: &CompiledSet, bytes: usize) -> (String, Value) {
    let (set, worst) = (&compiled.description, compiled.worst_step);
    let kind = monitor_name(if compiled.is_wide { Kind::WideSet } else { Kind::Set });
    let memory = POINTER_BYTES + compiled.memory_bytes;
    let count = |number: usize, noun| counted(number as u64, noun);
    let text = format!(
        "a {kind} of {} over {}, in an image of {bytes} bytes\n  a monitor takes {memory} bytes of \
         RAM, and a step at most {}, {} and {}",
        count(set.requirements.len(), "requirement"),
        count(set.signals.len(), "signal"),
        count(worst.machines, "machine"),
        count(worst.tests, "test"),
        count(worst.timers, "timer"),
    );
    let signals = set.signals.iter().zip(set.positions());
    let signals = signals.map(
        |(it, offset)| json!({ "name": it.name, "type": it.kind.to_string(), "offset": offset }),
    );
    let requirements =
        set.requirements.iter().map(|it| json!({ "name": it.name, "line": it.line }));
    let json = json!({
        "monitor": kind,
        "states": compiled.states,
        "bytes": bytes,
        "memory_bytes": memory,
        "worst_step": worst,
        "fingerprint": compiled.fingerprint,
        "tick_nanoseconds": set.tick_nanoseconds,
        "signals": Value::from_iter(signals),
        "requirements": Value::from_iter(requirements),
    });
    (text, json)
}
