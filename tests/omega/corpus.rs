//! The formulas of the corpus that are not weak: results against Spot, and queries against ROLL.

use std::collections::HashMap;

use lariat::automata::{Alphabet, LassoBuf, Model, OmegaAutomaton, Property};
use lariat::format::{self, Format};
use lariat::learn::{Options, omega, tree};
use lariat::teach::exact::{ExactOmega, ExactTrees};

use crate::common::{corpus_table, spot};

type Row = HashMap<String, String>;

/// Each target, with its propositions in the order of their names.
fn targets() -> impl Iterator<Item = (Row, Alphabet, Box<Property>)> {
    corpus_table("omega/targets.tsv").into_iter().map(|row| {
        let names = (0..10).map(|bit| format!("p{bit}")).filter(|it| row["formula"].contains(it));
        let alphabet = Alphabet::propositions(names).unwrap();
        let model = lariat::ltl::read(&row["formula"], Some(&alphabet)).unwrap().model;
        let Model::Omega(property) = model else { panic!() };
        (row, alphabet, property)
    })
}

fn assert_spot_agrees(row: &Row, models: Vec<OmegaAutomaton>) {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("target.hoa");
    std::fs::write(&target, spot("ltl2tgba", &["-P", "-D", "-f", &row["formula"]], "")).unwrap();
    let count = models.len();
    let write = |model| format::write(&Model::from(model).into(), Format::Hoa).unwrap();
    let text: String = models.into_iter().map(write).collect();
    let equivalent = format!("--equivalent-to={}", target.display());
    let filters = [&*equivalent, "--is-deterministic", "--acceptance-is=parity", "--count"];
    assert_eq!(spot("autfilt", &filters, &text).trim(), count.to_string(), "{}", row["name"]);
}

#[test]
#[ignore = "needs Spot and the corpus"]
fn spot_finds_every_result_equal_and_none_smaller() {
    let (mut queries, mut states) = (HashMap::new(), HashMap::new());
    for (row, alphabet, property) in targets() {
        let mut teacher = ExactOmega::new(property.parity_table().unwrap());
        let learned = omega::learn(&mut teacher, &alphabet, &Options::default()).unwrap();
        let size = learned.model.state_count();
        *queries.entry(row["group"].clone()).or_insert(0) += learned.counts.queries();
        *states.entry(row["group"].clone()).or_insert(0) += size;
        assert!(size <= row["ltl2tgba_PDC_states"].parse().unwrap(), "{size} states: {row:?}");
        assert_eq!(learned.model.is_buchi(), row["class"] == "dba", "{row:?}");
        assert_spot_agrees(
            &row,
            vec![OmegaAutomaton::from_parity(alphabet, &learned.model).unwrap()],
        );
    }
    println!("queries {queries:?}, states {states:?}");
    assert!(queries["pattern"] <= 3000, "{queries:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_formulas_are_learned_by_testing_alone() {
    let (mut runs, mut right) = (0, 0);
    for (_, alphabet, property) in targets() {
        let target = property.parity_table().unwrap();
        for seed in 10..12 {
            let options = Options { seed, ..Options::default() };
            let learned =
                omega::learn(&mut |it: &LassoBuf| target.accepts(it), &alphabet, &options);
            runs += 1;
            right +=
                u32::from(learned.unwrap().model.shortest_difference(&target).unwrap().is_none());
        }
    }
    println!("{right} of {runs} runs are right");
    assert!(100 * right >= 99 * runs, "{right} of {runs}");
}

#[test]
#[ignore = "needs Spot and the corpus"]
fn the_trees_of_the_buchi_patterns_are_learned() {
    let buchi = targets().filter(|(row, ..)| row["group"] == "pattern" && row["class"] == "dba");
    let mut count = 0;
    for (row, alphabet, property) in buchi {
        let models = [1, 2, 3].map(|arity| {
            let mut teacher = ExactTrees::new(property.buchi_table().unwrap(), arity, 0).unwrap();
            let learned = tree::learn(&mut teacher, &alphabet, arity, &Options::default()).unwrap();
            OmegaAutomaton::from_table(alphabet.clone(), &learned.model).unwrap()
        });
        assert_spot_agrees(&row, models.into());
        count += 1;
    }
    assert_eq!(count, 44);
}
