//! A monitor's storage that turns a read out of bounds into a failure.

use lariat::model::{Letter, State};
use lariat::monitor::{Fault, Run, Storage, Table, Verdict};

/// Reads where the C interface does, but panics where that would leave the image.
#[derive(Clone, Copy)]
pub struct Fenced<'a>(pub &'a [u8]);

impl<F> Storage<F> for Fenced<'_> {
    fn bytes(&self) -> &[u8] {
        self.0
    }

    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        *self.0[at..].first_chunk().expect("the read is inside the image")
    }
}

/// The same on a microcontroller, where a table's step takes other paths.
#[derive(Clone, Copy)]
struct Device<'a, const BYTEWISE: bool>(Fenced<'a>);

impl<F, const BYTEWISE: bool> Storage<F> for Device<'_, BYTEWISE> {
    const BYTEWISE: bool = BYTEWISE;
    const ON_HOST: bool = false;

    fn bytes(&self) -> &[u8] {
        self.0.0
    }

    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        Storage::<F>::read(&self.0, at)
    }
}

/// Checks that a host and both sorts of device say the same of `events`, as a buffer and then one by one.
pub fn compare_cores(table: &[u8], events: &[u8]) {
    fn outcomes(storage: impl Storage<Table>, events: &[u8]) -> Vec<Outcome> {
        let mut monitor = Run::new(storage);
        monitor.run(events);
        let mut outcomes = vec![(monitor.verdict(), monitor.state(), monitor.last_letter())];
        for letter in events.iter().map(|&event| event.into()).chain([u32::MAX, 0]) {
            outcomes.push((monitor.step(Letter(letter)), monitor.state(), monitor.last_letter()));
            if monitor.is_stopped() && outcomes.len() % 3 == 0 {
                monitor.reset();
            }
        }
        outcomes
    }
    let on_host = outcomes(Fenced(table), events);
    assert_eq!(outcomes(Device::<true>(Fenced(table)), events), on_host);
    assert_eq!(outcomes(Device::<false>(Fenced(table)), events), on_host);
}

type Outcome = (Result<Verdict, Fault>, State, Option<Letter>);
