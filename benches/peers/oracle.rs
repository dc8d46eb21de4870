//! What a query to a process costs Lariat, beside the bare round trip through the same pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use lariat::automata::{Alphabet, Word};
use lariat::learn::{Dfa, Teacher};
use lariat::model::Letter;
use lariat::teach::{Codec, Connection, Journal, Oracle, Supervision};

use crate::measure::{compare, scratch, wall_seconds};

/// Replies `true` to a word in which that letter occurs once, with next to no work.
const ORACLE: &str = "grep --line-buffered -o true";
const QUERIES: usize = 20_000;

pub fn run() {
    let codec = Codec::<Dfa>::new(Alphabet::events(["true", "other"]).unwrap()).unwrap();
    for length in [10, 1000] {
        let word: Word = (0..length).map(|at| Letter(u32::from(at > 0))).collect();
        let mut request = String::new();
        codec.write_request(&word, &mut request);
        let bare = bare_round_trip(&format!("{request}\n"));

        let connection = Connection::new(ORACLE, 0, Supervision::default()).unwrap();
        let mut oracle = Oracle::new(connection, codec.clone());
        let plain = microseconds(|| assert!(oracle.ask(&word).unwrap()));
        compare(&format!("A query of {length} letters"), "µs", plain, "bare pipes", bare);

        let path = scratch("oracle.journal");
        std::fs::write(&path, "").unwrap();
        let mut journal = Journal::open(&path, &mut oracle, codec.clone()).unwrap();
        let kept = microseconds(|| assert!(journal.ask(&word).unwrap()));
        compare("The same with a journal", "µs", kept, "bare pipes", bare);
        std::fs::remove_file(path).unwrap();
    }
}

fn bare_round_trip(request: &str) -> f64 {
    let mut shell = Command::new("sh");
    shell.args(["-c", ORACLE]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = shell.spawn().unwrap();
    let (mut replies, mut reply) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    let cost = microseconds(|| {
        child.stdin.as_ref().unwrap().write_all(request.as_bytes()).unwrap();
        reply.clear();
        replies.read_line(&mut reply).unwrap();
        assert_eq!(reply, "true\n");
    });
    child.wait().unwrap();
    cost
}

fn microseconds(mut query: impl FnMut()) -> f64 {
    wall_seconds(3, || (0..QUERIES).for_each(|_| query())) * 1e6 / QUERIES as f64
}
