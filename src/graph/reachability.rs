//! Backward reachability: which states can still come to a goal.
//!
//! The edges are sorted by target with one counting pass, and then followed backwards from the
//! goals. Time and memory are linear in the size of the graph.

use std::collections::VecDeque;

use crate::model::State;

/// For each of `states` states, whether it reaches one of `goals`, in no steps or more.
pub(crate) fn reaching<I: IntoIterator<Item = State>>(
    states: usize,
    successors: impl Fn(State) -> I,
    goals: impl IntoIterator<Item = State>,
) -> Vec<bool> {
    distances_to(states, successors, goals).iter().map(Option::is_some).collect()
}

/// For each of `states` states, the fewest steps to one of `goals`, if it reaches any.
pub(crate) fn distances_to<I: IntoIterator<Item = State>>(
    states: usize,
    successors: impl Fn(State) -> I,
    goals: impl IntoIterator<Item = State>,
) -> Vec<Option<u32>> {
    let successors = &successors;
    let edges = || {
        State::range(states)
            .flat_map(|source| successors(source).into_iter().map(move |target| (source, target)))
    };
    let mut offsets = vec![0; states + 1];
    edges().for_each(|(_, target)| offsets[target.index()] += 1);
    (1..=states).for_each(|state| offsets[state] += offsets[state - 1]);
    let mut sources = vec![State(0); offsets[states]];
    for (source, target) in edges() {
        offsets[target.index()] -= 1;
        sources[offsets[target.index()]] = source;
    }

    let mut distances = vec![None; states];
    let mut queue: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
    queue.iter().for_each(|(goal, _)| distances[goal.index()] = Some(0));
    while let Some((target, distance)) = queue.pop_front() {
        for &source in &sources[offsets[target.index()]..offsets[target.index() + 1]] {
            if let unknown @ None = &mut distances[source.index()] {
                *unknown = Some(distance + 1);
                queue.push_back((source, distance + 1));
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_states_upstream_of_a_goal_reach_it() {
        let edges: [&[u32]; 5] = [&[1], &[0, 2], &[3], &[3], &[2, 4]];
        let successors = |state: State| edges[state.index()].iter().copied().map(State);
        assert_eq!(reaching(5, successors, [State(2)]), [true, true, true, false, true]);
        assert_eq!(reaching(5, successors, []), [false; 5]);
        let distances = distances_to(5, successors, [State(2)]);
        assert_eq!(distances, [Some(2), Some(1), Some(0), None, Some(1)]);
    }
}
