//! One-counter automata to learn, shared with the benchmark.

use lariat::automata::{Alphabet, OneCounterBuf};
use lariat::learn::{Learned, Options, Roca, Teacher, roca};
use lariat::model::Instruction::{Dec, Inc, Nop, Reset};
use lariat::model::{Letter, Rule, State};
use rand::RngExt;

use crate::common::{self, Rng};

/// The chances that a state is final, that a rule is missing, and that a non-zero rule resets.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    accepting: f64,
    missing: f64,
    reset: f64,
}

pub const PLAIN: Family = Family { accepting: 0.5, missing: 0.0, reset: 0.0 };
pub const RESET: Family = Family { accepting: 0.5, missing: 0.0, reset: 0.15 };
pub const SPARSE: Family = Family { accepting: 0.25, missing: 0.35, reset: 0.05 };

impl Family {
    pub fn rule(self, states: usize, nonzero: bool, random: &mut Rng) -> Rule {
        let target = State::at(random.random_range(0..states));
        if random.random_bool(self.missing) {
            Rule::REJECT
        } else if nonzero && random.random_bool(self.reset) {
            Rule::new(target, Reset)
        } else {
            Rule::new(target, [Nop, Inc, Dec][random.random_range(0..2 + usize::from(nonzero))])
        }
    }

    pub fn automaton(self, states: usize, letters: usize, random: &mut Rng) -> OneCounterBuf {
        let cells = 0..2 * states * letters;
        let rules = cells.map(|cell| self.rule(states, cell % 2 == 1, random)).collect();
        let accepting = (0..states).map(|_| random.random_bool(self.accepting)).collect();
        OneCounterBuf::from_tables(letters, State(0), rules, accepting).unwrap()
    }

    /// An automaton whose behaviour graph is still growing at depth 24, so hardly ever regular.
    pub fn counting(self, states: usize, letters: usize, random: &mut Rng) -> OneCounterBuf {
        let size =
            |automaton: &OneCounterBuf, depth| automaton.unfold(depth).unwrap().graph.state_count();
        std::iter::repeat_with(|| self.automaton(states, letters, random))
            .find(|automaton| size(automaton, 24) > size(automaton, 20))
            .unwrap()
    }
}

/// A target of 2 to 12 states and 2 to 4 letters, from each family in turn.
pub fn seeded(seed: u64) -> OneCounterBuf {
    let mut random = common::rng(seed);
    let (states, letters) = (random.random_range(2..=12), random.random_range(2..=4));
    [PLAIN, RESET, SPARSE][seed as usize % 3].counting(states, letters, &mut random)
}

/// The automata in a folder of the corpus, by path from `roca/`.
pub fn corpus(folder: &str) -> Vec<(String, OneCounterBuf)> {
    let read = |path: std::path::PathBuf| {
        let automaton =
            lariat::format::roca::read_automaton(&std::fs::read_to_string(&path).unwrap());
        (format!("{folder}/{}", path.file_name().unwrap().display()), automaton.unwrap().table)
    };
    common::corpus_files(&format!("roca/{folder}")).into_iter().map(read).collect()
}

/// Runs the learner over an alphabet of `letters` letters.
pub fn learn(
    teacher: &mut dyn Teacher<Roca>,
    letters: usize,
    options: &Options,
) -> Learned<OneCounterBuf> {
    let names = Letter::range(letters).map(|letter| char::from(b'a' + letter.0 as u8));
    roca::learn(teacher, &Alphabet::events(names).unwrap(), options).unwrap()
}
