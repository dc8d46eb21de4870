//! Reading HOA, as a whole process, beside `autfilt`.

use std::process::Command;

use crate::measure::{compare, lariat, output, process_seconds, scratch};

pub fn run() {
    for (states, propositions, degree) in [(1_000, 3, 4), (100_000, 3, 4), (100_000, 8, 4)] {
        let file = scratch(&format!("read-{states}-{propositions}.hoa"));
        let density = f64::from(degree - 1) / f64::from(states - 1);
        let arguments = format!("{propositions} -Q{states} -e{density} -B --seed=1");
        std::fs::write(&file, output(Command::new("randaut").args(arguments.split(' ')))).unwrap();
        let ours = process_seconds(5, lariat().arg("info").arg(&file), 0);
        let theirs = process_seconds(5, Command::new("autfilt").arg("--count").arg(&file), 0);
        let work = format!("Read HOA, {states} states, {propositions} propositions");
        compare(&work, "ms", ours * 1e3, "autfilt --count", theirs * 1e3);
    }
}
