//! The arguments of `lariat learn`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, ValueEnum, value_parser};
use lariat::Result;
use lariat::api::{self, Input, LearnOptions, Source};
use lariat::learn::{Algorithm, Kind, Options};

use crate::input::ModelFlags;
use crate::source::{SystemFlags, refuse_idle_flags};
use crate::testing::TestingFlags;

/// Learn an automaton from a program, a device, logs or a known model
#[derive(clap::Args)]
#[command(mut_group("source", |source| source.required(false)))]
#[command(group(ArgGroup::new("sources").required(true).multiple(true)
.args(["target", "oracle", "run", "serial", "ltl", "logs"])))]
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
    /// For `mealy`: give the machine a counter, find its capacity, and save it as .roca
    #[arg(long)]
    pub counter: bool,
    /// The number of children of a node, for `tree` [default: 2]
    #[arg(long, value_name = "D", value_parser = value_parser!(u16).range(1..))]
    pub arity: Option<u16>,

    #[command(flatten)]
    system: SystemFlags,
    /// Recorded sessions of inputs and outputs; beside another source, as --trace
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Source")]
    logs: Vec<PathBuf>,
    /// Send --oracle each hypothesis to judge, in place of testing it
    #[arg(long, conflicts_with = "testing", help_heading = "Source")]
    ask_equal: bool,

    #[command(flatten, next_help_heading = "Letters and formulas")]
    input: ModelFlags,

    /// A model of an earlier version or of a sibling, which guides the tests and is never believed
    #[arg(long, value_name = "MODEL", help_heading = "Testing")]
    previous: Option<PathBuf>,
    /// Requirements whose violations the tests should hunt for
    #[arg(long, value_name = "RULES", help_heading = "Testing")]
    spec: Option<PathBuf>,
    #[command(flatten)]
    testing: TestingFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum KindName {
    /// An acceptor of finite words
    Dfa,
    /// A machine that answers each input with an output
    Mealy,
    /// A weak automaton on infinite words
    Weak,
    /// A Büchi or parity automaton, for any regular language of infinite words
    Omega,
    /// A Büchi automaton, from questions about all the paths of a tree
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

impl Arguments {
    pub fn options(&self) -> Result<LearnOptions> {
        let algorithm = match self.algorithm {
            AlgorithmName::Tree => Algorithm::Tree,
            AlgorithmName::Table => Algorithm::Table,
        };
        let mut tested = self.testing.options()?;
        for path in self.logs.iter().filter(|_| self.logs_alone().is_none()) {
            tested.traces.push(Input::read(path)?);
        }
        let load = |path: &PathBuf| api::load(&Input::read(path)?, &Default::default());
        Ok(LearnOptions {
            alphabet: if self.has_known_target() { None } else { self.input.letters.get()? },
            learner: Options { algorithm, ..tested.learner },
            jobs: Some(self.system.jobs),
            timeout: self.system.source.timeout,
            previous: self.previous.as_ref().map(load).transpose()?,
            spec: self.spec.as_ref().map(load).transpose()?,
            journal: self.journal.clone(),
            output: self.output.clone().filter(|path| path != Path::new("-")),
            ..tested
        })
    }

    pub fn source<K: Kind>(&self) -> Result<Source<'_, K>> {
        if let Some(source) = self.system.black_box(self.ask_equal) {
            return Ok(source);
        }
        let target = self.input.load(self.system.source.target.as_deref())?;
        Ok(Source::Known(Box::new(target.into_document()?.model)))
    }

    /// Whether the source is a model or a formula rather than a black box.
    pub fn has_known_target(&self) -> bool {
        self.system.source.target.is_some() || self.input.has_formulas()
    }

    /// The logs, if there is no other source.
    pub fn logs_alone(&self) -> Option<&[PathBuf]> {
        (!self.has_known_target() && !self.system.is_black_box()).then_some(&self.logs)
    }

    /// Refuses an argument that would have no effect, before any query is spent.
    pub fn check(&self) -> Result<()> {
        use KindName::{Dfa, Mealy, Roca, Tree};
        let kind_is = |kinds: &[KindName]| kinds.contains(&self.kind);
        let (run, serial) = (self.system.run.is_some(), self.system.serial.is_some());
        let finite = if self.counter {
            (false, "models without a counter")
        } else {
            (kind_is(&[Dfa, Mealy]), "`learn dfa` and `learn mealy`")
        };
        let live = (self.logs_alone().is_none(), "a source that can be asked");
        let rules = [
            ("--logs", !self.logs.is_empty(), (kind_is(&[Mealy]), "`learn mealy`")),
            ("testing", self.testing.is_chosen() || self.spec.is_some() || self.ask_equal, live),
            ("--logs", !self.logs.is_empty(), finite),
            ("--journal", self.journal.is_some(), live),
            ("--run", run, (kind_is(&[Dfa, Roca]), "`learn dfa` and `learn roca`")),
            ("--serial", serial, (kind_is(&[Mealy]), "`learn mealy`")),
            ("--counter", self.counter, (kind_is(&[Mealy]), "`learn mealy`")),
            ("--arity", self.arity.is_some(), (kind_is(&[Tree]), "`learn tree`")),
            ("--extra-states", self.testing.extra_states.is_some(), finite),
            ("--trace", !self.testing.trace.is_empty(), finite),
            ("--previous", self.previous.is_some(), finite),
            ("--spec", self.spec.is_some(), (kind_is(&[Mealy]), "`learn mealy`")),
            ("--ask-equal", self.ask_equal, (!run && !serial, "--oracle")),
        ];
        refuse_idle_flags(rules.into_iter().chain(self.system.rules()))
    }
}
