//! Pictures of automata, without Graphviz.
//!
//! ```
//! use lariat::format::{self, ReadOptions, svg, word};
//!
//! let text = r#"digraph { off -> on [label="press/click"]; on -> off [label="press/clack"] }"#;
//! let switch = format::read(text, &ReadOptions::default())?;
//! let presses = word::parse("cycle{press}", switch.model.alphabet())?;
//! assert!(svg::draw(&switch, Some(&presses))?.contains("clack"));
//! # Ok::<(), lariat::Error>(())
//! ```

mod layers;
mod paint;
mod routes;
mod run;
mod scene;

use super::diagram::Diagram;
use super::hoa::acceptance;
use super::summary::state_count;
use crate::automata::{Acceptance, AnyWord, Document, Model};
use crate::{Error, Result};
use layers::{MAX_BOXES, MAX_STATES};
use scene::Scene;

/// Draws a model with its parallel edges merged, and highlights its run on `word`.
///
/// Of a model too large to draw, only that run is shown.
///
/// # Errors
/// If there is too much to draw, or the model has no run on `word`.
pub fn draw(document: &Document, word: Option<&AnyWord>) -> Result<String> {
    let model = &document.model;
    if word.is_none() && state_count(model) > MAX_STATES {
        return Err(too_large());
    }
    let diagram = Diagram::of(model)?;
    let run = word.map(|word| run::find(model, &diagram, word)).transpose()?;
    let mut notes = Vec::new();
    if let Model::Omega(property) = model
        && property.automaton.acceptance != Acceptance::BUCHI
    {
        notes.push(match &property.automaton.acceptance {
            always if *always == Acceptance::ALWAYS => "every infinite run accepts".to_owned(),
            condition => format!("acceptance: {}", acceptance::spell(condition)),
        });
    }
    if document.unfinished {
        notes.push("unfinished: learning was cut short".to_owned());
    }
    let whole = Scene::new(model, diagram, run.as_ref());
    if let Some(plan) = layers::arrange(&whole) {
        return Ok(paint::paint(&whole, &plan, &notes, document.comment.as_deref()));
    }
    let part = run.map(|_| whole.highlighted_part()).ok_or_else(too_large)?;
    let plan = layers::arrange(&part).ok_or_else(too_large)?;
    notes.push(format!("only the run is shown, of {} states", state_count(model)));
    Ok(paint::paint(&part, &plan, &notes, document.comment.as_deref()))
}

fn too_large() -> Error {
    let cause = format!("the picture passes the limit of {MAX_STATES} states or {MAX_BOXES} bends");
    Error::limit(cause).with_help("minimise the model, or write .dot and draw it with Graphviz")
}
