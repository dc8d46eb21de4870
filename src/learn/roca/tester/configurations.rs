//! The ways into and out of the configurations of a hypothesis.
//!
//! One breadth-first search from the start gives each configuration an access word. A second, which
//! runs backwards from the accepting ones, gives it a word that leads on to acceptance.

use crate::automata::counter::Position;
use crate::automata::{OneCounterBuf, Word};
use crate::graph::{Dense, ShortestPaths};
use crate::learn::roca::heights::within_memory;
use crate::model::{Configuration, Letter, State};

/// The highest counter that the tests aim for, which is past the common limit of 256.
const CEILING: u32 = 300;
/// What the searches take for each configuration, and for each of its edges.
const BYTES_PER_CONFIGURATION: usize = 160;
const BYTES_PER_EDGE: usize = 16;

/// The positions that a hypothesis reaches up to [`CEILING`], or as high as there is memory for.
pub(super) struct ConfigurationGraph {
    forward: ShortestPaths<Position>,
    /// Its states are the positions of `forward`, numbered in order.
    backward: ShortestPaths<State, Letter, Dense>,
    /// The configurations from which some word is accepted, lowest counter first.
    pub live: Vec<Configuration>,
}

impl ConfigurationGraph {
    pub fn new(hypothesis: &OneCounterBuf) -> Self {
        let bytes = BYTES_PER_CONFIGURATION + BYTES_PER_EDGE * hypothesis.letter_count();
        let ceiling = within_memory(CEILING, bytes.saturating_mul(hypothesis.state_count()));
        let successors = |position| {
            let steps = Letter::range(hypothesis.letter_count())
                .map(move |letter| (letter, hypothesis.step(position, letter)));
            steps.filter(move |(_, next)| next.is_some_and(|at| at.counter <= ceiling))
        };
        let mut forward = ShortestPaths::hashed();
        forward.search([hypothesis.start()], successors, |_| false);

        let numbered = || State::range(forward.reached().len()).zip(forward.reached());
        let mut predecessors = vec![Vec::new(); forward.reached().len()];
        for (source, position) in numbered() {
            for (letter, next) in successors(position) {
                let target = forward.position(next).expect("the search was exhaustive");
                predecessors[target].push((letter, source));
            }
        }
        let accepting = numbered().filter(|&(_, at)| hypothesis.accepts_at(at));
        let mut backward = ShortestPaths::dense(predecessors.len());
        let sources = |target: State| predecessors[target.index()].iter().copied();
        backward.search(accepting.map(|(number, _)| number), sources, |_| false);

        let live = numbered().filter_map(|(number, at)| backward.position(number).and(at));
        let mut live: Vec<_> = live.collect();
        live.sort_by_key(|at| at.counter);
        Self { forward, backward, live }
    }

    /// Whether some word is accepted from `position`.
    pub fn is_live(&self, position: Position, hypothesis: &OneCounterBuf) -> bool {
        hypothesis.accepts_at(position)
            || self.number(position).is_some_and(|at| self.backward.position(at).is_some())
    }

    /// A shortest word that leads to `position`.
    pub fn access(&self, position: Position) -> Word {
        self.forward.path_to(position).unwrap_or_default()
    }

    /// A shortest word that is accepted from `position`, or the empty word if none is.
    pub fn completion(&self, position: Position) -> impl Iterator<Item = Letter> + use<> {
        let path = self.number(position).and_then(|at| self.backward.path_to(at));
        path.unwrap_or_default().into_iter().rev()
    }

    fn number(&self, position: Position) -> Option<State> {
        self.forward.position(position).map(State::at)
    }
}
