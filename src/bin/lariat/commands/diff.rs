//! `lariat diff`.

use std::path::PathBuf;

use lariat::{Result, api};

use crate::input::ModelFlags;
use crate::output::{Printer, Status};

/// List every way in which two models differ, each with a shortest word
#[derive(clap::Args)]
pub struct Arguments {
    /// The first model
    a: Option<PathBuf>,
    /// The second model, unless --ltl gives it
    b: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
}

pub fn run(Arguments { a, b, input }: &Arguments, printer: Printer) -> Result<Status> {
    let [first, second] = input.load_pair(a.as_deref(), b.as_deref())?;
    printer.conclude(&api::diff(&first, &second)?)
}
