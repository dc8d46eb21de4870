//! Equivalence, membership and minimisation for models of any kind.

use crate::automata::{
    Alphabet, AnyWord, CounterAutomaton, CounterMealyMachine, FiniteAutomaton, MealyMachine, Model,
    OneCounterBuf, Property, Word,
};
use crate::budget::Cancellation;
use crate::graph::Equivalence;
use crate::memory::check_memory;
use crate::{Error, ErrorKind, Remedy, Result};

/// What [`equivalent`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// They have the same words, or for Mealy machines the same outputs.
    Equal,
    /// They agree on every word of at most `length` letters. Only a counter can leave this open.
    UpTo {
        /// The length of the longest words compared.
        length: usize,
    },
    /// They do not.
    Different(Difference),
}

/// A word that tells two models apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The names of both models.
    pub alphabet: Alphabet,
    /// A shortest such word, if it is finite.
    pub word: AnyWord,
    /// What each model makes of it.
    pub answers: [Answer; 2],
}

/// What a model makes of a word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// An acceptor accepts it.
    Accepted,
    /// An acceptor rejects it, or a Mealy machine cannot read all of it.
    Rejected,
    /// A Mealy machine answers its last input with this output.
    Output(String),
}

impl From<bool> for Answer {
    fn from(accepted: bool) -> Self {
        if accepted { Self::Accepted } else { Self::Rejected }
    }
}

/// Compares two models of one kind, or a one-counter automaton with an acceptor of finite words.
///
/// Names are matched, not positions. A model rejects an event that it does not know, and ignores
/// such a proposition. Against events, a proposition holds at the event of its name.
///
/// # Errors
/// If the kinds do not fit, or an automaton cannot be complemented or passes a limit.
///
/// ```
/// use lariat::automata::{Agreement, Alphabet, DeterministicBuf, OmegaAutomaton, equivalent};
///
/// let anything = |name| {
///     OmegaAutomaton::from_table(Alphabet::propositions([name])?, &DeterministicBuf::new(2, true))
/// };
/// assert_eq!(equivalent(&anything("p")?.into(), &anything("q")?.into())?, Agreement::Equal);
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn equivalent(first: &Model, second: &Model) -> Result<Agreement> {
    let alphabet = first.alphabet().shared_with(second.alphabet())?;
    Model::check_tables(&[first, second], &alphabet)?;
    let agreement = compare(first, second, alphabet)?;
    if let Agreement::Different(Difference { alphabet, word, .. }) = &agreement {
        check_memory(alphabet.bytes_to_spell(word.letters().iter().copied()))?;
    }
    Ok(agreement)
}

fn compare(first: &Model, second: &Model, alphabet: Alphabet) -> Result<Agreement> {
    match (first, second) {
        (Model::Omega(first), Model::Omega(second)) => compare_infinite([first, second], alphabet),
        (Model::Mealy(first), Model::Mealy(second)) => {
            Ok(compare_outputs([first, second], alphabet))
        }
        _ if first.outputs().is_some() && second.outputs().is_some() => {
            compare_counting([first, second], alphabet)
        }
        (Model::Finite(first), Model::Finite(second)) => {
            let (first, second) = (first.over(&alphabet)?.determinize()?, second.over(&alphabet)?);
            let word = first.shortest_difference(&second.determinize()?);
            Ok(word.map_or(Agreement::Equal, |word| {
                told_apart(alphabet, first.view().accepts_word(&word), AnyWord::Finite(word))
            }))
        }
        _ => {
            let (Some(a), Some(b)) =
                (as_one_counter(first, &alphabet)?, as_one_counter(second, &alphabet)?)
            else {
                return Err(incomparable(first, second));
            };
            agreement(a.compare(&b), |word| {
                told_apart(alphabet, a.accepts(&word), AnyWord::Finite(word))
            })
        }
    }
}

/// What a comparison of counters found, unless it was cancelled.
fn agreement(found: Equivalence, different: impl FnOnce(Word) -> Agreement) -> Result<Agreement> {
    Cancellation::current().check()?;
    Ok(match found {
        Equivalence::Proved => Agreement::Equal,
        Equivalence::UpTo { length } => Agreement::UpTo { length },
        Equivalence::Different(word) => different(word),
    })
}

/// The error for two models whose kinds do not fit.
pub(crate) fn incomparable(first: &Model, second: &Model) -> Error {
    let (first, second) = (first.description(), second.description());
    Error::unsupported(format!("{first} cannot be compared with {second}"))
        .with_remedy(Remedy::Check, "a system can be checked against a property of another kind")
}

fn told_apart(alphabet: Alphabet, first_accepts: bool, word: AnyWord) -> Agreement {
    let answers = [first_accepts, !first_accepts].map(Answer::from);
    Agreement::Different(Difference { alphabet, word, answers })
}

fn compare_infinite(pair: [&Property; 2], alphabet: Alphabet) -> Result<Agreement> {
    let sides = [pair[0].relabel(&alphabet)?, pair[1].relabel(&alphabet)?];
    // One direction may find a difference although the other cannot be decided.
    let mut undecided = None;
    for (side, other) in [(0, 1), (1, 0)] {
        match sides[side].automaton.excluded_word(&sides[other]) {
            Ok(Some(word)) => return Ok(told_apart(alphabet, side == 0, AnyWord::Infinite(word))),
            Ok(None) => {}
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Limit) => {
                undecided = Some(error.in_file(["the first model", "the second model"][other]));
            }
            Err(error) => return Err(error),
        }
    }
    undecided.map_or(Ok(Agreement::Equal), Err)
}

