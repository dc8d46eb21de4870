//! Recognising the header of a table, whatever its delimiter and letter case.

use std::ops::ControlFlow::Break;

use super::records::Records;
use super::vocabulary::{Role, Vocabulary, truth};
use crate::{Error, Result};

/// Where in a record its step is written.
#[derive(Debug)]
pub(super) struct Layout {
    pub delimiter: Option<u8>,
    pub header: Vec<String>,
    /// The columns that matter, by position.
    pub columns: Vec<(usize, Role)>,
}

impl Layout {
    pub fn lines() -> Self {
        Self { delimiter: None, header: vec![String::new()], columns: vec![(0, Role::Line)] }
    }

    /// Whether a `#` that begins a step is data: part of a name, or in a column of row numbers.
    pub fn explains_hash(&self) -> bool {
        self.header[0] == "#" || self.columns.iter().any(|&(position, _)| position == 0)
    }

    pub fn is_one_proposition(&self) -> bool {
        matches!((&self.header[..], &self.columns[..]), ([_], [(_, Role::Proposition(_))]))
    }
}

pub(super) enum Header<'a> {
    Complete(Layout),
    /// The line looks like part of a table, but does not name this column.
    Lacks(&'a str),
    /// The line does not, and this is a column that a header would name.
    Absent(&'a str),
}

pub(super) fn recognise<'a>(line: &str, vocabulary: &Vocabulary<'a>) -> Result<Header<'a>> {
    let sets = vocabulary.column_sets();
    let mut verdict = Header::Absent(sets[0].first().map_or("event", |&(name, _)| name));
    for delimiter in *b",;\t| " {
        let header = cells(line, delimiter);
        for wanted in &sets {
            // Blanks also part the words of a title, which may well mention a column.
            if delimiter == b' ' && (wanted.len() < 2 || header.len() > wanted.len() + 1) {
                continue;
            }
            let positions = wanted.iter().map(|(name, _)| position(name, &header, wanted));
            let positions = positions.collect::<Result<Vec<_>>>()?;
            let Some(missing) = positions.iter().position(Option::is_none) else {
                let columns =
                    positions.into_iter().flatten().zip(wanted.iter().map(|&(_, role)| role));
                let columns = columns.collect();
                return Ok(Header::Complete(Layout {
                    delimiter: Some(delimiter),
                    header,
                    columns,
                }));
            };
            let is_tabular =
                |cell: &String| truth(cell).is_some() || vocabulary.position(cell).is_some();
            if matches!(verdict, Header::Absent(_))
                && delimiter != b' '
                && header.len() > 1
                && (positions.iter().any(Option::is_some) || header.iter().any(is_tabular))
            {
                verdict = Header::Lacks(wanted[missing].0);
            }
        }
    }
    Ok(verdict)
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let cut = Records::new(line.as_bytes()).first(Some(delimiter), |record| Break(record.texts()));
    // A title need not close its quotes.
    cut.ok().flatten().unwrap_or_default()
}

/// A column is known by its exact name, or else by one in another case that no other claims.
fn position(name: &str, header: &[String], wanted: &[(&str, Role)]) -> Result<Option<usize>> {
    let is_exact = header.iter().any(|cell| cell == name);
    let matches = |cell: &String| {
        let is_free = || wanted.iter().all(|(other, _)| other != cell);
        cell == name || !is_exact && cell.to_lowercase() == name.to_lowercase() && is_free()
    };
    let mut positions = (0..header.len()).filter(|&position| matches(&header[position]));
    match (positions.next(), positions.next()) {
        (_, Some(_)) => Err(Error::input(format!("two columns are called {name:?}"))),
        (only, None) => Ok(only),
    }
}
