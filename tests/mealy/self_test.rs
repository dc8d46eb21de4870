//! A device's self-test against each kind of image.

use lariat::automata::{Document, MealyMachine, Model};
use lariat::model::{Letter, State};
use lariat::monitor::{ANY_ALPHABET, Kind, LoadError};
use lariat::sample::{Confidence, Device, Mismatch, SelfTest, SelfTestError};
use lariat::{compile, format};

use crate::common::rng;
use crate::mealy::device::random_machine;

/// A device whose answer is a function of the letters since the reset.
struct Function<F> {
    answer: F,
    word: Vec<Letter>,
    resets: u32,
}

impl<F: Fn(&[Letter]) -> u32> Device for Function<F> {
    fn reset(&mut self) {
        self.word.clear();
        self.resets += 1;
    }

    fn step(&mut self, letter: Letter) -> u32 {
        self.word.push(letter);
        (self.answer)(&self.word)
    }
}

fn settings() -> SelfTest {
    SelfTest { confidence: Confidence::new(0.01, 0.05).unwrap(), mean_length: 10, seed: 3 }
}

/// `answer` passes, and fails once it is made wrong on the fourth letter of a word.
fn passes_only_as_it_is(document: &Document, kind: Kind, answer: impl Fn(&[Letter]) -> u32) {
    let image = compile::image(document).unwrap();
    assert_eq!(image.kind, kind);
    let mut right = Function { answer: &answer, word: Vec::new(), resets: 0 };
    assert_eq!(settings().run(&image.bytes, image.fingerprint, &mut right), Ok(None));
    assert_eq!(right.resets, 300);

    let faulty = |word: &[Letter]| answer(word) ^ u32::from(word.len() == 4);
    let mut wrong = Function { answer: faulty, word: Vec::new(), resets: 0 };
    let found = settings().run(&image.bytes, image.fingerprint, &mut wrong).unwrap().unwrap();
    let Mismatch { length, expected, observed, .. } = found;
    assert_eq!((length, expected, observed), (4, answer(&wrong.word), faulty(&wrong.word)));
    assert!(found.word().eq(wrong.word));
}

fn read(text: &str) -> Document {
    format::read(text, &Default::default()).unwrap()
}

#[test]
fn a_mealy_machine_is_compared_by_its_outputs_where_it_has_them() {
    let mut machine = random_machine([8, 3, 2], &mut rng(0));
    machine.reactions[4] = None;
    let last_output = |machine: &MealyMachine, word: &[Letter]| {
        let step =
            |(state, _), &input| machine.react(state, input).map(|it| (it.target, it.output.0));
        word.iter().try_fold((State(0), 0), step).expect("no missing transition is taken").1
    };
    let document = Model::Mealy(machine.clone()).into();
    passes_only_as_it_is(&document, Kind::Mealy, |word| last_output(&machine, word));
}

#[test]
fn a_property_is_compared_by_whether_it_holds() {
    let never_all = |bits: u32| move |word: &[Letter]| !word.contains(&Letter((1 << bits) - 1));
    passes_only_as_it_is(&read("G !(a & b)"), Kind::Table, |word| never_all(2)(word).into());
    let wide = read("G !(a & b & c & d & e & h & i & j & k)");
    passes_only_as_it_is(&wide, Kind::Wide, |word| never_all(9)(word).into());
}

#[test]
fn a_counter_automaton_is_compared_by_acceptance() {
    let never_below_zero = read(
        "roca v1\nalphabet push pop\ninitial q\nfinal q\nq push any -> q inc\nq pop nonzero -> q dec",
    );
    passes_only_as_it_is(&never_below_zero, Kind::Counter, |word| {
        let step = |depth: u32, &Letter(pop)| (depth + 1).checked_sub(2 * pop);
        word.iter().try_fold(0, step).is_some().into()
    });
}

#[test]
fn a_test_that_would_try_nothing_does_not_pass() {
    let image = compile::image(&read("G a")).unwrap();
    let device = &mut Function { answer: |_: &[Letter]| 7, word: Vec::new(), resets: 0 };
    let empty = SelfTest { mean_length: 0, ..settings() };
    assert_eq!(empty.run(&image.bytes, ANY_ALPHABET, device), Err(SelfTestError::Settings));
    let other_letters = settings().run(&image.bytes, image.fingerprint ^ 1, device);
    assert!(matches!(other_letters, Err(SelfTestError::Image(LoadError::Alphabet { .. }))));
}
