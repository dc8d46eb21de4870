//! From a formula to a monitor, one process a formula, beside `ltl2tgba -D -M`.

use std::process::Command;

use crate::common::spot;
use crate::measure::{compare, lariat, process_seconds, scratch};

pub fn run() {
    let lists =
        ["--dac-patterns", "--eh-patterns", "--sb-patterns", "--hkrss-patterns", "--p-patterns"];
    side_by_side("published patterns", &spot("genltl", &lists, ""));
    side_by_side(
        "random formulas",
        &spot("randltl", &["-n200", "--seed=99", "--tree-size=20", "4"], ""),
    );
    side_by_side("deadline of 100", "G(req -> F[0:100] ack)");

    let image = scratch("formula.lar");
    for deadline in [1000, 10_000] {
        let formula = format!("G(req -> F[0:{deadline}] ack)");
        let time =
            process_seconds(3, lariat().args(["compile", "--ltl", &formula, "-o"]).arg(&image), 0);
        crate::measure::report(&format!("`compile`, deadline of {deadline}"), "ms", time * 1e3);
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
