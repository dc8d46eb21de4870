//! Learning a Mealy machine with a counter, as the one-counter language of its runs.
//!
//! The learner of such languages runs unchanged. Its letters are the exchanges seen so far, so it
//! starts again, on the outputs already known, when the system shows another.

use std::cell::RefCell;

use super::runs::{Runs, RunsUnderTest};
use crate::automata::{Alphabet, CounterMealyMachine, OneCounterBuf, Word};
use crate::graph::Equivalence;
use crate::learn::roca::{self, CounterTester};
use crate::learn::{Comparison, CounterMealy, Learned, Mealy, Meter, Options, Purpose};
use crate::learn::{Query, Roca, Teacher};
use crate::model::Letter;
use crate::{Error, Result};

/// The most exchanges besides each input's first; a judgement. Each makes the learner start again on
/// known outputs, so the time is cubic in their number and no budget of queries bounds it.
const MAX_NEW_EXCHANGES: usize = 512;

/// Learns a machine with outputs and one counter, and its capacity if it has one.
///
/// ```
/// use lariat::automata::{Alphabet, Word};
/// use lariat::learn::{Options, mealy};
///
/// let mut queue = |word: &Word| {
///     let mut length = 0;
///     let react = |input: &lariat::model::Letter| match (input.0, length) {
///         (0, ..100) => { length += 1; "ok" }
///         (1, 1..) => { length -= 1; "ok" }
///         _ => "error",
///     };
///     word.iter().map(react).map(String::from).collect()
/// };
/// let inputs = Alphabet::events(["put", "get"])?;
/// let table = mealy::learn_counter(&mut queue, &inputs, &Options::default())?.model.table;
/// assert_eq!((table.state_count(), table.capacity().map(u32::from)), (1, Some(100)));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If the inputs are no events, the options are out of range or ask for a complete suite, or the
/// teacher fails or is not deterministic.
pub fn learn_counter(
    teacher: &mut dyn Teacher<CounterMealy>,
    inputs: &Alphabet,
    options: &Options,
) -> Result<Learned<CounterMealyMachine>> {
    // Bad settings are refused before any query.
    let input_count = super::input_count(inputs)?;
    CounterTester::new(inputs, options)?;
    let teacher = RefCell::new(teacher);
    let mut outputs = Outputs(&teacher);
    let mut runs = Runs::new(&mut outputs, inputs, &options.meter, Vec::new());
    let mut model = CounterMealyMachine::of_language(&OneCounterBuf::new(0, true), inputs, &[])?;
    let mut learn = || {
        Letter::range(input_count).try_for_each(|input| runs.meet(input))?;
        loop {
            if runs.exchanges.len() > input_count + MAX_NEW_EXCHANGES {
                return Err(Error::budget(format!(
                    "the limit of {MAX_NEW_EXCHANGES} further pairs of an input and an output was reached"
                )));
            }
            let letters = Alphabet::events((0..runs.exchanges.len()).map(|it| it.to_string()))?;
            // Only what reaches the system counts, so the inner learner has a meter of its own.
            let meter = Meter::new(options.meter.scale());
            let inner = Options { algorithm: options.algorithm, meter, ..Options::default() };
            let mut language = RunLanguage {
                at_start: (runs.exchanges.len(), runs.session.is_noisy()),
                runs: &mut runs,
                teacher: &teacher,
                tester: CounterTester::for_learning(
                    &letters,
                    &Options { hints: <_>::default(), ..options.clone() },
                )?,
                examples: Vec::new(),
                is_revised: false,
                latest: &mut model,
            };
            let learned = roca::learn(&mut language, &letters, &inner)?;
            if !language.is_outdated() {
                let smaller =
                    CounterMealyMachine::of_language(&learned.model, inputs, &runs.exchanges)?;
                if smaller.compare(&model) == Equivalence::Proved {
                    model = smaller;
                }
                return Ok(learned.evidence);
            } else if language.is_revised {
                // A choice that the system makes would overturn answers again and again.
                runs.examine_dissent(&model.table)?;
            }
        }
    };
    let outcome = learn();
    let evidence = runs.conclude(outcome)?;
    options.meter.set_states(model.table.state_count());
    Ok(Learned { model, evidence, counts: options.meter.counts() })
}

type Shared<'a, 't> = &'a RefCell<&'t mut dyn Teacher<CounterMealy>>;

/// The teacher's outputs alone.
struct Outputs<'a, 't>(Shared<'a, 't>);

