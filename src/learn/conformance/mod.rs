//! Testing a system against a given model, with the tests that a learner puts to its hypotheses.
//!
//! The tests end at the first difference, whose word is then made as short as more tests can make it.

mod lassos;
mod shortening;

use std::sync::Arc;

use super::mealy::{GivenMachine, Runs, RunsUnderTest};
use super::roca::CounterTester;
use super::testing::{
    Acceptor, FiniteTests, Generators, Judge, Machine, Progress, SystemUnderTest, TestSource,
    Tester, Tests, examine_answers,
};
use super::{Comparison, Dfa, Evidence, Kind, Mealy, Options, Session, Teacher, table_width};
use crate::Result;
use crate::automata::{
    Alphabet, AnyWord, CounterAutomaton, CounterMealyMachine, FiniteAutomaton, MealyMachine, Word,
};
use crate::model::Letter;
use crate::verify::{Answer, Difference};
pub(crate) use lassos::{EveryPath, infinite};
use shortening::{shorten, shorter_words};

/// The longest failed test of a counter that is made shorter; a judgement.
const LONGEST_SHORTENED: usize = 1000;

/// How a test of a system ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conformance {
    /// It did as the model says, as far as this evidence goes. That may be unfinished.
    Passed(Evidence),
    /// It did not. The first answer is the model's, and the second the system's.
    Failed(Difference),
}

/// Tests a system against a Mealy machine, or only on `word`. Steps that the machine lacks are
/// left out.
pub(crate) fn mealy(
    teacher: &mut dyn Teacher<Mealy>,
    model: &MealyMachine,
    word: Option<&Word>,
    options: &Options,
) -> Result<Conformance> {
    let model = model.minimize();
    let mut system = GivenMachine::new(teacher, &model, &options.meter);
    let outcome = match word {
        Some(word) => replay(word, &mut system),
        None => finite(&system.completed()?, &model.inputs, &mut system, options),
    };
    Ok(match outcome {
        Ok(Comparison::Different(word)) => {
            let answers = system.last_outputs(&word).map(Answer::Output);
            let (alphabet, word) = (model.inputs.clone(), AnyWord::Finite(word));
            Conformance::Failed(Difference { alphabet, word, answers })
        }
        // The suite's evidence would count the steps that were left out as tested.
        Ok(_) if word.is_none() && model.reactions.contains(&None) => {
            let text = "the system passed random tests of the transitions that the model has";
            Conformance::Passed(system.conclude(Ok(Evidence::Tested(text.into())))?)
        }
        outcome => Conformance::Passed(system.conclude(outcome.map(evidence))?),
    })
}

/// Tests a system against an acceptor of finite words, or only on `word`.
pub(crate) fn dfa(
    teacher: &mut dyn Teacher<Dfa>,
    model: &FiniteAutomaton,
    word: Option<&Word>,
    options: &Options,
) -> Result<Conformance> {
    let (alphabet, machine) = (&model.alphabet, Machine::acceptor(model.determinize()?));
    language(teacher, alphabet, options, &machine.table, AnyWord::Finite, |system| match word {
        Some(word) => replay(word, system),
        None => finite(&machine, alphabet, system, options),
    })
}

/// Tests a system against a one-counter automaton, or only on `word`.
pub(crate) fn one_counter(
    teacher: &mut dyn Teacher<Dfa>,
    CounterAutomaton { alphabet, table, .. }: &CounterAutomaton,
    word: Option<&Word>,
    options: &Options,
) -> Result<Conformance> {
    let letters = table_width(alphabet)?;
    language(teacher, alphabet, options, table, AnyWord::Finite, |system| match word {
        Some(word) => replay(word, system),
        None => {
            match CounterTester::new(alphabet, options)?.test(table, &[], system)? {
                // A word that climbs so high needs most of its letters, and has too many to try.
                Comparison::Different(word) if word.len() > LONGEST_SHORTENED => {
                    Ok(Comparison::Different(word))
                }
                found => shorten(found, system, |word| shorter_words(word, letters, None)),
            }
        }
    })
}

