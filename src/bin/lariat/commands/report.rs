//! The flags of `lariat monitor` that give a set's report from a device, in place of a trace.

use std::num::ParseIntError;
use std::path::Path;

#[derive(clap::Args)]
#[group(conflicts_with = "letter")]
pub struct ReportFlags {
    /// Name the requirements in a device's mask of failures; of several words, the lowest first
    #[arg(long, value_name = "MASK", value_delimiter = ',', value_parser = word)]
    failed: Vec<u32>,
    /// Name the requirements with these numbers, as a device logs them
    #[arg(long, value_name = "N", value_delimiter = ',')]
    requirement: Vec<u32>,
}

fn word(text: &str) -> Result<u32, ParseIntError> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    hexadecimal.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
}

impl ReportFlags {
    /// The numbers of the requirements, if either flag was given.
    pub fn requirements(&self, trace: Option<&Path>) -> lariat::Result<Option<Vec<u32>>> {
        let has_failed =
            |&number: &u32| self.failed[number as usize / 32] >> (number % 32) & 1 == 1;
        let masked = (0..32 * self.failed.len() as u32).filter(has_failed);
        let is_given = !self.failed.is_empty() || !self.requirement.is_empty();
        if is_given && trace.is_some() {
            return Err(lariat::Error::input("a device's report is explained without a trace"));
        }
        Ok(is_given.then(|| masked.chain(self.requirement.iter().copied()).collect()))
    }
}
