//! `lariat check`.

use std::path::PathBuf;

use lariat::automata::{AnyWord, Model};
use lariat::format::svg;
use lariat::verify::CheckOptions;
use lariat::{Result, api};

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};

/// Check that every word of a system is accepted by a specification
#[derive(clap::Args)]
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
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { system, spec, input, absent, stutter, draw } = arguments;
    let [system, spec] = input.load_pair(system.as_deref(), spec.as_deref())?;
    // A name may itself contain a comma, which splits it here.
    let absent = absent.iter().map(|name| name.trim().to_owned()).chain([absent.join(",")]);
    let options = CheckOptions { absent: absent.collect(), stutter: *stutter };
    let conclusion = api::check(&system, &spec, &options)?;
    if let Some(path) = draw {
        let system = system.graph()?;
        let word = conclusion.value.as_ref().and_then(|(found, _)| match system.model {
            // Only an infinite word has a run in such an automaton.
            Model::Omega(_) => {
                Some(found.word()).filter(|word| matches!(word, AnyWord::Infinite(_)))
            }
            _ => Some(found.shortest_word()),
        });
        output::save(path, svg::draw(system, word.as_ref())?.as_bytes())?;
    }
    printer.conclude(&conclusion)
}
