//! `lariat info`.

use std::path::PathBuf;

use lariat::{Result, api};

use crate::input::ModelFlags;
use crate::output::{Printer, Status};

/// Describe a model or an image: its kind, size and letters
#[derive(clap::Args)]
pub struct Arguments {
    /// The model or image, or `-` for standard input
    model: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
}

pub fn run(Arguments { model, input }: &Arguments, printer: Printer) -> Result<Status> {
    printer.conclude(&api::info(&input.load(model.as_deref())?)?)
}
