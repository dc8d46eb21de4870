//! Mealy monitors, against their machines.

use lariat::automata::Model;
use lariat::compile::Names;
use lariat::model::Letter;
use lariat::monitor::*;
use rand::RngExt;

use crate::common::rng;
use crate::firmware::machines::{compiled, letter, mealy_machine};

#[test]
fn the_first_departure_is_a_violation() {
    let rng = &mut rng(5);
    for (states, inputs, outputs) in [(1, 1, 1), (4, 3, 2), (255, 5, 3), (256, 5, 3), (3, 200, 400)]
    {
        let machine = mealy_machine(rng, states, inputs, outputs);
        let image = compiled(Model::Mealy(machine.clone()));
        let model = MealyModel::load(&image.bytes, image.fingerprint).unwrap();
        assert_eq!(Names::read(&model.image()).unwrap(), image.names);
        for _ in 0..100 {
            let (mut monitor, mut state) = (MealyMonitor::new(&model), machine.initial);
            loop {
                let input = letter(rng, &machine.inputs);
                let reaction = machine.react(state, input);
                assert_eq!(monitor.expected(input), reaction.map(|it| it.output));
                // A stray output may be one past the alphabet.
                let stray = Letter::at(rng.random_range(0..=outputs));
                let output =
                    reaction.filter(|_| rng.random_bool(0.9)).map_or(stray, |it| it.output);
                let verdict = monitor.step(input, output);
                let Some(reaction) = reaction.filter(|it| it.output == output) else {
                    assert_eq!(
                        [verdict, monitor.step(Letter(0), Letter(0))],
                        [Ok(Verdict::Violated); 2]
                    );
                    let report = (monitor.state(), monitor.last_letter(), monitor.last_output());
                    assert_eq!(report, (state, Some(input), Some(output)));
                    break;
                };
                assert_eq!(verdict, Ok(Verdict::Holding));
                state = reaction.target;
            }
        }
        assert_eq!(
            MealyMonitor::new(&model).step(Letter::at(inputs), Letter(0)),
            Err(Fault::BadLetter)
        );
    }
}

#[test]
fn the_widest_row_fits_and_one_more_event_is_refused() {
    let rng = &mut rng(6);
    let limit = 6000; // As docs/image.md states.
    let image = compiled(Model::Mealy(mealy_machine(rng, 2, limit, 70_000)));
    assert!(MealyModel::load(&image.bytes, image.fingerprint).is_ok());
    let larger = Model::Mealy(mealy_machine(rng, 2, limit + 1, 2));
    assert_eq!(
        lariat::compile::image(&larger.into()).unwrap_err().kind(),
        lariat::ErrorKind::Limit
    );
}
