//! One run, from checking its settings to saving its model.

use super::destination;
use super::kinds::{self, Recipe};
use super::report::RunReport;
use super::salvage::{Ending, Salvage};
use super::task::{LearnOptions, LearningTask, Source};
use super::traces;
use crate::api::conclusion::Conclusion;
use crate::automata::{Alphabet, Document, Model};
use crate::learn::{Evidence, Learned, Options, Teacher};
use crate::model::{Automaton, State};
use crate::teach::{Codec, Connection, Jobs, Journal, Oracle, Protocol, Runner, Supervision};
use crate::{Cancellation, Error, Remedy, Result, format};

/// Learns a model. The answer is yes if the run finished, and undecided if it was cut short.
///
/// A model may have taken hours, so it is kept whatever happens. If the black box fails, the value
/// is the best model so far, marked unfinished. That failure, and any failure to save the model, is
/// in the conclusion's `errors`. Its JSON has a `file` only if the model was saved.
///
/// ```
/// use lariat::api::{self, LearnOptions, LearningTask, Source};
/// use lariat::automata::{Alphabet, Word};
///
/// let mut even = |word: &Word| word.len() % 2 == 0;
/// let options = LearnOptions { alphabet: Some(Alphabet::events(["a"])?), ..Default::default() };
/// let learned = api::learn(LearningTask::Dfa(Source::Callback(&mut even)), &options)?;
/// assert!(learned.text.starts_with("learned a DFA with 2 states"));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the source, the letters or the output file do not suit the task, which is found before any
/// query, or if the run fails before there is a model to keep.
pub fn learn(
    task: LearningTask<'_>,
    options: &LearnOptions,
) -> Result<Conclusion<Learned<Document>>> {
    match task {
        LearningTask::Dfa(source) => run(&kinds::DFA, source, 1, options),
        LearningTask::Mealy(source) => run(&kinds::MEALY, source, 1, options),
        LearningTask::Weak(source) => run(&kinds::WEAK, source, 1, options),
        LearningTask::Tree(source, arity) => run(&kinds::TREE, source, arity, options),
        LearningTask::Roca(source) => run(&kinds::ROCA, source, 1, options),
    }
}

fn run<K: Protocol<Hypothesis: Clone>>(
    recipe: &Recipe<K>,
    source: Source<'_, K>,
    arity: usize,
    options: &LearnOptions,
) -> Result<Conclusion<Learned<Document>>> {
    if let Some(path) = &options.output {
        destination::check(path, K::FORMAT, options.journal.as_deref())?;
    }
    let codec = Codec::with_arity(alphabet(recipe, &source, options)?, arity)?;
    let timeout = options.timeout.unwrap_or(match source {
        #[cfg(feature = "serial")]
        Source::Serial(_) => crate::teach::SerialDevice::DEFAULT_TIMEOUT,
        _ => Supervision::DEFAULT_TIMEOUT,
    });
    let supervision = Supervision::new(timeout, Cancellation::current());
    let reads_exit_status = matches!(source, Source::Run { .. });

    let learner = with_hints(options, codec.alphabet())?;
    let mut job = Job { recipe, options, learner, codec, supervision, journal_answers: 0 };
    let Ending { learned, failure, .. } = job.ask_source(source)?;
    let Some(learned) = learned else {
        return Err(failure.expect("a run ends with a model or a failure"));
    };
    // The cancellation that ended the run must not also stop its model from being saved.
    let mut conclusion = Cancellation::default().run(|| job.conclude(learned))?;
    let finished = conclusion.answer.is_some();
    if reads_exit_status && finished && accepts_nothing(&conclusion.value.model.model) {
        let warning = "the model accepts no word; does the command ever exit with 0?";
        conclusion.warnings.push(warning.into());
    }
    conclusion.errors.extend(failure);
    Ok(conclusion)
}

/// The learner's options, with the hints that the files give.
fn with_hints(options: &LearnOptions, alphabet: &Alphabet) -> Result<Options> {
    let mut learner = options.learner.clone();
    for input in &options.traces {
        learner.hints.runs.extend(traces::read(input, alphabet)?);
    }
    Ok(learner)
}

/// The letters to learn over.
fn alphabet<K: Protocol>(
    recipe: &Recipe<K>,
    source: &Source<'_, K>,
    options: &LearnOptions,
) -> Result<Alphabet> {
    match (source, &options.alphabet) {
        (Source::Known(target), _) => Ok(target.alphabet().clone()),
        (_, None) => Err(Error::input("the letters of the black box are not given")
            .with_remedy(Remedy::Letters, "list its events or propositions")),
        (Source::Callback(_), Some(given)) => Ok(given.clone()),
        (_, Some(given)) if given.has_events() || recipe.takes_propositions => Ok(given.clone()),
        _ => Err(Error::input(format!("the letters of {} are named events", recipe.noun))
            .with_remedy(Remedy::Events, "propositions are for weak automata, so list the events")),
    }
}

