//! Wrong replies are outvoted, and a free choice is reported.

use lariat::ErrorKind;
use lariat::automata::Word;
use lariat::learn::{Evidence, Meter, Options, mealy};
use rand::RngExt;

use crate::common::rng;
use crate::mealy::device::{Device, Fault, is_exact, outputs, random_machine};

#[test]
fn wrong_replies_are_outvoted_and_mentioned() {
    for fault in [Fault::Swapped, Fault::Lost, Fault::Stale] {
        for seed in 0..30 {
            let target = random_machine([12, 4, 3], &mut rng(seed));
            let mut device = Device::noisy(&target, (0.03, fault), seed);
            device.jobs = 1 + seed as usize % 3;
            let learned = device.learn(seed);
            assert!(is_exact(&learned.model, &target), "{fault:?}, seed {seed}");
            assert!(learned.model.outputs.position("timeout").is_none());
            assert!(learned.evidence.to_string().contains("outvoted"), "{}", learned.evidence);
        }
    }
}

#[test]
fn any_one_wrong_reply_is_survived() {
    let target = random_machine([6, 2, 2], &mut rng(6));
    for (wrong, position) in (0..60).flat_map(|wrong| (0..4).map(move |at| (wrong, at))) {
        let mut asked = 0..;
        let mut teacher = |word: &Word| {
            let mut reply = outputs(&target, word);
            if asked.next() == Some(wrong) {
                reply[position % word.len()] = "glitch".into();
            }
            reply
        };
        let learned = mealy::learn(&mut teacher, &target.inputs, &Options::default()).unwrap();
        assert!(is_exact(&learned.model, &target), "reply {wrong}, output {position}");
    }
}

#[test]
fn the_same_replies_give_the_same_questions() {
    let target = random_machine([12, 4, 3], &mut rng(1));
    let [first, again] = [(); 2].map(|()| {
        let mut device = Device::noisy(&target, (0.05, Fault::Swapped), 1);
        device.jobs = 3;
        device.learn(1);
        device.asked
    });
    assert_eq!(first, again);
}

#[test]
fn a_tossed_coin_is_reported_with_the_word_and_both_answers() {
    for seed in 0..40 {
        let coin = &mut rng(seed);
        let mut target = random_machine([10, 3, 2], coin).minimize();
        target.outputs = lariat::automata::Alphabet::events(["o0", "o1", "toss"]).unwrap();
        let cell = coin.random_range(0..target.reactions.len());
        target.reactions[cell].as_mut().unwrap().output.0 = 2;
        let mut teacher = |word: &Word| {
            let toss = |output: String| match output.as_str() {
                "toss" => ["heads", "tails"][coin.random_range(0..2)].to_owned(),
                _ => output,
            };
            outputs(&target, word).into_iter().map(toss).collect()
        };
        let options = Options { seed, meter: Meter::new(2000), ..Options::default() };
        let error = mealy::learn(&mut teacher, &target.inputs, &options).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Oracle);
        let last_input = target.inputs.name(cell % 3);
        for part in ["not deterministic", "heads", "tails", last_input] {
            assert!(error.cause().contains(part), "{error}");
        }
    }
}

#[test]
fn a_transition_that_keeps_differing_is_never_certified() {
    for (seed, (chance, noise)) in (0..).zip([(0.1, 0.0), (0.02, 0.0), (0.1, 0.01)].repeat(4)) {
        let (coin, target) = (&mut rng(seed), random_machine([5, 3, 2], &mut rng(seed)).minimize());
        let cell = coin.random_range(0..target.reactions.len());
        let mut teacher = |word: &Word| {
            let mut reply = outputs(&target, word);
            for (at, input) in word.iter().enumerate() {
                let state = target.state_after(target.initial, &word[..at]).unwrap();
                if 3 * state.index() + input.index() == cell && coin.random_bool(chance) {
                    reply[at] = "rare".into();
                }
            }
            if coin.random_bool(noise) {
                reply[coin.random_range(0..word.len())] = "lost".into();
            }
            reply
        };
        let options = Options { seed, ..Options::default() };
        let evidence = mealy::learn(&mut teacher, &target.inputs, &options).unwrap().evidence;
        let Evidence::Unfinished(why) = evidence else { panic!("seed {seed}: {evidence}") };
        assert!(
            why.contains("\"rare\"") && why.contains("\"o") && options.meter.saw_choice(),
            "{why}"
        );
    }
}

#[test]
fn a_lasting_change_is_an_error() {
    for moment in [50, 150, 300] {
        let (before, mut asked) = (random_machine([5, 3, 2], &mut rng(1)).minimize(), 0..);
        let mut after = before.clone();
        after.reactions[4].as_mut().unwrap().output.0 ^= 1;
        let mut teacher =
            |word: &Word| outputs(if asked.next() < Some(moment) { &before } else { &after }, word);
        let error = mealy::learn(&mut teacher, &before.inputs, &Options::default());
        let error = error.map(|learned| (moment, learned.evidence)).unwrap_err();
        assert!(error.cause().contains("has changed"), "after {moment} queries: {error}");
    }
}

#[test]
fn a_change_of_language_is_an_error() {
    let (letters, mut asked) = (crate::mealy::device::events("i", 2), 0..);
    let mut teacher = |word: &Word| {
        let is_banned =
            asked.next() > Some(200) && word.windows(3).any(|run| run.iter().all(|it| it.0 == 1));
        word.iter().filter(|it| it.0 == 0).count() % 3 == 0 && !is_banned
    };
    let error = lariat::learn::dfa::learn(&mut teacher, &letters, &Options::default()).unwrap_err();
    assert!(error.cause().contains("has changed"), "{error}");
}
