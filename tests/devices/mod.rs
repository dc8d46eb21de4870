//! Living with a device: testing it, comparing versions, learning from logs, and pictures.

mod choices;
mod corpus;
mod diff;
mod logs;
mod pictures;
mod previous;
mod testing;

use lariat::api::{self, Input, LearnOptions, LoadedModel, Source, System};
use lariat::automata::{Alphabet, AnyWord, Document, MealyMachine, Model, Reaction, Word};
use lariat::learn::Conformance;
use lariat::model::{Letter, State};
use rand::RngExt;

use crate::common::{Rng, lariat, rng};
use crate::mealy::device::outputs;

fn load(text: &str) -> LoadedModel {
    api::load(&Input::from(text), &Default::default()).unwrap()
}

fn loaded(machine: &MealyMachine) -> LoadedModel {
    Document::from(Model::Mealy(machine.clone())).into()
}

fn machine_of(document: &Document) -> &MealyMachine {
    let Model::Mealy(machine) = &document.model else { panic!("expected a Mealy machine") };
    machine
}

fn random_machine(rng: &mut Rng, states: usize, inputs: usize) -> MealyMachine {
    let mut reaction = |_| {
        let (output, target) = (rng.random_range(0..2), rng.random_range(0..states));
        Some(Reaction { output: Letter(output), target: State::at(target) })
    };
    MealyMachine {
        reactions: (0..states * inputs).map(&mut reaction).collect(),
        inputs: Alphabet::events((0..inputs).map(|input| format!("i{input}"))).unwrap(),
        outputs: Alphabet::events(["x", "y"]).unwrap(),
        state_names: (0..states).map(|state| format!("s{state}")).collect(),
        initial: State(0),
    }
}

/// A copy with another output or another target on one edge. It may behave alike all the same.
fn mutant(machine: &MealyMachine, rng: &mut Rng) -> MealyMachine {
    let mut copy = machine.clone();
    let edge = copy.reactions[rng.random_range(0..machine.reactions.len())].as_mut().unwrap();
    if rng.random() {
        edge.output = Letter::at(rng.random_range(0..machine.outputs.names().len()));
    } else {
        edge.target = State::at(rng.random_range(0..machine.state_count()));
    }
    copy
}

/// The word on which tests find `system`, which has the same inputs, to differ from `model`.
fn counterexample(model: &MealyMachine, system: &MealyMachine, seed: u64) -> Option<Word> {
    let mut options = LearnOptions::default();
    options.learner.seed = seed;
    let mut device = |word: &Word| outputs(system, word);
    let tested =
        api::test(&loaded(model), System::Outputs(Source::Callback(&mut device)), None, &options);
    let Conformance::Failed(difference) = tested.unwrap().value else { return None };
    let AnyWord::Finite(word) = difference.word else { panic!("the word is infinite") };
    let [expected, got] = [model, system].map(|machine| outputs(machine, &word));
    assert_eq!(expected[..word.len() - 1], got[..word.len() - 1]);
    assert_ne!(expected.last(), got.last());
    Some(word)
}

/// A folder in which the command runs.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// What the command prints on both streams. Its arguments are split at blanks.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let output = lariat()
            .timeout(std::time::Duration::from_secs(60))
            .current_dir(&self.0)
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {text}");
        text
    }

    #[track_caller]
    fn json(&self, arguments: &str, status: i32) -> serde_json::Value {
        let text = self.run(&format!("{arguments} --json"), status);
        serde_json::from_str(text.lines().next().unwrap()).unwrap()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

const TURNSTILE: &str = r#"digraph {
    locked -> open [label="coin/click"]; locked -> locked [label="push/stuck"];
    open -> open [label="coin/refund"]; open -> locked [label="push/turn"] }"#;

/// It keeps a second coin, and has a new input.
const NEW_TURNSTILE: &str = r#"digraph {
    locked -> locked [label="push/stuck"]; locked -> open [label="coin/click"];
    open -> open [label="coin/thanks"]; open -> locked [label="push/turn"];
    locked -> locked [label="kick/alarm"]; open -> open [label="kick/alarm"] }"#;
