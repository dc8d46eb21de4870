//! What a set's names tell: its facts, and the meaning of a device's report.

use serde_json::{Map, Value, json};

use super::conclusion::Conclusion;
use super::load::{Contents, LoadedModel, monitor_name};
use crate::compile::set::SetDescription;
use crate::monitor::{ANY_ALPHABET, Image, SetModel};
use crate::spec::rules::RuleOptions;
use crate::{Error, ErrorKind, Result};

/// Names the requirements that a device says have failed, which it knows by their numbers from 0.
/// `model` is their file or its image. The value is their names, and the answer whether there is
/// none.
///
/// ```
/// use lariat::api::{self, Input};
///
/// let rules = Input::from("cool: G(temp < 80)\nanswer: G(req -> F[0:5] ack)");
/// let explained = api::explain_failures(&api::load(&rules, &Default::default())?, &[1])?;
/// assert_eq!(explained.value, ["answer"]);
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If `model` is neither, or has no requirement with such a number.
pub fn explain_failures(model: &LoadedModel, failed: &[u32]) -> Result<Conclusion<Vec<String>>> {
    let all = description(model).map_err(|error| model.blame(error))?.requirements;
    let (mut names, mut lines, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for &number in failed {
        let it = all.get(number as usize).ok_or_else(|| {
            let cause = format!("there is no requirement {number}: the last is {}", all.len() - 1);
            model.blame(
                Error::input(cause).with_help("give the file that the device was built from"),
            )
        })?;
        names.push(it.name.clone());
        lines.push(format!("violated: {} (requirement {number}, line {})", it.name, it.line));
        lines.extend(it.text.lines().map(|line| format!("  {line}")));
        entries
            .push(json!({ "number": number, "name": it.name, "line": it.line, "text": it.text }));
    }
    let holds = failed.is_empty();
    let text = if holds { "holding: no requirement failed".to_owned() } else { lines.join("\n") };
    let json = json!({ "verdict": if holds { "holding" } else { "violated" }, "failed": entries });
    Ok(Conclusion::new(Some(holds), names, text, json))
}

fn description(model: &LoadedModel) -> Result<SetDescription> {
    match &model.contents {
        Contents::Image(bytes) if SetModel::is_set(bytes) => SetDescription::read(bytes),
        Contents::Formulas { parsed, .. } => {
            Ok(SetDescription::new(&parsed.rules(&RuleOptions::default())?))
        }
        _ => Err(Error::unsupported("only a set reports which requirements failed")),
    }
}

/// The facts of a set's image. One from a device has no names.
pub(super) fn describe_set(bytes: &[u8]) -> Result<Map<String, Value>> {
    let memory_words = SetModel::load(bytes, ANY_ALPHABET)?.memory_words();
    let header = Image::view(bytes);
    let mut facts = Map::new();
    let mut add = |key: &str, value: Value| _ = facts.insert(key.to_owned(), value);
    add("kind", "image".into());
    add("monitor", monitor_name(header.kind()).into());
    match SetDescription::read(bytes) {
        Ok(set) => {
            add("requirements", set.requirements.iter().map(|it| &*it.name).collect());
            add(
                "signals",
                set.signals.iter().map(|it| format!("{}: {}", it.name, it.kind)).collect(),
            );
            set.tick_nanoseconds.into_iter().for_each(|tick| add("tick_ns", tick.into()));
        }
        Err(error) if error.kind() == ErrorKind::Unsupported => {}
        Err(error) => return Err(error),
    }
    add("bytes", bytes.len().into());
    add("memory_bytes", (super::compile::POINTER_BYTES + 4 * memory_words).into());
    add("fingerprint", header.fingerprint().into());
    Ok(facts)
}

impl LoadedModel {
    /// The facts of its automaton or, where requirements have none that fits, of their set.
    pub(super) fn describe_formulas(&self) -> Result<Map<String, Value>> {
        let is_set =
            |it: &crate::spec::Specification| it.speaks_of_time() || it.is_plainly_too_large();
        if !self.specification().is_some_and(is_set) {
            match self.document() {
                Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported) => {
                }
                document => return document.map(crate::format::describe),
            }
        }
        let set = self.compile_set()?;
        let mut facts = describe_set(&set.bytes)?;
        facts["kind"] = "requirements".into();
        facts["bytes"] = set.without_names().len().into();
        Ok(facts)
    }
}
