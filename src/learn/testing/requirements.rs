//! Tests that hunt for violations of the user's requirements.
//!
//! Where the hypothesis breaks a requirement, the counterexample is a test. Where it does not, one
//! of its outputs is changed, and a counterexample to that mutant is a word after which the target
//! need only answer otherwise to break it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::hints::{Hints, TestSource, Tests};
use super::machine::Machine;
use crate::Result;
use crate::automata::{Alphabet, AnyWord, MealyMachine, Model, Reaction, Word};
use crate::model::{Letter, State};
use crate::verify::{self, CheckOptions};

/// The mutants of each hypothesis that are checked against a requirement; a judgement, as are the
/// next two.
const MUTANTS: usize = 200;
/// The tests for each requirement that have one letter more than a counterexample.
const VARIANTS: usize = 200;
/// How often a test goes round the cycle of an infinite counterexample.
const TURNS: usize = 8;

impl Hints {
    /// Adds tests that try to make a Mealy machine with these `inputs` break `requirement`.
    pub(crate) fn add_requirement(&mut self, requirement: Model, inputs: &Alphabet) {
        // An output that has not been seen yet is what the hunt is for.
        let absent = requirement.alphabet().names().map(String::from).collect();
        let options = CheckOptions { absent, ..CheckOptions::default() };
        self.sources.push(Arc::new(Hunt { requirement, inputs: inputs.clone(), options }));
    }
}

#[derive(Debug)]
struct Hunt {
    requirement: Model,
    inputs: Alphabet,
    options: CheckOptions,
}

impl Hunt {
    /// The outputs that the requirement names, and one that it does not.
    fn telling_outputs(&self) -> impl Iterator<Item = &str> {
        let named =
            self.requirement.alphabet().names().filter_map(|name| match name.split_once(':') {
                Some(("out" | "has", output)) => Some(output),
                Some(("in", _)) => None,
                _ => self.inputs.position(name).is_none().then_some(name),
            });
        named.chain(["\u{fffd}"])
    }

    /// `hypothesis` with names, and the letters of the telling outputs in it.
    fn name(&self, hypothesis: &Machine) -> Result<(MealyMachine, Vec<Letter>)> {
        let mut outputs: indexmap::IndexSet<_> =
            hypothesis.output_names.iter().map(String::as_str).collect();
        let known = outputs.len();
        let telling =
            self.telling_outputs().map(|name| Letter::at(outputs.insert_full(name).0)).collect();
        let reaction = |(state, input)| {
            let output = Letter::at(hypothesis.output(state, input).index().min(known - 1));
            Some(Reaction { output, target: hypothesis.table.next(state, input) })
        };
        let machine = MealyMachine {
            inputs: self.inputs.clone(),
            outputs: Alphabet::events(outputs)?,
            state_names: (0..hypothesis.table.state_count())
                .map(|state| state.to_string())
                .collect(),
            initial: State(0),
            reactions: hypothesis.transitions().map(reaction).collect(),
        };
        Ok((machine, telling))
    }

    /// Inputs on which `machine` breaks the requirement. One that cannot be checked gives no test.
    fn violation(&self, machine: MealyMachine) -> Option<Word> {
        let found =
            verify::check(&Model::Mealy(machine), &self.requirement, &self.options).ok()??;
        Some(match found.shortest_word() {
            AnyWord::Finite(word) => word,
            AnyWord::Infinite(lasso) => [lasso.stem(), &lasso.cycle().repeat(TURNS)].concat(),
        })
    }
}

impl TestSource for Hunt {
    fn tests<'a>(&'a self, hypothesis: &'a Machine) -> Result<Tests<'a, Word>> {
        let (machine, telling) = self.name(hypothesis)?;
        let (inputs, edges) = (hypothesis.table.letter_count(), machine.reactions.len());
        // First an input answers otherwise in every state, and then in one.
        let places =
            (0..inputs).map(|first| (first, inputs)).chain((0..edges).map(|edge| (edge, edges)));
        let changes = places.flat_map(|place| telling.iter().map(move |&output| (place, output)));
        let mutants = changes.take(MUTANTS).map(|((first, stride), output)| {
            let mut mutant = machine.clone();
            for reaction in mutant.reactions[first..].iter_mut().step_by(stride).flatten() {
                reaction.output = output;
            }
            mutant
        });
        let (machines, mut seen) =
            (std::iter::once(machine.clone()).chain(mutants), FxHashSet::default());
        let mut words: Vec<_> = machines.filter_map(|machine| self.violation(machine)).collect();
        words.retain(|word| seen.insert(word.clone()));
        let gaps = words.iter().flat_map(|word| (0..word.len()).map(|at| word.split_at(at)));
        let variants = gaps.flat_map(|(before, after)| {
            Letter::range(inputs).map(move |letter| [before, &[letter], after].concat())
        });
        let variants: Vec<_> = variants.take(VARIANTS).collect();
        Ok(Box::new(words.into_iter().chain(variants)))
    }
}
