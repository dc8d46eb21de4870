//! `lariat accepts`.

use std::ffi::OsString;
use std::path::Path;

use lariat::{Error, Result, api};

use crate::input::ModelFlags;
use crate::output::{Printer, Status};

/// Check that a model accepts a word, or show a Mealy machine's outputs on it
#[derive(clap::Args)]
pub struct Arguments {
    /// The model, unless --ltl gives it
    model: Option<OsString>,
    /// The word, such as 'a; b' or 'p&!q; cycle{!p&q}'; for a Mealy machine, inputs or
    /// input/output pairs
    word: Option<OsString>,
    #[command(flatten)]
    input: ModelFlags,
}

pub fn run(Arguments { model, word, input }: &Arguments, printer: Printer) -> Result<Status> {
    let (path, text) = input.shift(model.as_ref().map(Path::new), word.as_ref().map(Path::new));
    let model = input.load(path)?;
    let text =
        text.ok_or_else(|| Error::input("no word is given").with_help("the empty word is ''"))?;
    let text = text.to_str().ok_or_else(|| Error::input("the word is not UTF-8 text"))?;
    printer.conclude(&api::accepts(&model, text)?)
}
