//! Testing a live system against its model.

use serde_json::{Value, json};

use super::conclusion::{Conclusion, counted};
use super::diff::answer_to_json;
use super::learn::{Connected, LearnOptions, Recipe, Source, kinds, supervision, with_hints};
use super::load::LoadedModel;
use super::votes;
use crate::automata::{Alphabet, AnyWord, Document, LassoBuf, MealyMachine, Model, Word};
use crate::format::word;
use crate::learn::{
    Conformance, Dfa, Evidence, Mealy, Options, Teacher, Trees, Weak, conformance, table_width,
};
use crate::teach::exact::ExactCounterMealy;
use crate::teach::{Codec, Protocol};
use crate::verify::{self, Difference};
use crate::{Error, Result};

/// A system to test, by what it is asked.
#[expect(missing_debug_implementations, reason = "it may hold a teacher")]
pub enum System<'a> {
    /// Its outputs on a word, for a Mealy machine.
    Outputs(Source<'a, Mealy>),
    /// Whether it accepts a finite word, for a DFA, an NFA or a one-counter automaton.
    Words(Source<'a, Dfa>),
    /// Whether it accepts an infinite word, for an automaton on those or for requirements.
    Lassos(Source<'a, Weak>),
    /// The same, asked as trees that have one word on every path, and this many children a node.
    Trees(Source<'a, Trees>, usize),
}

/// Answers whether `system` behaves as `model` says, or with a `word`, whether it does on that.
///
/// The tests are a learner's, and so are the `options`, of which the alphabet, the journal and the
/// output have no effect. They end at the first difference, whose word more tests then shorten.
/// The answer is undecided if the budget ends first. A known model is compared exactly, unless the
/// options say always to test.
///
/// ```
/// use lariat::api::{self, Input, Source, System};
/// use lariat::automata::Word;
///
/// let echo = Input::from(r#"digraph { s0 -> s0 [label="ping/pong"] }"#);
/// let echo = api::load(&echo, &Default::default())?;
/// let mut tires = |word: &Word| -> Vec<String> {
///     (0..word.len()).map(|step| if step < 2 { "pong" } else { "zzz" }.into()).collect()
/// };
/// let system = System::Outputs(Source::Callback(&mut tires));
/// let tested = api::test(&echo, system, None, &Default::default())?;
/// assert!(tested.text.contains("counterexample: ping; ping; ping\n"));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the system or the word does not suit the model, or the system fails.
pub fn test(
    model: &LoadedModel,
    system: System<'_>,
    word: Option<&AnyWord>,
    options: &LearnOptions,
) -> Result<Conclusion<Conformance>> {
    let document = model.document()?;
    let outcome = match system.known_model() {
        Some(target) if word.is_none() && !options.always_test => compare(document, target)?,
        _ => run(&document.model, system, word, options)?,
    };
    let counts = options.learner.meter.counts();
    let (answer, mut text, mut json) = report(&outcome, options.learner.meter.saw_choice());
    if counts.queries() > 0 {
        let (tests, symbols) =
            (counted(counts.test_queries, "test"), counted(counts.symbols, "symbol"));
        text += &format!("\n{tests}; {symbols}; seed {}", options.learner.seed);
    }
    let outvoted = options.learner.meter.outvoted();
    text += &votes::text(&outvoted);
    json["outvoted"] = votes::json(&outvoted);
    json["tests"] = counts.test_queries.into();
    json["symbols"] = counts.symbols.into();
    json["seed"] = options.learner.seed.into();
    let mut warnings = Vec::new();
    if document.unfinished {
        warnings.push("the model comes from a learning run that was cut short".into());
    }
    if let (Model::Mealy(MealyMachine { reactions, .. }), None) = (&document.model, word)
        && let missing @ 1.. = reactions.iter().filter(|reaction| reaction.is_none()).count()
    {
        let missing = counted(missing as u64, "transition");
        warnings.push(format!("the model lacks {missing}; what it lacks is not tested"));
    }
    Ok(Conclusion { warnings, ..Conclusion::new(answer, outcome, text, json) })
}

impl System<'_> {
    fn known_model(&self) -> Option<&Model> {
        match self {
            Self::Outputs(Source::Known(model))
            | Self::Words(Source::Known(model))
            | Self::Lassos(Source::Known(model))
            | Self::Trees(Source::Known(model), _) => Some(model),
            _ => None,
        }
    }
}

/// The exact answer for a system that is itself a model.
fn compare(model: &Document, target: &Model) -> Result<Conformance> {
    check_letters(model.model.alphabet(), target)?;
    let differences = verify::differences(&model.model, target, [true, false])?;
    Ok(match differences.found.into_iter().next() {
        Some(first) => Conformance::Failed(first),
        None if differences.is_complete => Conformance::Passed(Evidence::Proved),
        None => {
            Conformance::Passed(Evidence::Unfinished("the comparison reached its limit".into()))
        }
    })
}

fn check_letters(alphabet: &Alphabet, target: &Model) -> Result<()> {
    let own = target.alphabet();
    match alphabet.names().find(|name| own.position(name).is_none()) {
        Some(name) if own.has_events() && alphabet.has_events() => {
            Err(Error::input(format!("the target does not have the model's letter {name:?}")))
        }
        _ => Ok(()),
    }
}

fn run(
    model: &Model,
    system: System<'_>,
    word: Option<&AnyWord>,
    options: &LearnOptions,
) -> Result<Conformance> {
    let alphabet = model.alphabet();
    system.known_model().map(|target| check_letters(alphabet, target)).transpose()?;
    // This also refuses a finite word where an infinite one is needed, and the reverse.
    let is_read = word.map(|word| verify::accepts(model, word)).transpose()?;
    let unrolled;
    let (finite, lasso) = match word {
        Some(AnyWord::Finite(word)) => (Some(word), None),
        Some(AnyWord::Infinite(lasso)) => match model.as_counter_mealy(alphabet) {
            // A machine with outputs goes twice round the loop that it ends in.
            Some(machine) => {
                let run = machine.unroll(lasso)?;
                unrolled = [run.lead, run.repeated.repeat(2)].concat();
                (Some(&unrolled), None)
            }
            None => (None, Some(lasso)),
        },
        None => (None, None),
    };
    let unless_unread = |outcome| match outcome {
        Conformance::Passed(Evidence::Tested(_)) if is_read == Some(false) => {
            Conformance::Passed(Evidence::Unfinished("the model lacks a step of the word".into()))
        }
        outcome => outcome,
    };
    let harness = Harness { model, options };
    match (model, system) {
        (Model::Mealy(machine), System::Outputs(source)) => {
            harness.outputs(machine, source, finite).map(unless_unread)
        }
        (Model::CounterMealy(machine), System::Outputs(source)) => {
            let test = |teacher: &mut dyn Teacher<Mealy>, options: &Options| {
                conformance::counter_mealy(teacher, machine, finite, options)
            };
            match source {
                Source::Known(target) => match target.as_counter_mealy(alphabet) {
                    Some(target) => test(&mut ExactCounterMealy::new(target), &options.learner),
                    None => Err(verify::incomparable(model, &target)),
                },
                source => harness.ask(&kinds::MEALY, source, 1, test),
            }
            .map(unless_unread)
        }
        (Model::Finite(acceptor), System::Words(source)) => harness
            .words(source, |teacher, options| conformance::dfa(teacher, acceptor, finite, options)),
        (Model::Counter(automaton), System::Words(source)) => harness
            .words(source, |teacher, options| {
                conformance::one_counter(teacher, automaton, finite, options)
            }),
        (Model::Omega(property), System::Lassos(source)) => harness
            .lassos(source, |teacher, options| {
                conformance::infinite(teacher, property, lasso, options)
            }),
        (Model::Omega(property), System::Trees(source, arity)) => {
            let letters = table_width(alphabet)?;
            harness.ask(&kinds::TREE, source, arity, |teacher, options| {
                let teacher = &mut conformance::EveryPath { teacher, letters, arity };
                conformance::infinite(teacher, property, lasso, options)
            })
        }
        _ => {
            let kind = model.description();
            Err(Error::unsupported(format!("this system cannot be tested against {kind}")))
        }
    }
}

/// Connects sources for tests of one model. A known target is first put in that model's letters.
struct Harness<'a> {
    model: &'a Model,
    options: &'a LearnOptions,
}

impl Harness<'_> {
    fn outputs(
        &self,
        machine: &MealyMachine,
        mut source: Source<'_, Mealy>,
        word: Option<&Word>,
    ) -> Result<Conformance> {
        if let Source::Known(target) = &mut source {
            let Model::Mealy(own) = &mut **target else {
                return Err(verify::incomparable(self.model, target));
            };
            *own = own.over(&machine.inputs);
        }
        self.ask(&kinds::MEALY, source, 1, |teacher, options| {
            conformance::mealy(teacher, machine, word, options)
        })
    }

    fn words(&self, source: Source<'_, Dfa>, test: impl Test<Dfa>) -> Result<Conformance> {
        let Source::Known(target) = source else { return self.ask(&kinds::DFA, source, 1, test) };
        let target = verify::as_one_counter(&target, self.model.alphabet())?
            .ok_or_else(|| verify::incomparable(self.model, &target))?;
        self.ask(&kinds::DFA, Source::Callback(&mut |word: &Word| target.accepts(word)), 1, test)
    }

    fn lassos(&self, source: Source<'_, Weak>, test: impl Test<Weak>) -> Result<Conformance> {
        let Source::Known(target) = source else { return self.ask(&kinds::WEAK, source, 1, test) };
        let Model::Omega(property) = &*target else {
            return Err(verify::incomparable(self.model, &target));
        };
        let target = property.relabel(self.model.alphabet())?.parity_table()?;
        self.ask(
            &kinds::WEAK,
            Source::Callback(&mut |word: &LassoBuf| target.accepts(word)),
            1,
            test,
        )
    }

    fn ask<K: Protocol>(
        &self,
        recipe: &Recipe<K>,
        source: Source<'_, K>,
        arity: usize,
        test: impl Test<K>,
    ) -> Result<Conformance> {
        let (alphabet, options) = (self.model.alphabet(), self.options);
        let codec = Codec::with_arity(alphabet.clone(), arity)?;
        let (learner, supervision) =
            (with_hints::<K>(options, alphabet)?, supervision(&source, options));
        test(Connected::new(recipe, source, &codec, options, &supervision)?.teacher(), &learner)
    }
}

