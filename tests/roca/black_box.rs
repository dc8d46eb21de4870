//! Learning from membership queries alone.

use lariat::automata::counter::Equivalence;
use lariat::automata::{Alphabet, OneCounterBuf, Word};
use lariat::learn::{Evidence, Learned, Meter, Options, Testing, roca};
use lariat::model::Letter;
use lariat::{Cancellation, ErrorKind};
use rand::RngExt;

use crate::common;
use crate::roca::reference::{automaton, fixture};
use crate::roca::targets;

fn learn(target: &OneCounterBuf, options: &Options) -> Learned<OneCounterBuf> {
    targets::learn(&mut |word: &Word| target.accepts(word), target.letter_count(), options)
}

#[test]
fn the_examples_come_out_right_but_are_only_called_tested() {
    for name in ["paper_figure", "two_regions", "two_scales", "offset_entry", "equal_ab"] {
        for seed in 0..3 {
            let target = fixture(name).table;
            let learned = learn(&target, &Options { seed, ..Options::default() });
            assert_eq!(learned.model.compare(&target), Equivalence::Proved, "{name}, seed {seed}");
            assert_eq!(learned.evidence.name(), "tested");
        }
    }
}

#[test]
fn loops_that_show_only_together_are_found_among_many_letters() {
    // aⁿ c d bⁿ e, where the first accepted word has n = 0.
    let target = automaton(
        "alphabet a b c d e f g\ninitial up\nfinal end
        up a any -> up inc\nup c any -> middle nop\nmiddle d any -> down nop
        down b nonzero -> down dec\ndown e zero -> end nop",
    )
    .table;
    for seed in 0..3 {
        let learned = learn(&target, &Options { seed, ..Options::default() });
        assert_eq!(learned.model.compare(&target), Equivalence::Proved, "seed {seed}");
    }
}

#[test]
fn the_empty_model_has_no_loops_to_pump() {
    let options = Options { testing: Testing::Guided { effort: 0.1 }, ..Options::default() };
    let claim = learn(&OneCounterBuf::new(2, false), &options).evidence.to_string();
    assert!(claim.contains("tests for any accepted word"), "{claim}");
}

#[test]
fn the_seed_fixes_the_run_and_the_effort_scales_it() {
    let target = fixture("equal_ab").table;
    let run = |effort| {
        learn(&target, &Options { testing: Testing::Guided { effort }, ..Options::default() })
    };
    let (one, again, less) = (run(1.0), run(1.0), run(0.1));
    assert_eq!((&one.model, one.counts), (&again.model, again.counts));
    assert!(less.counts.test_queries * 4 < one.counts.test_queries);
}

fn learn_queue(capacity: usize) {
    let step = |length: usize, letter: &Letter| match letter.0 {
        0 => Some(length + 1).filter(|&length| length <= capacity),
        _ => length.checked_sub(1),
    };
    let mut queue = |word: &Word| word.iter().try_fold(0, step).is_some();
    let learned = targets::learn(&mut queue, 2, &Options::default());
    assert_eq!(learned.evidence.name(), "tested", "{:?}", learned.counts);
    for (pushes, pops) in (0..=capacity + 1).flat_map(|n| [(n, 0), (n, n), (n, n + 1)]) {
        let word = [vec![Letter(0); pushes], vec![Letter(1); pops]].concat();
        assert_eq!(learned.model.accepts(&word), queue(&word), "{pushes} in, {pops} out");
    }
}

#[test]
fn a_queue_is_not_taken_to_be_endless() {
    learn_queue(10);
    learn_queue(64);
}

#[test]
#[ignore = "slow"]
fn nor_is_a_long_one() {
    learn_queue(256);
}

#[test]
fn sampling_states_its_claim() {
    let (target, testing) =
        (fixture("equal_ab").table, Testing::Sampled { epsilon: 0.01, delta: 0.01 });
    let learned = learn(&target, &Options { testing, ..Options::default() });
    assert!(
        matches!(&learned.evidence, Evidence::Tested(claim) if claim.contains("independent samples"))
    );
    assert_eq!(learned.model.compare(&target), Equivalence::Proved);
}

#[test]
fn one_wrong_answer_in_a_hundred_does_no_harm() {
    for (seed, name) in (0..12).zip(["paper_figure", "two_regions", "offset_entry"].iter().cycle())
    {
        let (target, mut random) = (fixture(name).table, common::rng(seed));
        let mut noisy = |word: &Word| target.accepts(word) != random.random_bool(0.01);
        let learned = targets::learn(&mut noisy, target.letter_count(), &Options::default());
        assert_eq!(learned.model.compare(&target), Equivalence::Proved, "{name}");
    }
}

