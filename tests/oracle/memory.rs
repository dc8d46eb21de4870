//! Under a cap on memory a run ends with its best model, or its input is refused. It never aborts.

use crate::oracle::support::{Folder, finish};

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

/// Accepts once `length` propositions have held in turn.
fn sequence(length: usize, propositions: usize) -> String {
    let names: String = (0..propositions).map(|it| format!(" \"p{it}\"")).collect();
    let state = |it| format!("State: {it} [{0}] {1} [!{0}] {it}\n", it % propositions, it + 1);
    let states: String = (0..length).map(state).collect();
    format!(
        "HOA: v1 Start: 0 AP: {propositions}{names} Acceptance: 1 Inf(0) --BODY--\n\
         {states}State: {length} {{0}} [t] {length} --END--"
    )
}

#[test]
fn a_learner_saves_its_model_before_memory_runs_out() {
    let folder = Folder::new();
    folder.write("chain.dot", &chain(9000));
    folder.write("chain.hoa", &sequence(9000, 1));
    let edge = |it: usize| format!("{it} -> {} [label=\"a/{}\"]\n", (it + 1) % 9000, it / 8999);
    folder.write("ring.dot", &format!("digraph {{ {} }}", String::from_iter((0..9000).map(edge))));
    for (kind, target) in [("dfa", "chain.dot"), ("weak", "chain.hoa"), ("tree", "chain.hoa")] {
        let said = capped(&folder, &format!("learn {kind} --target {target} -o {kind}"), 3);
        assert!(said.contains("limit of this process's memory"), "{kind}: {said}");
        folder.run(&format!("info {kind}.unfinished"), 0);
    }
}
