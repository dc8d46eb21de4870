//! The words of a one-counter transition, which DOT and pictures use too.

use crate::automata::{Model, OneCounterBuf};
use crate::model::{Instruction, Letter, State, Zone};

/// The comment that marks the model of a run that was cut short.
pub const UNFINISHED: &str = "#! unfinished";

/// Each test, and the zones that pass it. Only a counter with a capacity has those after `any`.
pub const TESTS: [(&str, &[Zone]); 6] = [
    ("zero", &[Zone::Zero]),
    ("nonzero", &[Zone::Between, Zone::Full]),
    ("any", &Zone::ALL),
    ("full", &[Zone::Full]),
    ("notfull", &[Zone::Zero, Zone::Between]),
    ("between", &[Zone::Between]),
];

/// The tests of a counter with no capacity.
pub const ENDLESS_TESTS: &[(&str, &[Zone])] = TESTS.split_at(3).0;

/// In the order of the instructions' values.
pub const INSTRUCTIONS: [(&str, Instruction); 4] = [
    ("nop", Instruction::Nop),
    ("inc", Instruction::Inc),
    ("dec", Instruction::Dec),
    ("reset", Instruction::Reset),
];

/// A transition as it is written.
pub struct Spelled<'a> {
    pub source: State,
    pub letter: Letter,
    pub test: &'static str,
    pub target: State,
    pub instruction: &'static str,
    pub output: Option<&'a str>,
}

/// The transitions of a model that has a counter. Neighbouring zones that act alike share one.
pub fn transitions(model: &Model) -> impl Iterator<Item = Spelled<'_>> {
    model.counter_table().into_iter().flat_map(move |table| {
        State::range(table.state_count()).flat_map(move |source| row(model, table, source))
    })
}

fn row<'a>(model: &'a Model, buffer: &OneCounterBuf, source: State) -> Vec<Spelled<'a>> {
    let (table, mut all) = (buffer.view(), Vec::new());
    let count = if buffer.capacity().is_some() { 3 } else { 2 };
    for letter in Letter::range(table.letter_count()) {
        let output = |zone: Zone| match model {
            Model::CounterMealy(it) => {
                Some(it.outputs.name(it.output(source, letter, zone).index()))
            }
            _ => None,
        };
        let effect = |zone: &Zone| {
            table.rule_in(source, letter, *zone).action().map(|it| (it, output(*zone)))
        };
        for zones in Zone::ALL[..count].chunk_by(|one, other| effect(one) == effect(other)) {
            let passes = |test: &[Zone]| test.iter().filter(|&&it| (it as usize) < count).eq(zones);
            let test = TESTS.iter().find(|(_, test)| passes(test)).map(|&(name, _)| name);
            all.extend(test.zip(effect(&zones[0])).map(|(test, (action, output))| {
                let instruction = INSTRUCTIONS[action.instruction as usize].0;
                Spelled { source, letter, test, target: action.target, instruction, output }
            }));
        }
    }
    all
}
