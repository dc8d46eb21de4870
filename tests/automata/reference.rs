//! Strategies for automata, and brute-force answers to compare with.

use lariat::automata::{
    Acceptance, Alphabet, LassoBuf, Marks, Model, OmegaAutomaton, Property, Transition,
    VerdictMachine,
};
use lariat::format::{self, ReadOptions};
use lariat::model::{Letter, State};
use proptest::collection::vec;
use proptest::prelude::*;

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

fn conditions(depth: u32) -> BoxedStrategy<Acceptance> {
    let atom =
        prop_oneof![(0..SETS).prop_map(Acceptance::Inf), (0..SETS).prop_map(Acceptance::Fin)];
    if depth == 0 {
        return atom.boxed();
    }
    let parts = vec(conditions(depth - 1), 0..4);
    let (all, any) = (parts.clone().prop_map(Acceptance::All), parts.prop_map(Acceptance::Any));
    prop_oneof![2 => atom, 1 => all, 2 => any].boxed()
}

/// Marks in which each set is present with the chance 1 in 2^`rarity`.
fn marks(rarity: usize) -> BoxedStrategy<Marks> {
    vec(0..1_u64 << SETS, rarity)
        .prop_map(|masks| Marks(masks.iter().fold(!0, |a, b| a & b)))
        .boxed()
}

/// Automata of up to four states over one proposition, with marks on states and transitions, and up
/// to `choices` starts and transitions on each letter.
pub fn automata(choices: usize) -> BoxedStrategy<OmegaAutomaton> {
    // A target is taken modulo the number of states, so that states can be shrunk away.
    let edge = proptest::option::weighted(0.93, (0..12_usize, marks(2)));
    let states = vec((marks(4), vec(vec(edge, 1..=choices), 2)), 1..5);
    let parts = (conditions(2), states, vec(0..12_usize, 1..=choices));
    let automata = parts.prop_map(|(acceptance, states, starts)| {
        let mut automaton = OmegaAutomaton::new(Alphabet::propositions(["p"]).unwrap(), acceptance);
        let guards = [0, 1].map(|letter| automaton.guards.letter(Letter(letter)));
        let state = |number| State::at(number % states.len());
        for (marks, cells) in &states {
            let row = cells.iter().zip(guards).flat_map(|(edges, guard)| {
                let edges = edges.iter().flatten();
                edges.map(move |&(target, marks)| Transition {
                    target: state(target),
                    marks,
                    guard,
                })
            });
            automaton.add_state(*marks, row);
        }
        automaton.starts = starts.into_iter().map(state).collect();
        automaton
    });
    automata.boxed()
}

/// Half are deterministic.
pub fn properties() -> BoxedStrategy<Property> {
    prop_oneof![automata(1), automata(2)].prop_map(Property::from).boxed()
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