/// Tests a system against a Mealy machine with a counter, or only on `word`. Steps that the machine
/// lacks are left out.
pub(crate) fn counter_mealy(
    teacher: &mut dyn Teacher<Mealy>,
    model: &CounterMealyMachine,
    word: Option<&Word>,
    options: &Options,
) -> Result<Conformance> {
    let exchanges = CounterMealyMachine::exchanges(&[model]);
    let letters = Alphabet::events((0..exchanges.len()).map(|letter| letter.to_string()))?;
    // A test counts only for its inputs, so any exchange stands for its input.
    let exchange = |input: &Letter| exchanges.iter().position(|it| it.0 == *input).map(Letter::at);
    let word: Option<Word> = word.map(|word| word.iter().map_while(exchange).collect());
    let language = &model.language(&exchanges);
    let mut runs = Runs::new(teacher, &model.inputs, &options.meter, exchanges);
    let readable = &|inputs: &[Letter]| model.outputs_on(inputs).len();
    let system = &mut RunsUnderTest { runs: &mut runs, language, readable };
    let outcome = match &word {
        Some(word) => replay(word, system),
        None => CounterTester::new(&letters, options)?.test(language, &[], system),
    };
    let Ok(Comparison::Different(run)) = outcome else {
        let outcome =
            outcome.and_then(|it| runs.examine_dissent(&model.table).map(|()| evidence(it)));
        return runs.conclude(outcome).map(Conformance::Passed);
    };
    let word = runs.inputs(&run);
    let expected = model.outputs_on(&word).pop().map(|output| model.outputs.name(output.index()));
    let answers = [expected, runs.last_output(&word)]
        .map(|output| output.map_or(Answer::Rejected, |name| Answer::Output(name.into())));
    let (alphabet, word) = (model.inputs.clone(), AnyWord::Finite(word));
    Ok(Conformance::Failed(Difference { alphabet, word, answers }))
}

/// Runs `test` on a system whose answers are yes or no, against `model`.
fn language<K: Kind<Answer = bool>>(
    teacher: &mut dyn Teacher<K>,
    alphabet: &Alphabet,
    options: &Options,
    model: &dyn Judge<K::Query>,
    as_word: fn(K::Query) -> AnyWord,
    mut test: impl FnMut(&mut dyn SystemUnderTest<K::Query>) -> Result<Comparison<K::Query>>,
) -> Result<Conformance> {
    let accepts = &|query: &K::Query| model.accepts(query);
    let ended = Session::new(teacher, alphabet, &options.meter).drive(
        || None,
        |failure, session| match test(&mut Acceptor { session, accepts })? {
            Comparison::Different(query) => {
                *failure = Some(query);
                Ok(Evidence::Proved)
            }
            passed => examine_answers(session, model).map(|()| evidence(passed)),
        },
    )?;
    Ok(ended.model.map_or(Conformance::Passed(ended.evidence), |query| {
        let answers = [accepts(&query), !accepts(&query)].map(Answer::from);
        Conformance::Failed(Difference {
            alphabet: alphabet.clone(),
            word: as_word(query),
            answers,
        })
    }))
}

fn replay<Q: Clone>(word: &Q, system: &mut dyn SystemUnderTest<Q>) -> Result<Comparison<Q>> {
    let passed = || Evidence::Tested("the system did as the model says on this one word".into());
    let failure = system.first_failure(std::slice::from_ref(word))?;
    Ok(failure.map_or_else(|| Comparison::Equal(passed()), Comparison::Different))
}

fn finite(
    machine: &Machine,
    alphabet: &Alphabet,
    system: &mut dyn SystemUnderTest<Word>,
    options: &Options,
) -> Result<Comparison<Word>> {
    let (letters, mut options) = (table_width(alphabet)?, options.clone());
    options.hints.sources.push(Arc::new(EveryTransition));
    let found = Tester::<FiniteTests>::new(letters, &options)?.test(machine, system)?;
    shorten(found, system, |word| shorter_words(word, letters, Some(&machine.table)))
}

fn evidence<Q>(comparison: Comparison<Q>) -> Evidence {
    match comparison {
        Comparison::Equal(evidence) => evidence,
        _ => unreachable!("tests that find no difference give evidence"),
    }
}

/// Checks the output and the target of each transition. A learner has done so before it tests.
#[derive(Debug)]
struct EveryTransition;

impl TestSource for EveryTransition {
    fn tests<'a>(&'a self, machine: &'a Machine) -> Result<Tests<'a, Word>> {
        let mut suite = FiniteTests::complete(machine, 0)?;
        Ok(Box::new(std::iter::from_fn(move || suite.as_mut()?.next(&Progress::default()))))
    }
}
