//! `lariat equiv`.

use std::path::PathBuf;

use lariat::Result;
use lariat::format::word;
use lariat::verify::{self, Agreement, Answer, Difference};
use serde_json::{Value, json};

use crate::input::Input;
use crate::output::{Printer, Status};

/// Check that two models have the same words, or the same outputs
#[derive(clap::Args)]
pub struct Arguments {
    /// The first model
    a: Option<PathBuf>,
    /// The second model, unless --ltl gives it
    b: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn run(Arguments { a, b, input }: &Arguments, printer: Printer) -> Result<Status> {
    let [first, second] = input.load_pair(a.as_deref(), b.as_deref())?;
    let (status, text, json) = match verify::equivalent(&first.model, &second.model)? {
        Agreement::Equal => {
            (Status::Yes, "equal".to_owned(), json!({ "equal": true, "counterexample": null }))
        }
        Agreement::UpTo { length } => (
            Status::Undecided,
            format!("undecided: equal on all words of up to {length} letters"),
            json!({ "equal": null, "counterexample": null, "length": length }),
        ),
        Agreement::Different(Difference { alphabet, word, answers }) => {
            let [first, second] = answers.each_ref().map(describe);
            let shown = word::display(&word, &alphabet);
            let text = format!(
                "different: the first {first}, the second {second}\ncounterexample: {shown}"
            );
            let (word, answers) = (word::to_json(&word, &alphabet), answers.map(to_json));
            (
                Status::No,
                text,
                json!({ "equal": false, "counterexample": word, "answers": answers }),
            )
        }
    };
    printer.result(text, &json)?;
    Ok(status)
}

fn describe(answer: &Answer) -> String {
    match answer {
        Answer::Accepted => "accepts".to_owned(),
        Answer::Rejected => "rejects".to_owned(),
        Answer::Output(output) => format!("ends with {output:?}"),
    }
}

fn to_json(answer: Answer) -> Value {
    match answer {
        Answer::Accepted => true.into(),
        Answer::Rejected => false.into(),
        Answer::Output(output) => output.into(),
    }
}
