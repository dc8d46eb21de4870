//! `lariat test`.

use std::path::PathBuf;

use lariat::Result;
use lariat::api::{self, LearnOptions};
use lariat::automata::Model;
use lariat::format::word;

use super::learn::progress;
use crate::input::ModelFlags;
use crate::output::{Printer, Status};
use crate::source::{SystemFlags, refuse_idle_flags};
use crate::testing::TestingFlags;

/// Test whether a program or a device behaves as a model says
#[derive(clap::Args)]
pub struct Arguments {
    /// The model, unless --ltl gives it
    model: Option<PathBuf>,
    /// Run only this word, such as 'a; b' or 'a; cycle{b}'
    #[arg(long, value_name = "WORD", conflicts_with_all = ["testing", "trace"])]
    word: Option<String>,
    /// Ask --oracle about trees with this many children a node, as `learn tree` does
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u16).range(1..))]
    #[arg(requires = "oracle")]
    arity: Option<u16>,
    #[command(flatten)]
    input: ModelFlags,
    #[command(flatten)]
    system: SystemFlags,
    #[command(flatten)]
    testing: TestingFlags,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, word, arity, input, system, testing } = arguments;
    let loaded = input.load(model.as_deref())?;
    let model = &loaded.document()?.model;
    let is_finite = matches!(model, Model::Mealy(_) | Model::Finite(_));
    let hints = ("--trace", !testing.trace.is_empty(), (is_finite, "a Mealy machine or a DFA"));
    let trees = (
        "--arity",
        arity.is_some(),
        (matches!(model, Model::Omega(_)), "a model of infinite words"),
    );
    refuse_idle_flags(system.rules().into_iter().chain([hints, trees]))?;
    let word = word.as_ref().map(|text| word::parse(text, model.alphabet()));
    let word = word.transpose().map_err(|error| error.in_file("the word"))?;
    let (jobs, timeout) = (Some(system.jobs), system.source.timeout);
    let options = LearnOptions { jobs, timeout, ..testing.options()? };
    let system = system.system(model, *arity)?;
    let conclusion = progress::cancel_on_signal()?.run(|| {
        let _progress = progress::show(&options.learner.meter);
        api::test(&loaded, system, word.as_ref(), &options)
    })?;
    printer.conclude(&conclusion)
}
