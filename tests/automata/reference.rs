//! Random automata, and brute-force answers to compare with.

use lariat::automata::{
    Acceptance, Alphabet, LassoBuf, Marks, Model, OmegaAutomaton, Property, Transition,
    VerdictMachine,
};
use lariat::format::{self, ReadOptions};
use lariat::model::{Letter, State};
use rand::RngExt;

use crate::common::Rng;

const SETS: u32 = 3;

pub fn property(model: Model) -> Property {
    let Model::Omega(property) = model else { panic!("{} was read", model.description()) };
    *property
}

pub fn formula(text: &str) -> Property {
    property(lariat::ltl::read(text, None).unwrap().model)
}

pub fn hoa(text: &str) -> Property {
    property(format::read(text, &ReadOptions::default()).unwrap().model)
}

pub fn step(machine: &VerdictMachine, state: State, letter: Letter) -> State {
    let row = machine.rows[state.index()].iter();
    let mut taken = row.filter(|&&(guard, _)| machine.guards.contains(guard, letter));
    let (first, second) = (taken.next(), taken.next());
    assert!(second.is_none(), "two guards overlap");
    first.expect("the guards cover the alphabet").1
}

fn random_acceptance(rng: &mut Rng, depth: u32) -> Acceptance {
    let parts = |rng: &mut Rng| {
        (0..rng.random_range(0..4)).map(|_| random_acceptance(rng, depth - 1)).collect()
    };
    match rng.random_range(0..if depth == 0 { 2 } else { 5 }) {
        0 => Acceptance::Inf(rng.random_range(0..SETS)),
        1 => Acceptance::Fin(rng.random_range(0..SETS)),
        2 => Acceptance::All(parts(rng)),
        _ => Acceptance::Any(parts(rng)),
    }
}

/// An automaton over one proposition, with marks on states and transitions.
pub fn random_automaton(rng: &mut Rng, deterministic: bool) -> OmegaAutomaton {
    let alphabet = Alphabet::propositions(["p"]).unwrap();
    let mut automaton = OmegaAutomaton::new(alphabet, random_acceptance(rng, 2));
    let (states, most) = (rng.random_range(1..5), if deterministic { 1 } else { 2 });
    let marks = |rng: &mut Rng| Marks(rng.random_range(0..1 << SETS) & rng.random::<u64>());
    for _ in 0..states {
        let mut row = Vec::new();
        for letter in Letter::range(2) {
            for _ in 0..rng.random_range(1..=most) - u32::from(rng.random_bool(0.1)) {
                let (target, guard) =
                    (State(rng.random_range(0..states)), automaton.guards.letter(letter));
                row.push(Transition { target, marks: marks(rng), guard });
            }
        }
        automaton.add_state(marks(rng) & marks(rng), row);
    }
    automaton.starts =
        (0..rng.random_range(1..=most)).map(|_| State(rng.random_range(0..states))).collect();
    automaton
}

/// The words of `length` letters.
pub fn words(letters: u32, length: u32) -> impl Iterator<Item = Vec<Letter>> + Clone {
    let spell = move |n: u32| (0..length).map(|at| Letter(n / letters.pow(at) % letters)).collect();
    (0..letters.pow(length)).map(spell)
}

/// The lassos over two letters with at most `length` letters in all.
pub fn lassos(length: u32) -> Vec<LassoBuf> {
    let spelled = (1..=length).flat_map(|length| words(2, length));
    let split =
        spelled.flat_map(|w| (0..w.len()).map(move |stem| LassoBuf::from_letters(w.clone(), stem)));
    split.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// Tries every set of marks, and every node through which a cycle might visit just those.
pub fn accepts(automaton: &OmegaAutomaton, word: &LassoBuf) -> bool {
    let letters = [word.stem(), word.cycle()].concat();
    let node = |state: State, at: usize| state.index() * letters.len() + at;
    let mut edges = Vec::new();
    for state in State::range(automaton.state_count()) {
        for (at, &letter) in letters.iter().enumerate() {
            let next = if at + 1 == letters.len() { word.stem().len() } else { at + 1 };
            let taken = automaton.transitions(state).iter();
            edges.extend(taken.filter(|t| automaton.guards.contains(t.guard, letter)).map(|t| {
                (node(state, at), node(t.target, next), t.marks | automaton.state_marks(state))
            }));
        }
    }
    let nodes = automaton.state_count() * letters.len();
    let starts = automaton.starts.iter().map(|&start| node(start, 0));
    let reachable = closure(nodes, starts, edges.iter().map(|&(from, to, _)| (from, to)));
    (0..1 << SETS).map(Marks).filter(|&marks| automaton.acceptance.holds(marks)).any(|wanted| {
        let allowed = edges.iter().filter(|edge| edge.2 | wanted == wanted);
        (0..nodes).filter(|&pivot| reachable[pivot]).any(|pivot| {
            let after = closure(nodes, [pivot], allowed.clone().map(|&(from, to, _)| (from, to)));
            let before = closure(nodes, [pivot], allowed.clone().map(|&(from, to, _)| (to, from)));
            let around = allowed.clone().filter(|&&(from, to, _)| after[from] && before[to]);
            around.map(|edge| edge.2).reduce(|a, b| a | b) == Some(wanted)
        })
    })
}

fn closure(
    nodes: usize,
    seeds: impl IntoIterator<Item = usize>,
    edges: impl Iterator<Item = (usize, usize)> + Clone,
) -> Vec<bool> {
    let mut reached = vec![false; nodes];
    seeds.into_iter().for_each(|seed| reached[seed] = true);
    while let Some((_, to)) = edges.clone().find(|&(from, to)| reached[from] && !reached[to]) {
        reached[to] = true;
    }
    reached
}

/// The number of classes of states with the same `colour` after every word, by Moore's rounds.
pub fn class_count<C: Eq + std::hash::Hash>(
    colours: impl Iterator<Item = C>,
    successors: impl Fn(State) -> Vec<Option<State>>,
) -> usize {
    fn numbered<C: Eq + std::hash::Hash>(keys: impl Iterator<Item = C>) -> (Vec<usize>, usize) {
        let mut seen = indexmap::IndexSet::new();
        (keys.map(|key| seen.insert_full(key).0).collect(), seen.len())
    }
    let (mut class, mut count) = numbered(colours);
    loop {
        let before = count;
        (class, count) = numbered(State::range(class.len()).map(|state| {
            let next = successors(state).into_iter().map(|to| to.map(|to| class[to.index()]));
            (class[state.index()], next.collect::<Vec<_>>())
        }));
        if count == before {
            return count;
        }
    }
}
