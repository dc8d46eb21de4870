//! Loading models from files, standard input and formulas.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use lariat::automata::{Alphabet, Document, Requirement};
use lariat::format::limits::{MAX_BYTES, MAX_NAMES};
use lariat::format::{self, Format, ReadOptions};
use lariat::monitor::Image;
use lariat::{Error, Result};

/// The flags that name letters.
#[derive(clap::Args, Default)]
#[group(multiple = false)]
pub struct Letters {
    /// The letters are these events, in this order
    #[arg(long, value_name = "A,B,C")]
    alphabet: Option<String>,
    /// The letters are the events in this file, one a line
    #[arg(long, value_name = "FILE")]
    alphabet_file: Option<PathBuf>,
    /// The letters are valuations of these propositions, the first being bit 0
    #[arg(long, value_name = "P,Q")]
    ap: Option<String>,
}

impl Letters {
    pub fn get(&self) -> Result<Option<Alphabet>> {
        let listed = |list: &str, flag: &str| {
            let names: Vec<_> = list.split(',').map(|name| name.trim().to_owned()).collect();
            if names.iter().any(String::is_empty) {
                return Err(Error::input(format!("{flag} lists an empty name"))
                    .with_help("an event with a comma in it needs --alphabet-file"));
            }
            Ok(names)
        };
        if let Some(list) = &self.alphabet {
            Alphabet::events(listed(list, "--alphabet")?).map(Some)
        } else if let Some(list) = &self.ap {
            Alphabet::propositions(listed(list, "--ap")?).map(Some)
        } else {
            self.alphabet_file.as_deref().map(read_events).transpose()
        }
    }
}

/// A line in quotes is a JSON string, which lets blanks and control characters be events.
fn read_events(path: &Path) -> Result<Alphabet> {
    let source = Source::read(path)?;
    let text = source.text()?.trim_start_matches('\u{feff}');
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let name = |line: &str| serde_json::from_str(line).unwrap_or_else(|_| line.to_owned());
    let lines: Vec<_> = lines.take(MAX_NAMES + 1).collect();
    let events = match lines[..] {
        [] => Err(Error::input("the file lists no events")),
        [only] if only.contains([',', ';', '\t', ' ']) && name(only) == only => {
            Err(Error::input("the file has one line, which looks like a list")
                .with_help("put each event on its own line, or this one event in double quotes"))
        }
        _ if lines.len() > MAX_NAMES => {
            Err(Error::limit(format!("the file passes the limit of {MAX_NAMES} events")))
        }
        _ => Alphabet::events(lines.into_iter().map(name)),
    };
    events.map_err(|error| source.blame(error))
}

/// The flags that say how a command's models are loaded.
#[derive(clap::Args, Default)]
pub struct Input {
    /// A formula that stands for a model; several must all hold
    #[arg(long, value_name = "FORMULA")]
    ltl: Vec<String>,
    /// Which automaton of a file that holds several, from 0; N,M picks one of each of two files
    #[arg(long, value_name = "N", value_delimiter = ',')]
    index: Vec<usize>,
    #[command(flatten)]
    pub letters: Letters,
}

impl Input {
    /// Loads a command's one model: the file, or else `--ltl`.
    pub fn load(&self, path: Option<&Path>) -> Result<Document> {
        self.parse(&self.source(path)?)
    }

    /// The bytes of a command's one model, for a command that also takes images.
    pub fn source(&self, path: Option<&Path>) -> Result<Source> {
        match (path, self.ltl.is_empty()) {
            (Some(path), true) => Source::read(path),
            (None, false) => Ok(Source::formulas(&self.ltl)),
            (None, true) => Err(Error::input("no model is given")
                .with_help("name a file, or `-` for standard input, or give --ltl 'FORMULA'")),
            (Some(path), false) => {
                Err(Error::input(format!("both {} and --ltl give the model", path.display())))
            }
        }
    }

    /// Reads what [`source`](Self::source) returned.
    pub fn parse(&self, source: &Source) -> Result<Document> {
        if self.index.len() > 1 {
            return Err(Error::input("--index takes one number here, as there is one model"));
        }
        source.parse(self.index.first().copied(), self.letters.get()?.as_ref())
    }

