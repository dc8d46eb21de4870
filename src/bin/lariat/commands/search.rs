//! `lariat search`.

use std::path::PathBuf;

use lariat::automata::Model;
use lariat::format::word;
use lariat::teach::{Connection, Supervision};
use lariat::verify::subset::{self as host, Finding, SearchReport, Settings, SubsetOracle};
use lariat::{Cancellation, Error, Result};
use serde_json::json;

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

struct Process(Connection);

impl SubsetOracle<Model> for Process {
    fn is_subset(&mut self, query: &Model) -> Result<bool> {
        self.0.subset(query.clone())
    }

    fn blame(&self, cause: &str) -> Error {
        self.0.blame(cause)
    }
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let SearchReport { finding, alphabet, subset_queries } = search(arguments)?;
    let (status, verdict, detail, word) = match finding {
        Finding::Subset => {
            (Status::Yes, "subset", "every word of the model is in the language".into(), None)
        }
        Finding::Counterexample(word) => {
            (Status::No, "not a subset", word::display(&word, &alphabet), Some(word))
        }
        Finding::Undecided(why) => (Status::Undecided, "undecided", why, None),
    };
    let json = json!({
        "verdict": verdict,
        "explanation": detail,
        "counterexample": word.map(|word| word::to_json(&word, &alphabet)),
        "subset_queries": subset_queries,
    });
    printer.result(format_args!("{verdict}: {detail}\nsubset queries: {subset_queries}"), &json)?;
    if status == Status::Undecided {
        output::note(
            "help: raise --max-steps or --max-queries, though some languages outlast any budget",
        );
    }
    Ok(status)
}

fn search(arguments: &Arguments) -> Result<SearchReport> {
    let Arguments { model, input, method, max_queries, max_steps, source } = arguments;
    let method = match method {
        Method::Fast => lariat::search::Method::Fast,
        Method::Paper => lariat::search::Method::Paper,
    };
    let settings = Settings { method, max_queries: *max_queries, max_steps: *max_steps };
    if let Some(command) = &source.oracle {
        let model = input.load(model.as_deref())?.into_document()?.model;
        let timeout = source.timeout.unwrap_or(Supervision::DEFAULT_TIMEOUT);
        let connection =
            Connection::new(command, 0, Supervision::new(timeout, Cancellation::default()))?;
        return host::against_oracle(&model, settings, &mut Process(connection));
    }
    // The loader takes --ltl for the second of two models.
    let target = source.target.as_deref();
    let mut pair = input.load_pair(model.as_deref().or(target), model.as_ref().and(target))?;
    if model.is_none() {
        pair.reverse();
    }
    let [model, target] = pair;
    host::against_target(&model.document()?.model, &target.document()?.model, settings)
}
