//! The cycles of a table whose least priorities have a given parity. Edges are known by their
//! place in the table.

use super::ParityBuf;
use crate::Result;
use crate::automata::tables::MAX_TRANSITIONS;
use crate::automata::{DeterministicBuf, Word};
use crate::budget::Cancellation;
use crate::graph::{Components, Product, ShortestPaths};
use crate::model::{Letter, State};

/// That a cycle accept, or reject, by these priorities.
#[derive(Clone, Copy)]
pub(super) struct Demand<'a> {
    pub priorities: &'a [u32],
    pub accepts: bool,
}

/// Which of the `allowed` edges lie on a cycle of such edges that meets all `demands`.
///
/// A run can take all the edges of a component in turn. If that fails a demand, then so does every
/// cycle through an edge of the least priority there, and the search goes on without those.
pub(super) fn edges_on_cycles(
    graph: &DeterministicBuf,
    mut allowed: Vec<bool>,
    demands: &[Demand<'_>],
) -> Result<Vec<bool>> {
    let (letters, mut found) = (graph.letter_count(), vec![false; allowed.len()]);
    while allowed.contains(&true) {
        Cancellation::current().check()?;
        let components = Components::new(graph.state_count(), |state| {
            let row = graph.row(state).iter().zip(&allowed[state.index() * letters..]);
            row.filter(|&(_, &is_allowed)| is_allowed).map(|(&target, _)| target)
        });
        let mut inside = Vec::new();
        for component in (0..components.count()).filter(|&at| components.has_cycle(at)) {
            let first = inside.len();
            for &state in components.members(component) {
                let row = (state.index() * letters..).zip(graph.row(state));
                let stay =
                    row.filter(|&(edge, &to)| allowed[edge] && components.of(to) == component);
                inside.extend(stay.map(|(edge, _)| edge));
            }
            let fault = demands.iter().find_map(|&Demand { priorities, accepts }| {
                let least = inside[first..].iter().map(|&edge| priorities[edge]).min()?;
                (least.is_multiple_of(2) != accepts).then_some((priorities, least))
            });
            let edges = inside.split_off(first).into_iter();
            match fault {
                Some((priorities, least)) => {
                    inside.extend(edges.filter(|&e| priorities[e] > least))
                }
                None => edges.for_each(|edge| found[edge] = true),
            }
        }
        allowed.fill(false);
        inside.into_iter().for_each(|edge| allowed[edge] = true);
    }
    Ok(found)
}

/// The shortest cycle through `entry`, on edges that `allows` (by place and target), whose least
/// `priorities` are `wanted`. With it comes the number of nodes that were searched.
pub(super) fn shortest_cycle<const N: usize>(
    graph: &DeterministicBuf,
    priorities: [&[u32]; N],
    entry: State,
    max_length: usize,
    allows: impl Fn(usize, State) -> bool,
    wanted: impl Fn([u32; N]) -> bool,
) -> (Option<Word>, usize) {
    let (start, letters, allows) = ((entry, [u32::MAX; N]), graph.letter_count(), &allows);
    // Nodes are expanded as they were entered, so a level ends with the last entered before it.
    let entered = std::cell::Cell::new(0);
    let (mut expanded, mut level_end, mut length) = (0, 0, 0);
    let successors = |(state, least): (State, [u32; N])| {
        if expanded == level_end {
            (level_end, length) = (entered.get(), length + 1);
        }
        expanded += 1;
        Letter::range(if length <= max_length { letters } else { 0 }).filter_map(move |letter| {
            let edge = state.index() * letters + letter.index();
            let target = graph.next(state, letter);
            let least = std::array::from_fn(|side| least[side].min(priorities[side][edge]));
            allows(edge, target).then_some((letter, (target, least)))
        })
    };
    let mut paths = ShortestPaths::hashed();
    let goal = paths.search([start], successors, |node| {
        entered.set(entered.get() + 1);
        node != start && node.0 == entry && wanted(node.1)
    });
    (goal.and_then(|goal| paths.path_to(goal)), entered.get())
}

/// Two tables that read the same word. The pairs are numbered breadth first.
pub(super) struct Lockstep {
    pub graph: DeterministicBuf,
    pub pairs: Vec<(State, State)>,
}

impl Lockstep {
    pub fn new(left: &DeterministicBuf, right: &DeterministicBuf) -> Result<Self> {
        let edges = |state| (0..).map(Letter).zip(left.row(state).iter().copied());
        let product = Product::new((State(0), State(0)), left.state_count(), MAX_TRANSITIONS)
            .completed(edges, |state, letter| right.next(state, letter))?;
        let (next, pairs) = (product.targets().to_vec(), product.pairs().to_vec());
        let accepting = vec![false; pairs.len()];
        Ok(Self {
            graph: DeterministicBuf::from_tables(left.letter_count(), next, accepting)?,
            pairs,
        })
    }

    /// The priority that each edge has in `automaton`, whose state is the `side` of a pair.
    pub fn priorities(&self, automaton: &ParityBuf, side: fn((State, State)) -> State) -> Vec<u32> {
        self.pairs.iter().flat_map(|&pair| automaton.priority_row(side(pair))).copied().collect()
    }
}
