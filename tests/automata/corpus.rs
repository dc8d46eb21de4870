//! Files from other tools, and real devices' models.

use lariat::ErrorKind;
use lariat::automata::{Agreement, Model, VerdictMachine, equivalent};
use lariat::format::{self, ReadOptions};
use lariat::verify::minimize;
use serde_json::Value;

use crate::common::{corpus, corpus_table, lariat};

#[test]
#[ignore = "needs the corpus"]
fn every_file_has_the_listed_weakness_and_minimal_size() {
    let (mut compared, mut wrong) = (0, Vec::new());
    for row in corpus_table("files/expected.tsv") {
        let refused = ["alternating", "hybrid-guards", "univ-branch"];
        // That row takes the blanks around this file's state names for parts of the names.
        let misread = row["file"].contains("slides_example");
        if misread || refused.iter().any(|&why| row["notes"].contains(why)) {
            continue;
        }
        let text = std::fs::read_to_string(corpus("files").join(&row["file"])).unwrap();
        let options = ReadOptions { index: row["index"].parse().ok(), ..ReadOptions::default() };
        let model = format::read(&text, &options).unwrap().model;
        let size = match minimize(&model) {
            Ok(minimal) => {
                assert_eq!(equivalent(&model, &minimal).unwrap(), Agreement::Equal);
                format::state_count(&minimal).to_string()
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

#[test]
#[ignore = "needs the corpus"]
fn tls_servers_are_checked_over_their_compound_outputs() {
    let run = |arguments: &[&str]| {
        let output = lariat().args(arguments).arg("--json").output().unwrap();
        (
            output.status.code().unwrap(),
            serde_json::from_slice(&output.stdout).unwrap_or(Value::Null),
        )
    };
    // A server should finish its handshake only after the client's ChangeCipherSpec.
    let formula = r#"!"has:Finished" W "in:ChangeCipherSpec""#;
    for (server, flawed) in
        [("OpenSSL_1.0.2", false), ("RSA_BSAFE_C_4.0.4", false), ("JSSE_1.8.0_25", true)]
    {
        let path = corpus(&format!("files/dot-mealy/tls_{server}_server_regular.dot"));
        let path = path.to_str().unwrap();
        assert_eq!(run(&["check", path, "--ltl", r#"G !"Finished""#]).0, 2, "{server}");
        let (status, json) = run(&["check", path, "--ltl", formula]);
        assert_eq!(status, i32::from(flawed), "{server}");
        if flawed {
            let inputs = json["counterexample"]["word"].as_array().unwrap().iter();
            let inputs = inputs.map(|input| input.as_str().unwrap());
            let early: Vec<_> = inputs.take_while(|&input| input != "ChangeCipherSpec").collect();
            let replay = run(&["accepts", path, &early.join(";")]).1;
            assert!(replay["outputs"].to_string().contains("Finished"), "{replay}");
        }
    }
}
