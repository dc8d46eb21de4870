//! Every way in which two models differ.
//!
//! The models read each word side by side, breadth first, and stop where they disagree. What follows
//! is not compared: once their states are out of step, one cause would show as many differences.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::comparison::{Agreement, Answer, Difference, as_one_counter, equivalent, incomparable};
use crate::automata::{
    Alphabet, AnyWord, CounterAutomaton, MealyMachine, Model, OneCounterBuf, Property,
};
use crate::budget::Budget;
use crate::graph::ShortestPaths;
use crate::memory::Growth;
use crate::model::{Configuration, Letter, State};
use crate::{Error, ErrorKind, Remedy, Result};

/// The most steps from pairs of states, and from pairs of configurations, of which there may be no
/// end. Both are judgements.
const MAX_STEPS: u64 = 1 << 24;
const MAX_COUNTER_STEPS: u64 = 1 << 18;
/// The most letters in all the words that are listed. One word may need that many.
const MAX_LETTERS: usize = MAX_STEPS as usize;
/// The memory that the search takes for each pair that it reaches.
const BYTES_PER_PAIR: usize = 160;

/// What [`differences`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Differences {
    /// The letters over which the models were compared.
    pub alphabet: Alphabet,
    /// For each last letter and pair of answers, a shortest word; the shortest come first. Two
    /// languages of infinite words have at most two: a word that only the first has, and the reverse.
    pub found: Vec<Difference>,
    /// The events that only the first model has, and those that only the second has.
    pub unshared: [Vec<String>; 2],
    /// Whether there is no other difference. Only a counter can leave this open.
    pub is_complete: bool,
}

/// Lists the differences between two models, over the events that both have.
///
/// A step that one Mealy machine lacks is a difference, unless `has_unknowns` says of that machine
/// that it does not know everything, as one from logs does not.
///
/// # Errors
/// If the kinds do not fit, the models share no event, or the work passes a limit.
pub fn differences(first: &Model, second: &Model, has_unknowns: [bool; 2]) -> Result<Differences> {
    let (alphabet, unshared) = shared([first, second].map(Model::alphabet))?;
    Model::check_tables(&[first, second], &alphabet)?;
    let (found, is_complete) = match (first, second) {
        (Model::Mealy(a), Model::Mealy(b)) => (of_outputs([a, b], has_unknowns, &alphabet)?, true),
        (Model::Omega(a), Model::Omega(b)) => (of_infinite_words([a, b], &alphabet)?, true),
        (a, b) if a.outputs().is_some() && b.outputs().is_some() => {
            of_counting_outputs([a, b], has_unknowns, &alphabet)?
        }
        (a, b) => match (as_one_counter(a, &alphabet)?, as_one_counter(b, &alphabet)?) {
            (Some(x), Some(y)) => {
                let counts = [a, b].iter().any(|model| matches!(model, Model::Counter(_)));
                of_finite_words([x, y], counts, &alphabet)?
            }
            _ => return Err(incomparable(a, b)),
        },
    };
    Ok(Differences { alphabet, found, unshared, is_complete })
}

impl Difference {
    /// Its two answers in plain words.
    pub(crate) fn spell_answers(&self) -> [String; 2] {
        let is_mealy = self.answers.iter().any(|answer| matches!(answer, Answer::Output(_)));
        self.answers.each_ref().map(|answer| match answer {
            Answer::Output(output) => format!("{output:?}"),
            Answer::Rejected if is_mealy => "no reaction".into(),
            Answer::Rejected => "rejected".into(),
            Answer::Accepted => "accepted".into(),
        })
    }
}

/// The letters that both read, and the events that each has alone.
fn shared([first, second]: [&Alphabet; 2]) -> Result<(Alphabet, [Vec<String>; 2])> {
    if !first.has_events() || !second.has_events() {
        return Ok((first.shared_with(second)?, Default::default()));
    }
    let common = Alphabet::events(first.names().filter(|name| second.position(name).is_some()))?;
    let alone = |own: &Alphabet| {
        own.names().filter(|name| common.position(name).is_none()).map(String::from).collect()
    };
    let unshared: [Vec<_>; 2] = [first, second].map(alone);
    if common.names().len() == 0 && unshared.iter().any(|names| !names.is_empty()) {
        return Err(Error::input("the models have no input or event in common"));
    }
    Ok((common, unshared))
}

/// What two models do with one letter.
enum Outcome<N> {
    Agree(N),
    Differ([Answer; 2]),
    /// There is nothing to compare, now or later.
    End,
}

