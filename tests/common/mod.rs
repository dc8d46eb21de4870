//! What the test suites share: the command, seeded randomness, and the outside references.

#![allow(dead_code, reason = "each suite uses its own part")]

pub mod property;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::SeedableRng;

pub type Rng = rand::rngs::Xoshiro256PlusPlus;

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// The `lariat` command.
pub fn lariat() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_lariat"))
}

/// A path in the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the corpus.
pub fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("LARIAT_CORPUS").expect("LARIAT_CORPUS names the corpus folder");
    Path::new(&root).join(path)
}

/// The files in a folder of the corpus, sorted.
pub fn corpus_files(folder: &str) -> Vec<PathBuf> {
    let entries = corpus(folder).read_dir().expect("the corpus has this folder");
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty(), "{folder} is empty");
    files.sort();
    files
}

/// The rows of a tab-separated table in the corpus, each keyed by the header.
pub fn corpus_table(path: &str) -> Vec<std::collections::HashMap<String, String>> {
    let text = std::fs::read_to_string(corpus(path)).expect("the corpus has this table");
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = rows.next().expect("the table has a header");
    rows.map(|row| header.clone().zip(row).collect()).collect()
}

/// The output of one of Spot's tools. Its status 1, "nothing matched", is no failure.
pub fn spot(tool: &str, arguments: &[&str], input: &str) -> String {
    let mut child = Command::new(tool)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("Spot's {tool} must be on PATH: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    assert!(matches!(output.status.code(), Some(0 | 1)), "{tool} {arguments:?} failed");
    String::from_utf8(output.stdout).unwrap()
}
