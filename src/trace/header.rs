//! Finding a model's columns in a header, whatever its delimiter and letter case.

use std::ops::ControlFlow::Break;

use super::options::LogOptions;
use super::records::Records;
use super::stamps::{may_be_time_column, time_column};
use super::values::truth;
use super::vocabulary::{Role, Vocabulary};
use crate::spec::rules::SignalKind;
use crate::{Error, Remedy, Result};

/// Where in a row each part of its step is written, by position.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub header: Vec<String>,
    /// Columns, each with the field whose value it has.
    pub values: Vec<(usize, usize)>,
    pub names: Vec<(usize, Role)>,
    pub time: Option<usize>,
    pub key: Option<usize>,
}

/// What a header is searched for.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub vocabulary: &'a Vocabulary,
    pub options: &'a LogOptions,
    /// Whether stamps decide the verdict.
    pub is_timed: bool,
}

pub(super) enum Header {
    Complete(Layout, u8),
    /// The line looks like part of a table, but lacks a column.
    Lacks(Error),
    /// It does not, and this is what a header would have.
    Absent(Error),
}

impl Layout {
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.values.iter().map(|it| it.0).chain(self.names.iter().map(|it| it.0))
    }

    /// Whether a `#` that begins a step is data: part of a name, or in a column of row numbers.
    pub fn explains_hash(&self) -> bool {
        self.header[0] == "#" || self.positions().any(|position| position == 0)
    }

    pub fn is_one_signal(&self) -> bool {
        self.header.len() == 1 && self.values.len() == 1
    }
}

