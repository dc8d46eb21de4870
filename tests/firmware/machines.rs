//! Random models, and small helpers.

use lariat::automata::{
    Alphabet, CounterAutomaton, Guard, Guards, MealyMachine, Model, OneCounterBuf, Reaction,
    VerdictMachine,
};
use lariat::compile::{self, Compiled};
use lariat::model::{Instruction, Letter, Rule, State};
use lariat::monitor::Verdict;
use rand::RngExt;

use crate::common::Rng;

fn names(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{prefix}{index}")).collect()
}

pub fn events(count: usize) -> Alphabet {
    Alphabet::events(names("e", count)).unwrap()
}

pub fn propositions(count: usize) -> Alphabet {
    Alphabet::propositions(names("p", count)).unwrap()
}

pub fn compiled(model: Model) -> Compiled {
    compile::image(&model.into()).unwrap()
}

pub fn letter(rng: &mut Rng, alphabet: &Alphabet) -> Letter {
    Letter(rng.random_range(0..alphabet.letter_count()) as u32)
}

/// `live` undecided states, then a satisfied and a violated one. An edge leads to one of those two
/// with probability `fatal`.
pub fn verdict_machine(
    rng: &mut Rng,
    alphabet: Alphabet,
    live: usize,
    fatal: f64,
) -> VerdictMachine {
    let mut guards = Guards::new(&alphabet);
    let mut partition = || {
        let mut rest = Guard::ALWAYS;
        let mut parts = Vec::new();
        for _ in 0..3 {
            let [a, b] = [0; 2].map(|_| guards.named(rng.random_range(0..alphabet.names().len())));
            let test = if rng.random() { guards.or(a, b) } else { guards.minus(a, b) }.unwrap();
            parts.push(guards.and(rest, test).unwrap());
            rest = guards.minus(rest, test).unwrap();
        }
        parts.push(rest);
        parts.retain(|&part| part != Guard::NEVER);
        parts
    };
    let partitions: Vec<_> = (0..8).map(|_| partition()).collect();
    let target = |rng: &mut Rng| {
        let range = if rng.random_bool(fatal) { live..live + 2 } else { 0..live };
        State::at(rng.random_range(range))
    };
    let mut rows: Vec<Vec<_>> = (0..live)
        .map(|state| partitions[state % 8].iter().map(|&guard| (guard, target(rng))).collect())
        .collect();
    rows.extend([live, live + 1].map(|sink| vec![(Guard::ALWAYS, State::at(sink))]));
    let undecided =
        (0..live).map(|_| if rng.random() { Verdict::Holding } else { Verdict::Pending });
    let verdicts = undecided.chain([Verdict::Satisfied, Verdict::Violated]).collect();
    VerdictMachine { alphabet, guards, rows, verdicts, cautious: false }
}

pub fn counter_automaton(rng: &mut Rng, states: usize, letters: usize) -> CounterAutomaton {
    use Instruction::{Dec, Inc, Nop, Reset};
    let missing = [0.0, 0.3][rng.random_range(0..2)];
    let mut rule = |_| {
        let instruction = [Nop, Inc, Inc, Dec, Reset][rng.random_range(0..5)];
        let rule = Rule::new(State::at(rng.random_range(0..states)), instruction);
        if rng.random_bool(missing) { Rule::REJECT } else { rule }
    };
    let rules = (0..states * letters * 2).map(&mut rule).collect();
    let accepting = (0..states).map(|_| rng.random()).collect();
    let initial = State::at(rng.random_range(0..states));
    let table = OneCounterBuf::from_tables(letters, initial, rules, accepting).unwrap();
    CounterAutomaton::new(events(letters), table)
}

pub fn mealy_machine(rng: &mut Rng, states: usize, inputs: usize, outputs: usize) -> MealyMachine {
    let initial = State::at(rng.random_range(0..states));
    let reaction = |_| {
        let output = Letter::at(rng.random_range(0..outputs));
        let target = State::at(rng.random_range(0..states));
        rng.random_bool(0.95).then_some(Reaction { output, target })
    };
    MealyMachine {
        inputs: events(inputs),
        outputs: Alphabet::events(names("o", outputs)).unwrap(),
        state_names: names("s", states),
        initial,
        reactions: (0..states * inputs).map(reaction).collect(),
    }
}
