//! Models and hidden languages, shared by the tests and the benchmark of the search.

#![allow(dead_code, reason = "the tests and the benchmark each use their own part")]

use lariat::automata::{DeterministicBuf, LassoBuf, NondeterministicBuf, TreeBuf, witness};
use lariat::model::{Automaton, Edge, Letter, State};
use lariat::search::{Method, Words};
use lariat::verify::subset;
use rand::RngExt;

use crate::common::{Rng, rng};

/// A word with `a` for letter 0, `b` for letter 1 and so on.
pub fn word(text: &str) -> Vec<Letter> {
    text.bytes().map(|byte| Letter(u32::from(byte - b'a'))).collect()
}

/// Reads `0*:a1,b0 1:`, in which state 0 is initial and accepting, goes to 1 on a and to 0 on b.
pub fn automaton(letters: usize, text: &str) -> NondeterministicBuf {
    let rows = text.split(' ').map(|row| {
        let (state, edges) = row.split_once(':').unwrap();
        let edges = edges.split_terminator(',').map(|edge| Edge {
            letter: word(&edge[..1])[0],
            target: State(edge[1..].parse().unwrap()),
        });
        (state.ends_with('*'), edges)
    });
    NondeterministicBuf::from_rows(letters, State(0), rows).unwrap()
}

/// As [`automaton`], but deterministic, with a rejecting sink for the missing edges.
pub fn language(letters: usize, text: &str) -> DeterministicBuf {
    let rows = automaton(letters, text);
    let (rows, states) = (rows.view(), rows.view().state_count());
    let next = |q, a| rows.edges(State::at(q)).find(|edge| edge.letter == a).map(|e| e.target);
    table(
        letters,
        states + 1,
        |q, a| next(q, a).map_or(states, State::index),
        |q| rows.is_accepting(State::at(q)),
    )
}

fn table(
    letters: usize,
    states: usize,
    mut next: impl FnMut(usize, Letter) -> usize,
    is_accepting: impl FnMut(usize) -> bool,
) -> DeterministicBuf {
    let cells = (0..states).flat_map(|q| Letter::range(letters).map(move |a| (q, a)));
    let next = cells.map(|(q, a)| State::at(next(q, a))).collect();
    DeterministicBuf::from_tables(letters, next, (0..states).map(is_accepting).collect()).unwrap()
}

/// Σ* or Σ^ω.
pub fn everything(letters: usize) -> NondeterministicBuf {
    NondeterministicBuf::reachable(letters, &DeterministicBuf::new(letters, true).view()).unwrap()
}

/// Every infinite word but `stem cycle cycle …`.
pub fn all_but(letters: usize, stem: &[Letter], cycle: &[Letter]) -> DeterministicBuf {
    let word = [stem, cycle].concat();
    let after = |q: usize| if q + 1 == word.len() { stem.len() } else { q + 1 };
    let next = |q, a| if word.get(q) == Some(&a) { after(q) } else { word.len() };
    table(letters, word.len() + 1, next, |q| q == word.len())
}

/// The infinite words in which `factor` never occurs.
pub fn avoiding(letters: usize, factor: &[Letter]) -> DeterministicBuf {
    let next = |q: usize, a| {
        let read = [&factor[..q], &[a]].concat();
        let longest = (0..=factor.len()).rfind(|&n| read.ends_with(&factor[..n]));
        if q == factor.len() { q } else { longest.unwrap() }
    };
    table(letters, factor.len() + 1, next, |q| q < factor.len())
}

/// A tree in the notation of [`automaton`].
pub fn tree(letters: usize, text: &str) -> TreeBuf {
    let rows = automaton(letters, text);
    let rows = rows.view();
    let children = State::range(rows.state_count()).flat_map(|node| rows.edges(node)).collect();
    TreeBuf::new(letters, rows.row(State(0)).len(), children).unwrap()
}

/// `acceptor(A_t)`.
pub fn paths(tree: &TreeBuf) -> NondeterministicBuf {
    NondeterministicBuf::reachable(tree.view().letter_count(), &tree.view()).unwrap()
}

