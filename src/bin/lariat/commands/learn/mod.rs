//! `lariat learn`.

mod arguments;
pub mod progress;

use lariat::Result;
use lariat::api::{self, LearnOptions, LearningTask};
use lariat::format::{self, Format};

use crate::output::{self, Printer, Status};
pub use arguments::Arguments;
use arguments::KindName;

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    arguments.check()?;
    let task = task(arguments)?;
    let options = arguments.options()?;
    let mut conclusion = progress::cancel_on_signal()?.run(|| {
        let _progress = progress::show(&options.learner.meter);
        api::learn(task, &options)
    })?;

    if conclusion.json.get("file").is_some() {
        printer.conclude(&conclusion)?;
    } else {
        output::warn(&conclusion.warnings);
        let document = &conclusion.value.model;
        let model = format::write(document, Format::native(&document.model))?;
        conclusion.json["model"] = model.as_str().into();
        printer.result(model.trim_end(), &conclusion.json)?;
        output::note(&conclusion.text);
        if options.output.is_some() {
            output::note("note: the model could not be saved, and went to standard output instead");
        }
    }
    if let Some(gravest) = conclusion.errors.pop() {
        conclusion.errors.iter().for_each(output::report);
        return Err(gravest);
    }
    if conclusion.answer.is_none() {
        explain_resuming(arguments, &options);
    }
    Ok(Status::of(conclusion.answer))
}

fn task(arguments: &Arguments) -> Result<LearningTask<'_>> {
    if let Some(logs) = arguments.logs_alone() {
        return Ok(LearningTask::Logs(logs));
    }
    Ok(match arguments.kind {
        KindName::Dfa => LearningTask::Dfa(arguments.source()?),
        KindName::Mealy if arguments.counter => LearningTask::CounterMealy(arguments.source()?),
        KindName::Mealy => LearningTask::Mealy(arguments.source()?),
        KindName::Weak => LearningTask::Weak(arguments.source()?),
        KindName::Omega => LearningTask::Omega(arguments.source()?),
        KindName::Tree => {
            LearningTask::Tree(arguments.source()?, arguments.arity.unwrap_or(2).into())
        }
        KindName::Roca => LearningTask::Roca(arguments.source()?),
    })
}

fn explain_resuming(arguments: &Arguments, options: &LearnOptions) {
    if let Some(kind) = options.learner.meter.suggested_kind() {
        let kind = if arguments.kind == KindName::Mealy { "mealy --counter" } else { kind };
        return output::note(format_args!("help: try `lariat learn {kind}`"));
    } else if options.learner.meter.saw_choice() {
        return output::note(
            "help: if the choice is harmless, give both answers one name in the oracle",
        );
    }
    if options.learner.meter.has_run_out() {
        output::note("help: a larger --max-queries goes further");
    }
    if options.journal.is_some() {
        output::note("help: run again with this journal to resume");
    } else if !arguments.has_known_target() {
        output::note("help: with --journal FILE, a run can resume without asking again");
    }
}
