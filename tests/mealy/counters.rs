//! Counters with a limit are followed to it, and those without one end the run.

use lariat::automata::Word;
use lariat::learn::{Options, dfa, mealy};

use crate::mealy::device::{Device, events, is_exact, machine};

fn seeded(seed: u64) -> Options {
    Options { seed, ..Options::default() }
}

/// The depth after `word`, in which letter 0 adds `rise` and letter 1 takes one away, unless it
/// leaves the range up to `limit`.
fn depth(word: &Word, rise: usize, limit: usize) -> Option<usize> {
    word.iter().try_fold(0, |depth: usize, letter| match letter.0 {
        0 => Some(depth + rise).filter(|&depth| depth <= limit),
        _ => depth.checked_sub(1),
    })
}

#[test]
fn a_lockout_after_many_tries_is_found() {
    for (seed, (tries, inputs)) in (0..).zip([(64, 2), (64, 2), (64, 9), (100, 2)]) {
        let target = machine([tries + 1, inputs, 3], |failures, input| match input {
            _ if failures == tries => (2, tries),
            0 => (1, failures + 1),
            _ => (0, 0),
        });
        assert!(is_exact(&Device::new(&target).learn(seed).model, &target), "seed {seed}");
    }
}

#[test]
fn brackets_are_followed_to_their_limit() {
    for seed in 0..3 {
        let mut balanced = |word: &Word| depth(word, 1, 32) == Some(0);
        let learned = dfa::learn(&mut balanced, &events("i", 2), &seeded(seed)).unwrap();
        assert_eq!((learned.model.state_count(), learned.evidence.name()), (34, "tested"));
    }
}

#[test]
fn a_language_that_keeps_counting_is_not_called_regular() {
    let languages: [fn(&Word) -> bool; 4] = [
        |word| depth(word, 1, usize::MAX) == Some(0),
        |word| depth(word, 1, usize::MAX).is_some(),
        |word| depth(word, 1, usize::MAX) == Some(0) && word.is_sorted(),
        |word| depth(word, 2, usize::MAX) == Some(0) && word.is_sorted(),
    ];
    for (seed, mut language) in (0..).zip(languages) {
        let options = seeded(seed);
        let learned = dfa::learn(&mut language, &events("i", 2), &options).unwrap();
        assert!(
            learned.evidence.to_string().starts_with("unfinished: the system keeps counting"),
            "{seed}: {}",
            learned.evidence
        );
        assert_eq!(options.meter.suggested_kind(), Some("roca"));
        assert!(learned.counts.symbols < 3_000_000, "{seed}: {:?}", learned.counts);
    }
}

/// A lock that can be taken again by its holder, and remembers that up to `limit` times.
fn recursive_lock(word: &Word, limit: usize) -> Vec<String> {
    let mut held = 0_usize;
    let step = |letter: &lariat::model::Letter| {
        let next = if letter.0 == 0 { Some(limit.min(held + 1)) } else { held.checked_sub(1) };
        held = next.unwrap_or(0);
        if next.is_some() { "ok" } else { "error" }.to_owned()
    };
    word.iter().map(step).collect()
}

#[test]
fn a_machine_is_called_endless_only_if_it_is() {
    let learn = |limit, seed| {
        mealy::learn(&mut |word: &Word| recursive_lock(word, limit), &events("i", 2), &seeded(seed))
            .unwrap()
    };
    for seed in 0..3 {
        let endless = learn(usize::MAX, seed);
        assert!(endless.evidence.to_string().contains("keeps counting"), "{}", endless.evidence);
        assert!(endless.counts.symbols < 500_000, "{:?}", endless.counts);
    }
    let bounded = learn(40, 0);
    assert_eq!((bounded.model.state_count(), bounded.evidence.name()), (41, "tested"));
}
