//! `lariat search`.

use lariat::{Error, Result};

use crate::output::{Printer, Status};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: Printer) -> Result<Status> {
    Err(Error::unsupported("`search` is not built yet"))
}