/// The differences that `step` meets from `start`, and the error that ended the search, if any.
/// The outer error is that they are too many to list. The search stops once it has the `most` that
/// there can be, as models that are out of step may reach nearly every pair of their states.
fn explore<N: Copy + std::hash::Hash + Eq>(
    start: N,
    alphabet: &Alphabet,
    (max_steps, most): (u64, usize),
    step: impl Fn(N, Letter) -> Outcome<N>,
) -> Result<(Vec<Difference>, Option<Error>)> {
    let (letters, mut budget) = (alphabet.names().len(), Budget::new(max_steps));
    let too_long = || Error::limit(format!("the comparison passes the limit of {max_steps} steps"));
    let (mut paths, mut places, mut failure) = (ShortestPaths::hashed(), IndexMap::new(), None);
    let (mut growth, mut bytes) = (Growth::default(), 0_usize);
    let mut successors = |pair| -> Result<Vec<_>> {
        let mut next = Vec::new();
        if places.len() == most {
            return Ok(next);
        }
        budget.spend(letters as u64, too_long)?;
        bytes = bytes.saturating_add(BYTES_PER_PAIR);
        for letter in Letter::range(letters) {
            match step(pair, letter) {
                Outcome::Agree(target) => next.push((letter, target)),
                Outcome::Differ(answers) => {
                    _ = places.entry((letter, answers)).or_insert_with_key(|(_, answers)| {
                        bytes = bytes.saturating_add(bytes_to_list(answers));
                        pair
                    })
                }
                Outcome::End => {}
            }
            growth.check(bytes)?;
        }
        Ok(next)
    };
    let until_failure = |pair| match failure {
        None => successors(pair).map_err(|error| failure = Some(error)).unwrap_or_default(),
        Some(_) => Vec::new(),
    };
    paths.search([start], until_failure, |_| false);

    let (mut growth, mut bytes, mut listed) = (Growth::default(), 0_usize, 0);
    let found = places.into_iter().map(|((letter, answers), pair)| {
        let word = Vec::from_iter(paths.path_to(pair).into_iter().flatten().chain([letter]));
        listed += word.len();
        if listed > MAX_LETTERS {
            let cause = format!("the differences pass the limit of {MAX_LETTERS} letters in all");
            return Err(Error::limit(cause)
                .with_remedy(Remedy::Equiv, "a comparison for equivalence gives only the first"));
        }
        bytes = bytes
            .saturating_add(alphabet.bytes_to_spell(word.iter().copied()))
            .saturating_add(bytes_to_list(&answers));
        growth.check(bytes)?;
        Ok(Difference { alphabet: alphabet.clone(), word: AnyWord::Finite(word), answers })
    });
    Ok((found.collect::<Result<_>>()?, failure))
}

/// The memory that a difference with these `answers` takes in a report, apart from its word.
fn bytes_to_list(answers: &[Answer; 2]) -> usize {
    let length = |answer: &Answer| if let Answer::Output(name) = answer { name.len() } else { 0 };
    2048 + 8 * answers.iter().map(length).sum::<usize>()
}

fn of_outputs(
    machines: [&MealyMachine; 2],
    has_unknowns: [bool; 2],
    inputs: &Alphabet,
) -> Result<Vec<Difference>> {
    let machines = machines.map(|machine| machine.over(inputs));
    let step = |states: [State; 2], input| {
        let reactions = [0, 1].map(|side| {
            let machine = &machines[side];
            let reaction = machine.react(states[side], input)?;
            Some((machine.outputs.name(reaction.output.index()), reaction.target))
        });
        outcome(reactions, has_unknowns)
    };
    let limits = (MAX_STEPS, unequal_outputs([&machines[0], &machines[1]]));
    let (found, failure) = explore(machines.each_ref().map(|it| it.initial), inputs, limits, step)?;
    failure.map_or(Ok(found), Err)
}

/// How many ways there are to take an input, and an unequal output or lack of one from each machine.
fn unequal_outputs(machines: [&MealyMachine; 2]) -> usize {
    let on_input = |input| {
        let [ours, theirs] = machines.map(|machine| {
            let reactions = State::range(machine.state_count()).map(|it| machine.react(it, input));
            FxHashSet::from_iter(reactions.map(|it| Some(machine.outputs.name(it?.output.index()))))
        });
        ours.len() * theirs.len() - ours.intersection(&theirs).count()
    };
    Letter::range(machines[0].inputs.names().len()).map(on_input).sum()
}

