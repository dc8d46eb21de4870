//! Choosing the query that identifies a transition.
//!
//! An adaptive query would pick each input after seeing the last output. Teachers take whole words,
//! so the word follows the likeliest output instead, and each letter is the one that is expected
//! to rule out most candidates within two steps.

use super::basis::{Basis, Transition};
use super::tree::{Node, ObservationTree};
use crate::automata::Word;
use crate::model::{Letter, State};

/// On 19 real protocols, looking one letter ahead cost 5% more queries, and 30 letters saved 2%.
const LOOKAHEAD: usize = 2;
/// Only this many of the likeliest candidates choose each letter, to save time; a judgement.
const SCORED_CANDIDATES: usize = 16;
/// A later gain counts for less, as the word will follow only one of the outputs before it; a judgement.
const DISCOUNT: f64 = 0.5;

/// Where a candidate stands after the word so far, and how likely it is to be the right one.
#[derive(Clone, Copy)]
struct Candidate {
    node: Node,
    input: Letter,
    output: Letter,
    weight: f64,
}

/// A word to ask after `transition` that is likely to rule out many of its candidates.
pub(super) fn splitting_word(
    tree: &ObservationTree,
    basis: &Basis,
    transition: Transition,
) -> Word {
    let own = tree.child(basis.node(transition.0), transition.1);
    // Weighing takes time for every state, which a probe is there to save.
    let output = own.map(|node| tree[node].output);
    let weights = basis.probe().is_none().then(|| weights(tree, basis, transition, output));
    let candidate = |state: State| {
        Candidate::at(tree, basis.node(state), weights.as_ref().map_or(1.0, |it| it[state.index()]))
    };
    let mut candidates: Vec<_> = match own {
        Some(_) => basis.candidates(transition).iter().copied().map(candidate).collect(),
        None => basis.states().map(candidate).collect(),
    };
    candidates.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut word = Word::new();
    while let Some((input, _)) =
        best_input(tree, &candidates[..candidates.len().min(SCORED_CANDIDATES)], LOOKAHEAD)
    {
        word.push(input);
        let step =
            |it: &Candidate| Some(Candidate::at(tree, tree.child(it.node, input)?, it.weight));
        let mut moved: Vec<_> = candidates.iter().filter_map(step).collect();
        moved.sort_by_key(|candidate| candidate.output);
        let likeliest = by_output(&moved).max_by(|a, b| weight(a).total_cmp(&weight(b)));
        candidates = likeliest.unwrap_or_default().to_vec();
    }
    // Any difference that remains lies beyond the look-ahead.
    if let [first, second, ..] = candidates[..] {
        word.extend(tree.witness(first.node, second.node).unwrap_or_default());
    }
    word
}

/// The input with which most `candidates` are expected to drop within `steps`, and their number.
fn best_input(
    tree: &ObservationTree,
    candidates: &[Candidate],
    steps: usize,
) -> Option<(Letter, f64)> {
    if steps == 0 || candidates.len() < 2 {
        return None;
    }
    let moved = successors(tree, candidates);
    let gains = moved.chunk_by(|a, b| a.input == b.input).map(|moved| {
        let input = moved[0].input;
        let gain = |alike: &[Candidate]| {
            let later = best_input(tree, alike, steps - 1).map_or(0.0, |(_, gain)| gain);
            weight(alike) * ((moved.len() - alike.len()) as f64 + DISCOUNT * later)
        };
        (input, by_output(moved).map(gain).sum::<f64>() / weight(moved))
    });
    gains.filter(|&(_, gain)| gain > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Every known step of every candidate, sorted by input and output.
fn successors(tree: &ObservationTree, candidates: &[Candidate]) -> Vec<Candidate> {
    let mut moved = Vec::with_capacity(4 * candidates.len());
    for candidate in candidates {
        let children = tree.children(candidate.node);
        moved.extend(children.map(|child| Candidate::at(tree, child, candidate.weight)));
    }
    moved.sort_unstable_by_key(|candidate| {
        u64::from(candidate.input.0) << 32 | u64::from(candidate.output.0)
    });
    moved
}

fn by_output(candidates: &[Candidate]) -> impl Iterator<Item = &[Candidate]> {
    candidates.chunk_by(|a, b| a.output == b.output)
}

fn weight(candidates: &[Candidate]) -> f64 {
    candidates.iter().map(|candidate| candidate.weight).sum()
}

impl Candidate {
    #[inline]
    fn at(tree: &ObservationTree, node: Node, weight: f64) -> Self {
        Self { node, input: tree[node].input, output: tree[node].output, weight }
    }
}

/// How likely each state is to be the target. In protocols an input is often ignored, or leads
/// where it does from other states, or where the state's other inputs do. On the 19 protocols
/// these weights saved 2% of the queries.
fn weights(
    tree: &ObservationTree,
    basis: &Basis,
    (source, input): Transition,
    output: Option<Letter>,
) -> Vec<f64> {
    let mut weights = vec![0.1; basis.len()];
    weights[source.index()] += 2.0;
    for other in basis.states() {
        if let &[target] = basis.candidates((other, input)) {
            let theirs = || tree.child(basis.node(other), input).map(|node| tree[node].output);
            let analogue = if target == other { source } else { target };
            weights[analogue.index()] +=
                if output.is_none() || output == theirs() { 1.0 } else { 0.1 };
        }
    }
    tree.visit(basis.input_count());
    for sibling in Letter::range(basis.input_count()) {
        if let &[target] = basis.candidates((source, sibling)) {
            weights[target.index()] += 0.5;
        }
    }
    weights
}
