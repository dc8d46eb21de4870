//! `lariat check`.

use std::fmt::Write;
use std::path::PathBuf;

use lariat::Result;
use lariat::automata::{Model, Requirement};
use lariat::format::{svg, word};
use lariat::verify::{self, CheckOptions, Counterexample, Step};
use serde_json::{Value, json};

use crate::input::Input;
use crate::output::{self, Printer, Status};

/// Check that every word of a system is accepted by a specification
#[derive(clap::Args)]
pub struct Arguments {
    /// The system: an automaton, a Mealy machine or an acceptor
    system: Option<PathBuf>,
    /// The specification, unless --ltl gives it
    spec: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    /// Propositions that may match nothing in the system, and then never hold
    #[arg(long, value_name = "P,Q", value_delimiter = ',')]
    absent: Vec<String>,
    /// Let a DOT system idle, with no proposition true, in a state that has no way on
    #[arg(long)]
    stutter: bool,
    /// Draw the system to an SVG file, with any counterexample highlighted
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    let Arguments { system, spec, input, absent, stutter, draw } = arguments;
    let [system, spec] = input.pair(system.as_deref(), spec.as_deref())?;
    let (system, requirements) = (system.load()?, spec.requirements()?);
    // A name may itself contain a comma, which splits it here.
    let absent = absent.iter().map(|name| name.trim().to_owned()).chain([absent.join(",")]);
    let options = CheckOptions { absent: absent.collect(), stutter: *stutter };
    if system.unfinished {
        output::note("warning: the system comes from a learning run that was cut short");
    }
    let failure = if requirements.is_empty() {
        verify::check(&system.model, &spec.load()?.model, &options)?.map(|found| (found, None))
    } else {
        let failure = verify::check_each(&system.model, &requirements, &options)?;
        failure.map(|(found, broken)| (found, Some(broken)))
    };
    if let Some(path) = draw {
        let word = failure.as_ref().map(|(found, _)| found.word());
        output::save(path, svg::draw(&system, word.as_ref())?.as_bytes())?;
    }
    let Some((found, broken)) = failure else {
        if let Model::Omega(property) = &system.model
            && property.automaton.is_empty()?
        {
            output::note("warning: the system has no infinite word, so every property holds");
        }
        let json = json!({ "holds": true, "counterexample": null });
        printer.result("holds: the specification accepts every word of the system", &json)?;
        return Ok(Status::Yes);
    };
    let (text, json) =
        (describe(&found, broken, &system.model), to_json(&found, broken, &system.model));
    printer.result(text, &json)?;
    Ok(Status::No)
}

fn describe(found: &Counterexample, broken: Option<&Requirement>, system: &Model) -> String {
    let mut text = match broken {
        Some(Requirement { line, text, .. }) => format!("fails: line {line}: {text}"),
        None => "fails: the specification rejects a word of the system".to_owned(),
    };
    _ = write!(text, "\ncounterexample: {}", word::display(&found.word(), system.alphabet()));
    if let Model::Mealy(machine) = system {
        for (heading, steps) in [("once", &found.stem), ("for ever", &found.cycle)] {
            for (index, step) in steps.iter().enumerate() {
                let input = machine.inputs.name(step.letter.index());
                let output = step.output.map_or("", |output| machine.outputs.name(output.index()));
                let heading = if index == 0 { heading } else { "" };
                _ = write!(text, "\n  {heading:8}  {input} / {output}");
            }
        }
    }
    if found.idles {
        text.push_str("\nthen the system idles for ever");
    }
    text
}

fn to_json(found: &Counterexample, broken: Option<&Requirement>, system: &Model) -> Value {
    // Inputs and outputs are listed step for step, though either alone may repeat sooner.
    let spell = |letter: &dyn Fn(&Step) -> Option<Value>| {
        let mut word = json!({ "word": found.stem.iter().map(letter).collect::<Vec<_>>() });
        if !found.cycle.is_empty() {
            word["cycle"] = found.cycle.iter().map(letter).collect();
        }
        word
    };
    let letters = spell(&|step| Some(word::letter_to_json(step.letter, system.alphabet())));
    let mut json = json!({ "holds": false, "counterexample": letters });
    if let Model::Mealy(machine) = system {
        json["outputs"] = spell(&|step| Some(word::letter_to_json(step.output?, &machine.outputs)));
    }
    if found.idles {
        json["idles"] = true.into();
    }
    if let Some(Requirement { line, text, .. }) = broken {
        json["requirement"] = json!({ "line": line, "text": text });
    }
    json
}
