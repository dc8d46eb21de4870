//! Brute force, which shares nothing with the library but the stepping of one automaton.

use std::collections::VecDeque;

use lariat::automata::{CounterAutomaton, OneCounterBuf, Word};
use lariat::model::{Configuration, Letter};
use rustc_hash::FxHashSet;

/// An automaton from the lines of a `.roca` file after the first.
pub fn automaton(lines: &str) -> CounterAutomaton {
    lariat::format::roca::read_automaton(&format!("roca v1\n{lines}")).unwrap()
}

/// An automaton of `tests/roca/fixtures`.
pub fn fixture(name: &str) -> CounterAutomaton {
    lariat::format::roca::read_automaton(&fixture_text(name)).unwrap()
}

pub fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(crate::common::project(&format!("tests/roca/fixtures/{name}.roca")))
        .unwrap()
}

/// A word over a, b, c, ….
pub fn word(text: &str) -> Word {
    text.bytes().map(|letter| Letter(u32::from(letter - b'a'))).collect()
}

/// The shortest word that starts with `prefix` and tells the automata apart, among those that
/// keep both counters at most `ceiling` from there on.
pub fn difference(automata: [&OneCounterBuf; 2], prefix: &[Letter], ceiling: u32) -> Option<Word> {
    let views = automata.map(OneCounterBuf::view);
    let start = views.map(|view| view.run(view.start(), prefix).unwrap());
    let mut seen = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([(start, prefix.to_vec())]);
    while let Some((pair, word)) = queue.pop_front() {
        let accepts = |side: usize| pair[side].is_some_and(|at| views[side].is_accepting(at.state));
        if accepts(0) != accepts(1) {
            return Some(word);
        }
        for letter in Letter::range(views[0].letter_count()) {
            let next = [0, 1].map(|side| views[side].step(pair[side]?, letter).unwrap());
            let is_low = |at: &Configuration| at.counter <= ceiling;
            if next.iter().flatten().all(is_low) && seen.insert(next) {
                queue.push_back((next, [&word[..], &[letter]].concat()));
            }
        }
    }
    None
}