fn is_an_bn_cn(word: &Word) -> bool {
    let n = word.len() / 3;
    word.len() == 3 * n && word.iter().enumerate().all(|(at, letter)| letter.index() == at / n)
}

#[test]
fn a_language_that_needs_two_counters_ends_at_the_budget() {
    for seed in 0..3 {
        let options = Options { seed, meter: Meter::new(150_000), ..Options::default() };
        let learned = targets::learn(&mut is_an_bn_cn, 3, &options);
        assert!(matches!(learned.evidence, Evidence::Unfinished(_)), "{}", learned.evidence);
    }
}

#[test]
#[ignore = "slow"]
fn it_ends_at_the_default_budget_too() {
    let learned = targets::learn(&mut is_an_bn_cn, 3, &Options::default());
    assert!(matches!(learned.evidence, Evidence::Unfinished(_)), "{}", learned.evidence);
}

#[test]
fn an_interrupt_ends_the_run_before_its_next_query() {
    let options = Options::default();
    let (stop, mut asked) = (Cancellation::default(), 0);
    let mut teacher = |word: &Word| {
        asked += 1;
        if asked == 5000 {
            stop.cancel();
        }
        is_an_bn_cn(word)
    };
    let learned = stop.run(|| targets::learn(&mut teacher, 3, &options));
    assert!(
        matches!(learned.evidence, Evidence::Unfinished(reason) if reason.contains("interrupted"))
    );
    assert_eq!(asked, 5000);
}

#[test]
fn propositions_and_complete_suites_are_refused() {
    let complete = Options { testing: Testing::Complete { extra_states: 1 }, ..Options::default() };
    for (alphabet, options) in
        [(Alphabet::propositions(["p"]), Options::default()), (Alphabet::events(["a"]), complete)]
    {
        let refusal = roca::learn(&mut |_: &Word| true, &alphabet.unwrap(), &options).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Unsupported);
    }
}

/// A value of the shape that JSON's arrays have, nested `depth` deep.
fn nested_value(depth: usize, random: &mut common::Rng) -> String {
    let flat =
        |random: &mut common::Rng| ["", "", "1", "11", "[]", "[1,[]]"][random.random_range(0..6)];
    (0..depth).fold("1".to_owned(), |inner, _| {
        let items = [flat(random), &inner, flat(random)];
        format!(
            "[{}]",
            items.into_iter().filter(|item| !item.is_empty()).collect::<Vec<_>>().join(",")
        )
    })
}

#[test]
#[ignore = "needs Python"]
fn pythons_json_parser_is_learned_to_any_depth() {
    let folder = tempfile::tempdir().unwrap();
    let (model, oracles) = (folder.path().join("json.roca"), common::project("examples/oracles"));
    let mut learn = common::lariat();
    learn.current_dir(oracles).args(["learn", "roca", "--alphabet-file", "json.letters"]);
    learn.args(["--oracle", "python3 json_parser.py", "-o"]).arg(&model).assert().success();
    let model =
        lariat::format::roca::read_automaton(&std::fs::read_to_string(model).unwrap()).unwrap();

    let mut random = common::rng(0);
    let texts: Vec<_> = (0..600)
        .map(|number| {
            let mut text = nested_value(200, &mut random);
            let at = random.random_range(0..text.len());
            let other = ["[", "]", "1", ",", ""][random.random_range(0..5)];
            text.replace_range(at..at + number % 2, if number % 3 == 0 { "" } else { other });
            text
        })
        .collect();
    let script = "import json, sys\nfor line in sys.stdin:\n try: json.loads(line); print(1)\n except ValueError: print(0)";
    let mut python = assert_cmd::Command::new("python3");
    let verdicts = python.args(["-c", script]).write_stdin(texts.join("\n")).unwrap().stdout;
    let verdicts: Vec<_> =
        String::from_utf8(verdicts).unwrap().lines().map(|line| line == "1").collect();
    assert!(verdicts.len() == texts.len() && verdicts.contains(&true) && verdicts.contains(&false));
    for (text, valid) in texts.iter().zip(verdicts) {
        let letter = |c: char| Letter::at(model.alphabet.position(&c.to_string()).unwrap());
        assert_eq!(
            model.table.accepts(&text.chars().map(letter).collect::<Word>()),
            valid,
            "{text}"
        );
    }
}
