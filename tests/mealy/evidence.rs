//! What `bounded` and `tested` claim is true.

use lariat::automata::{MealyMachine, Reaction};
use lariat::learn::{Learned, Options, Testing, mealy};
use lariat::model::{Letter, State};
use lariat::sample::Sampler;
use rand::RngExt;

use crate::common::{Rng, rng};
use crate::mealy::device::{Device, is_exact, machine, outputs, random_machine};

fn learn(target: &MealyMachine, testing: Testing, seed: u64) -> Learned<MealyMachine> {
    let options = Options { testing, seed, ..Options::default() };
    mealy::learn(&mut Device::new(target), &target.inputs, &options).unwrap()
}

/// Leads one transition through `depth` copies of states, the last of which gets an output wrong.
fn plant_fault(machine: &mut MealyMachine, depth: usize, rng: &mut Rng) {
    let inputs = machine.inputs.names().len();
    let mut cell = rng.random_range(0..machine.reactions.len());
    for _ in 0..depth {
        let (original, copy) = (machine.reactions[cell].unwrap(), machine.state_count());
        machine.reactions.extend(machine.row(original.target).to_vec());
        machine.state_names.push(format!("copy{copy}"));
        machine.reactions[cell] = Some(Reaction { target: State::at(copy), ..original });
        cell = copy * inputs + rng.random_range(0..inputs);
    }
    machine.reactions[cell].as_mut().unwrap().output.0 ^= 1;
}

#[test]
fn the_complete_suite_finds_faults_that_guided_tests_miss() {
    let mut missed = 0;
    for seed in 0..12 {
        let rng = &mut rng(seed);
        let mut target = random_machine([2, 9, 2], rng).minimize();
        plant_fault(&mut target, 3, rng);
        let learned = learn(&target, Testing::Complete { extra_states: 3 }, seed);
        assert!(is_exact(&learned.model, &target), "seed {seed}");
        let bound = format!("more than {} states", learned.model.state_count() + 3);
        assert!(
            learned.evidence.name() == "bounded" && learned.evidence.to_string().contains(&bound)
        );
        missed += usize::from(!is_exact(&learn(&target, Testing::default(), seed).model, &target));
    }
    assert!(missed >= 3, "guided tests missed only {missed}, so the suite was hardly needed");
}

#[test]
fn effort_scales_the_tests() {
    let target = random_machine([10, 4, 2], &mut rng(0));
    let [light, heavy] =
        [1.0, 4.0].map(|effort| learn(&target, Testing::Guided { effort }, 0).counts.symbols);
    assert!((3 * light..5 * light).contains(&heavy), "{light} and {heavy}");
}

#[test]
fn a_sampled_model_is_wrong_on_few_words() {
    // Each step along this chain is six times less likely, so some faults are found and some not.
    let chain = machine([7, 6, 2], |state, input| match (state, input) {
        (_, 0) => (0, (state + 1) % 7),
        _ => (usize::from(state > 0 && state == input), 0),
    });
    let (epsilon, mut inexact) = (0.02, 0);
    for seed in 0..20 {
        let learned = learn(&chain, Testing::Sampled { epsilon, delta: 0.01 }, seed);
        let mut sampler = Sampler::new(6, Sampler::MEAN_LENGTH, !seed).unwrap();
        let words = (0..2000).map(|_| sampler.word().collect::<Vec<Letter>>());
        let wrong = words.filter(|word| outputs(&learned.model, word) != outputs(&chain, word));
        assert!(wrong.count() as f64 <= epsilon * 2000.0, "seed {seed}");
        assert!(learned.evidence.to_string().contains("geometric length with mean 20"));
        inexact += usize::from(!is_exact(&learned.model, &chain));
    }
    assert!(inexact > 0, "sampling found everything, so the claim was not put to the test");
}