fn compare_outputs(pair: [&MealyMachine; 2], alphabet: Alphabet) -> Agreement {
    let machines = pair.map(|machine| machine.over(&alphabet));
    let Some(word) = machines[0].shortest_difference(&machines[1]) else { return Agreement::Equal };
    let answers = machines.map(|it| last_output(&word, &it.outputs_on(&word), &it.outputs));
    Agreement::Different(Difference { alphabet, word: AnyWord::Finite(word), answers })
}

/// Compares two Mealy machines, of which at least one has a counter.
pub(super) fn compare_counting(pair: [&Model; 2], alphabet: Alphabet) -> Result<Agreement> {
    let machines = pair.map(|it| it.as_counter_mealy(&alphabet).expect("both have outputs"));
    CounterMealyMachine::check_languages(&machines.each_ref())?;
    agreement(machines[0].compare(&machines[1]), |word| {
        let answers = machines.map(|it| last_output(&word, &it.outputs_on(&word), &it.outputs));
        Agreement::Different(Difference { alphabet, word: AnyWord::Finite(word), answers })
    })
}

/// The answer to the last of `inputs`, by a machine that gave these `outputs`.
fn last_output(inputs: &Word, outputs: &Word, names: &Alphabet) -> Answer {
    let last = outputs.get(inputs.len() - 1);
    last.map_or(Answer::Rejected, |output| Answer::Output(names.name(output.index()).to_owned()))
}

/// An acceptor of finite words as a one-counter automaton over `events`.
pub(crate) fn as_one_counter(model: &Model, events: &Alphabet) -> Result<Option<OneCounterBuf>> {
    Ok(match model {
        Model::Counter(automaton) => Some(automaton.over(events)),
        Model::Finite(acceptor) => {
            Some(OneCounterBuf::from_dfa(&acceptor.over(events)?.determinize()?))
        }
        Model::Omega(_) | Model::Mealy(_) | Model::CounterMealy(_) => None,
    })
}

/// Whether `model` accepts `word`. A Mealy machine accepts the inputs that it can read.
///
/// # Errors
/// If the word is finite and the model's are infinite, or the other way round.
///
/// ```
/// use lariat::automata::{Alphabet, AnyWord, DeterministicBuf, FiniteAutomaton, Model, accepts};
///
/// let nothing = DeterministicBuf::new(1, false);
/// let model = Model::Finite(FiniteAutomaton::from_table(Alphabet::events(["a"])?, &nothing)?);
/// assert!(!accepts(&model, &AnyWord::Finite(Vec::new()))?);
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn accepts(model: &Model, word: &AnyWord) -> Result<bool> {
    match (model, word) {
        (Model::Omega(property), AnyWord::Infinite(word)) => property.automaton.accepts(word),
        (Model::Finite(acceptor), AnyWord::Finite(word)) => Ok(acceptor.accepts(word)),
        (Model::Counter(automaton), AnyWord::Finite(word)) => Ok(automaton.table.accepts(word)),
        (Model::Mealy(_) | Model::CounterMealy(_), AnyWord::Finite(word)) => {
            let (outputs, names) =
                model.outputs_on(word).zip(model.outputs()).expect("it has outputs");
            check_memory(names.bytes_to_spell(outputs.iter().copied()))?;
            Ok(outputs.len() == word.len())
        }
        (Model::Mealy(machine), AnyWord::Infinite(word)) => {
            Model::check_tables(&[model], &machine.inputs)?;
            Ok(!CounterMealyMachine::from(machine).unroll(word)?.repeated.is_empty())
        }
        (Model::CounterMealy(machine), AnyWord::Infinite(word)) => {
            Ok(!machine.unroll(word)?.repeated.is_empty())
        }
        (Model::Omega(_), AnyWord::Finite(_)) => {
            Err(Error::input("the model reads infinite words, and this word is finite")
                .with_remedy(
                    Remedy::Monitor,
                    "end it with `cycle{...}`, or judge a finite trace with a monitor",
                ))
        }
        (_, AnyWord::Infinite(_)) => {
            Err(Error::input("the model reads finite words, and this word is infinite")
                .with_help("leave out `cycle{...}`"))
        }
    }
}

/// The smallest deterministic model with the same meaning. A language of infinite words must be
/// weak, and a one-counter automaton is only reduced.
///
/// # Errors
/// If the language is not weak, or determinising it passes a limit.
pub fn minimize(model: &Model) -> Result<Model> {
    Model::check_tables(&[model], model.alphabet())?;
    Ok(match model {
        Model::Omega(property) => property.minimal_weak()?.into(),
        Model::Finite(acceptor) => {
            let table = acceptor.determinize()?;
            Model::Finite(FiniteAutomaton::from_table(acceptor.alphabet.clone(), &table)?)
        }
        Model::Mealy(machine) => Model::Mealy(machine.minimize()),
        Model::CounterMealy(machine) => {
            CounterMealyMachine::check_languages(&[machine])?;
            Model::CounterMealy(machine.reduce())
        }
        Model::Counter(CounterAutomaton { alphabet, table, .. }) => {
            Model::Counter(CounterAutomaton::new(alphabet.clone(), table.reduce()))
        }
    })
}