impl Wanted<'_> {
    /// The columns of `header` that are wanted, whether or not they suffice.
    pub fn find(self, header: Vec<String>) -> Result<Layout> {
        let Self { vocabulary, options, .. } = self;
        let is_taken = |cell: &str| vocabulary.signals().any(|field| field.column == cell);
        let find = |name: &str| position(name, &header, is_taken);
        let mut layout = Layout::default();
        for (index, field) in vocabulary.signals().enumerate() {
            layout.values.extend(find(&field.column)?.map(|position| (position, index)));
        }
        for (name, role) in vocabulary.name_columns() {
            layout.names.extend(find(name)?.map(|position| (position, role)));
        }
        layout.key = options.per.as_deref().map(find).transpose()?.flatten();
        layout.time = self.find_time(&header)?;
        Ok(Layout { header, ..layout })
    }

    pub fn find_time(self, header: &[String]) -> Result<Option<usize>> {
        if let Some(name) = &self.options.time {
            return position(name, header, |_| false);
        }
        let mut found = (0..header.len()).filter(|&at| time_column(&header[at]).is_some());
        match (found.next(), found.next()) {
            (Some(one), Some(other)) if self.is_timed => {
                let (one, other) = (&header[one], &header[other]);
                Err(Error::input(format!("the stamps could be in {one:?} or {other:?}"))
                    .with_remedy(Remedy::TimeColumn, "choose one"))
            }
            (None, _) if self.is_timed => {
                let is_read = |name: &str| self.vocabulary.signals().any(|it| it.column == name);
                let other = header.iter().find(|name| may_be_time_column(name) && !is_read(name));
                other.map_or(Ok(None), |name| {
                    Err(Error::input(format!("the stamps could be in {name:?}"))
                        .with_remedy(Remedy::TimeColumn, "if they are, say so"))
                })
            }
            (first, _) => Ok(first),
        }
    }

    /// Leaves in `layout` one way to read a step, or says what it lacks. Unless the columns
    /// `are_chosen` by the user, a signal with no column may be a misspelling.
    pub fn complete(self, layout: &mut Layout, are_chosen: bool) -> Result<()> {
        let Self { vocabulary, options, .. } = self;
        let has_column = |index| layout.values.iter().any(|&(_, field)| field == index);
        let missing = vocabulary.signals().enumerate().filter(|&(index, _)| !has_column(index));
        let missing: Vec<_> = missing.map(|(_, field)| field).collect();
        let has = |role| layout.names.iter().any(|&(_, found)| found == role);
        let (has_pair, has_event) = (has(Role::Input) && has(Role::Output), has(Role::Event));
        if vocabulary.has_letters
            && let Some((name, _)) = vocabulary.name_columns().iter().find(|(_, role)| !has(*role))
        {
            return Err(no_column(name));
        }
        for field in &missing {
            let is_used = |at| layout.positions().any(|used| used == at);
            let is_like = |at: usize| !is_used(at) && resembles(&layout.header[at], &field.column);
            let is_doubtful = vocabulary.is_dense && !layout.values.is_empty()
                || field.kind == SignalKind::Bool
                    && !has_pair
                    && !layout.values.is_empty()
                    && (0..layout.header.len()).any(is_like);
            if !field.is_boolean() || !(has_pair || has_event) {
                return Err(no_column(&field.column));
            } else if is_doubtful && !are_chosen {
                let help = format!("if it is an event, declare it: `event {}`", field.name);
                return Err(no_column(&field.column).with_help(help));
            }
        }
        for (name, found) in [(&options.per, layout.key), (&options.time, layout.time)] {
            if let (Some(name), None) = (name, found) {
                return Err(Error::input(format!("the log has no column called {name:?}")));
            }
        }
        let uses_pair = has_pair && (!has_event || vocabulary.has_pairs);
        let is_needed = vocabulary.has_letters || !missing.is_empty();
        layout.names.retain(|&(_, role)| is_needed && (role == Role::Event) != uses_pair);
        Ok(())
    }

    pub fn recognise(self, line: &str) -> Result<Header> {
        let Err(lack) = self.complete(&mut Layout::default(), false) else {
            return Ok(Header::Complete(self.find(cells(line, b','))?, b','));
        };
        let mut verdict = Header::Absent(lack);
        for delimiter in *b",;\t| " {
            let mut layout = self.find(cells(line, delimiter))?;
            let (width, found) = (layout.header.len(), layout.positions().count());
            let outcome = self.complete(&mut layout, false);
            let used = layout.positions().count();
            // Blanks also part the words of a title, which may well mention a column.
            let known = used + usize::from(layout.time.is_some());
            let is_title = known < 2 || width > known + 1;
            let is_tabular =
                |cell: &String| truth(cell).is_some() || self.vocabulary.position(cell).is_some();
            match outcome {
                _ if delimiter == b' ' && (is_title || outcome.is_err()) => {}
                Ok(()) => return Ok(Header::Complete(layout, delimiter)),
                Err(lack) => {
                    if matches!(verdict, Header::Absent(_))
                        && (width > 1 && layout.header.iter().any(is_tabular)
                            || found > 0 && (width > 1 || self.vocabulary.position(line).is_none()))
                    {
                        verdict = Header::Lacks(lack);
                    }
                }
            }
        }
        Ok(verdict)
    }
}

fn no_column(name: &str) -> Error {
    Error::input(format!("the log has no column called {name:?}")).with_remedy(
        Remedy::Map,
        "the model's names are read from columns of the same name, or others",
    )
}

fn resembles(cell: &str, name: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let (cell, name) = (letters(cell), letters(name));
    name.len() > 2 && (cell.starts_with(&name) || strsim::osa_distance(&cell, &name) <= 1)
}

pub(super) fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let cut = Records::new(line.as_bytes()).first(Some(delimiter), |record| Break(record.texts()));
    // A title need not close its quotes.
    cut.ok().flatten().unwrap_or_default()
}

/// A column is known by its exact name, or else by one in another case that no other has taken.
pub(super) fn position(
    name: &str,
    header: &[String],
    is_taken: impl Fn(&str) -> bool,
) -> Result<Option<usize>> {
    let (is_exact, lower) = (header.iter().any(|cell| cell == name), name.to_lowercase());
    let matches = |cell: &String| {
        cell == name || !is_exact && cell.to_lowercase() == lower && !is_taken(cell)
    };
    let mut positions = (0..header.len()).filter(|&position| matches(&header[position]));
    match (positions.next(), positions.next()) {
        (_, Some(_)) => Err(Error::input(format!("two columns are called {name:?}"))),
        (only, None) => Ok(only),
    }
}
