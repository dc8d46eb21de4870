//! The definitions at the top of a VCD file (IEEE 1364, clause 18).

use std::io::{self, Read};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};
use vcd::{Command, IdCode, ParseError, Parser, ReferenceIndex, VarType};

use crate::memory::{check_headroom, check_memory, make_room};
use crate::trace::records::Records;
use crate::trace::text::{quoted, readable};
use crate::{Error, Place, Remedy, Result};

/// The most text of definitions, and of their full names: a judgement, for a million variables.
const MAX_DEFINITION_BYTES: usize = 1 << 28;
/// Memory is asked for after so many variables.
const CHECKED_VARIABLES: usize = 1024;

pub(super) struct Variable {
    /// Its scopes and its name, parted by dots.
    pub path: String,
    pub code: IdCode,
    pub kind: VarType,
    pub width: u32,
    /// The numbers of its leftmost and rightmost bits.
    range: (i32, i32),
}

pub(super) struct Definitions {
    variables: Vec<Variable>,
    /// The unit of time, in femtoseconds.
    pub timescale: Option<u128>,
}

impl Definitions {
    /// Reads up to the end of the line that ends the definitions.
    pub fn read(records: &mut Records<impl Read>) -> Result<Self> {
        let (text, first_line) = gather(records)?;
        check_memory(2 * text.len())?;
        let standard = with_standard_types(text.as_bytes());
        let mut parser = Parser::new(&standard[..]);
        let (mut definitions, mut scopes) = (Self { variables: vec![], timescale: None }, vec![]);
        let mut bytes = 0;
        while let Some(command) = parser.next() {
            let blame = |error: Error| {
                let line = parser.line().saturating_sub(1);
                let shown = text.lines().nth(line as usize).unwrap_or_default();
                error.at_place(Place::new(shown, 0, first_line + line))
            };
            match command.map_err(|error| blame(malformed(&error)))? {
                Command::ScopeDef(_, name) => scopes.push(name + "."),
                Command::Upscope => _ = scopes.pop(),
                Command::Timescale(count, unit) => {
                    let femtoseconds = 10_u128.pow(15) / u128::from(unit.divisor());
                    definitions.timescale = Some(u128::from(count) * femtoseconds);
                }
                Command::VarDef(kind, width, code, name, index) => {
                    let (name, range) = name_and_range(name, index, width);
                    let path = scopes.concat() + &name;
                    bytes += path.len();
                    if bytes > MAX_DEFINITION_BYTES {
                        return Err(too_long());
                    }
                    let count = definitions.variables.len() + 1;
                    make_room(&mut definitions.variables, count)?;
                    if count.is_multiple_of(CHECKED_VARIABLES) {
                        check_headroom(CHECKED_VARIABLES * path.len())?;
                    }
                    definitions.variables.push(Variable { path, code, kind, width, range });
                }
                Command::Comment(_) | Command::Date(_) | Command::Version(_) => {}
                Command::Enddefinitions => {}
                _ => return Err(blame(Error::input("a value is among the definitions"))),
            }
        }
        Ok(definitions)
    }

    /// The one variable whose path ends in `name`. For `bus[3]`, also that bit's place from the
    /// right.
    pub fn find(&self, name: &str) -> Result<(&Variable, Option<u32>)> {
        if let Some(variable) = self.called(name)? {
            return Ok((variable, None));
        }
        if let Some((vector, bit)) = name.strip_suffix(']').and_then(|name| name.rsplit_once('['))
            && let (Some(variable), Ok(bit)) = (self.called(vector)?, bit.parse::<i32>())
            && let (left, right) = variable.range
            && (left.min(right)..=left.max(right)).contains(&bit)
        {
            return Ok((variable, Some(bit.abs_diff(right))));
        }
        let short = |path: &str| path.rsplit('.').next().unwrap_or_default().to_owned();
        let paths = self.variables.iter().map(|variable| &variable.path);
        let nearest = paths.min_by_key(|path| strsim::osa_distance(&short(path), &short(name)));
        let hint = nearest.map(|path| format!("the nearest is {}; ", quoted(path)));
        Err(Error::input(format!("no variable is called {name:?}"))
            .with_remedy(Remedy::Map, hint.unwrap_or_default() + "it can be read from another"))
    }

