//! The arguments of `lariat learn`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, ValueEnum, value_parser};
use lariat::Result;
use lariat::api::{Input, LearnOptions, Source};
use lariat::learn::{Algorithm, Kind, Meter, Options, Testing};
use lariat::teach::SerialSettings;

use crate::input::ModelFlags;
use crate::source::SourceFlags;

/// Learn an automaton from a program, a device or a known model
#[derive(clap::Args)]
#[command(group(ArgGroup::new("testing").multiple(true).conflicts_with("ask_equal")))]
#[command(mut_arg("ltl", |ltl| ltl.group("source")))]
#[command(mut_arg("index", |index| index.conflicts_with_all(["oracle", "run", "serial"])))]
pub struct Arguments {
    /// What to learn
    pub kind: KindName,
    /// Where to save the model [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep every answer in this file, and resume from those that it holds
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// How the learner keeps states apart
    #[arg(long, value_enum, default_value_t)]
    algorithm: AlgorithmName,
    /// The number of children of a node, for `tree` [default: 2]
    #[arg(long, value_name = "D", value_parser = value_parser!(u16).range(1..))]
    pub arity: Option<u16>,
    /// The same seed and answers give the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop after this many queries, and save the model as unfinished
    #[arg(long, value_name = "N", default_value_t = Meter::DEFAULT_MAX_QUERIES)]
    max_queries: u64,

