//! Testing a live system against its model.

use serde_json::{Value, json};

use super::conclusion::{Conclusion, counted};
use super::diff::answer_to_json;
use super::learn::{Connected, LearnOptions, Recipe, Source, kinds, supervision, with_hints};
use super::load::LoadedModel;
use crate::automata::{Alphabet, AnyWord, Document, LassoBuf, MealyMachine, Model, Word};
use crate::format::word;
use crate::learn::{Conformance, Dfa, Evidence, Mealy, Options, Teacher, conformance};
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
    let (answer, mut text, mut json) = report(&outcome);
    if counts.queries() > 0 {
        let (tests, symbols) =
            (counted(counts.test_queries, "test"), counted(counts.symbols, "symbol"));
        text += &format!("\n{tests}; {symbols}; seed {}", options.learner.seed);
    }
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
            Self::Outputs(Source::Known(model)) | Self::Words(Source::Known(model)) => Some(model),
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
    // Finding out whether the model accepts the word also refuses one of the wrong length.
    let is_read = word.map(|word| verify::accepts(model, word)).transpose()?;
    let finite = word.map(|word| match (word, model) {
        (AnyWord::Infinite(lasso), Model::Mealy(machine)) => unroll(machine, lasso),
        (AnyWord::Finite(word), _) => word.clone(),
        _ => Word::new(),
    });
    let finite = finite.as_ref();
    match (model, system) {
        (Model::Mealy(machine), System::Outputs(mut source)) => {
            if let Source::Known(target) = &mut source
                && let Model::Mealy(target) = &mut **target
            {
                *target = target.over(alphabet);
            }
            let outcome = ask(&kinds::MEALY, source, alphabet, options, |teacher, options| {
                conformance::mealy(teacher, machine, finite, options)
            })?;
            Ok(match (outcome, is_read) {
                (Conformance::Passed(Evidence::Tested(_)), Some(false)) => Conformance::Passed(
                    Evidence::Unfinished("the model lacks a step of the word".into()),
                ),
                (outcome, _) => outcome,
            })
        }
        (Model::Finite(_) | Model::Counter(_), System::Words(source)) => {
            let test = |teacher: &mut dyn Teacher<Dfa>, options: &Options| match model {
                Model::Counter(it) => conformance::one_counter(teacher, it, finite, options),
                Model::Finite(it) => conformance::dfa(teacher, it, finite, options),
                _ => unreachable!("the model reads finite words"),
            };
            let Source::Known(target) = source else {
                return ask(&kinds::DFA, source, alphabet, options, test);
            };
            let target = verify::as_one_counter(&target, alphabet)?
                .ok_or_else(|| verify::incomparable(model, &target))?;
            let source = Source::Callback(&mut |word: &Word| target.accepts(word));
            ask(&kinds::DFA, source, alphabet, options, test)
        }
        _ => Err(Error::unsupported(format!(
            "this system cannot be tested against {}",
            model.description()
        ))),
    }
}

/// Connects to `source`, and runs `test` on it.
fn ask<K: Protocol>(
    recipe: &Recipe<K>,
    source: Source<'_, K>,
    alphabet: &Alphabet,
    options: &LearnOptions,
    test: impl FnOnce(&mut dyn Teacher<K>, &Options) -> Result<Conformance>,
) -> Result<Conformance> {
    let (codec, learner) = (Codec::new(alphabet.clone())?, with_hints::<K>(options, alphabet)?);
    let supervision = supervision(&source, options);
    test(Connected::new(recipe, source, &codec, options, &supervision)?.teacher(), &learner)
}

/// The stem, and the cycle until the machine has twice been round the loop that it ends in.
fn unroll(machine: &MealyMachine, lasso: &LassoBuf) -> Word {
    let (mut word, mut visits) = (lasso.stem().to_vec(), vec![0; machine.state_count()]);
    let mut state = machine.state_after(machine.initial, lasso.stem());
    while let Some(at) = state.filter(|at| visits[at.index()] < 2) {
        visits[at.index()] += 1;
        word.extend(lasso.cycle());
        state = machine.state_after(at, lasso.cycle());
    }
    word
}

fn report(outcome: &Conformance) -> (Option<bool>, String, Value) {
    match outcome {
        Conformance::Passed(evidence) => {
            let (answer, text) = match evidence {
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
