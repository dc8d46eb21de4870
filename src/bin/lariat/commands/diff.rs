//! `lariat diff`.

use std::path::PathBuf;

use lariat::format::svg;
use lariat::{Result, api};

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};

/// List every way in which two models differ, each with a shortest word
#[derive(clap::Args)]
pub struct Arguments {
    /// The first model
    a: Option<PathBuf>,
    /// The second model, unless --ltl gives it
    b: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
    /// Draw the differences to an SVG file
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
}

pub fn run(Arguments { a, b, input, draw }: &Arguments, printer: Printer) -> Result<Status> {
    let [first, second] = input.load_pair(a.as_deref(), b.as_deref())?;
    let conclusion = api::diff(&first, &second)?;
    // First, as there may be too many differences to draw.
    let status = printer.conclude(&conclusion)?;
    if let Some(path) = draw {
        let models = [&first.document()?.model, &second.document()?.model];
        output::save(path, &svg::draw_differences(models, &conclusion.value)?)?;
    }
    Ok(status)
}
