//! A system beside a Mealy machine that the user gave, which may lack some transitions.

use super::cache::{MealySession, OutputCache};
use super::conformance::sightings;
use super::tree::Node;
use crate::Result;
use crate::automata::{DeterministicBuf, MealyMachine, Reaction, Word};
use crate::learn::testing::{Machine, SystemUnderTest};
use crate::learn::{Evidence, Mealy, Meter, Purpose, Session, Teacher};
use crate::model::{Letter, State};

/// Runs each test for as long as the machine has something to expect.
pub(in crate::learn) struct GivenMachine<'a> {
    session: MealySession<'a>,
    model: &'a MealyMachine,
}

impl<'a> GivenMachine<'a> {
    /// `model` starts in state 0.
    pub fn new(
        teacher: &'a mut dyn Teacher<Mealy>,
        model: &'a MealyMachine,
        meter: &'a Meter,
    ) -> Self {
        let cache = OutputCache::new(meter);
        Self { session: Session::with_cache(teacher, &model.inputs, meter, cache), model }
    }

    /// The machine to aim tests at. What it lacks leads to a sink, with an output of its own.
    pub fn completed(&self) -> Result<Machine> {
        let MealyMachine { inputs, outputs, reactions, .. } = self.model;
        let (width, mut states) = (inputs.names().len(), self.model.state_count());
        let unknown =
            Reaction { output: Letter::at(outputs.names().len()), target: State::at(states) };
        states += usize::from(reactions.contains(&None));
        let cells = (0..states * width).map(|cell| reactions.get(cell).copied().flatten());
        let (next, letters) =
            cells.map(|cell| cell.unwrap_or(unknown)).map(|it| (it.target, it.output)).unzip();
        let table = DeterministicBuf::from_tables(width, next, vec![false; states])?;
        let output_names = outputs.names().chain([""]).map(String::from).collect();
        Ok(Machine { table, outputs: Some(letters), output_names })
    }

    /// The last output of the machine and of the system, on a word that has failed.
    pub fn last_outputs(&self, word: &[Letter]) -> [String; 2] {
        let (_, outputs) = self.steps(word).last().expect("a failed test has a step");
        outputs.map(String::from)
    }

    /// As [`Session::conclude`]. No system passes whose replies keep differing at one transition.
    pub fn conclude(&mut self, mut outcome: Result<Evidence>) -> Result<Evidence> {
        if outcome.is_ok() && self.session.is_noisy() {
            let sightings = sightings(self.session.tree(), &self.completed()?);
            outcome = self.session.examine_dissent(&sightings).and(outcome);
        }
        self.session.conclude(outcome)
    }

    /// Each step of `word` that was asked, with the machine's output and the system's.
    fn steps(&self, word: &[Letter]) -> impl Iterator<Item = (Node, [&str; 2])> {
        let tree = self.session.tree();
        tree.path(Node::ROOT, word).zip(self.model.outputs_on(word)).map(|(node, expected)| {
            let got = &self.session.cache.outputs[tree[node].output.index()];
            (node, [self.model.outputs.name(expected.index()), got])
        })
    }

    fn readable<'w>(&self, word: &'w [Letter]) -> &'w [Letter] {
        &word[..self.model.outputs_on(word).len()]
    }
}

impl SystemUnderTest<Word> for GivenMachine<'_> {
    fn parallelism(&self) -> usize {
        self.session.teacher.parallelism()
    }

    /// A test that leaves the machine counts as new, or a suite could wait for ever for new ones.
    fn knows(&self, word: &Word) -> bool {
        self.session.tree().find(word).is_some()
    }

    fn first_failure(&mut self, tests: &[Word]) -> Result<Option<Word>> {
        self.session.spend_visits()?;
        let tests: Vec<_> = tests.iter().map(|test| self.readable(test).to_vec()).collect();
        self.session.observe(&tests, Purpose::Testing)?;
        loop {
            let mut steps = tests.iter().flat_map(|test| self.steps(test));
            let wrong = steps.find(|(_, [expected, got])| expected != got).map(|(node, _)| node);
            drop(steps);
            match wrong {
                Some(node) if !self.session.is_confirmed(node) => self.session.confirm_key(node)?,
                found => return Ok(found.map(|node| self.session.tree().word(node))),
            }
        }
    }
}
