//! `lariat search`.

use std::path::PathBuf;

use lariat::Result;
use lariat::api::{self, HiddenLanguage};
use lariat::verify::subset::Settings;

use crate::input::ModelFlags;
use crate::output::{self, Printer, Status};
use crate::source::SourceFlags;

/// Find a word of MODEL outside a language that only answers "is this a subset?"
#[derive(clap::Args)]
pub struct Arguments {
    /// An acceptor of finite words, or an automaton on infinite words
    model: Option<PathBuf>,
    #[command(flatten)]
    input: ModelFlags,
    /// How queries are chosen
    #[arg(long, value_enum, default_value = "fast")]
    method: Method,
    /// Give up after this many queries [default: 50000 with --oracle]
    #[arg(long, value_name = "N")]
    max_queries: Option<u64>,
    /// Give up after looking at this many edges [default: grows with the model]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(flatten)]
    source: SourceFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Asks fewer queries
    Fast,
    /// The algorithms of Angluin, Antonopoulos and Fisman
    Paper,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { model, input, method, max_queries, max_steps, source } = arguments;
    let method = match method {
        Method::Fast => lariat::search::Method::Fast,
        Method::Paper => lariat::search::Method::Paper,
    };
    let settings = Settings { method, max_queries: *max_queries, max_steps: *max_steps };
    let conclusion = if let Some(command) = &source.oracle {
        let oracle = HiddenLanguage::Oracle(command, source.timeout);
        api::search(&input.load(model.as_deref())?, oracle, settings)?
    } else {
        // The loader takes --ltl for the second of two models.
        let target = source.target.as_deref();
        let mut pair = input.load_pair(model.as_deref().or(target), model.as_ref().and(target))?;
        if model.is_none() {
            pair.reverse();
        }
        api::search(&pair[0], HiddenLanguage::Known(&pair[1]), settings)?
    };
    let status = printer.conclude(&conclusion)?;
    if status == Status::Undecided {
        output::note(
            "help: raise --max-steps or --max-queries, though some languages outlast any budget",
        );
    }
    Ok(status)
}
