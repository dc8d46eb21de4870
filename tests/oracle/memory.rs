//! Under a cap on memory a run ends with its best model, or its input is refused. It never aborts.

use crate::oracle::support::{DFA, Folder, finish};

/// Runs `lariat` with 80 MB of address space, and gives all that it says.
#[track_caller]
fn capped(folder: &Folder, arguments: &str, status: i32) -> String {
    let mut command = folder.shell(&format!("ulimit -v 80000; exec lariat {arguments}"));
    let (stdout, stderr) = finish(command.spawn().unwrap(), status);
    stdout + &stderr
}

/// An acceptor of the words with `length` letters or more.
fn chain(length: usize) -> String {
    let edge = |state| format!("{state} -> {} [label=a]\n", length.min(state + 1));
    let edges: String = (0..=length).map(edge).collect();
    format!("digraph {{ __start0 -> 0\n{edges}{length} [shape=doublecircle] }}")
}

/// The same for infinite words, in which only the letters with `p` count.
fn infinite_chain(length: usize) -> String {
    let states = String::from_iter((0..length).map(|it| format!("State: {it} {it} {}\n", it + 1)));
    let header = "HOA: v1 Start: 0 AP: 1 \"p\" Acceptance: 1 Inf(0) --BODY--";
    format!("{header}\n{states}State: {length} {{0}} {length} {length} --END--")
}

#[test]
fn a_learner_saves_its_model_before_memory_runs_out() {
    let folder = Folder::new();
    folder.write("chain.dot", &chain(9000));
    folder.write("chain.hoa", &infinite_chain(9000));
    for (kind, target) in [("dfa", "chain.dot"), ("weak", "chain.hoa"), ("omega", "chain.hoa")] {
        let said = capped(&folder, &format!("learn {kind} --target {target} -o {kind}"), 3);
        assert!(said.contains("limit of this process's memory"), "{kind}: {said}");
        folder.run(&format!("info {kind}.unfinished"), 0);
    }
}

#[test]
fn a_long_run_is_not_asked_if_its_outputs_would_not_fit() {
    let folder = Folder::new();
    folder.write("run", &vec!["open"; 700_000].join(";"));
    let said = capped(&folder, "learn mealy --target lock.dot --trace run", 3);
    assert!(said.contains("limit of this process's memory"), "{said}");
}

#[test]
fn a_target_with_long_outputs_is_refused_an_answer_that_would_not_fit() {
    let folder = Folder::new();
    folder
        .write("long.dot", &format!("digraph {{ 0 -> 0 [label=\"a/{}\"] }}", "x".repeat(100_000)));
    folder.write("run", &["a"; 1000].join(";"));
    let said = capped(&folder, "learn mealy --target long.dot --trace run", 2);
    assert!(said.contains("limit of this process's memory"), "{said}");
}

#[test]
fn testing_a_chain_takes_no_memory_for_the_ways_to_all_its_states() {
    let folder = Folder::new();
    folder.write("chain.dot", &chain(4500));
    folder.write("chain.hoa", &infinite_chain(9000));
    let oracle = "--oracle 'while read -r _; do echo true; done'";
    for model in ["chain.dot", "chain.hoa"] {
        capped(&folder, &format!("test {model} {oracle} --max-queries 20"), 1);
    }
}

#[test]
fn the_tests_of_a_large_counter_climb_only_as_high_as_memory_allows() {
    let folder = Folder::new();
    let state = |it| {
        format!(
            "q{it} a any -> q{} inc\nq{it} b any -> q{0} nop\nq{it} c any -> q{it} inc\n",
            (it + 1) % 3000
        )
    };
    let rules = String::from_iter((0..3000).map(state));
    folder.write("ring.roca", &format!("roca v1\nalphabet a b c\ninitial q0\nfinal q0\n{rules}"));
    capped(&folder, "test ring.roca --oracle 'while read -r _; do echo true; done'", 1);
}

#[test]
fn logs_runs_and_journals_that_do_not_fit_are_refused() {
    let folder = Folder::new();
    folder.write("log", &"a/x\n".repeat(1 << 21));
    folder.write("runs", &"open\n".repeat(1 << 20));
    let [word, outputs] = ["open", "x"].map(|name| format!("{:?}", [name; 1000]));
    let entry = format!("[{{\"ask\":\"outputs\",\"word\":{word}}},{outputs}]\n");
    let header = "{\"lariat-journal\":1,\"kind\":\"mealy\",\"alphabet\":[\"open\"]}\n";
    folder.write("journal", &format!("{header}{}", entry.repeat(2000)));
    for source in
        ["--logs log", "--target lock.dot --trace runs", "--target lock.dot --journal journal"]
    {
        let said = capped(&folder, &format!("learn mealy {source}"), 2);
        assert!(said.contains("limit of this process's memory"), "{source}: {said}");
    }
}

#[test]
fn jobs_that_get_no_thread_leave_their_queries_to_the_others() {
    capped(&Folder::new(), &(DFA.briefly("serve MODEL") + " --jobs 64"), 0);
}