pub fn lasso(stem: &str, cycle: &str) -> LassoBuf {
    LassoBuf::new(&word(stem), &word(cycle))
}

pub fn random_word(rng: &mut Rng, letters: usize, length: usize) -> Vec<Letter> {
    (0..length).map(|_| Letter::at(rng.random_range(0..letters))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Deterministic,
    Nondeterministic,
    /// The paths of a tree of this arity.
    Tree(usize),
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub model: NondeterministicBuf,
    pub hidden: DeterministicBuf,
    pub words: Words,
}

impl Instance {
    pub fn infinite(model: NondeterministicBuf, hidden: DeterministicBuf) -> Self {
        Self { model, hidden, words: Words::Infinite }
    }

    /// A model and a hidden language of up to `size` states each, over two or three letters.
    pub fn random(rng: &mut Rng, family: Family, words: Words, size: usize) -> Self {
        let (letters, states) = (rng.random_range(2..=3), rng.random_range(1..=size));
        let degree = if let Family::Tree(arity) = family { arity } else { rng.random_range(2..=3) };
        let rows = (0..states).map(|_| {
            let labels = match family {
                Family::Deterministic => {
                    Letter::range(letters).filter(|_| rng.random_bool(0.9)).collect()
                }
                _ => random_word(rng, letters, degree),
            };
            let edge = |letter| Edge { letter, target: State::at(rng.random_range(0..states)) };
            let edges: Vec<_> = labels.into_iter().map(edge).collect();
            (matches!(family, Family::Tree(_)) || rng.random_bool(0.4), edges)
        });
        let model = NondeterministicBuf::from_rows(letters, State(0), rows).unwrap();

        let (states, share) = (rng.random_range(1..=size), rng.random_range(0.3..0.9));
        let accepting: Vec<_> = (0..states).map(|_| rng.random_bool(share)).collect();
        let hidden = table(letters, states, |_, _| rng.random_range(0..states), |q| accepting[q]);
        Self { model, hidden, words }
    }

    /// Endless random instances that have a counterexample.
    pub fn failing(seed: u64, family: Family, size: usize) -> impl Iterator<Item = Self> {
        let mut rng = rng(seed);
        std::iter::repeat_with(move || Self::random(&mut rng, family, Words::Infinite, size))
            .filter(|instance| !instance.includes(&instance.model.view()))
    }

    /// Endless instances in which one random lasso, of a long cycle, is all that is missing.
    pub fn needles(seed: u64) -> impl Iterator<Item = Self> {
        let mut rng = rng(seed);
        std::iter::repeat_with(move || {
            let letters = rng.random_range(2..=4);
            let lengths = [rng.random_range(0..=6), rng.random_range(8..=16)];
            let [stem, cycle] = lengths.map(|length| random_word(&mut rng, letters, length));
            Self::infinite(everything(letters), all_but(letters, &stem, &cycle))
        })
    }

    pub fn letters(&self) -> usize {
        self.hidden.letter_count()
    }

    /// The oracle for infinite words.
    pub fn includes(&self, query: &impl Automaton) -> bool {
        witness::excluded_word(query, self.hidden.view()).unwrap().is_none()
    }

    /// How many queries reach the oracle on a host.
    pub fn cost(&self, method: Method) -> usize {
        let mut queries = 0;
        let mut oracle = |query: &NondeterministicBuf| {
            queries += 1;
            Ok(self.includes(&query.view()))
        };
        let (model, settings) =
            (self.model.view(), subset::Settings { method, ..Default::default() });
        let word =
            subset::counterexample(&model, self.letters(), self.words, settings, &mut oracle);
        assert!(word.unwrap().is_some());
        queries
    }
}

/// The geometric means of the queries of the fast method and of the paper's.
pub fn mean_costs(instances: impl Iterator<Item = Instance>) -> [f64; 2] {
    let instances: Vec<_> = instances.collect();
    [Method::Fast, Method::Paper].map(|method| {
        let sum: f64 = instances.iter().map(|instance| (instance.cost(method) as f64).ln()).sum();
        (sum / instances.len() as f64).exp()
    })
}
