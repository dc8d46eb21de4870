//! The learner with truthful teachers: results, costs, budgets and refusals.

use std::collections::HashSet;

use lariat::automata::{Alphabet, MealyMachine, Word};
use lariat::learn::{
    Algorithm, Comparison, Evidence, Mealy, Meter, Options, Teacher, Testing, mealy,
};
use lariat::model::Letter;
use lariat::teach::exact::ExactMealy;
use lariat::{Cancellation, ErrorKind, Result};
use proptest::collection::vec;
use proptest::strategy::Strategy;
use rand::RngExt;

use crate::common::property::for_all;
use crate::common::rng;
use crate::mealy::device::{
    Device, events, is_exact, learn_exactly, machine, outputs, random_machine,
};

fn with_budget(queries: u64) -> Options {
    Options { meter: Meter::new(queries), ..Options::default() }
}

fn any_machine() -> impl Strategy<Value = MealyMachine> {
    (1..30_usize, 1..5_usize, 1..4_usize).prop_flat_map(|(states, inputs, outputs)| {
        vec((0..outputs, 0..states), states * inputs).prop_map(move |cells| {
            machine([states, inputs, outputs], |state, input| cells[state * inputs + input])
        })
    })
}

#[test]
fn an_exact_teacher_yields_the_minimal_machine() {
    for_all(500, any_machine(), |target| {
        let learned = learn_exactly(&target);
        assert!(is_exact(&learned.model, &target), "{target:?}");
        assert_eq!(learned.evidence, Evidence::Proved);
        assert_eq!(learned.counts.repeated_queries + learned.counts.test_queries, 0);
        assert!(learned.counts.equivalence_queries <= learned.model.state_count() as u64);
    });
}

#[test]
fn queries_stay_short_where_every_state_is_near() {
    let counts = learn_exactly(&random_machine([150, 6, 4], &mut rng(1))).counts;
    assert!(counts.symbols < 8 * counts.membership_queries, "{counts:?}");
}

#[test]
fn a_large_machine_takes_under_two_queries_a_transition() {
    for sizes @ [states, inputs, _] in [[600, 8, 4], [60, 100, 3]] {
        let target = random_machine(sizes, &mut rng(1));
        let learned = learn_exactly(&target);
        assert!(is_exact(&learned.model, &target));
        assert!(learned.counts.queries() < 2 * (states * inputs) as u64, "{:?}", learned.counts);
    }
}

#[test]
fn states_that_a_probe_confuses_are_still_found() {
    // Input 0 flips a hidden bit, and only input 1 shows it.
    let core = random_machine([40, 50, 4], &mut rng(1));
    let target = machine([80, 50, 5], |state, input| {
        let (bit, own) = (state / 40, core.reactions[state % 40 * 50 + input].unwrap());
        let output = if (bit, input) == (1, 1) { 4 } else { own.output.index() };
        (output, (bit + usize::from(input == 0)) % 2 * 40 + own.target.index())
    });
    assert!(is_exact(&learn_exactly(&target).model, &target));
}

#[test]
fn a_combination_lock_is_learned_from_its_one_long_counterexample() {
    let lock = machine([60, 3, 2], |state, input| match input == state * state % 3 {
        true => (usize::from(state == 59), (state + 1) % 60),
        false => (0, 0),
    });
    assert!(is_exact(&learn_exactly(&lock).model, &lock));
}

#[test]
fn testing_finds_random_machines() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let target = random_machine([rng.random_range(1..25), rng.random_range(1..6), 2], rng);
        let learned = Device::new(&target).learn(seed);
        assert!(is_exact(&learned.model, &target), "seed {seed}");
        assert_eq!(learned.evidence.name(), "tested");
    }
}

#[test]
fn testing_exhausts_a_retry_counter() {
    // Input 0 is a wrong PIN. Ten in a row lock the device, and any other input forgives them.
    let target = machine([11, 8, 3], |failures, input| match (failures, input) {
        (10, _) => (2, 10),
        (_, 0) => (1, failures + 1),
        _ => (0, 0),
    });
    for seed in 0..10 {
        assert!(is_exact(&Device::new(&target).learn(seed).model, &target), "seed {seed}");
    }
}

#[test]
fn tests_grow_when_the_short_ones_run_out() {
    let divider = machine([50, 1, 2], |count, _| (usize::from(count == 49), (count + 1) % 50));
    assert!(is_exact(&Device::new(&divider).learn(0).model, &divider));
}

#[test]
fn the_counts_are_what_the_teacher_saw_and_only_confirmations_repeat() {
    let target = random_machine([15, 3, 2], &mut rng(2));
    for (reliable, jobs) in [(true, 1), (false, 1), (true, 4), (false, 4)] {
        let mut device = Device::new(&target);
        (device.reliable, device.jobs) = (reliable, jobs);
        let counts = device.learn(0).counts;
        let mut known = HashSet::new();
        let repeats = device.asked.iter().filter(|&word| {
            let is_repeat = known.contains(&word[..]);
            known.extend((0..=word.len()).map(|length| &word[..length]));
            is_repeat
        });
        assert_eq!(repeats.count() as u64, counts.repeated_queries);
        assert_eq!(counts.repeated_queries == 0, reliable);
        assert_eq!(device.asked.len() as u64, counts.queries() - counts.equivalence_queries);
        assert_eq!(device.asked.iter().map(Vec::len).sum::<usize>() as u64, counts.symbols);
    }
}

