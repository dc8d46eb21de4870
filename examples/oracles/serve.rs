//! An oracle that hides any model file, to try a black-box run where the right answer is known.
//!
//! ```sh
//! cargo build --release --example serve
//! lariat learn mealy --alphabet-file inputs --oracle 'target/release/examples/serve model.dot'
//! ```

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use lariat::automata::{
    self, Agreement, AnyWord, CheckOptions, DeterministicBuf, Model, OmegaAutomaton, witness,
};
use lariat::format::{self, ReadOptions, word};
use lariat::learn::Trees;
use lariat::teach::Codec;
use lariat::{Error, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// Answer the oracle protocol for a model
#[derive(Parser)]
struct Arguments {
    /// The model, in any format
    model: PathBuf,
    /// The share of membership queries that get a wrong reply
    #[arg(long, default_value_t = 0.0)]
    noise: f64,
    /// Chooses those queries
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

struct Server {
    model: Model,
    /// A faster form of a weak language.
    table: Option<DeterministicBuf>,
    noise: f64,
    rng: Xoshiro256PlusPlus,
}

impl Server {
    fn answer(&mut self, request: &Value) -> Result<Value> {
        let is_wrong = self.rng.random::<f64>() < self.noise;
        let sent_model = || read(request["model"].as_str().unwrap_or_default());
        Ok(match request["ask"].as_str() {
            Some("member") => json!(self.member(request)? != is_wrong),
            Some("tree") => json!(self.tree(request)? != is_wrong),
            Some("outputs") => self.outputs(request, is_wrong)?,
            Some("subset") => json!(self.includes(&sent_model()?)?),
            Some("equal") => match automata::equivalent(&self.model, &sent_model()?)? {
                Agreement::Equal | Agreement::UpTo { .. } => json!(true),
                Agreement::Different(found) => word::to_json(&found.word, &found.alphabet),
            },
            _ => return Err(Error::input("unknown request")),
        })
    }

    fn member(&self, request: &Value) -> Result<bool> {
        match (word::from_json(request, self.model.alphabet())?, &self.table) {
            (AnyWord::Infinite(lasso), Some(table)) => Ok(table.view().accepts_lasso(lasso.view())),
            (word, _) => automata::accepts(&self.model, &word),
        }
    }

    fn tree(&self, request: &Value) -> Result<bool> {
        let alphabet = self.model.alphabet().clone();
        let arity = request["tree"][0].as_array().map_or(0, Vec::len);
        let tree = Codec::<Trees>::with_arity(alphabet.clone(), arity)?.read_query(request)?;
        match &self.table {
            Some(table) => Ok(witness::rejected_path(tree.view(), table.view())?.is_none()),
            None => self.includes(&OmegaAutomaton::from_letters(alphabet, &tree.view())?.into()),
        }
    }

    fn outputs(&mut self, request: &Value, is_wrong: bool) -> Result<Value> {
        let word = word::from_json(request, self.model.alphabet())?;
        let (Model::Mealy(machine), AnyWord::Finite(word)) = (&self.model, word) else {
            return Err(Error::input("only a Mealy machine has outputs, and only on finite words"));
        };
        let mut outputs = word::letters_to_json(&machine.outputs_on(&word), &machine.outputs);
        if is_wrong && !word.is_empty() {
            outputs[self.rng.random_range(0..word.len())] = json!("lost");
        }
        Ok(outputs)
    }

    fn includes(&self, other: &Model) -> Result<bool> {
        Ok(automata::check(other, &self.model, &CheckOptions::default())?.is_none())
    }
}

fn read(text: &str) -> Result<Model> {
    Ok(format::read(text, &ReadOptions::default())?.model)
}

fn serve(arguments: &Arguments) -> Result<()> {
    let model = std::fs::read_to_string(&arguments.model).map_err(Error::from);
    let model = model.and_then(|text| read(&text));
    let model = model.map_err(|error| error.in_file(arguments.model.display()))?;
    let table = if let Model::Omega(property) = &model { property.weak_table().ok() } else { None };
    let job: u64 = std::env::var("LARIAT_JOB").ok().and_then(|job| job.parse().ok()).unwrap_or(0);
    let rng = Xoshiro256PlusPlus::seed_from_u64(arguments.seed ^ (job << 32));
    let mut server = Server { model, table, noise: arguments.noise, rng };
    // Standard output is flushed at each newline.
    let mut stdout = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let request = serde_json::from_str(&line?).unwrap_or_default();
        let reply =
            server.answer(&request).unwrap_or_else(|error| json!({ "error": error.cause() }));
        stdout.write_all(format!("{reply}\n").as_bytes())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match serve(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("serve: {error}");
            ExitCode::FAILURE
        }
    }
}
