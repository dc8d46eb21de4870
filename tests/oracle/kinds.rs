//! Every kind from every source, with the counts checked against what the oracle saw.

use std::collections::HashSet;

use serde_json::Value;

use crate::oracle::support::{CASES, DFA, Folder, MEALY, TREE, WEAK};

/// Checks a report against the requests in `log`.
fn assert_counts(report: &Value, log: &str) {
    let requests = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let (equal, asked): (Vec<_>, Vec<_>) = requests.partition(|request| request["ask"] == "equal");
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    let symbols = asked.iter().map(|request| {
        let Value::Object(fields) = request else { panic!("{request} is no object") };
        let tree = fields.get("tree").map_or(0, |tree| length(tree) * length(&tree[0]));
        length(&request["word"]) + length(&request["cycle"]) + tree
    });
    let distinct: HashSet<_> = asked.iter().map(Value::to_string).collect();
    let count = |key: &str| report[key].as_u64().unwrap() as usize;
    assert_eq!(count("symbols"), symbols.sum::<usize>(), "{report}");
    let first_time = count("membership_queries") + count("test_queries");
    assert_eq!(first_time + count("repeated_queries"), asked.len(), "{report}");
    // An output is confirmed by the prefix that ends with it, which is a new word but no new query.
    let confirms_prefixes = asked[0]["ask"] == "outputs";
    let is_right = first_time == distinct.len() || confirms_prefixes && first_time < distinct.len();
    assert!(is_right, "{} distinct requests: {report}", distinct.len());
    if !equal.is_empty() {
        assert_eq!(count("equivalence_queries"), equal.len(), "{report}");
    }
}

#[test]
fn a_target_is_learned_with_proof() {
    let folder = Folder::new();
    for case in CASES {
        let report = folder.learns(case, &format!("learn {} --target {}", case.kind, case.file));
        assert_eq!((&report["evidence"], &report["test_queries"]), (&"proved".into(), &0.into()));
        assert!(case.states == 0 || report["states"] == case.states, "{report}");
        assert_eq!(folder.json(&format!("info {}", case.output()))["states"], report["states"]);
    }
}

#[test]
fn an_oracle_that_compares_gives_proof() {
    let folder = Folder::new();
    for case in CASES {
        let report = folder.learns(case, &(case.oracle("tee log | serve MODEL") + " --ask-equal"));
        assert_eq!(report["evidence"], "proved");
        assert_counts(&report, &folder.read("log"));
    }
}

#[test]
fn any_other_oracle_is_tested_and_the_model_says_so() {
    let folder = Folder::new();
    for case in CASES {
        let report = folder.learns(case, &case.briefly("tee log | serve MODEL"));
        assert_eq!(report["evidence"], "tested");
        assert!(!folder.read("log").contains("equal"));
        assert_counts(&report, &folder.read("log"));
        assert!(folder.read(&case.output()).contains("tested: "));
    }
}

#[test]
fn jobs_share_the_work_and_repeat_the_same_run() {
    for case in CASES {
        let folder = Folder::new();
        let arguments = case.briefly("tee log$LARIAT_JOB | serve MODEL") + " --jobs 3";
        let report = folder.learns(case, &arguments);
        let logs = ["log0", "log1", "log2"].map(|name| folder.read(name));
        assert!(logs.iter().all(|log| !log.is_empty()), "{case:?} left a job idle");
        assert_counts(&report, &logs.concat());
        assert_eq!(folder.learns(case, &arguments), report);
    }
}

#[test]
fn the_seed_decides_the_requests() {
    let folder = Folder::new();
    let requests = |seed| {
        folder.run(&format!("{} --seed {seed}", MEALY.oracle("tee log | serve MODEL")), 0);
        folder.read("log")
    };
    assert_eq!(requests(1), requests(1));
    assert_ne!(requests(1), requests(2));
}

#[test]
fn noise_is_voted_down() {
    let folder = Folder::new();
    for case in CASES {
        let report = folder.learns(case, &case.briefly("tee log | serve MODEL --noise 0.02"));
        assert_counts(&report, &folder.read("log"));
    }
}

#[test]
fn each_way_of_testing_names_its_evidence() {
    let folder = Folder::new();
    for case in [DFA, MEALY] {
        let report = folder.learns(case, &(case.oracle("serve MODEL") + " --extra-states 3"));
        assert_eq!(report["evidence"], "bounded");
    }
    for case in [DFA, MEALY, WEAK, TREE] {
        let report = folder.json(&(case.oracle("serve MODEL") + " --epsilon 0.02 --delta 0.05"));
        assert_eq!(report["evidence"], "tested");
    }
    assert_eq!(folder.learns(DFA, "learn dfa --target abb.dot --effort 2")["evidence"], "tested");
}

#[test]
fn a_formula_can_be_the_target() {
    assert_eq!(Folder::new().learns(WEAK, "learn weak --ltl 'p U q'")["evidence"], "proved");
}

#[test]
fn with_no_file_the_model_is_printed() {
    let folder = Folder::new();
    let (model, report) = folder.run("learn dfa --target abb.dot", 0);
    assert!(report.starts_with("learned a DFA with 4 states\nproved"), "{report}");
    folder.write("printed.dot", &model);
    folder.run("equiv printed.dot abb.dot", 0);
    assert_eq!(folder.json("learn dfa --target abb.dot -o -")["model"], model);
}
