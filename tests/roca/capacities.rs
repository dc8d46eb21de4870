//! Counters that get full: finding the capacity, and judging words at the top.

use lariat::automata::{Alphabet, Equivalence, Model, Word};
use lariat::learn::{Evidence, Options, Roca, Teacher, Testing, roca};
use lariat::model::Letter;
use lariat::monitor::{ANY_ALPHABET, Kind, MachineModel, MachineMonitor, Verdict};
use lariat::teach::exact::ExactRoca;
use lariat::{Error, Result, compile, format};

const UP: Letter = Letter(0);
const DOWN: Letter = Letter(1);

fn letters() -> Alphabet {
    Alphabet::events(["up", "down"]).unwrap()
}

/// Climbs to 8,192 and no higher, which keeps these tests quick.
fn brief() -> Options {
    Options { testing: Testing::Guided { effort: 0.125 }, ..Options::default() }
}

/// The count after `word`, where `top` says what an increment at the `capacity` leads to.
fn count(word: &[Letter], capacity: u32, top: Option<u32>) -> Option<u32> {
    word.iter().try_fold(0, |count: u32, &letter| match letter {
        UP if count == capacity => top,
        UP => Some(count + 1),
        _ => count.checked_sub(1),
    })
}

#[test]
fn a_capacity_is_found_whatever_happens_at_the_top() {
    for (capacity, top) in [(20, None), (300, None), (4096, None), (64, Some(64)), (255, Some(0))] {
        let mut target = |word: &Word| count(word, capacity, top).is_some();
        let learned = roca::learn(&mut target, &letters(), &brief()).unwrap();
        let found = (learned.model.state_count(), learned.model.capacity().map(u32::from));
        assert_eq!(found, (1, Some(capacity)), "{top:?}: {}", learned.evidence);
        let heights = [capacity - 1, capacity, capacity + 1, capacity + 2].map(|it| it as usize);
        for (ups, downs) in
            heights.into_iter().flat_map(|ups| [0, 1, 2, ups - 1, ups].map(|it| (ups, it)))
        {
            let word = [vec![UP; ups], vec![DOWN; downs]].concat();
            assert_eq!(
                learned.model.accepts(&word),
                target(&word),
                "{capacity} {top:?} {ups} {downs}"
            );
        }
    }
}

#[test]
fn without_a_capacity_the_evidence_gives_the_height_that_was_tested() {
    let mut endless = |word: &Word| count(word, u32::MAX, None).is_some();
    let learned = roca::learn(&mut endless, &letters(), &Options::default()).unwrap();
    assert_eq!(learned.model.capacity(), None);
    assert!(
        learned.evidence.to_string().ends_with("up to a count of 65538"),
        "{}",
        learned.evidence
    );
}

#[test]
fn a_system_that_fails_on_long_words_is_tested_as_high_as_it_allows() {
    struct Short;
    impl Teacher<Roca> for Short {
        fn ask(&mut self, word: &Word) -> Result<bool> {
            let answer = (word.len() < 3000).then(|| count(word, u32::MAX, None).is_some());
            answer.ok_or_else(|| Error::oracle("too long"))
        }
    }
    let evidence = roca::learn(&mut Short, &letters(), &brief()).unwrap().evidence.to_string();
    assert!(
        evidence.starts_with("tested")
            && evidence.contains("up to a count of 1026; a count of 2050"),
        "{evidence}"
    );
}

#[test]
fn a_change_far_up_that_is_no_capacity_ends_the_run() {
    // Past 2000, counting down takes two off.
    let mut target = |word: &Word| {
        let step = |count: u32, &letter| match letter {
            UP => Some(count + 1),
            _ => count.checked_sub(1 + u32::from(count > 2000)),
        };
        word.iter().try_fold(0, step).is_some()
    };
    let learned = roca::learn(&mut target, &letters(), &brief()).unwrap();
    assert!(learned.evidence.to_string().contains("no capacity explains"), "{}", learned.evidence);
}

const NESTING: &str = "roca v2\nalphabet up down\ncapacity 99\ninitial out\nfinal out
out up any -> in nop\nin up notfull -> in inc\nin down zero -> out nop\nin down nonzero -> in dec\n";

#[test]
fn a_known_capacity_is_learned_with_proof() {
    let target = format::roca::read_automaton(NESTING).unwrap().table;
    let learned = roca::learn(&mut ExactRoca::new(target.clone()), &letters(), &brief()).unwrap();
    assert_eq!((learned.model.state_count(), learned.evidence), (2, Evidence::Proved));
    let endless = target.clone().with_capacity(None);
    assert_eq!(target.compare(&endless), Equivalence::Different([[UP; 101], [DOWN; 101]].concat()));
}

#[test]
fn the_monitor_judges_the_top_and_the_bottom() {
    let document = format::roca::read(NESTING).unwrap();
    assert_eq!(format::roca::write(&document).unwrap(), NESTING);
    assert!(matches!(document.model, Model::Counter(_)));
    let compiled = compile::image(&document).unwrap();
    assert_eq!(compiled.kind, Kind::Machine);
    let model = MachineModel::load(&compiled.bytes, ANY_ALPHABET).unwrap();
    let verdict = |ups, downs| {
        let mut monitor = MachineMonitor::new(&model);
        for letter in [vec![UP; ups], vec![DOWN; downs]].concat() {
            monitor.step(letter, Letter(7)).unwrap();
        }
        monitor.verdict().unwrap()
    };
    let verdicts = [(100, 0), (101, 0), (100, 100), (100, 101)].map(|(up, down)| verdict(up, down));
    assert_eq!(
        verdicts,
        [Verdict::Pending, Verdict::Violated, Verdict::Holding, Verdict::Violated]
    );
}
