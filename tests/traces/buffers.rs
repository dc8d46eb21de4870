//! `Monitor::run`, with its vector and lane kernels, against plain stepping.

use lariat::automata::{Alphabet, Guards, VerdictMachine};
use lariat::compile;
use lariat::model::{Letter, State};
use lariat::monitor::{ANY_ALPHABET, Model, Monitor, Verdict};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::common::{Rng, rng};

/// The last letter violates in every third state. With `forgets` the other letters lead anywhere,
/// and without it they permute the states, so that no guess of the state is ever right.
fn image(rng: &mut Rng, states: usize, letters: usize, forgets: bool) -> Vec<u8> {
    let alphabet = Alphabet::events((0..letters).map(|letter| format!("e{letter}"))).unwrap();
    let mut guards = Guards::new(&alphabet);
    let mut rows = vec![Vec::new(); states + 1];
    for letter in 0..letters {
        let mut targets: Vec<_> = (0..states).collect();
        targets.shuffle(rng);
        for (state, row) in rows.iter_mut().enumerate() {
            let target = match state {
                _ if state == states || letter == letters - 1 && state % 3 == 0 => states,
                _ if forgets => rng.random_range(0..states).min(rng.random_range(0..=letter * 9)),
                _ => targets[state],
            };
            row.push((guards.named(letter), State::at(target)));
        }
    }
    let undecided = [Verdict::Holding, Verdict::Pending].into_iter().cycle().take(states);
    let verdicts = undecided.chain([Verdict::Violated]).collect();
    compile::verdict_machine(&VerdictMachine { alphabet, guards, rows, verdicts, cautious: false })
        .unwrap()
        .bytes
}

#[test]
fn a_buffer_stops_where_stepping_does() {
    let (mut rng, mut endings) = (rng(1), std::collections::HashSet::new());
    let sizes = [1, 6, 14, 15, 16, 63, 64, 200, 1023, 1024, 5000];
    let shapes = sizes
        .into_iter()
        .flat_map(|states| [2, 3, 4, 5, 8, 9, 16, 17, 256].map(|letters| (states, letters)));
    for (case, (states, letters)) in
        shapes.filter(|(states, letters)| states * letters < 100_000).enumerate()
    {
        for forgets in [false, true] {
            let image = image(&mut rng, states, letters, forgets);
            let model = Model::load(&image, ANY_ALPHABET).unwrap();
            for round in 0..24 {
                let length = match round {
                    _ if round == case % 4 => 300_000,
                    ..4 => rng.random_range(0..40_000),
                    _ => rng.random_range(0..200),
                };
                let mut events: Vec<_> =
                    (0..length).map(|_| rng.random_range(0..letters - 1) as u8).collect();
                let stopper = [letters - 1, letters - 1, letters.min(255), 0][round % 4] as u8;
                for _ in 0..length.min(3) {
                    events[rng.random_range(0..length)] = stopper;
                }
                let (mut bulk, mut plain) = (Monitor::new(&model), Monitor::new(&model));
                let stop = events.iter().position(|&event| {
                    _ = plain.step(Letter(event.into()));
                    plain.is_stopped()
                });
                assert_eq!(
                    bulk.run(&events),
                    stop.map_or(length, |at| at + 1),
                    "{states} × {letters}"
                );
                assert_eq!((bulk.verdict(), bulk.state()), (plain.verdict(), plain.state()));
                assert_eq!(bulk.last_letter(), plain.last_letter());
                endings.insert(format!("{:?}", plain.verdict()));
            }
        }
    }
    assert_eq!(endings.len(), 4, "{endings:?}");
}