    #[command(flatten)]
    source: SourceFlags,
    /// A shell command that reads one word and exits with 0 to accept it
    #[arg(long, value_name = "CMD", group = "source", help_heading = "Source")]
    run: Option<String>,
    /// A device that answers each line with a line, or with silence for --timeout [default: 0.2]
    #[arg(
        long,
        value_name = "PORT",
        group = "source",
        requires = "reset",
        help_heading = "Source"
    )]
    serial: Option<String>,
    /// Send --oracle each hypothesis to judge, in place of testing it
    #[arg(long, help_heading = "Source")]
    ask_equal: bool,
    /// Run this many instances of --oracle or --run, numbered in $LARIAT_JOB
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Source")]
    jobs: usize,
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

    #[command(flatten, next_help_heading = "Letters and formulas")]
    input: ModelFlags,

    /// Runs that matter, one a line: they are asked first, and tests explore around them
    #[arg(long, value_name = "FILE", help_heading = "Testing")]
    trace: Vec<PathBuf>,
    /// Scale the number of tests of each hypothesis [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = positive, group = "testing")]
    #[arg(conflicts_with_all = ["extra_states", "epsilon", "delta"], help_heading = "Testing")]
    effort: Option<f64>,
    /// Find every difference from a dfa or mealy target with up to K more states than the model
    #[arg(long, value_name = "K", group = "testing")]
    #[arg(conflicts_with_all = ["epsilon", "delta"], help_heading = "Testing")]
    extra_states: Option<usize>,
    /// Sample until the model is wrong on at most this share of random words [default: 0.01]
    #[arg(long, value_parser = fraction, group = "testing", help_heading = "Testing")]
    epsilon: Option<f64>,
    /// The chance that the claim of --epsilon is false [default: 0.01]
    #[arg(long, value_parser = fraction, group = "testing", help_heading = "Testing")]
    delta: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum KindName {
    /// An acceptor of finite words
    Dfa,
    /// A machine that answers each input with an output
    Mealy,
    /// A weak automaton on infinite words
    Weak,
    /// A weak automaton, from questions about all the paths of a tree
    Tree,
    /// An acceptor of finite words with one counter
    Roca,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum AlgorithmName {
    /// A classification tree, which asks fewer queries
    #[default]
    Tree,
    /// An observation table
    Table,
}

#[derive(Clone, Copy, ValueEnum)]
enum LineEnding {
    Lf,
    Cr,
    Crlf,
}

impl Arguments {
    pub fn options(&self) -> Result<LearnOptions> {
        let algorithm = match self.algorithm {
            AlgorithmName::Tree => Algorithm::Tree,
            AlgorithmName::Table => Algorithm::Table,
        };
        let (testing, meter) = (self.testing().unwrap_or_default(), Meter::new(self.max_queries));
        Ok(LearnOptions {
            alphabet: if self.has_known_target() { None } else { self.input.letters.get()? },
            learner: Options { algorithm, testing, seed: self.seed, meter, ..Options::default() },
            // A way of testing that is asked for by name replaces an exact teacher's judgement too.
            always_test: self.testing().is_some(),
            jobs: Some(self.jobs),
            timeout: self.source.timeout,
            traces: self.trace.iter().map(|path| Input::read(path)).collect::<Result<_>>()?,
            journal: self.journal.clone(),
            output: self.output.clone().filter(|path| path != Path::new("-")),
        })
    }

    pub fn source<K: Kind>(&self) -> Result<Source<'_, K>> {
        Ok(if let Some(command) = &self.source.oracle {
            Source::Oracle { command, ask_equal: self.ask_equal }
        } else if let Some(command) = &self.run {
            Source::Run { command, separator: self.separator.as_deref().unwrap_or("\n") }
        } else if let Some(settings) = self.serial_settings() {
            Source::Serial(settings)
        } else {
            let target = self.input.load(self.source.target.as_deref())?;
            Source::Known(Box::new(target.into_document()?.model))
        })
    }

    /// The stand-in for equivalence queries, if one was asked for.
    fn testing(&self) -> Option<Testing> {
        match (self.extra_states, self.epsilon, self.delta) {
            (Some(extra_states), ..) => Some(Testing::Complete { extra_states }),
            (None, None, None) => self.effort.map(|effort| Testing::Guided { effort }),
            (None, epsilon, delta) => Some(Testing::Sampled {
                epsilon: epsilon.unwrap_or(0.01),
                delta: delta.unwrap_or(0.01),
            }),
        }
    }

    /// Whether the source is a model or a formula rather than a black box.
    pub fn has_known_target(&self) -> bool {
        [&self.source.oracle, &self.run, &self.serial].iter().all(|source| source.is_none())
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

    /// Refuses an argument that would have no effect, before any query is spent.
    pub fn check(&self) -> Result<()> {
        use KindName::{Dfa, Mealy, Roca, Tree};
        let kind_is = |kinds: &[KindName]| kinds.contains(&self.kind);
        let (oracle, run) = (self.source.oracle.is_some(), self.run.is_some());
        let serial = self.serial.is_some();
        let finite = (kind_is(&[Dfa, Mealy]), "`learn dfa` and `learn mealy`");
        let rules = [
            ("--run", run, (kind_is(&[Dfa, Roca]), "`learn dfa` and `learn roca`")),
            ("--serial", serial, (kind_is(&[Mealy]), "`learn mealy`")),
            ("--arity", self.arity.is_some(), (kind_is(&[Tree]), "`learn tree`")),
            ("--extra-states", self.extra_states.is_some(), finite),
            ("--trace", !self.trace.is_empty(), finite),
            ("--ask-equal", self.ask_equal, (!run && !serial, "--oracle")),
            ("--jobs", self.jobs != 1, (oracle || run, "--oracle and --run")),
            ("--separator", self.separator.is_some(), (run, "--run")),
            ("--reset", self.reset.is_some(), (serial, "--serial")),
            ("--baud", self.baud.is_some(), (serial, "--serial")),
            ("--line-ending", self.line_ending.is_some(), (serial, "--serial")),
        ];
        match rules.iter().find(|(_, is_given, (applies, _))| *is_given && !applies) {
            Some((flag, _, (_, scope))) => {
                Err(lariat::Error::input(format!("{flag} is only for {scope}")))
            }
            None => Ok(()),
        }
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| *number > 0.0 && number.is_finite());
    number.ok_or("expected a number above 0")
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    positive(text).ok().filter(|number| *number < 1.0).ok_or("expected a number between 0 and 1")
}