    fn called(&self, name: &str) -> Result<Option<&Variable>> {
        let dotted = format!(".{name}");
        let lower = dotted.to_lowercase();
        let from_best_to_worst: [&dyn Fn(&str) -> bool; 3] =
            [&|path| path == name, &|path| path.ends_with(&dotted), &|path| {
                format!(".{path}").to_lowercase().ends_with(&lower)
            }];
        for matches in from_best_to_worst {
            let mut found = self.variables.iter().filter(|variable| matches(&variable.path));
            let Some(first) = found.next() else { continue };
            // One wire may be listed in each scope that it passes through.
            return match found.find(|other| other.code != first.code) {
                None => Ok(Some(first)),
                Some(Variable { path, .. }) => {
                    Err(Error::input(format!("{name:?} could be {:?} or {path:?}", first.path))
                        .with_remedy(Remedy::Map, "choose one by its whole path"))
                }
            };
        }
        Ok(None)
    }
}

/// The text of the definitions, and its first line.
fn gather(records: &mut Records<impl Read>) -> Result<(String, u64)> {
    let (mut text, mut lines, mut is_ending) = (String::new(), None, false);
    let end = records.first(None, |record| {
        let line = readable(record.bytes(record.whole));
        let (_, last) = lines.get_or_insert((record.line, record.line));
        let breaks = (record.line - std::mem::replace(last, record.line)) as usize;
        if text.len() + breaks > MAX_DEFINITION_BYTES {
            return Break(Err(too_long()));
        }
        text.extend(std::iter::repeat_n("\n", breaks).chain([&*line, " "]));
        is_ending |= line.contains("$enddefinitions");
        if is_ending && line.ends_with("$end") { Break(Ok(())) } else { Continue(()) }
    })?;
    end.unwrap_or_else(|| Err(Error::input("this VCD file ends before `$enddefinitions`")))?;
    records.skip();
    Ok((text, lines.unwrap_or_default().0))
}

/// The library knows only Verilog's types, and simulators also write those of later languages.
fn with_standard_types(text: &[u8]) -> Vec<u8> {
    static TYPED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\$(scope|var)([ \t\n]+)(\w+)").expect("the pattern is valid")
    });
    let standard = |found: &Captures<'_>| {
        let kind: &[u8] = match (&found[1], &found[3]) {
            (b"scope", _) => b"module",
            (_, b"integer" | b"int" | b"shortint" | b"longint" | b"byte") => b"integer",
            (_, b"event") => b"event",
            _ => b"wire",
        };
        [b"$", &found[1], &found[2], kind].concat()
    };
    TYPED.replace_all(text, standard).into_owned()
}

/// A range is no part of a name, with or without a blank before it. One bit's number is.
fn name_and_range(name: String, index: Option<ReferenceIndex>, width: u32) -> (String, (i32, i32)) {
    let attached = name.rfind('[').and_then(|at| Some((at, name[at..].parse().ok()?)));
    let whole = (width.saturating_sub(1) as i32, 0);
    match (index, attached) {
        (Some(ReferenceIndex::Range(left, right)), _) => (name, (left, right)),
        (Some(bit), _) => (format!("{name}{bit}"), whole),
        (None, Some((at, ReferenceIndex::Range(left, right)))) => {
            (name[..at].into(), (left, right))
        }
        (None, _) => (name, whole),
    }
}

fn too_long() -> Error {
    Error::limit(format!("the definitions pass the limit of {MAX_DEFINITION_BYTES} bytes"))
}

pub(super) fn parse_error(error: &io::Error) -> Option<&ParseError> {
    error.get_ref()?.downcast_ref()
}

pub(super) fn malformed(error: &io::Error) -> Error {
    let reason = parse_error(error).map(|error| error.kind().to_string());
    Error::input(format!("this is not VCD: {}", reason.as_deref().unwrap_or("it is cut short")))
}