#[test]
fn jobs_share_the_testing() {
    let target = random_machine([20, 5, 3], &mut rng(3));
    let [alone, together] = [1, 8].map(|jobs| {
        let mut device = Device::new(&target);
        device.jobs = jobs;
        assert!(is_exact(&device.learn(0).model, &target));
        device.turns
    });
    assert!(together * 3 < alone, "{together} turns with 8 jobs, {alone} with one");
}

#[test]
fn a_seed_fixes_the_questions() {
    let target = random_machine([12, 3, 2], &mut rng(4));
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let mut device = Device::new(&target);
        device.learn(seed);
        device.asked
    });
    assert!(first == again && first != other);
}

#[test]
fn every_budget_gives_a_model_and_is_kept() {
    let target = random_machine([8, 3, 2], &mut rng(5));
    for (budget, jobs) in (0..150).flat_map(|budget| [(budget, 1), (budget, 3)]) {
        let mut device = Device::new(&target);
        device.jobs = jobs;
        let learned = mealy::learn(&mut device, &target.inputs, &with_budget(budget)).unwrap();
        assert_eq!((learned.evidence.name(), learned.counts.queries()), ("unfinished", budget));
        assert_eq!(learned.model.reactions.len(), 3 * learned.model.state_count());
        assert!(budget < 149 || is_exact(&learned.model, &target));
    }
}

#[test]
fn a_target_that_counts_ends_at_the_budget() {
    let mut count = |word: &Word| (0..word.len()).map(|step| step.to_string()).collect();
    let learned = mealy::learn(&mut count, &events("i", 2), &with_budget(500)).unwrap();
    assert_eq!(learned.evidence, Evidence::Unfinished("the budget of 500 queries ran out".into()));
}

#[test]
fn an_interrupt_keeps_the_best_model() {
    let target = random_machine([8, 3, 2], &mut rng(5));
    let (options, stop) = (Options::default(), Cancellation::default());
    let mut teacher = |word: &Word| {
        if options.meter.counts().queries() > 200 {
            stop.cancel();
        }
        outputs(&target, word)
    };
    let learned = stop.run(|| mealy::learn(&mut teacher, &target.inputs, &options)).unwrap();
    assert_eq!(learned.evidence, Evidence::Unfinished("the run was interrupted".into()));
    assert!(is_exact(&learned.model, &target));
}

#[test]
fn unfit_settings_are_refused_before_anything_is_asked() {
    let refusal = |inputs: &Alphabet, options: Options| {
        let mut untouched = |_: &Word| -> Vec<String> { panic!("a query was asked") };
        mealy::learn(&mut untouched, inputs, &options).unwrap_err().to_string()
    };
    let inputs = events("i", 2);
    let table = Options { algorithm: Algorithm::Table, ..Options::default() };
    assert!(refusal(&inputs, table).contains("does not apply to Mealy machines"));
    assert!(refusal(&events("i", 0), Options::default()).contains("empty"));
    let propositions = Alphabet::propositions(["p"]).unwrap();
    assert!(refusal(&propositions, Options::default()).contains("not propositions"));
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let with = |testing| refusal(&inputs, Options { testing, ..Options::default() });
        assert!(with(Testing::Guided { effort: bad }).contains("effort"));
        assert!(with(Testing::Sampled { epsilon: bad, delta: 0.1 }).contains("epsilon"));
        assert!(with(Testing::Sampled { epsilon: 0.1, delta: bad }).contains("delta"));
    }
}

#[test]
fn a_reply_of_the_wrong_length_names_the_word() {
    let mut mute = |_: &Word| Vec::new();
    let error = mealy::learn(&mut mute, &events("i", 1), &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Oracle);
    assert!(error.cause().contains("0 outputs") && error.cause().contains("i0"), "{error}");
}

#[test]
fn a_false_counterexample_is_an_error() {
    struct Contrary(Word);
    impl Teacher<Mealy> for Contrary {
        fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
            Ok(vec!["ok".into(); word.len()])
        }
        fn compare(&mut self, _: &MealyMachine) -> Result<Comparison<Word>> {
            Ok(Comparison::Different(self.0.clone()))
        }
    }
    for word in [vec![], vec![Letter(0); 3], vec![Letter(9)]] {
        let result = mealy::learn(&mut Contrary(word), &events("i", 2), &Options::default());
        assert!(result.unwrap_err().cause().contains("counterexample"));
    }
}

#[test]
fn a_target_must_answer_wherever_it_can_be() {
    let mut target = machine([3, 2, 1], |_, _| (0, 1));
    target.reactions[5] = None;
    assert!(is_exact(&learn_exactly(&target).model, &target));
    target.reactions[3] = None;
    let error = ExactMealy::new(target).unwrap_err();
    assert_eq!(error.cause(), "state q1 has no transition on the input \"i1\"");
}
