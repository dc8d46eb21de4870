//! The black box of a job, in this process and as an oracle for the command.

use std::io::{BufRead, Write};
use std::path::Path;

use lariat::model::Letter;
use serde_json::{Value, json};

/// An output and a target for each state and input.
pub struct BlackBox(Vec<Vec<[usize; 2]>>);

impl BlackBox {
    pub fn read(folder: &Path) -> Self {
        let row = |line: &str| {
            let numbers = Vec::from_iter(line.split_whitespace().map(|it| it.parse().unwrap()));
            numbers.as_chunks().0.to_vec()
        };
        Self(std::fs::read_to_string(folder.join("system")).unwrap().lines().map(row).collect())
    }

    fn run(&self, state: &mut usize, word: &[Letter]) -> impl Iterator<Item = usize> {
        word.iter().map(|input| {
            let [output, target] = self.0[*state][input.index()];
            *state = target;
            output
        })
    }

    pub fn outputs(&self, word: &[Letter]) -> Vec<String> {
        self.run(&mut 0, word).map(|output| ["o0", "o1", "o2", "o3"][output].to_owned()).collect()
    }

    /// After as many rounds of the cycle as there are states, the run is in its loop.
    pub fn accepts(&self, stem: &[Letter], cycle: &[Letter]) -> bool {
        let mut state = 0;
        self.run(&mut state, stem).count();
        let marks = (0..2 * self.0.len()).map(|_| self.run(&mut state, cycle).sum::<usize>());
        Vec::from_iter(marks)[self.0.len()..].iter().any(|&marks| marks > 0)
    }
}

/// The shell command that makes this program [`serve`].
pub fn command() -> String {
    format!("'{}' --serve", std::env::current_exe().unwrap().display())
}

/// Answers for the black box in the current folder.
pub fn serve() {
    let (system, mut replies) = (BlackBox::read(Path::new("")), std::io::stdout().lock());
    let letters = |names: &Value| {
        let letter = |name: &Value| Letter(name.as_str().unwrap()[1..].parse().unwrap());
        Vec::from_iter(names.as_array().unwrap().iter().map(letter))
    };
    for line in std::io::stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let reply = match (letters(&request["word"]), request.get("cycle")) {
            (stem, Some(cycle)) => json!(system.accepts(&stem, &letters(cycle))),
            (word, None) => json!(system.outputs(&word)),
        };
        replies.write_all(format!("{reply}\n").as_bytes()).unwrap();
    }
}
