//! Backward reachability: which states can still come to a goal.
//!
//! The edges are sorted by target with one counting pass, and then followed backwards from the
//! goals. Time and memory are linear in the size of the graph.

use crate::model::State;

/// For each of `states` states, whether it reaches one of `goals`, in no steps or more.
pub(crate) fn reaching<I: IntoIterator<Item = State>>(
    states: usize,
    successors: impl Fn(State) -> I,
    goals: impl IntoIterator<Item = State>,
) -> Vec<bool> {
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

    let mut reaches = vec![false; states];
    let mut is_new = |state: &State| !std::mem::replace(&mut reaches[state.index()], true);
    let mut open: Vec<_> = goals.into_iter().filter(&mut is_new).collect();
    while let Some(target) = open.pop() {
        let sources = &sources[offsets[target.index()]..offsets[target.index() + 1]];
        open.extend(sources.iter().copied().filter(&mut is_new));
    }
    reaches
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
    }
}