struct Job<'a, K: Protocol> {
    recipe: &'a Recipe<K>,
    options: &'a LearnOptions,
    learner: Options,
    codec: Codec<K>,
    supervision: Supervision,
    journal_answers: u64,
}

impl<K: Protocol<Hypothesis: Clone>> Job<'_, K> {
    /// Learns from the source, whose processes have ended by the time this returns.
    fn ask_source(&mut self, source: Source<'_, K>) -> Result<Ending<K::Hypothesis>> {
        let Self { recipe, options, .. } = *self;
        let (jobs, alphabet) = (options.jobs.unwrap_or(1), self.codec.alphabet());
        let unfit = |what| Error::unsupported(format!("{what} cannot teach {}", recipe.noun));
        let mut teacher = match source {
            Source::Callback(teacher) => return self.ask(teacher, false),
            Source::Oracle { command, ask_equal } => {
                return self.ask_oracles(command, jobs, ask_equal);
            }
            Source::Known(target) => (recipe.hide)(*target, &self.codec, &options.learner)?,
            Source::Run { command, separator } => {
                let teacher = recipe.run.ok_or_else(|| unfit("an exit status"))?;
                teacher(Jobs::new(jobs, |job| {
                    Runner::new(command, job, alphabet.clone(), separator, self.supervision.clone())
                })?)
            }
            #[cfg(feature = "serial")]
            Source::Serial(settings) => {
                let teacher = recipe.device.ok_or_else(|| unfit("a serial device"))?;
                let supervision = self.supervision.clone();
                teacher(crate::teach::SerialDevice::open(settings, alphabet.clone(), supervision)?)
            }
        };
        self.ask(&mut *teacher, false)
    }

    fn ask_oracles(
        &mut self,
        command: &str,
        jobs: usize,
        ask_equal: bool,
    ) -> Result<Ending<K::Hypothesis>> {
        let mut oracles = Jobs::new(jobs, |job| {
            let connection = Connection::new(command, job, self.supervision.clone())?;
            Ok(Oracle::new(connection, self.codec.clone()).ask_equal(ask_equal))
        })?;
        let mut ending = self.ask(&mut oracles, ask_equal)?;
        if let (Some(error), true) = (&mut ending.failure, ending.is_contradiction) {
            *error = Error::oracle(format!("{error}{}", oracles.first().last_exchanges()));
        }
        Ok(ending)
    }

    fn ask(
        &mut self,
        teacher: &mut dyn Teacher<K>,
        keep_comparisons: bool,
    ) -> Result<Ending<K::Hypothesis>> {
        let Self { recipe, options, .. } = *self;
        let mut journal;
        let teacher: &mut dyn Teacher<K> = match &options.journal {
            Some(path) => {
                journal = Journal::open(path, teacher, self.codec.clone())?
                    .keep_comparisons(keep_comparisons);
                self.journal_answers = journal.earlier_answers();
                &mut journal
            }
            None => teacher,
        };
        let mut teacher = Salvage::new(teacher, !options.always_test);
        let outcome = (recipe.learn)(&mut teacher, &self.codec, &self.learner);
        Ok(teacher.end(outcome, &options.learner.meter))
    }

    /// Reports on the model, and saves it.
    fn conclude(&self, learned: Learned<K::Hypothesis>) -> Result<Conclusion<Learned<Document>>> {
        let model = K::model(&learned.model, self.codec.alphabet())?;
        let report = RunReport {
            model: self.recipe.noun,
            states: format::state_count(&model),
            evidence: learned.evidence.clone(),
            counts: learned.counts,
            seed: self.options.learner.seed,
            journal_answers: self.journal_answers,
            retries: self.supervision.retries(),
        };
        let unfinished = matches!(learned.evidence, Evidence::Unfinished(_));
        let document = Document { comment: Some(report.comment()), unfinished, ..model.into() };
        let (mut text, mut json, mut errors) = (report.text(), report.json(), Vec::new());
        match self.options.output.as_ref().map(|path| destination::save(&document, path)) {
            Some(Ok(path)) => {
                text += &format!("\nsaved in {}", path.display());
                json["file"] = path.to_string_lossy().into();
            }
            Some(Err(error)) => errors.push(error),
            None => {}
        }
        let (answer, learned) = ((!unfinished).then_some(true), learned.map(|_| document));
        Ok(Conclusion { errors, ..Conclusion::new(answer, learned, text, json) })
    }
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
