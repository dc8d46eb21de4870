//! Targets to learn, and a black box around one that may be noisy or parallel.

use lariat::Result;
use lariat::automata::{Alphabet, MealyMachine, Model, Reaction, Word};
use lariat::format::{self, ReadOptions};
use lariat::learn::{Learned, Mealy, Options, Teacher, mealy};
use lariat::model::{Letter, State};
use lariat::teach::exact::ExactMealy;
use rand::RngExt;

use crate::common::{Rng, corpus_files, rng};

pub fn events(prefix: &str, count: usize) -> Alphabet {
    Alphabet::events((0..count).map(|index| format!("{prefix}{index}"))).unwrap()
}

/// The machine in which `react(state, input)` gives the output and the target.
pub fn machine(
    [states, inputs, outputs]: [usize; 3],
    mut react: impl FnMut(usize, usize) -> (usize, usize),
) -> MealyMachine {
    let reactions = (0..states * inputs).map(|cell| {
        let (output, target) = react(cell / inputs, cell % inputs);
        Some(Reaction { output: Letter::at(output), target: State::at(target) })
    });
    MealyMachine {
        reactions: reactions.collect(),
        inputs: events("i", inputs),
        outputs: events("o", outputs),
        state_names: (0..states).map(|state| format!("q{state}")).collect(),
        initial: State(0),
    }
}

pub fn random_machine(sizes @ [states, _, outputs]: [usize; 3], rng: &mut Rng) -> MealyMachine {
    machine(sizes, |_, _| (rng.random_range(0..outputs), rng.random_range(0..states)))
}

/// The corpus's models of real protocol implementations, with their names.
pub fn real_models() -> Vec<(String, MealyMachine)> {
    let read = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let Model::Mealy(machine) = format::read(&text, &ReadOptions::default()).unwrap().model
        else {
            panic!("{path:?} holds no Mealy machine")
        };
        (path.file_stem().unwrap().to_string_lossy().into_owned(), machine)
    };
    corpus_files("files/dot-mealy").into_iter().map(read).collect()
}

pub fn learn_exactly(target: &MealyMachine) -> Learned<MealyMachine> {
    let mut teacher = ExactMealy::new(target.clone()).unwrap();
    mealy::learn(&mut teacher, &target.inputs, &Options::default()).unwrap()
}

/// The names of the outputs on `word`, as far as the machine can read it.
pub fn outputs(machine: &MealyMachine, word: &[Letter]) -> Vec<String> {
    let name = |output: &Letter| machine.outputs.name(output.index()).to_owned();
    machine.outputs_on(word).iter().map(name).collect()
}

/// Whether `model` behaves as `target` does, with no state to spare.
pub fn is_exact(model: &MealyMachine, target: &MealyMachine) -> bool {
    target.shortest_difference(model).is_none()
        && model.state_count() == target.minimize().state_count()
}

/// What a wrong reply looks like.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// One output is replaced by any other.
    Swapped,
    /// One output is lost, always to the same word.
    Lost,
    /// The device was not reset, and answers from another state.
    Stale,
}

/// A machine that answers queries but cannot compare.
pub struct Device<'a> {
    pub target: &'a MealyMachine,
    /// The share of replies that are wrong, and how.
    pub noise: (f64, Fault),
    pub reliable: bool,
    pub jobs: usize,
    pub asked: Vec<Word>,
    /// How long the queries took if `jobs` ran at once, in queries.
    pub turns: usize,
    rng: Rng,
}

impl<'a> Device<'a> {
    pub fn new(target: &'a MealyMachine) -> Self {
        Self::noisy(target, (0.0, Fault::Lost), 0)
    }

    pub fn noisy(target: &'a MealyMachine, noise: (f64, Fault), seed: u64) -> Self {
        let (asked, rng) = (Vec::new(), rng(!seed));
        Self { target, noise, reliable: false, jobs: 1, asked, turns: 0, rng }
    }

    pub fn learn(&mut self, seed: u64) -> Learned<MealyMachine> {
        let inputs = &self.target.inputs;
        mealy::learn(self, inputs, &Options { seed, ..Options::default() }).unwrap()
    }

    fn reply(&mut self, word: &Word) -> Vec<String> {
        self.asked.push(word.clone());
        let mut reply = outputs(self.target, word);
        if self.rng.random_bool(self.noise.0) {
            let (target, position) = (self.target, self.rng.random_range(0..word.len()));
            match self.noise.1 {
                Fault::Lost => reply[position] = "timeout".into(),
                Fault::Swapped => {
                    let others: Vec<_> =
                        target.outputs.names().filter(|&name| name != reply[position]).collect();
                    reply[position] = others[self.rng.random_range(0..others.len())].into();
                }
                Fault::Stale => {
                    let initial = State::at(self.rng.random_range(0..target.state_count()));
                    reply = outputs(&MealyMachine { initial, ..target.clone() }, word);
                }
            }
        }
        reply
    }
}

impl Teacher<Mealy> for Device<'_> {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        self.turns += 1;
        Ok(self.reply(word))
    }

    /// Answers last to first, as jobs finish in any order.
    fn ask_each(
        &mut self,
        words: &[Word],
        answered: &mut dyn FnMut(usize, Vec<String>) -> Result<()>,
    ) -> Result<()> {
        self.turns += words.len().div_ceil(self.jobs);
        words.iter().enumerate().rev().try_for_each(|(at, word)| answered(at, self.reply(word)))
    }

    fn parallelism(&self) -> usize {
        self.jobs
    }

    fn is_reliable(&self) -> bool {
        self.reliable
    }
}
