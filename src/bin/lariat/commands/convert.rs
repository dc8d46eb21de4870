//! `lariat convert`.

use lariat::{Error, Result};

use crate::output::{Printer, Status};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: Printer) -> Result<Status> {
    Err(Error::unsupported("`convert` is not built yet"))
}
