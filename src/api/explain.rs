//! Explaining a device's report of which requirements failed.

use serde_json::json;

use super::conclusion::Conclusion;
use super::load::{Contents, LoadedModel};
use crate::compile::set::SetDescription;
use crate::monitor::SetModel;
use crate::spec::rules::RuleOptions;
use crate::{Error, Result};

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