    /// Sorts the operands of `COMMAND MODEL OTHER`: under `--ltl`, the first is OTHER.
    pub fn shift<'a>(
        &self,
        first: Option<&'a Path>,
        second: Option<&'a Path>,
    ) -> (Option<&'a Path>, Option<&'a Path>) {
        if self.ltl.is_empty() || second.is_some() { (first, second) } else { (None, first) }
    }

    /// Loads two models. `--ltl` stands for the second, or for both if it is given twice.
    pub fn load_pair(&self, first: Option<&Path>, second: Option<&Path>) -> Result<[Document; 2]> {
        let [first, second] = self.pair(first, second)?;
        Ok([first.load()?, second.load()?])
    }

    /// What [`load_pair`](Self::load_pair) would load.
    pub fn pair(&self, first: Option<&Path>, second: Option<&Path>) -> Result<[Operand; 2]> {
        if first == Some(Path::new("-")) && second == first {
            return Err(Error::input("standard input can give only one of the two models"));
        }
        let sources = match (first, &self.ltl[..]) {
            (None, [one, other]) => [one, other].map(std::slice::from_ref).map(Source::formulas),
            (Some(first), _) => [Source::read(first)?, self.source(second)?],
            (None, _) => return Err(Error::input("two models are needed")),
        };
        let indices = match self.index[..] {
            [] => [None, None],
            [one, other] => [Some(one), Some(other)],
            // One index is for the files that need it.
            [index] => match [sources[0].count()? > 1, sources[1].count()? > 1] {
                [false, false] => [Some(index); 2],
                several => several.map(|several| several.then_some(index)),
            },
            _ => return Err(Error::input("--index takes at most two numbers")),
        };
        let alphabet = self.letters.get()?;
        // Two automata are matched by name, so only a formula needs to be told its letters.
        let operand = |source: Source, index| -> Result<_> {
            let is_formula = Format::of_text(source.text()?) == Format::Ltl;
            Ok(Operand { source, index, alphabet: alphabet.clone().filter(|_| is_formula) })
        };
        let [first, second] = sources;
        Ok([operand(first, indices[0])?, operand(second, indices[1])?])
    }
}

/// One of a command's two models, and how to read it.
pub struct Operand {
    source: Source,
    index: Option<usize>,
    alphabet: Option<Alphabet>,
}

impl Operand {
    pub fn load(self) -> Result<Document> {
        self.source.parse(self.index, self.alphabet.as_ref())
    }

    /// Each of its formulas alone, if it has several.
    pub fn requirements(&self) -> Result<Vec<Requirement>> {
        let options = ReadOptions { index: self.index, alphabet: self.alphabet.as_ref() };
        format::read_requirements(self.source.text()?, &options).map_err(|e| self.source.blame(e))
    }
}

/// The content of a file, and what to call it in messages.
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let bytes = if is_stdin { read_bounded(io::stdin().lock(), 0) } else { read_file(path) };
        Ok(Self { bytes: bytes.map_err(|error| error.in_file(&name))?, name })
    }

    fn formulas(formulas: &[String]) -> Self {
        Self { name: "--ltl".into(), bytes: formulas.join("\n").into() }
    }

    /// Names this file in `error`.
    pub fn blame(&self, error: Error) -> Error {
        error.in_file(&self.name)
    }

    /// The content, which must be text.
    pub fn text(&self) -> Result<&str> {
        let end = match (memchr::memchr(0, &self.bytes), str::from_utf8(&self.bytes)) {
            _ if Image::is_image(&self.bytes) => {
                let cause = "this is a compiled image, which only `monitor` and `info` take";
                let help = "give the model that it was compiled from";
                return Err(self.blame(Error::unsupported(cause).with_help(help)));
            }
            (None, Ok(text)) => return Ok(text),
            (Some(null), Ok(_)) => null,
            (_, Err(fault)) => fault.valid_up_to(),
        };
        let before = String::from_utf8_lossy(&self.bytes[..end]);
        let error = Error::input("this is not UTF-8 text").at(&before, before.len());
        Err(self.blame(error.with_help("save the file as UTF-8")))
    }

    fn count(&self) -> Result<usize> {
        format::count(self.text()?).map_err(|error| self.blame(error))
    }

    fn parse(&self, index: Option<usize>, alphabet: Option<&Alphabet>) -> Result<Document> {
        let options = ReadOptions { index, alphabet };
        format::read(self.text()?, &options).map_err(|error| self.blame(error))
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_bounded(file, length)
}

fn read_bounded(reader: impl Read, expected_length: u64) -> Result<Vec<u8>> {
    let too_long = || Error::limit(format!("the file passes the limit of {MAX_BYTES} bytes"));
    if expected_length > MAX_BYTES as u64 {
        return Err(too_long());
    }
    let mut bytes = Vec::with_capacity(expected_length as usize);
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_long()) } else { Ok(bytes) }
}
