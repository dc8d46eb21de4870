//! Subset queries of the fast search, beside those of the paper's.

#[path = "../../tests/search/instances.rs"]
mod instances;

use instances::{Family, Instance, all_but, avoiding, everything, mean_costs, random_word, word};

use crate::common::rng;
use crate::measure;

fn row(work: &str, instances: impl Iterator<Item = Instance>) {
    let [fast, paper] = mean_costs(instances);
    measure::compare(work, "queries", fast, "the paper's method", paper);
}

pub fn run() {
    let families = [
        ("deterministic Büchi automata", Family::Deterministic),
        ("nondeterministic Büchi automata", Family::Nondeterministic),
        ("binary trees", Family::Tree(2)),
        ("ternary trees", Family::Tree(3)),
    ];
    for (size, count) in [(12, 500), (30, 100)] {
        for (name, family) in families {
            let work = format!("Search in {count} random {name} of up to {size} states");
            row(&work, Instance::failing(2017, family, size).take(count));
        }
    }
    row("Search for one long bad lasso, 20 instances", Instance::needles(2017).take(20));

    let mut rng = rng(2017);
    let factors = (0..100).map(|i| avoiding(3, &random_word(&mut rng, 3, 3 + i % 8)));
    let factors = factors.map(|hidden| Instance::infinite(everything(3), hidden));
    row("Search for one forbidden factor, 100 instances", factors);

    for (name, letters, cycle) in
        [("abbaccadd", 4, word("abbaccadd")), ("a^30 b", 2, word(&("a".repeat(30) + "b")))]
    {
        let instance = Instance::infinite(everything(letters), all_but(letters, &[], &cycle));
        row(&format!("Search for ({name})^ω"), std::iter::once(instance));
    }
}
