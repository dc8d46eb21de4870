//! A system that sometimes does otherwise at one place, or that fails, gets no certificate.

use lariat::api::{Conclusion, LearningTask};
use lariat::automata::LassoBuf;
use lariat::learn::{CounterMealy, Kind, Mealy, Meter, Teacher, Testing};
use lariat::{Error, Result};

use super::*;

const DOOR: &str = r#"digraph {
    shut -> free [label="pin/ok"]; shut -> shut [label="lock/locked"];
    shut -> shut [label="push/denied"]; free -> free [label="pin/ok"];
    free -> shut [label="lock/locked"]; free -> free [label="push/open"] }"#;

const COUNTER_DOOR: &str = "roca v2\nalphabet pin lock push\noutputs ok locked denied open
initial q\nq pin zero -> q inc / ok\nq pin nonzero -> q nop / ok\nq lock any -> q reset / locked
q push zero -> q nop / denied\nq push nonzero -> q nop / open\n";

const QUEUE: &str = "roca v2\nalphabet put get\noutputs ok err\ninitial q
q put any -> q inc / ok\nq get zero -> q nop / err\nq get nonzero -> q dec / ok\n";

fn options(letters: &[&str], seed: u64) -> LearnOptions {
    let alphabet = Alphabet::events(letters.iter().copied()).ok();
    let mut options = LearnOptions { alphabet, ..LearnOptions::default() };
    (options.learner.seed, options.learner.testing) = (seed, Testing::Guided { effort: 0.25 });
    options
}

/// A door that opens without its PIN at this `rate`.
fn flaky_door(rate: f64, seed: u64) -> impl FnMut(&Word) -> Vec<String> {
    let (door, mut rng) = (load(DOOR), rng(seed));
    move |word| {
        let outputs = outputs(machine_of(door.document().unwrap()), word).into_iter();
        outputs
            .map(|it| if it == "denied" && rng.random_bool(rate) { "open".into() } else { it })
            .collect()
    }
}

#[track_caller]
fn assert_choice<T>(conclusion: Result<Conclusion<T>>, parts: &[&str]) {
    let Conclusion { answer, text, json, errors, .. } = conclusion.unwrap();
    assert!(answer.is_none() && errors.is_empty(), "{text} {errors:?}");
    assert!(json["outvoted"][0]["votes"].is_array(), "{json}");
    ["too often to be noise", "outvoted: "]
        .iter()
        .chain(parts)
        .for_each(|it| assert_has(&text, it));
}

#[test]
fn a_door_that_sometimes_opens_does_not_pass() {
    for (model, rate) in [(DOOR, 0.1), (DOOR, 0.02), (COUNTER_DOOR, 0.1)] {
        let mut door = flaky_door(rate, 0);
        let system = System::Outputs(Source::Callback(&mut door));
        let tested = api::test(&load(model), system, None, &options(&[], 0));
        assert_choice(tested, &["push`", "\"denied\"", "\"open\""]);
    }
}

#[test]
fn nor_is_it_learned_with_a_counter() {
    for seed in 0..4 {
        let mut door = flaky_door(0.1, seed);
        let task = LearningTask::CounterMealy(Source::Callback(&mut door));
        assert_choice(api::learn(task, &options(&["pin", "lock", "push"], seed)), &["\"open\""]);
    }
}

#[test]
fn nor_is_an_acceptor_that_sometimes_gives_in() {
    let (options, rng) = (options(&["a", "b"], 0), &mut rng(0));
    let count = |word: &[Letter]| word.iter().filter(|&&it| it == Letter(0)).count();
    let mut words =
        |word: &Word| count(word) % 3 == 0 || count(word) % 3 == 1 && rng.random_bool(0.1);
    assert_choice(api::learn(LearningTask::Roca(Source::Callback(&mut words)), &options), &[]);
    let thirds = "digraph { x -> y [label=a] y -> z [label=a] z -> x [label=a] x -> x [label=b] \
        y -> y [label=b] z -> z [label=b] x [shape=doublecircle] }";
    let system = System::Words(Source::Callback(&mut words));
    assert_choice(api::test(&load(thirds), system, None, &options), &[]);

    let mut lassos =
        |it: &LassoBuf| count(it.stem()) + count(it.cycle()) == 0 || rng.random_bool(0.1);
    assert_choice(api::learn(LearningTask::Weak(Source::Callback(&mut lassos)), &options), &[]);
    assert_choice(api::learn(LearningTask::Omega(Source::Callback(&mut lassos)), &options), &[]);
}

/// An endless queue, but for what it does above a length of 1,000.
struct Queue<F>(F);

impl<K, F> Teacher<K> for Queue<F>
where
    K: Kind<Query = Word, Answer = Vec<String>>,
    F: FnMut() -> Result<&'static str>,
{
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        let mut length = 0_i32;
        let react = |&input: &Letter| {
            let next = length + if input == Letter(0) { 1 } else { -1 };
            length = next.max(0);
            Ok(if next == 1001 {
                self.0()?
            } else if next < 0 {
                "err"
            } else {
                "ok"
            }
            .into())
        };
        word.iter().map(react).collect()
    }
}

#[test]
fn a_failure_far_up_is_no_pass() {
    let test = |system: &mut dyn Teacher<Mealy>, options: &LearnOptions| {
        api::test(&load(QUEUE), System::Outputs(Source::Callback(system)), None, options)
    };
    let learn = |system: &mut dyn Teacher<CounterMealy>, options: &LearnOptions| {
        api::learn(LearningTask::CounterMealy(Source::Callback(system)), options).unwrap()
    };
    let options = |max_queries| {
        let mut options = options(&["put", "get"], 0);
        options.learner.testing = Testing::Guided { effort: 0.04 };
        options.learner.meter = Meter::new(max_queries);
        options
    };
    let mut crash = Queue(|| Err(Error::oracle("crashed")));
    assert_has(&test(&mut crash, &options(99_999)).unwrap_err().to_string(), "crashed");
    let learned = learn(&mut crash, &options(99_999));
    assert_eq!(learned.answer, Some(true));
    assert_has(&learned.text, "up to a count of 657; a count of 1312 could not be tested: crashed");

    let mut turn = 0;
    let mut coin = Queue(|| {
        turn += 1;
        Ok(["busy", "err", "ok"][turn % 3])
    });
    assert_has(&test(&mut coin, &options(99_999)).unwrap_err().to_string(), "not deterministic");
    assert_eq!(learn(&mut coin, &options(99_999)).answer, None);

    // The last query of a run is one of its highest tests.
    let (mut sound, [testing, learning]) = (Queue(|| Ok("ok")), [99_999; 2].map(options));
    assert_eq!(test(&mut sound, &testing).unwrap().answer, Some(true));
    assert_eq!(learn(&mut sound, &learning).answer, Some(true));
    let one_less = |run: &LearnOptions| options(run.learner.meter.counts().queries() - 1);
    assert_eq!(test(&mut sound, &one_less(&testing)).unwrap().answer, None);
    assert_eq!(learn(&mut sound, &one_less(&learning)).answer, None);
}
