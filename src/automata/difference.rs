//! A shortest word on which two deterministic machines differ, by Hopcroft and Karp's algorithm.
//!
//! Pairs of states are visited breadth first, and skipped when union-find shows that they follow
//! from earlier pairs. So at most one pair is visited for each state.

use super::{DeterministicBuf, MealyMachine, Word};
use crate::model::{Letter, State};

/// What two machines do on one letter.
enum Step {
    Differ,
    /// Neither can read it.
    Stop,
    Agree(State, State),
}

impl DeterministicBuf {
    /// A shortest finite word that just one of the two accepts. They must have as many letters.
    ///
    /// ```
    /// use lariat::{automata::DeterministicBuf, model::{Letter, State}};
    ///
    /// let even = DeterministicBuf::from_tables(1, vec![State(1), State(0)], vec![true, false])?;
    /// assert_eq!(even.shortest_difference(&DeterministicBuf::new(1, true)), Some(vec![Letter(0)]));
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        assert_eq!(self.letter_count(), other.letter_count(), "the alphabets differ");
        let agree = |left, right| self.is_accepting(left) == other.is_accepting(right);
        if !agree(State(0), State(0)) {
            return Some(Word::new());
        }
        let sizes = [self.state_count(), other.state_count()];
        search(sizes, self.letter_count(), [State(0); 2], |left, right, letter| {
            let (left, right) = (self.next(left, letter), other.next(right, letter));
            if agree(left, right) { Step::Agree(left, right) } else { Step::Differ }
        })
    }
}

impl MealyMachine {
    /// A shortest input word whose last output differs, or that just one machine can read. They
    /// must have the same inputs in the same order; outputs are matched by name.
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        assert_eq!(self.inputs, other.inputs, "the inputs differ");
        let theirs: Vec<_> =
            self.outputs.names().map(|name| other.outputs.position(name)).collect();
        let sizes = [self.state_count(), other.state_count()];
        let starts = [self.initial, other.initial];
        search(sizes, self.inputs.names().len(), starts, |left, right, input| {
            match (self.react(left, input), other.react(right, input)) {
                (None, None) => Step::Stop,
                (Some(a), Some(b)) if theirs[a.output.index()] == Some(b.output.index()) => {
                    Step::Agree(a.target, b.target)
                }
                _ => Step::Differ,
            }
        })
    }
}

/// A pair of states, and the earlier visit and letter that lead to it.
struct Visit {
    pair: [State; 2],
    from: Option<(usize, Letter)>,
}

fn search(
    sizes: [usize; 2],
    letters: usize,
    starts: [State; 2],
    step: impl Fn(State, State, Letter) -> Step,
) -> Option<Word> {
    let mut parents: Vec<_> = (0..sizes[0] + sizes[1]).collect();
    let mut unite = |[left, right]: [State; 2]| {
        let roots = [left.index(), sizes[0] + right.index()].map(|node| root(&mut parents, node));
        parents[roots[1]] = roots[0];
        roots[0] != roots[1]
    };
    unite(starts);
    let (mut visits, mut current) = (vec![Visit { pair: starts, from: None }], 0);
    while let Some(&Visit { pair: [left, right], .. }) = visits.get(current) {
        for letter in Letter::range(letters) {
            let from = Some((current, letter));
            match step(left, right, letter) {
                Step::Differ => {
                    let trail = std::iter::successors(from, |&(visit, _)| visits[visit].from);
                    let mut word: Word = trail.map(|(_, letter)| letter).collect();
                    word.reverse();
                    return Some(word);
                }
                Step::Agree(left, right) if unite([left, right]) => {
                    visits.push(Visit { pair: [left, right], from });
                }
                Step::Agree(..) | Step::Stop => {}
            }
        }
        current += 1;
    }
    None
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}
