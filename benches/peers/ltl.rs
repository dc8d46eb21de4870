//! From a formula to a monitor, one process a formula, beside `ltl2tgba -D -M`.

mod family;

use std::process::{Command, Stdio};

use crate::common::{rng, spot};
use crate::measure::{compare, lariat, process_cost, process_seconds, report, scratch};

/// The translation was tuned on seeds 1 and 2, and on this one's open-ended delays alone.
const FAMILY_SEED: u64 = 3;

pub fn run() {
    let lists =
        ["--dac-patterns", "--eh-patterns", "--sb-patterns", "--hkrss-patterns", "--p-patterns"];
    side_by_side("published patterns", &spot("genltl", &lists, ""));
    side_by_side(
        "random formulas",
        &spot("randltl", &["-n200", "--seed=99", "--tree-size=20", "4"], ""),
    );
    side_by_side("deadline of 100", "G(req -> F[0:100] ack)");
    let mut rng = rng(FAMILY_SEED);
    within_a_second("delays and windows", (0..36).map(|_| family::timed(&mut rng)));
    within_a_second("conjunctions", (0..12).map(|_| family::conjunction(&mut rng)));
    within_a_second("open-ended delays", (0..16).map(|_| family::open_ended(&mut rng)));

    let image = scratch("formula.lar");
    for deadline in [1000, 10_000] {
        let formula = format!("G(req -> F[0:{deadline}] ack)");
        let time =
            process_seconds(3, lariat().args(["compile", "--ltl", &formula, "-o"]).arg(&image), 0);
        report(&format!("`compile`, deadline of {deadline}"), "ms", time * 1e3);
    }
}

fn side_by_side(name: &str, formulas: &str) {
    let (mut ours, mut theirs, image) = (0.0, 0.0, scratch("formula.lar"));
    for formula in formulas.lines() {
        ours +=
            process_seconds(3, lariat().args(["compile", "--ltl", formula, "-o"]).arg(&image), 0);
        theirs += process_seconds(3, Command::new("ltl2tgba").args(["-D", "-M", "-f", formula]), 0);
    }
    let work = format!("`compile`, {} × {name}", formulas.lines().count());
    compare(&work, "ms", ours * 1e3, "`ltl2tgba -D -M`", theirs * 1e3);
}

/// Those of `formulas` that Spot does in a second: all together, and the one with the least lead.
fn within_a_second(name: &str, formulas: impl Iterator<Item = String>) {
    let mut rows = [("compile", "lar", Vec::new()), ("convert", "hoa", Vec::new())];
    let mut megabytes = 0.0_f64;
    for formula in formulas {
        let arguments = ["-D", "-M", "-f", &formula];
        let mut bounded = Command::new("timeout");
        bounded.args(["1", "ltl2tgba"]).args(arguments).stdout(Stdio::null());
        if !bounded.status().unwrap().success() {
            continue;
        }
        let theirs = process_seconds(3, Command::new("ltl2tgba").args(arguments), 0);
        for (job, format, times) in &mut rows {
            let arguments = [*job, "--ltl", &formula, "--to", format, "-o", "/dev/stdout"];
            times.push((process_seconds(3, lariat().args(arguments), 0), theirs));
            megabytes = megabytes.max(process_cost(lariat().args(arguments), 0).1);
            let said =
                String::from_utf8(lariat().args(arguments).output().unwrap().stderr).unwrap();
            assert!(!said.contains("too large for one table"), "{formula} became a set");
        }
    }
    for (job, _, times) in rows {
        let all = times.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let worst = *times.iter().min_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0))).unwrap();
        for (which, (ours, theirs)) in [("all", all), ("the worst", worst)] {
            let work = format!("`{job}`, {which} of {} {name}", times.len());
            compare(&work, "ms", ours * 1e3, "`ltl2tgba -D -M`", theirs * 1e3);
        }
    }
    report(&format!("Most memory for {name}"), "MB", megabytes);
}
