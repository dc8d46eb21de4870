//! The words of a one-counter transition, which DOT and pictures use too.

use crate::model::{Action, Instruction, Letter, OneCounter, State};

/// The comment that marks the model of a run that was cut short.
pub const UNFINISHED: &str = "#! unfinished";

/// Each test, and the values of "the counter is not zero" that pass it.
pub const TESTS: [(&str, &[bool]); 3] =
    [("zero", &[false]), ("nonzero", &[true]), ("any", &[false, true])];

/// In the order of the instructions' values.
pub const INSTRUCTIONS: [(&str, Instruction); 4] = [
    ("nop", Instruction::Nop),
    ("inc", Instruction::Inc),
    ("dec", Instruction::Dec),
    ("reset", Instruction::Reset),
];

/// The source, letter, test, target and instruction of each transition. One that does not depend
/// on the counter is listed once, with the test `any`.
pub fn transitions(
    table: OneCounter<'_>,
) -> impl Iterator<Item = (State, Letter, &'static str, State, &'static str)> {
    let row = move |state| Letter::range(table.letter_count()).map(move |letter| (state, letter));
    State::range(table.state_count()).flat_map(row).flat_map(move |(source, letter)| {
        let [zero, nonzero] = [false, true].map(|test| table.rule(source, letter, test).action());
        let tests = if zero == nonzero { &TESTS[2..] } else { &TESTS[..2] };
        tests.iter().zip([zero, nonzero]).filter_map(move |(&(test, _), action)| {
            let Action { target, instruction } = action?;
            Some((source, letter, test, target, INSTRUCTIONS[instruction as usize].0))
        })
    })
}
