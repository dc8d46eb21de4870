//! `lariat check`.

use std::path::PathBuf;

use lariat::api::LearnOptions;
use lariat::automata::{AnyWord, Model};
use lariat::format::svg;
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
    /// Propositions that may match nothing in the system, and then never hold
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
        api::replay(
            &mut conclusion,
            &system,
            live.system(&system.graph()?.model, None)?,
            &options,
        )?;
    }
    if let Some(path) = draw {
        let system = system.graph()?;
        let word = conclusion.value.as_ref().and_then(|(found, _)| match system.model {
            // Only an infinite word has a run in such an automaton.
            Model::Omega(_) => {
                Some(found.word()).filter(|word| matches!(word, AnyWord::Infinite(_)))
            }
            _ => Some(found.shortest_word()),
        });
        let detail = if *all { svg::Detail::All } else { svg::Detail::Folded };
        output::save(path, svg::draw_with(system, word.as_ref(), detail)?.as_bytes())?;
    }
    printer.conclude(&conclusion)
}
