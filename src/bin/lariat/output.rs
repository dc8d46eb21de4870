//! Results, messages, exit statuses and output files.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use lariat::api::Conclusion;
use lariat::{Error, Remedy, Result};

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Yes = 0,
    No = 1,
    Failed = 2,
    Undecided = 3,
}

impl Status {
    pub const HELP: &str = "Exit status: 0 yes, 1 no, 2 bad call or input, 3 undecided";

    pub fn of(answer: Option<bool>) -> Self {
        answer.map_or(Self::Undecided, |yes| if yes { Self::Yes } else { Self::No })
    }
}

/// Prints a command's one result, for people or as JSON.
#[derive(Clone, Copy)]
pub struct Printer {
    pub json: bool,
}

impl Printer {
    pub fn result(self, text: impl Display, json: &serde_json::Value) -> Result<()> {
        let line = if self.json { format!("{json}\n") } else { format!("{text}\n") };
        print(line.as_bytes())
    }

    /// Prints what a job found, after its warnings.
    pub fn conclude<T>(self, conclusion: &Conclusion<T>) -> Result<Status> {
        warn(&conclusion.warnings);
        self.result(&conclusion.text, &conclusion.json)?;
        Ok(Status::of(conclusion.answer))
    }

    /// Prints what a job wrote to `file` or, if there is none, the contents themselves.
    pub fn deliver(
        self,
        job: &Conclusion<impl AsRef<[u8]>>,
        file: Option<&Path>,
    ) -> Result<Status> {
        if file.is_some() {
            return self.conclude(job);
        }
        warn(&job.warnings);
        print(job.value.as_ref()).map(|()| Status::Yes)
    }
}

/// Writes to standard output, where `println!` would panic on a closed pipe.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Error::from(error).in_file("standard output"))
}

/// Writes a line to standard error.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// Writes an error to standard error, with the flag or command that its help speaks of.
pub fn report(error: &Error) {
    match error.remedy().and_then(spelling) {
        Some(flag) => note(format_args!("error: {error} ({flag})")),
        None => note(format_args!("error: {error}")),
    }
}

fn spelling(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::Index => "--index N",
        Remedy::Events => "--alphabet",
        Remedy::Letters => "--alphabet a,b,c, --alphabet-file FILE or --ap p,q",
        Remedy::PropositionOrder => "--ap",
        Remedy::Absent => "--absent",
        Remedy::Stutter => "--stutter",
        Remedy::Unfold => "lariat convert --depth N",
        Remedy::RawTrace => "--raw",
        Remedy::IgnoreUnknown => "--ignore-unknown",
        Remedy::TimeColumn => "--time COLUMN",
        Remedy::TimeUnit => "--time-unit",
        Remedy::Pattern => "--match REGEX",
        Remedy::Map => "--map NAME=COLUMN",
        Remedy::Clock => "--clock SIGNAL",
        Remedy::Effort => "--effort",
        Remedy::Algorithm => "--algorithm",
        Remedy::Timeout => "--timeout",
        Remedy::Baud => "--baud",
        Remedy::Journal => "--journal",
        Remedy::Target => "--target",
        Remedy::Check => "lariat check",
        Remedy::Equiv => "lariat equiv",
        Remedy::Monitor => "lariat monitor",
        Remedy::Compile => "lariat compile",
        Remedy::Convert => "lariat convert",
        Remedy::Learn(kind) => return Some(format!("`learn {kind}`")),
        Remedy::StepOutput => "--output",
        Remedy::Failures => "--failed MASK",
        Remedy::Escape => "--escape",
        _ => return None,
    };
    Some(words.into())
}

/// The error for an output whose name has none of `extensions`.
pub fn unknown_format(path: &Path, extensions: &str) -> Error {
    let error = Error::input("the name does not say which format to write");
    error.in_file(path.display()).with_help(format!("end it in {extensions}, or give --to"))
}

/// The file that an output names, unless it is `-` for standard output.
pub fn file(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

/// Writes a picture whole or not at all.
pub fn save(path: &Path, picture: &str) -> Result<()> {
    let contents = picture.as_bytes();
    file(path).map_or_else(|| print(contents), |path| lariat::format::save(path, contents))
}