/// The tests of one model, ready for a system.
trait Test<K: Protocol>: FnOnce(&mut dyn Teacher<K>, &Options) -> Result<Conformance> {}

impl<K: Protocol, F: FnOnce(&mut dyn Teacher<K>, &Options) -> Result<Conformance>> Test<K> for F {}

fn report(outcome: &Conformance, saw_choice: bool) -> (Option<bool>, String, Value) {
    match outcome {
        Conformance::Passed(evidence) => {
            let (answer, text) = match evidence {
                Evidence::Unfinished(why) if saw_choice => (None, format!("undecided: {why}")),
                Evidence::Unfinished(why) => {
                    (None, format!("undecided: no difference so far, but {why}"))
                }
                Evidence::Proved => {
                    (Some(true), "passed: the target does as the model says".into())
                }
                _ => (Some(true), format!("passed: no difference was found\n{evidence}")),
            };
            let json = json!({
                "passed": answer,
                "counterexample": null,
                "expected": null,
                "got": null,
                "evidence": evidence.name(),
                "explanation": evidence.to_string(),
            });
            (answer, text, json)
        }
        Conformance::Failed(difference @ Difference { alphabet, word, answers }) => {
            let (shown, [expected, got]) =
                (word::display(word, alphabet), difference.spell_answers());
            let text = format!(
                "failed: the system differs from the model\ncounterexample: {shown}\n  \
                 expected: {expected}\n  got:      {got}"
            );
            let json = json!({
                "passed": false,
                "counterexample": word::to_json(word, alphabet),
                "expected": answer_to_json(&answers[0]),
                "got": answer_to_json(&answers[1]),
            });
            (Some(false), text, json)
        }
    }
}
