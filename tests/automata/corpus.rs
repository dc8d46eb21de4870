//! Files from other tools, and real devices' models.

use lariat::ErrorKind;
use lariat::automata::{Agreement, Model, VerdictMachine, equivalent, minimize};
use lariat::format::{self, ReadOptions};
use lariat::model::Automaton;

use crate::common::{corpus, corpus_table};

#[test]
#[ignore = "needs the corpus"]
fn every_file_has_the_listed_weakness_and_minimal_size() {
    let (mut compared, mut wrong) = (0, Vec::new());
    for row in corpus_table("files/expected.tsv") {
        if ["alternating", "hybrid-guards", "univ-branch"]
            .iter()
            .any(|&why| row["notes"].contains(why))
        {
            continue;
        }
        let text = std::fs::read_to_string(corpus("files").join(&row["file"])).unwrap();
        let options = ReadOptions { index: row["index"].parse().ok(), ..ReadOptions::default() };
        let model = format::read(&text, &options).unwrap().model;
        let size = match minimize(&model) {
            Ok(minimal) => {
                assert_eq!(equivalent(&model, &minimal).unwrap(), Agreement::Equal);
                state_count(&minimal).to_string()
            }
            Err(error) if error.kind() == ErrorKind::Unsupported => "-".to_owned(),
            Err(error) => error.to_string(),
        };
        if size != row["min_complete_states"] {
            wrong.push(format!("{} {}: {size}", row["file"], row["index"]));
        }
        if let Model::Omega(property) = &model {
            VerdictMachine::of_property(property).expect(&row["file"]);
        }
        compared += 1;
    }
    assert!(wrong.is_empty() && compared > 100, "of {compared}: {wrong:#?}");
}

fn state_count(model: &Model) -> usize {
    match model {
        Model::Omega(property) => property.automaton.state_count(),
        Model::Finite(acceptor) => acceptor.table.view().state_count(),
        Model::Mealy(machine) => machine.state_count(),
        Model::Counter(automaton) => automaton.table.state_count(),
    }
}
