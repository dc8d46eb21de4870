//! Whole jobs through the library, as C and other programs call them.

use lariat::api::{self, Input, LearnOptions, LearningTask, Source};
use lariat::automata::{Alphabet, Word};
use lariat::learn::{Dfa, Teacher};
use lariat::{Cancellation, Error, ErrorKind, Result};

use crate::oracle::support::Folder;

/// Accepts the words whose length three divides, and dies after this many queries.
struct Mortal(usize);

impl Teacher<Dfa> for Mortal {
    fn ask(&mut self, word: &Word) -> Result<bool> {
        self.0 = self.0.checked_sub(1).ok_or_else(|| Error::oracle("no power"))?;
        Ok(word.len().is_multiple_of(3))
    }
}

fn saving_in(folder: &Folder) -> LearnOptions {
    let (alphabet, output) = (Alphabet::events(["a", "b"]).ok(), Some(folder.path("m.dot")));
    LearnOptions { alphabet, output, ..LearnOptions::default() }
}

fn saved_states(folder: &Folder, name: &str) -> Option<u64> {
    let saved = api::load(&Input::read(&folder.path(name)).ok()?, &Default::default()).unwrap();
    saved.describe().unwrap()["states"].as_u64()
}

#[test]
fn a_black_box_that_dies_leaves_its_model_and_its_error() {
    let folder = Folder::new();
    let learn = |lives| {
        api::learn(LearningTask::Dfa(Source::Callback(&mut Mortal(lives))), &saving_in(&folder))
    };
    assert_eq!(learn(0).unwrap_err().cause(), "no power");
    assert_eq!(saved_states(&folder, "m.dot.unfinished"), None);

    let conclusion = learn(100).unwrap();
    assert_eq!((conclusion.answer, conclusion.errors[0].cause()), (None, "no power"));
    assert_eq!(saved_states(&folder, "m.dot.unfinished"), Some(3));
    assert_eq!(saved_states(&folder, "m.dot"), None);
}

#[test]
fn a_cancelled_run_still_saves_its_model() {
    let (folder, cancellation, mut asked) = (Folder::new(), Cancellation::default(), 0);
    let mut teacher = |word: &Word| {
        asked += 1;
        if asked == 100 {
            cancellation.cancel();
        }
        word.len().is_multiple_of(3)
    };
    let task = LearningTask::Dfa(Source::Callback(&mut teacher));
    let conclusion = cancellation.run(|| api::learn(task, &saving_in(&folder))).unwrap();
    assert_eq!((conclusion.answer, conclusion.errors.len(), asked), (None, 0, 100));
    assert_eq!(saved_states(&folder, "m.dot.unfinished"), Some(3));
}

#[test]
fn a_model_that_cannot_be_saved_is_printed() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("gone")).unwrap();
    let arguments = "learn dfa --alphabet a --run 'rm -rf gone' --effort 0.01 -o gone/m.dot";
    let (model, message) = folder.run(arguments, 2);
    assert!(model.contains("digraph") && message.contains("standard output instead"), "{message}");
}

#[test]
fn an_exit_status_cannot_teach_a_mealy_machine() {
    let task = LearningTask::Mealy(Source::Run { command: "true", separator: "" });
    let error = api::learn(task, &saving_in(&Folder::new())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}
