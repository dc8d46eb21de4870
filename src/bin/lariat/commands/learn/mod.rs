//! `lariat learn`: from the arguments to a teacher, and from the learner to a file and a report.

mod arguments;
mod destination;
mod kinds;
mod progress;
mod report;
mod salvage;
pub mod source;

use std::path::Path;

use lariat::automata::{Alphabet, Document, Model};
use lariat::learn::{Evidence, Learned, Options, Teacher};
use lariat::model::{Automaton, State};
use lariat::teach::{
    Codec, Connection, Jobs, Journal, Oracle, Protocol, SerialDevice, Supervision,
};
use lariat::{Error, ErrorKind, Result, format};

use crate::output::{self, Printer, Status};
pub use arguments::Arguments;
use arguments::KindName;
use kinds::Recipe;
use report::Report;
use salvage::{Ending, Failure, Salvage};

pub fn run(arguments: &Arguments, printer: Printer) -> Result<Status> {
    arguments.check()?;
    match arguments.kind {
        KindName::Dfa => Run::new(&kinds::DFA, arguments)?.complete(printer),
        KindName::Mealy => Run::new(&kinds::MEALY, arguments)?.complete(printer),
        KindName::Weak => Run::new(&kinds::WEAK, arguments)?.complete(printer),
        KindName::Tree => Run::new(&kinds::TREE, arguments)?.complete(printer),
        KindName::Roca => Run::new(&kinds::ROCA, arguments)?.complete(printer),
    }
}

struct Run<'a, K: Protocol> {
    recipe: &'a Recipe<K>,
    arguments: &'a Arguments,
    /// The known model, until its teacher takes it.
    target: Option<Model>,
    codec: Codec<K>,
    options: Options,
    supervision: Supervision,
    journal_answers: u64,
}

impl<'a, K: Protocol<Hypothesis: Clone>> Run<'a, K> {
    /// Checks all that can be checked without a query.
    fn new(recipe: &'a Recipe<K>, arguments: &'a Arguments) -> Result<Self> {
        if let Some(path) = arguments.output() {
            destination::check(path, K::FORMAT, arguments.journal.as_deref())?;
        }
        let (target, alphabet) = target_and_alphabet(arguments)?;
        if target.is_none() && !alphabet.has_events() && !recipe.takes_propositions {
            return Err(Error::input(format!("the letters of {} are named events", recipe.noun))
                .with_help(
                    "list them with --alphabet; --ap is for `learn weak` and `learn tree`",
                ));
        }
        let (codec, options) =
            (Codec::with_arity(alphabet, arguments.arity())?, arguments.options());
        let stop = options.meter.stop_flag();
        let supervision = match arguments.source.timeout {
            None if arguments.serial.is_some() => {
                Supervision::new(SerialDevice::DEFAULT_TIMEOUT, stop)
            }
            _ => arguments.source.supervision(stop),
        };
        Ok(Self { recipe, arguments, target, codec, options, supervision, journal_answers: 0 })
    }

    fn complete(mut self, printer: Printer) -> Result<Status> {
        let Ending { learned, failure } = self.ask_source()?;
        let status = learned.map(|learned| self.deliver(learned, printer));
        match (failure, status) {
            (Some(Failure::Teacher(error) | Failure::Learner(error)), status) => {
                if let Some(Err(other)) = status {
                    output::note(format_args!("error: {other}"));
                }
                Err(error)
            }
            (None, status) => {
                let status = status.expect("a run ends with a model or a failure")?;
                if status == Status::Undecided {
                    self.explain_resuming();
                }
                Ok(status)
            }
        }
    }

    /// Learns from the source, whose processes have ended by the time this returns.
    fn ask_source(&mut self) -> Result<Ending<K::Hypothesis>> {
        let Self { recipe, arguments, .. } = *self;
        if let Some(target) = self.target.take() {
            return self.ask(&mut *(recipe.hide)(target, arguments)?);
        }
        let Some(command) = &arguments.source.oracle else {
            let driver = recipe.driver.expect("the arguments were checked against the kind");
            return self.ask(&mut *driver(arguments, self.codec.alphabet(), &self.supervision)?);
        };
        let mut oracles = Jobs::new(arguments.jobs, |job| {
            let connection = Connection::new(command, job, self.supervision.clone())?;
            Ok(Oracle::new(connection, self.codec.clone()).ask_equal(arguments.ask_equal))
        })?;
        let mut ending = self.ask(&mut oracles)?;
        if let Some(Failure::Learner(error)) = &mut ending.failure
            && error.kind() == ErrorKind::Oracle
        {
            *error = Error::oracle(format!("{error}{}", oracles.first().last_exchanges()));
        }
        Ok(ending)
    }

