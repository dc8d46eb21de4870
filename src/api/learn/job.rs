//! One run, from checking its settings to saving its model.

use super::connect::{Connected, supervision};
use super::destination;
use super::hints::with_hints;
use super::kinds::{self, Recipe};
use super::report::{RunReport, idle_inputs};
use super::salvage::{Ending, Salvage};
use super::task::{LearnOptions, LearningTask, Source};
use crate::api::conclusion::Conclusion;
use crate::api::{LoadedModel, check};
use crate::automata::{Alphabet, CheckOptions, Document, Model};
use crate::learn::{Evidence, Learned, Options, Teacher};
use crate::model::{Automaton, State};
use crate::teach::{Codec, Journal, Protocol, Supervision};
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
        LearningTask::CounterMealy(source) => run(&kinds::COUNTER_MEALY, source, 1, options),
        LearningTask::Logs(logs) => super::logs::learn(logs, options),
        LearningTask::Weak(source) => run(&kinds::WEAK, source, 1, options),
        LearningTask::Omega(source) => run(&kinds::OMEGA, source, 1, options),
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
    let supervision = supervision(&source, options);
    let reads_exit_status = matches!(source, Source::Run { .. });

    let learner = with_hints::<K>(options, codec.alphabet())?;
    let mut job = Job {
        recipe,
        options,
        learner,
        codec,
        supervision,
        journal_answers: 0,
        live_queries: None,
    };
    let Ending { learned, failure, .. } = job.ask_source(source)?;
    let Some(learned) = learned else {
        return Err(failure.expect("a run ends with a model or a failure"));
    };
    if let Some(complaint) = job.supervision.constant_complaint().filter(|_| failure.is_none())
        && !matches!(learned.evidence, Evidence::Unfinished(_))
    {
        return Err(Error::oracle(format!("the command failed alike on every word {complaint}"))
            .with_help("try it by hand on a word that it should accept"));
    }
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

/// The letters to learn over.
fn alphabet<K: Protocol>(
    recipe: &Recipe<K>,
    source: &Source<'_, K>,
    options: &LearnOptions,
) -> Result<Alphabet> {
    let previous = options.previous.as_ref().map(LoadedModel::document).transpose()?;
    let given = options.alphabet.as_ref().or(previous.map(|it| it.model.alphabet()));
    match (source, given) {
        (Source::Known(target), _) => Ok(target.alphabet().clone()),
        (_, None) => Err(Error::input("the letters of the black box are not given")
            .with_remedy(Remedy::Letters, "list its events or propositions")),
        (Source::Callback(_), Some(given)) => Ok(given.clone()),
        (_, Some(given)) if given.has_events() || recipe.takes_propositions => Ok(given.clone()),
        _ => Err(Error::input(format!("the letters of {} are named events", recipe.noun))
            .with_remedy(
                Remedy::Events,
                "propositions are for infinite words, so list the events",
            )),
    }
}

struct Job<'a, K: Protocol> {
    recipe: &'a Recipe<K>,
    options: &'a LearnOptions,
    learner: Options,
    codec: Codec<K>,
    supervision: Supervision,
    journal_answers: u64,
    /// The queries that got past the journal, if there is one.
    live_queries: Option<u64>,
}

impl<K: Protocol<Hypothesis: Clone>> Job<'_, K> {
    /// Learns from the source, whose processes have ended by the time this returns.
    fn ask_source(&mut self, source: Source<'_, K>) -> Result<Ending<K::Hypothesis>> {
        let ask_equal = matches!(source, Source::Oracle { ask_equal: true, .. });
        let mut connected =
            Connected::new(self.recipe, source, &self.codec, self.options, &self.supervision)?;
        let mut ending = self.ask(connected.teacher(), ask_equal)?;
        if let (Some(error), true, Connected::Oracles(oracles)) =
            (&mut ending.failure, ending.is_contradiction, &mut connected)
        {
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
        let learn = |teacher: &mut dyn Teacher<K>| {
            let mut teacher = Salvage::new(teacher, !options.always_test);
            let outcome = (recipe.learn)(&mut teacher, &self.codec, &self.learner);
            teacher.end(outcome, &options.learner.meter)
        };
        let Some(path) = &options.journal else { return Ok(learn(teacher)) };
        let mut journal =
            Journal::open(path, teacher, self.codec.clone())?.keep_comparisons(keep_comparisons);
        journal.recheck()?;
        let ending = learn(&mut journal);
        self.journal_answers = journal.earlier_answers();
        self.live_queries = Some(journal.live_queries());
        Ok(ending)
    }

    /// Reports on the model, and saves it.
    fn conclude(&self, learned: Learned<K::Hypothesis>) -> Result<Conclusion<Learned<Document>>> {
        let model = K::model(&learned.model, self.codec.alphabet())?;
        let report = RunReport {
            model: K::noun(&learned.model).unwrap_or(self.recipe.noun),
            states: format::state_count(&model),
            evidence: learned.evidence.clone(),
            counts: learned.counts,
            seed: self.options.learner.seed,
            journal_answers: self.journal_answers,
            live_queries: self
                .live_queries
                .unwrap_or(learned.counts.queries() - learned.counts.equivalence_queries),
            outvoted: self.options.learner.meter.outvoted(),
            idle_inputs: match (&model, &learned.evidence) {
                (Model::Mealy(machine), Evidence::Tested(_)) => idle_inputs(machine),
                _ => Vec::new(),
            },
            retries: self.supervision.retries(),
        };
        let unfinished = matches!(learned.evidence, Evidence::Unfinished(_));
        let document = Document { comment: Some(report.comment()), unfinished, ..model.into() };
        let (mut text, mut json) = (report.text(), report.json());
        if let Some(table) = document.model.counter_table() {
            json["capacity"] = table.capacity().map(u32::from).into();
            text.extend(table.capacity().map(|capacity| format!("\ncapacity: {capacity}")));
        }
        let mut warnings = Vec::new();
        if let Some(spec) = self.options.spec.as_ref().filter(|_| !unfinished) {
            match check(&document.clone().into(), spec, &CheckOptions::default()) {
                Ok(checked) => {
                    (text, json["check"]) = (format!("{text}\n{}", checked.text), checked.json)
                }
                Err(error) => warnings.push(format!(
                    "the requirements do not fit the model, and may have guided no test: {}",
                    error.cause()
                )),
            }
        }
        let errors = destination::deliver(&document, self.options, &mut text, &mut json);
        let (answer, learned) = ((!unfinished).then_some(true), learned.map(|_| document));
        Ok(Conclusion { warnings, errors, ..Conclusion::new(answer, learned, text, json) })
    }
}

/// A command with a typo in its arguments rejects every word.
fn accepts_nothing(model: &Model) -> bool {
    let mut states = State::range(format::state_count(model));
    match model {
        Model::Finite(acceptor) => !states.any(|q| acceptor.table.view().is_accepting(q)),
        Model::Counter(automaton) => !states.any(|q| automaton.table.view().is_accepting(q)),
        Model::Omega(_) | Model::Mealy(_) | Model::CounterMealy(_) => false,
    }
}