impl Teacher<Mealy> for Outputs<'_, '_> {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        self.0.borrow_mut().ask(word)
    }

    fn ask_each(
        &mut self,
        words: &[Word],
        answered: &mut dyn FnMut(usize, Vec<String>) -> Result<()>,
    ) -> Result<()> {
        self.0.borrow_mut().ask_each(words, answered)
    }

    fn parallelism(&self) -> usize {
        self.0.borrow().parallelism()
    }

    fn is_reliable(&self) -> bool {
        self.0.borrow().is_reliable()
    }

    fn is_stored(&self, word: &Word) -> bool {
        self.0.borrow().is_stored(word)
    }

    fn stored(&self) -> Vec<Word> {
        self.0.borrow().stored()
    }
}

/// A teacher of the language of runs, for as long as its letters suffice.
struct RunLanguage<'r, 'a, 't> {
    runs: &'r mut Runs<'a>,
    teacher: Shared<'r, 't>,
    tester: CounterTester,
    /// The counterexamples so far, and whether each is a run.
    examples: Vec<(Word, bool)>,
    /// The number of exchanges, and whether the system had shown noise, when it was made.
    at_start: (usize, bool),
    /// Whether a vote has since overturned one of its answers.
    is_revised: bool,
    latest: &'r mut CounterMealyMachine,
}

impl RunLanguage<'_, '_, '_> {
    /// Whether there is a new exchange, or noise has cast doubt on earlier answers.
    fn is_outdated(&mut self) -> bool {
        self.is_revised |= self.runs.take_revision();
        self.is_revised
            || self.at_start != (self.runs.exchanges.len(), self.runs.session.is_noisy())
    }

    fn unless_outdated<T>(&mut self, value: T) -> Result<T> {
        if self.is_outdated() {
            Err(Error::budget("the learner must start again"))
        } else {
            Ok(value)
        }
    }

    /// Tests `language`, and then holds it against the tests of all earlier hypotheses and runs.
    fn test(&mut self, language: &OneCounterBuf) -> Result<Comparison<Word>> {
        let system = &mut RunsUnderTest { runs: self.runs, language, readable: &<[_]>::len };
        let comparison = self.tester.test(language, &self.examples, system)?;
        if let Comparison::Equal(_) = comparison {
            let stored = self.runs.session.recall()?;
            self.runs.tests.extend(stored);
            let mut earlier = self.runs.tests.clone();
            earlier.sort_by_key(Vec::len);
            for inputs in earlier {
                if let Some(run) = self.runs.misjudged(language, &inputs)? {
                    return Ok(Comparison::Different(run));
                }
            }
            self.runs.examine_dissent(&self.latest.table)?;
        }
        Ok(comparison)
    }

    fn counterexample(&mut self, language: &OneCounterBuf, inputs: Word) -> Result<Word> {
        let alphabet = self.runs.session.alphabet;
        if inputs.iter().any(|input| input.index() >= alphabet.names().len()) {
            return Err(Error::oracle("a counterexample has a letter outside the alphabet"));
        }
        self.runs.session.observe(std::slice::from_ref(&inputs), Purpose::Learning)?;
        self.runs.misjudged(language, &inputs)?.ok_or_else(|| {
            let word = inputs.describe(alphabet);
            Error::oracle(format!(
                "the teacher gave {word} as a counterexample, but its own outputs and the \
                 hypothesis agree on it"
            ))
        })
    }
}

impl Teacher<Roca> for RunLanguage<'_, '_, '_> {
    fn ask(&mut self, run: &Word) -> Result<bool> {
        let answer = self.runs.has(run)?;
        self.unless_outdated(answer)
    }

    fn compare(&mut self, language: &OneCounterBuf) -> Result<Comparison<Word>> {
        let (meter, inputs) = (self.runs.session.meter(), self.runs.session.alphabet);
        *self.latest = CounterMealyMachine::of_language(language, inputs, &self.runs.exchanges)?;
        meter.set_states(language.state_count());
        meter.charge_equivalence()?;
        let comparison = self.teacher.borrow_mut().compare(self.latest)?;
        let comparison = match comparison {
            Comparison::Unknown => self.test(language)?,
            Comparison::Different(inputs) => {
                Comparison::Different(self.counterexample(language, inputs)?)
            }
            equal @ Comparison::Equal(_) => equal,
        };
        let comparison = self.unless_outdated(comparison)?;
        if let Comparison::Different(run) = &comparison {
            self.examples.push((run.clone(), !language.accepts(run)));
        }
        Ok(comparison)
    }

    /// Its answers are confirmed already, and it is outdated as soon as a vote overturns one.
    fn is_reliable(&self) -> bool {
        true
    }
}
