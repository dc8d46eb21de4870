//! The bytes of a file, read within a limit, and errors that name it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::pair::read_both;
use crate::automata::Alphabet;
use crate::format::Format;
use crate::format::limits::{MAX_BYTES, MAX_NAMES};
use crate::monitor::Image;
use crate::{Error, Result, format};

/// The content of a file, and what to call it in messages.
#[derive(Clone, Debug)]
pub struct Input {
    /// The name that errors in it start with, if any.
    pub name: Option<String>,
    /// The content.
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads a file. `-` is standard input.
    ///
    /// # Errors
    /// If it cannot be read, or is longer than a model file may be.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_with(path, read_bounded)?;
        Ok(Self { name: Some(name_of(path)), bytes })
    }

    /// Reads two files, and large ones at the same time.
    ///
    /// # Errors
    /// That of the first file that has one.
    pub fn read_pair(paths: [&Path; 2]) -> Result<[Self; 2]> {
        let sizes = paths.map(|path| path.metadata().map_or(0, |it| it.len() as usize));
        read_both(sizes, |side| Self::read(paths[side]))
    }

    /// The content as text.
    ///
    /// # Errors
    /// If it is an image, or anything else but UTF-8.
    pub fn text(&self) -> Result<&str> {
        let end = match (memchr::memchr(0, &self.bytes), str::from_utf8(&self.bytes)) {
            _ if Image::is_image(&self.bytes) => return Err(self.blame(image_is_no_model())),
            (None, Ok(text)) => return Ok(text),
            (Some(null), Ok(_)) => null,
            (_, Err(fault)) => fault.valid_up_to(),
        };
        let before = String::from_utf8_lossy(&self.bytes[..end]);
        let error = Error::input("this is not UTF-8 text").at(&before, before.len());
        Err(self.blame(error.with_help("save the file as UTF-8")))
    }

    /// Whether it is read as formulas: if its name ends in `.ltl`, or it is text and no automaton.
    pub fn holds_formulas(&self) -> bool {
        let extension = self.name.as_ref().and_then(|name| Path::new(name).extension());
        extension.is_some_and(|it| it.eq_ignore_ascii_case(Format::Ltl.extension()))
            || self.text().is_ok_and(|text| Format::of_text(text) == Format::Ltl)
    }

    /// The number of models in it. Only HOA and DOT files can hold several.
    ///
    /// # Errors
    /// If it is not text, or too malformed to tell.
    pub fn model_count(&self) -> Result<usize> {
        format::count(self.text()?).map_err(|error| self.blame(error))
    }

    /// The events that it lists, one a line. A line in quotes is a JSON string, which lets blanks
    /// and control characters be events.
    ///
    /// # Errors
    /// If there are none or too many, one comes twice, or they seem to be all on one line.
    pub fn events(&self) -> Result<Alphabet> {
        let text = self.text()?.trim_start_matches('\u{feff}');
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let name = |line: &str| serde_json::from_str(line).unwrap_or_else(|_| line.to_owned());
        let lines: Vec<_> = lines.take(MAX_NAMES + 1).collect();
        let events = match lines[..] {
            [] => Err(Error::input("the file lists no events")),
            [only] if only.contains([',', ';', '\t', ' ']) && name(only) == only => {
                let help = "put each event on its own line, or this one event in double quotes";
                Err(Error::input("the file has one line, which looks like a list").with_help(help))
            }
            _ if lines.len() > MAX_NAMES => {
                Err(Error::limit(format!("the file passes the limit of {MAX_NAMES} events")))
            }
            _ => Alphabet::events(lines.into_iter().map(name)),
        };
        events.map_err(|error| self.blame(error))
    }

    /// Names this file in `error`.
    pub(super) fn blame(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::in_file)
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        Self { name: None, bytes: text.into() }
    }
}

pub(super) fn image_is_no_model() -> Error {
    Error::unsupported("this is a compiled image, which can only be run as a monitor or described")
        .with_help("give the model that it was compiled from")
}

/// Gives `read` a file and its length, or for `-` standard input and 0. Errors name the file.
pub(super) fn read_with<T>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read, u64) -> Result<T>,
) -> Result<T> {
    let open_and_read = || {
        if path == Path::new("-") {
            return read(&mut io::stdin().lock(), 0);
        }
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        read(&mut file, length)
    };
    open_and_read().map_err(|error| error.in_file(name_of(path)))
}

pub(super) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

fn read_bounded(reader: &mut dyn Read, expected_length: u64) -> Result<Vec<u8>> {
    let too_long = || Error::limit(format!("the file passes the limit of {MAX_BYTES} bytes"));
    if expected_length > MAX_BYTES as u64 {
        return Err(too_long());
    }
    let mut bytes = Vec::with_capacity(expected_length as usize);
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_long()) } else { Ok(bytes) }
}
