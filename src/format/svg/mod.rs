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

mod differences;
mod fold;
mod layers;
mod paint;
mod routes;
mod run;
mod scene;
mod sequence;
mod text;
pub(crate) mod timing;

use super::diagram::Diagram;
use super::hoa::acceptance;
use super::limits;
use super::summary::state_count;
use crate::automata::{Acceptance, AnyWord, Document, Model};
use crate::memory::check_memory;
use crate::verify::Differences;
use crate::{Error, Result};
use layers::{MAX_BOXES, MAX_STATES, Plan};
use scene::{Outline, Role, Scene};
use text::Line;
pub(crate) use text::escape;

/// What a picture should fit, in pixels: a large screen, or a sheet of A3.
const PAGE: [f64; 2] = [2000.0, 1400.0];
/// More arrows than this cannot be followed by eye; a judgement.
const MAX_LINKS: usize = 60;
/// The most transitions in a picture of a whole model, and the most bytes in their labels. These
/// judgements bound the time that its layouts take.
const MAX_TRANSITIONS: usize = 1 << 18;
const MAX_LABEL_BYTES: usize = 1 << 23;
/// The lengths of line that are tried for notes that list every transition.
const NOTE_LENGTHS: [usize; 6] = [56, 48, 42, 36, 31, 26];

/// How much of a model a picture draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Routine transitions are written in notes, and more of them if the picture would not fit a
    /// page. A run is shown with only its neighbourhood.
    #[default]
    Folded,
    /// Every transition is an arrow.
    All,
}

/// Draws a model [folded](Detail::Folded), or its run on `word`.
///
/// # Errors
/// If there is too much to draw, or the model has no run on `word`.
pub fn draw(document: &Document, word: Option<&AnyWord>) -> Result<String> {
    draw_with(document, word, Detail::Folded)
}

/// Draws a model with its parallel edges merged, and highlights its run on `word`. That of a Mealy
/// machine is also drawn as a message sequence.
///
/// # Errors
/// As [`draw`].
pub fn draw_with(document: &Document, word: Option<&AnyWord>, detail: Detail) -> Result<String> {
    let model = &document.model;
    if word.is_none() && state_count(model) > MAX_STATES {
        return Err(too_large());
    }
    let diagram = Diagram::of(model)?;
    if word.is_none() {
        limits::check(diagram.arrows.len(), MAX_TRANSITIONS, "transitions in a picture")?;
        limits::check(diagram.bytes, MAX_LABEL_BYTES, "bytes of labels in a picture")?;
    }
    let for_groups = (diagram.circles.len() + diagram.arrows.len()).saturating_mul(700);
    check_memory(for_groups.saturating_add(diagram.bytes.saturating_mul(32)))?;
    let run = word.map(|word| run::find(model, &diagram, word)).transpose()?;
    let outline = &Outline::new(model, diagram, run.as_ref());
    let arrange = |mut scene: Scene| {
        scene.footer.extend(remarks(document, &scene));
        layers::arrange(&scene, None).map(|plan| (scene, plan))
    };
    let untangled = |scene: Scene| (scene.links.len() <= MAX_LINKS).then(|| arrange(scene))?;
    let fitting = |drawn: &(Scene, Plan)| overflow(drawn) <= 1.0;
    let drawn = match (detail, &run) {
        (Detail::All, None) => arrange(outline.in_full()),
        (Detail::All, Some(_)) => {
            arrange(outline.in_full()).or_else(|| arrange(outline.run_alone(false)))
        }
        (Detail::Folded, Some(_)) => (untangled(outline.neighbourhood()).filter(fitting))
            .or_else(|| untangled(outline.run_alone(true)).filter(fitting))
            .or_else(|| arrange(outline.run_alone(false))),
        (Detail::Folded, None) => {
            let listings = [false, true].into_iter().flat_map(|shares| {
                NOTE_LENGTHS.into_iter().filter_map(move |length| {
                    let mut scene = outline.listed(length, shares);
                    scene.footer.extend(remarks(document, &scene));
                    let room = PAGE[1] - paint::frame(&scene).y - 1.0;
                    layers::arrange(&scene, Some(room)).map(|plan| (scene, plan))
                })
            });
            first_to_fit(untangled(outline.folded()).into_iter().chain(listings))
        }
    };
    let (scene, plan) = drawn.ok_or_else(too_large)?;
    let chart = match (model, &run) {
        (Model::Mealy(machine), Some(run)) => Some(sequence::chart(machine, run)),
        _ => None,
    };
    Ok(paint::paint(&scene, &plan, chart.as_ref(), document.comment.as_deref()))
}

/// Draws the `differences` between two `models`, as a tree of the words that show them.
///
/// # Errors
/// If there is too much to draw.
pub fn draw_differences(models: [&Model; 2], differences: &Differences) -> Result<String> {
    limits::check(differences.found.len(), MAX_BOXES, "differences in a picture")?;
    let arranged = |scene| layers::arrange(&scene, None).map(|plan| (scene, plan));
    let (scene, plan) =
        differences::scene(models, differences).and_then(arranged).ok_or_else(|| {
            Error::limit(format!(
                "the picture passes the limit of {MAX_STATES} steps to differences"
            ))
        })?;
    Ok(paint::paint(&scene, &plan, None, None))
}

/// The first that fits the page, or else the one that comes nearest.
fn first_to_fit(candidates: impl Iterator<Item = (Scene, Plan)>) -> Option<(Scene, Plan)> {
    let mut tried = Vec::new();
    for candidate in candidates {
        if overflow(&candidate) <= 1.0 {
            return Some(candidate);
        }
        tried.push(candidate);
    }
    tried.into_iter().min_by(|a, b| overflow(a).total_cmp(&overflow(b)))
}

/// The factor by which a picture must shrink to fit the page.
fn overflow((scene, plan): &(Scene, Plan)) -> f64 {
    let size = plan.size.add(paint::frame(scene));
    (size.x / PAGE[0]).max(size.y / PAGE[1])
}

/// What the states and arrows do not show, and what their colours mean.
fn remarks(document: &Document, scene: &Scene) -> Vec<Line> {
    let mut remarks = Vec::new();
    let mut say = |text: &str, role| remarks.push(Line::plain(text::shorten(text), role));
    if let Model::Omega(property) = &document.model {
        match &property.automaton.acceptance {
            buchi if *buchi == Acceptance::BUCHI => {}
            always if *always == Acceptance::ALWAYS => {
                say("every infinite run accepts", Role::None)
            }
            condition => say(&format!("acceptance: {}", acceptance::spell(condition)), Role::None),
        }
    }
    if document.unfinished {
        say("unfinished: learning was cut short", Role::None);
    }
    for (role, meaning) in [(Role::Once, "— taken once"), (Role::ForEver, "— repeated for ever")]
    {
        if scene.links.iter().flat_map(|link| &link.lines).any(|line| line.role == role) {
            say(meaning, role);
        }
    }
    remarks
}

fn too_large() -> Error {
    let cause = format!("the picture passes the limit of {MAX_STATES} states or {MAX_BOXES} bends");
    Error::limit(cause).with_help("minimise the model, or write .dot and draw it with Graphviz")
}
