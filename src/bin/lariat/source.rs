//! The SOURCE arguments that `learn`, `test` and `search` share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, ValueEnum, value_parser};
use lariat::Error;
use lariat::api::{self, Input, Source, System};
use lariat::automata::Model;
use lariat::learn::Kind;
use lariat::teach::SerialSettings;

/// Where answers come from. A command adds sources of its own to the group `source`.
#[derive(clap::Args)]
#[group(skip)]
#[command(group(ArgGroup::new("source").required(true)))]
pub struct SourceFlags {
    /// A known model, hidden behind an exact teacher
    #[arg(long, value_name = "FILE", group = "source", help_heading = "Source")]
    pub target: Option<PathBuf>,
    /// A shell command that answers one JSON request a line
    #[arg(long, value_name = "CMD", group = "source", help_heading = "Source")]
    pub oracle: Option<String>,
    /// How long to wait for one reply [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Source")]
    pub timeout: Option<Duration>,
}

/// Every source that can be asked about words, as `learn` and `test` take them.
#[derive(clap::Args)]
#[group(skip)]
pub struct SystemFlags {
    #[command(flatten)]
    pub source: SourceFlags,
    /// A shell command that reads one word and exits with 0 to accept it
    #[arg(long, value_name = "CMD", group = "source", help_heading = "Source")]
    pub run: Option<String>,
    /// A device that answers each line with a line, or with silence for --timeout [default: 0.2]
    #[arg(
        long,
        value_name = "PORT",
        group = "source",
        requires = "reset",
        help_heading = "Source"
    )]
    pub serial: Option<String>,
    /// Run this many instances of --oracle or --run, numbered in $LARIAT_JOB
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Source")]
    pub jobs: usize,
    /// What --run reads between two letters [default: a newline]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Source")]
    separator: Option<String>,
    /// The line that takes the device to its initial state
    #[arg(long, value_name = "TEXT", help_heading = "Source")]
    reset: Option<String>,
    /// The speed of the port [default: 115200]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(help_heading = "Source")]
    baud: Option<u32>,
    /// What ends a line sent to the device [default: lf]
    #[arg(long, value_name = "END", help_heading = "Source")]
    line_ending: Option<LineEnding>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LineEnding {
    Lf,
    Cr,
    Crlf,
}

/// A flag, whether it is given, whether it has an effect, and what it is for.
pub type Rule = (&'static str, bool, (bool, &'static str));

impl SystemFlags {
    /// The source, unless it is a known model.
    pub fn black_box<K: Kind>(&self, ask_equal: bool) -> Option<Source<'_, K>> {
        if let Some(command) = &self.source.oracle {
            Some(Source::Oracle { command, ask_equal })
        } else if let Some(command) = &self.run {
            Some(Source::Run { command, separator: self.separator.as_deref().unwrap_or("\n") })
        } else {
            self.serial_settings().map(Source::Serial)
        }
    }

    /// The source, as a system that `model` can be tested against: on trees, if they have an `arity`.
    pub fn system(&self, model: &Model, arity: Option<u16>) -> lariat::Result<System<'_>> {
        Ok(match (model, arity) {
            (Model::Mealy(_) | Model::CounterMealy(_), _) => System::Outputs(self.any_source()?),
            (Model::Omega(_), None) => System::Lassos(self.any_source()?),
            (Model::Omega(_), Some(arity)) => System::Trees(self.any_source()?, arity.into()),
            _ => System::Words(self.any_source()?),
        })
    }

    fn any_source<K: Kind>(&self) -> lariat::Result<Source<'_, K>> {
        if let Some(source) = self.black_box(false) {
            return Ok(source);
        }
        let path = self.source.target.as_deref();
        let input = Input::read(path.ok_or_else(|| Error::input("no system is given"))?)?;
        let target = api::load(&input, &Default::default())?.into_document()?;
        Ok(Source::Known(Box::new(target.model)))
    }

    pub fn is_black_box(&self) -> bool {
        [&self.source.oracle, &self.run, &self.serial].iter().any(|source| source.is_some())
    }

    /// The flags that only some sources heed.
    pub fn rules(&self) -> [Rule; 5] {
        let (oracle, run) = (self.source.oracle.is_some(), self.run.is_some());
        let serial = (self.serial.is_some(), "--serial");
        [
            ("--jobs", self.jobs != 1, (oracle || run, "--oracle and --run")),
            ("--separator", self.separator.is_some(), (run, "--run")),
            ("--reset", self.reset.is_some(), serial),
            ("--baud", self.baud.is_some(), serial),
            ("--line-ending", self.line_ending.is_some(), serial),
        ]
    }

    fn serial_settings(&self) -> Option<SerialSettings> {
        let line_ending = match self.line_ending {
            None | Some(LineEnding::Lf) => "\n",
            Some(LineEnding::Cr) => "\r",
            Some(LineEnding::Crlf) => "\r\n",
        };
        Some(SerialSettings {
            port: self.serial.clone()?,
            baud: self.baud.unwrap_or(115_200),
            reset: self.reset.clone()?,
            line_ending: line_ending.into(),
        })
    }
}

/// Refuses a flag that would have no effect.
pub fn refuse_idle_flags(rules: impl IntoIterator<Item = Rule>) -> lariat::Result<()> {
    match rules.into_iter().find(|(_, is_given, (applies, _))| *is_given && !applies) {
        Some((flag, _, (_, scope))) => Err(Error::input(format!("{flag} is only for {scope}"))),
        None => Ok(()),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected seconds above 0, such as 2.5")
}