    fn ask(&mut self, teacher: &mut dyn Teacher<K>) -> Result<Ending<K::Hypothesis>> {
        let Self { recipe, arguments, .. } = *self;
        let mut journal;
        let teacher: &mut dyn Teacher<K> = match &arguments.journal {
            Some(path) => {
                journal = Journal::open(path, teacher, self.codec.clone())?
                    .keep_comparisons(arguments.ask_equal && !arguments.has_known_target());
                self.journal_answers = journal.earlier_answers();
                &mut journal
            }
            None => teacher,
        };
        // A way of testing that is asked for by name replaces an exact teacher's comparisons too.
        let mut teacher = Salvage::new(teacher, arguments.testing().is_none());
        progress::stop_on_signal(&self.options.meter)?;
        let _progress = progress::show(&self.options.meter);
        let outcome = (recipe.learn)(&mut teacher, &self.codec, &self.options);
        Ok(teacher.end(outcome, &self.options.meter))
    }

    /// Saves or prints the model, and reports on it.
    fn deliver(&self, learned: Learned<K::Hypothesis>, printer: Printer) -> Result<Status> {
        let Learned { model, evidence, counts } = learned;
        let unfinished = matches!(evidence, Evidence::Unfinished(_));
        let model = K::model(&model, self.codec.alphabet())?;
        let report = Report {
            model: self.recipe.noun,
            states: format::state_count(&model),
            evidence,
            counts,
            seed: self.arguments.seed,
            journal_answers: self.journal_answers,
            retries: self.supervision.retries(),
        };
        if self.arguments.run.is_some() && !unfinished && accepts_nothing(&model) {
            output::note("warning: the model accepts no word; does the command ever exit with 0?");
        }
        let document = Document { comment: Some(report.comment()), unfinished, ..model.into() };
        let text = format::write(&document, K::FORMAT)?;
        match self.arguments.output() {
            Some(path) if unfinished => {
                save(&text, &destination::unfinished(path), &report, printer)
            }
            Some(path) => save(&text, path, &report, printer),
            None => print(&text, &report, printer),
        }?;
        Ok(if unfinished { Status::Undecided } else { Status::Yes })
    }

    fn explain_resuming(&self) {
        if self.options.meter.has_run_out() {
            output::note("help: a larger --max-queries goes further");
        }
        if self.arguments.journal.is_some() {
            output::note("help: run again with this journal to resume");
        } else if !self.arguments.has_known_target() {
            output::note("help: with --journal FILE, a run can resume without asking again");
        }
    }
}

/// The known model, if the source is one, and the letters to learn over.
fn target_and_alphabet(arguments: &Arguments) -> Result<(Option<Model>, Alphabet)> {
    if arguments.has_known_target() {
        let target = arguments.input.load(arguments.source.target.as_deref())?.model;
        let alphabet = target.alphabet().clone();
        return Ok((Some(target), alphabet));
    }
    let missing = Error::input("the letters of the black box are not given")
        .with_help("give --alphabet a,b,c, --alphabet-file FILE or --ap p,q");
    Ok((None, arguments.input.letters.get()?.ok_or(missing)?))
}

fn save(model: &str, path: &Path, report: &Report, printer: Printer) -> Result<()> {
    if let Err(error) = output::save(path, model.as_bytes()) {
        // It may have taken hours to learn.
        print(model, report, printer)?;
        return Err(error.with_help("the model went to standard output instead"));
    }
    let mut json = report.json();
    json["file"] = path.display().to_string().into();
    printer.result(format_args!("{}\nsaved in {}", report.text(), path.display()), &json)
}

fn print(model: &str, report: &Report, printer: Printer) -> Result<()> {
    let mut json = report.json();
    json["model"] = model.into();
    printer.result(model.trim_end(), &json)?;
    output::note(report.text());
    Ok(())
}

/// A command with a typo in its arguments rejects every word.
fn accepts_nothing(model: &Model) -> bool {
    let mut states = State::range(format::state_count(model));
    match model {
        Model::Finite(acceptor) => !states.any(|q| acceptor.table.view().is_accepting(q)),
        Model::Counter(automaton) => !states.any(|q| automaton.table.view().is_accepting(q)),
        Model::Omega(_) | Model::Mealy(_) => false,
    }
}
