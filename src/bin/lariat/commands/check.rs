//! `lariat check`.

use std::path::PathBuf;

use lariat::api::LearnOptions;
use lariat::format::svg::Detail;
use lariat::verify::CheckOptions;
use lariat::{Result, api};

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};
use crate::source::{SystemFlags, refuse_idle_flags};

/// Check that every word of a system is accepted by a specification
///
/// With a source, a counterexample is also replayed on the system itself.
#[derive(clap::Args)]
#[command(mut_group("source", |source| source.required(false)))]
pub struct Arguments {
    /// The system: an automaton, a Mealy machine or an acceptor
    system: Option<PathBuf>,
    /// The specification, unless --ltl gives it
    spec: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
    /// Names that may match nothing in the system, and then never hold. Spell each as the
    /// specification does, without quotes: jam,in:reset,out:silence,has:Alert
    #[arg(long, value_name = "P,Q", value_delimiter = ',')]
    absent: Vec<String>,
    /// Let the system idle, with no proposition true, in a state that has no way on
    #[arg(long)]
    stutter: bool,
    /// Draw the system to an SVG file, with any counterexample highlighted
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    /// In the picture, draw every state and transition, with none folded into a note
    #[arg(long, alias = "all-edges", requires = "draw")]
    all: bool,
    #[command(flatten)]
    live: SystemFlags,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { system, spec, input, absent, stutter, draw, all, live } = arguments;
    refuse_idle_flags(live.rules())?;
    let [system, spec] = input.load_pair(system.as_deref(), spec.as_deref())?;
    // A name may itself contain a comma, which splits it here.
    let absent = absent.iter().map(|name| name.trim().to_owned()).chain([absent.join(",")]);
    let options = CheckOptions { absent: absent.collect(), stutter: *stutter };
    let mut conclusion = api::check(&system, &spec, &options)?;
    if live.is_black_box() || live.source.target.is_some() {
        let options = LearnOptions {
            jobs: Some(live.jobs),
            timeout: live.source.timeout,
            ..LearnOptions::default()
        };
        let source = live.system(&system.graph()?.model, None)?;
        api::replay(&mut conclusion, &system, source, &options)?;
    }
    if let Some(path) = draw {
        let found = conclusion.value.as_ref().map(|(found, _)| found);
        let detail = if *all { Detail::All } else { Detail::Folded };
        output::save(path, &api::draw_counterexample(&system, found, detail)?)?;
    }
    printer.conclude(&conclusion)
}
