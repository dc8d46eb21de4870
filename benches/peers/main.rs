//! Runs each feature beside its peer and prints the ratios.
//!
//! `cargo bench --bench peers -- check ltl` runs only the named groups.

#[path = "../../tests/common/mod.rs"]
mod common;
mod measure;

mod accepted;
mod check;
mod formats;
mod interfaces;
mod learners;
mod logs;
mod ltl;
mod mealy;
mod monitor;
mod oracle;
mod roca;
mod search;
mod testing;
mod traces;

const GROUPS: [(&str, fn()); 14] = [
    ("accepted", accepted::run),
    ("check", check::run),
    ("formats", formats::run),
    ("ltl", ltl::run),
    ("monitor", monitor::run),
    ("traces", traces::run),
    ("search", search::run),
    ("learners", learners::run),
    ("mealy", mealy::run),
    ("testing", testing::run),
    ("logs", logs::run),
    ("roca", roca::run),
    ("oracle", oracle::run),
    ("interfaces", interfaces::run),
];

fn main() {
    if std::env::args().any(|word| word == "--serve") {
        return interfaces::serve();
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for name in &wanted {
        assert!(GROUPS.iter().any(|(group, _)| group == name), "there is no group called {name}");
    }
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            measure::heading(name);
            run();
        }
    }
}
