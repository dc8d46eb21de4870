//! A Mealy machine's run as a message sequence chart.

use layout::core::geometry::Point;

use super::paint::{Panel, arrow, colours, stroke};
use super::routes::straight;
use super::scene::Role;
use super::text::{escape, shorten, width};
use crate::automata::{LassoRun, MealyMachine};

/// These lengths are in pixels, and like the most steps that are shown, matters of taste.
const HEAD: f64 = 26.0;
const MESSAGE: f64 = 22.0;
const SIDE: f64 = 56.0;
const MAX_STEPS: usize = 40;

/// One step: its input and output, and the state that it leads to.
type Exchange = ([String; 3], Role);

pub fn chart(machine: &MealyMachine, run: &LassoRun) -> Panel {
    let parts = [(Role::Once, &run.stem), (Role::ForEver, &run.cycle)];
    let steps = parts.into_iter().flat_map(|(role, steps)| {
        steps.iter().filter_map(move |step| {
            let output =
                machine.outputs.name(machine.react(step.source, step.letter)?.output.index());
            let state = &machine.state_names[step.target.index()];
            Some(([machine.inputs.name(step.letter.index()), output, state].map(shorten), role))
        })
    });
    let mut steps: Vec<Exchange> = steps.collect();
    let skipped = steps.len().saturating_sub(MAX_STEPS);
    if skipped > 0 {
        steps.drain(MAX_STEPS / 2..MAX_STEPS / 2 + skipped);
    }
    let widest = |parts: std::ops::Range<usize>| {
        steps
            .iter()
            .flat_map(|(texts, _)| &texts[parts.clone()])
            .map(|it| width(it))
            .fold(0.0, f64::max)
    };
    let (left, right) = (SIDE, SIDE + (widest(0..2) + 40.0).max(2.0 * SIDE + 40.0));
    let (middle, wide) = (left.midpoint(right), right + (widest(2..3) + 24.0).max(SIDE));
    let (mut svg, mut y, mut frame) = (String::new(), HEAD, None);
    for (index, ([input, output, state], role)) in steps.iter().enumerate() {
        if skipped > 0 && index == MAX_STEPS / 2 {
            y += MESSAGE;
            put!(svg, r#"<text x="{middle:.1}" y="{y}">… {skipped} more …</text>"#);
        }
        if *role == Role::ForEver && frame.is_none() {
            frame = Some(y + 6.0);
            y += MESSAGE;
        }
        for (text, from, to) in [(input, left, right), (output, right, left)] {
            y += MESSAGE;
            arrow(&mut svg, &straight(Point::new(from, y), Point::new(to, y)), Role::None);
            let (y, ink, text) = (y - 5.0, colours(*role).0, escape(text));
            put!(svg, r#"<text x="{middle:.1}" y="{y}" fill="{ink}">{text}</text>"#);
        }
        let (x, state) = (right + 8.0, escape(state));
        y += 4.0;
        put!(svg, r#"<text x="{x:.1}" y="{y}" text-anchor="start">{state}</text>"#);
    }
    if let Some(top) = frame {
        let (ink, high) = (colours(Role::ForEver).0, y + 6.0 - top);
        put!(
            svg,
            r#"<rect y="{top}" width="{wide:.1}" height="{high}" fill="none" stroke="{ink}"/>"#
        );
        put!(svg, r#"<text x="6" y="{}" text-anchor="start" fill="{ink}">loop</text>"#, top + 15.0);
    }
    y += MESSAGE / 2.0;
    let (fill, stroke) = (colours(Role::None).1, stroke(Role::None));
    for (x, name) in [(left, "environment"), (right, "system")] {
        let (edge, across) = (x - SIDE + 6.0, 2.0 * SIDE - 12.0);
        put!(svg, r#"<path d="M{x:.1},{HEAD} V{y}" stroke-dasharray="4 3" {stroke}/>"#);
        put!(
            svg,
            r#"<rect x="{edge:.1}" width="{across}" height="{HEAD}" fill="{fill}" {stroke}/>"#
        );
        put!(svg, r#"<text x="{x:.1}" y="17">{name}</text>"#);
    }
    Panel { svg, size: Point::new(wide, y) }
}
