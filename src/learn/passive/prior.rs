//! What a protocol's machine is expected to look like. Costs are in nats.
//!
//! The weights were tuned on logs of random sessions with models of real implementations.

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph};
use crate::model::Letter;

/// The weight of any state as the target of an edge, and what is added for its own source.
const ANY_TARGET: f64 = 0.03;
const SELF_LOOP: f64 = 2.0;
/// What another edge adds to its target's weight: one with the same output, and otherwise one with
/// the same input or the same source.
const SAME_OUTPUT: f64 = 1.0;
const SAME_INPUT: f64 = 0.1;
const SAME_SOURCE: f64 = 0.2;
/// How many edges' worth the outputs' shares in the log count for, beside a machine's own edges.
const SHARES: f64 = 2.0;

/// How surprising each output is after its input.
pub(super) struct Surprise(FxHashMap<(Letter, Letter), f64>);

impl Surprise {
    /// From the outputs' shares among the edges of the prefix tree.
    pub fn new(tree: &Graph) -> Self {
        let (mut counts, mut totals) = (FxHashMap::default(), vec![1.0; tree.inputs()]);
        for edge in tree.edges() {
            *counts.entry((edge.input, edge.output)).or_insert(0.0) += 1.0;
            totals[edge.input.index()] += 1.0;
        }
        let surprise = |(key @ (input, _), count): ((Letter, Letter), f64)| {
            (key, libm::log(totals[input.index()] / count))
        };
        Self(counts.into_iter().map(surprise).collect())
    }

    #[inline]
    pub fn of(&self, edge: &Edge) -> f64 {
        self.0[&(edge.input, edge.output)]
    }
}

/// Sets each state's weight as the target of the edge in `cell`. An edge tends to stay where it is,
/// to do what its input does elsewhere, and to go where its siblings go.
pub(super) fn weigh_targets(graph: &Graph, cell: usize, weights: &mut Vec<f64>) {
    let (inputs, states) = (graph.inputs(), graph.state_count());
    let (source, input) = (cell / inputs, cell % inputs);
    let output = graph.edge(cell).map(|edge| edge.output);
    let vote = |other: usize, unlike: f64| {
        let edge = graph.edge(other).filter(|_| other != cell)?;
        Some((
            edge.target()?.index(),
            if Some(edge.output) == output { SAME_OUTPUT } else { unlike },
        ))
    };
    weights.clear();
    weights.resize(states, ANY_TARGET);
    weights[source] += SELF_LOOP;
    for state in 0..states {
        if let Some((target, weight)) = vote(state * inputs + input, SAME_INPUT) {
            weights[if target == state { source } else { target }] += weight;
        }
    }
    let siblings = source * inputs..(source + 1) * inputs;
    for (target, weight) in siblings.filter_map(|sibling| vote(sibling, SAME_SOURCE)) {
        weights[target] += weight;
    }
}

/// The cost of naming the output and the target of each settled edge that the logs take.
pub(super) fn description_length(graph: &Graph, surprise: &Surprise) -> f64 {
    let (mut counts, mut totals) = (FxHashMap::default(), vec![0.0; graph.inputs()]);
    let (mut length, mut weights) = (0.0, Vec::new());
    for cell in 0..graph.cell_count() {
        let Some(edge) = graph.edge(cell).filter(|edge| edge.visits > 0) else { continue };
        let Some(target) = edge.target() else { continue };
        let (count, total) = (
            counts.entry((edge.input, edge.output)).or_insert(0.0),
            &mut totals[edge.input.index()],
        );
        let output = (*count + SHARES * libm::exp(-surprise.of(edge))) / (*total + SHARES);
        (*count, *total) = (*count + 1.0, *total + 1.0);
        weigh_targets(graph, cell, &mut weights);
        length -= libm::log(output * weights[target.index()] / weights.iter().sum::<f64>());
    }
    length
}
