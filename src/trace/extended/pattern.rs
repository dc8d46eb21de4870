//! Free text, whose rows a regular expression finds.

use regex::bytes::{CaptureLocations, Regex, RegexBuilder};

use crate::trace::record::{ABSENT, Cell, Record, Syntax};
use crate::{Error, Result};

pub(in crate::trace) struct Pattern {
    regex: Regex,
    locations: CaptureLocations,
    /// The numbers of the groups that have names.
    groups: Vec<usize>,
    cells: Vec<Cell>,
}

impl Pattern {
    /// The pattern and the names of its groups, which are the header of its rows.
    pub fn new(pattern: &str) -> Result<(Self, Vec<String>)> {
        // Classes are ASCII, so that `.` passes over stray bytes.
        let regex = RegexBuilder::new(pattern).unicode(false).build();
        let regex = regex.map_err(|error| Error::input(format!("in the pattern: {error}")))?;
        let named = regex.capture_names().enumerate();
        let (groups, names) = named.filter_map(|(at, name)| Some((at, name?.to_owned()))).unzip();
        Ok((Self { locations: regex.capture_locations(), regex, groups, cells: Vec::new() }, names))
    }

    /// The row in `line`, if it matches.
    pub fn row<'a>(&'a mut self, line: Record<'a>) -> Option<Record<'a>> {
        self.regex.captures_read(&mut self.locations, line.bytes(line.whole))?;
        let cell = |&group: &usize| match self.locations.get(group) {
            Some((start, end)) => [start, end].map(|at| line.whole[0] + at as u32),
            None => ABSENT,
        };
        self.cells.clear();
        self.cells.extend(self.groups.iter().map(cell));
        Some(Record { cells: &self.cells, syntax: Syntax::Bare, ..line })
    }
}
