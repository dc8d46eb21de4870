//! The search for a shortest word on which two one-counter automata differ.
//!
//! This is Hopcroft and Karp's equivalence test, run breadth first on configurations. A pair that
//! earlier pairs already link is skipped: a word that separates it separates one of them, and no
//! later. So the work grows with the configurations of each automaton, not with their product.

use rustc_hash::FxHashMap;

use super::{Equivalence, OneCounterBuf, Position};
use crate::automata::Word;
use crate::model::Letter;

/// A pair of positions, and the last step of the word that leads to it.
struct Visit {
    positions: [Position; 2],
    parent: u32,
    letter: Letter,
}

/// Compares two automata from the positions `start`, visiting about `max_pairs` pairs at most.
pub(crate) fn search(
    automata: [&OneCounterBuf; 2],
    start: [Position; 2],
    max_pairs: usize,
) -> Equivalence {
    let differ = |[p, q]: [Position; 2]| automata[0].accepts_at(p) != automata[1].accepts_at(q);
    if differ(start) {
        return Equivalence::Different(Word::new());
    }
    let letters = automata[0].letters.max(automata[1].letters);
    let mut classes = Classes::default();
    classes.link(start);
    let mut visits = vec![Visit { positions: start, parent: 0, letter: Letter(0) }];
    let (mut level, mut length) = (0..1, 0);
    while !level.is_empty() {
        for parent in level.clone() {
            if visits.len() > max_pairs {
                return Equivalence::UpTo { length };
            }
            let [p, q] = visits[parent].positions;
            for letter in Letter::range(letters) {
                let positions = [automata[0].step(p, letter), automata[1].step(q, letter)];
                if classes.link(positions) {
                    visits.push(Visit { positions, parent: parent as u32, letter });
                    if differ(positions) {
                        return Equivalence::Different(word_to_last(&visits));
                    }
                }
            }
        }
        (level, length) = (level.end..visits.len(), length + 1);
    }
    Equivalence::Proved
}

fn word_to_last(visits: &[Visit]) -> Word {
    let (mut word, mut at) = (Word::new(), visits.len() - 1);
    while at != 0 {
        word.push(visits[at].letter);
        at = visits[at].parent as usize;
    }
    word.reverse();
    word
}

/// A union-find structure over the positions of both automata.
#[derive(Default)]
struct Classes {
    numbers: [FxHashMap<Position, u32>; 2],
    parents: Vec<u32>,
}

impl Classes {
    /// Joins the classes of a pair, and tells whether they were apart.
    fn link(&mut self, [p, q]: [Position; 2]) -> bool {
        let (left, right) = (self.root(0, p), self.root(1, q));
        self.parents[left.max(right) as usize] = left.min(right);
        left != right
    }

    fn root(&mut self, side: usize, position: Position) -> u32 {
        let parents = &mut self.parents;
        let mut node = *self.numbers[side].entry(position).or_insert_with(|| {
            parents.push(parents.len() as u32);
            parents.len() as u32 - 1
        });
        while parents[node as usize] != node {
            let grandparent = parents[parents[node as usize] as usize];
            parents[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }
}