/// As [`of_outputs`] where a machine has a counter. Also tells whether the list is complete.
fn of_counting_outputs(
    models: [&Model; 2],
    has_unknowns: [bool; 2],
    inputs: &Alphabet,
) -> Result<(Vec<Difference>, bool)> {
    let machines = models.map(|it| it.as_counter_mealy(inputs).expect("both have outputs"));
    let step = |pair: [Configuration; 2], input| {
        let reactions = [0, 1].map(|side| {
            let (output, next) = machines[side].react(pair[side], input)?;
            Some((machines[side].outputs.name(output.index()), next))
        });
        outcome(reactions, has_unknowns)
    };
    let start = machines.each_ref().map(|machine| machine.table.view().start());
    Ok(match explore(start, inputs, (MAX_COUNTER_STEPS, usize::MAX), step)? {
        (found, None) => (found, true),
        (_, Some(error)) if error.kind() != ErrorKind::Limit => return Err(error),
        (found, _) if !found.is_empty() => (found, false),
        _ => match super::comparison::compare_counting(models, inputs.clone())? {
            Agreement::Different(difference) if !difference.answers.contains(&Answer::Rejected) => {
                (vec![difference], false)
            }
            agreement => (Vec::new(), agreement == Agreement::Equal),
        },
    })
}

/// What two machines make of an input, given each one's output and next state.
fn outcome<N: Copy>(reactions: [Option<(&str, N)>; 2], has_unknowns: [bool; 2]) -> Outcome<[N; 2]> {
    match reactions {
        [Some((ours, p)), Some((theirs, q))] if ours == theirs => Outcome::Agree([p, q]),
        [None, None] => Outcome::End,
        _ if (0..2).any(|side| has_unknowns[side] && reactions[side].is_none()) => Outcome::End,
        _ => Outcome::Differ(reactions.map(|reaction| {
            reaction.map_or(Answer::Rejected, |(output, _)| Answer::Output(output.into()))
        })),
    }
}

/// Also tells whether the list is complete, which it need not be if either automaton `counts`.
fn of_finite_words(
    automata: [OneCounterBuf; 2],
    counts: bool,
    events: &Alphabet,
) -> Result<(Vec<Difference>, bool)> {
    let views = automata.each_ref().map(OneCounterBuf::view);
    let answers = |pair: [Option<Configuration>; 2]| {
        [0, 1].map(|side| pair[side].is_some_and(|at| views[side].is_accepting(at.state)).into())
    };
    let start = views.map(|view| Some(view.start()));
    if let answers @ [ours, theirs] = &answers(start)
        && ours != theirs
    {
        let (word, answers) = (AnyWord::Finite(Vec::new()), answers.clone());
        return Ok((vec![Difference { alphabet: events.clone(), word, answers }], true));
    }
    let step = |pair: [Option<Configuration>; 2], letter| {
        let next = [0, 1].map(|side| views[side].step(pair[side]?, letter).ok()?);
        match answers(next) {
            [ours, theirs] if ours == theirs => Outcome::Agree(next),
            different => Outcome::Differ(different),
        }
    };
    let limits = (if counts { MAX_COUNTER_STEPS } else { MAX_STEPS }, 2 * events.names().len());
    match explore(start, events, limits, step)? {
        (found, None) => Ok((found, true)),
        (_, Some(error)) if !counts || error.kind() != ErrorKind::Limit => Err(error),
        (found, _) if !found.is_empty() => Ok((found, false)),
        _ => {
            let named = |table| CounterAutomaton::new(events.clone(), table);
            let [first, second] = automata.map(named).map(Model::Counter);
            Ok(match equivalent(&first, &second)? {
                Agreement::Equal => (Vec::new(), true),
                Agreement::UpTo { .. } => (Vec::new(), false),
                Agreement::Different(difference) => (vec![difference], false),
            })
        }
    }
}

fn of_infinite_words(pair: [&Property; 2], alphabet: &Alphabet) -> Result<Vec<Difference>> {
    let sides = [pair[0].relabel(alphabet)?, pair[1].relabel(alphabet)?];
    let mut found = Vec::new();
    for side in 0..2 {
        if let Some(word) = sides[side].automaton.excluded_word(&sides[1 - side])? {
            let (word, answers) =
                (AnyWord::Infinite(word), [side == 0, side == 1].map(Answer::from));
            found.push(Difference { alphabet: alphabet.clone(), word, answers });
        }
    }
    Ok(found)
}
