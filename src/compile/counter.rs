//! The verdicts of a one-counter automaton's configurations.
//!
//! Counter values are exact up to [`TOP`], which stands for every larger one too and so may stay
//! where it is on a decrement. Every run of the automaton is a path in this finite graph, so what
//! no path can reach no run can: a final verdict found here is never wrong.

use crate::graph::reaching;
use crate::model::{Configuration, Letter, OneCounter, State};
use crate::monitor::Verdict;
use crate::monitor::layout::COUNTER_LEVELS;

/// A judgement: a higher one finds more final verdicts, and the graph grows in proportion.
const TOP: u32 = 15;
const HEIGHT: usize = TOP as usize + 1;

/// For each state, its verdict at each counter level. The last level stands for all above it.
pub(super) fn verdicts(automaton: &OneCounter<'_>) -> Vec<[Verdict; COUNTER_LEVELS]> {
    let nodes = automaton.state_count() * HEIGHT;
    let node_of =
        |to: Configuration| State::at(to.state.index() * HEIGHT + to.counter.min(TOP) as usize);
    let state_of = |node: State| State::at(node.index() / HEIGHT);
    // The outcome of each letter from each value that a node stands for. `None` rejects.
    let steps = |node: State| {
        let (state, counter) = (state_of(node), (node.index() % HEIGHT) as u32);
        let higher =
            [TOP + 1, automaton.capacity.max(TOP)].into_iter().filter(move |_| counter == TOP);
        // Values past a capacity are never reached, and are taken for it.
        let ceiling = automaton.capacity.wrapping_sub(1).saturating_add(1);
        [counter].into_iter().chain(higher).map(move |it| it.min(ceiling)).flat_map(
            move |counter| {
                let step =
                    move |letter| automaton.step(Configuration { state, counter }, letter).ok()?;
                Letter::range(automaton.letter_count()).map(step)
            },
        )
    };
    let successors = |node| steps(node).flatten().map(node_of);
    let accepts = |&node: &State| automaton.is_accepting(state_of(node));
    let rejects = |node: &State| !accepts(node) || steps(*node).any(|next| next.is_none());
    let may_accept = reaching(nodes, successors, State::range(nodes).filter(accepts));
    let may_reject = reaching(nodes, successors, State::range(nodes).filter(rejects));

    let of_state = |state: State| {
        std::array::from_fn(|level| {
            let end = if level + 1 == COUNTER_LEVELS { HEIGHT } else { level + 1 };
            let anywhere = |may: &[bool]| may[state.index() * HEIGHT..][level..end].contains(&true);
            match (anywhere(&may_accept), anywhere(&may_reject)) {
                (false, _) => Verdict::Violated,
                (_, false) => Verdict::Satisfied,
                _ if automaton.is_accepting(state) => Verdict::Holding,
                _ => Verdict::Pending,
            }
        })
    };
    State::range(automaton.state_count()).map(of_state).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Instruction, Rule};

    #[test]
    fn a_decrement_may_reach_zero_from_any_height() {
        // State 0 counts down, and at zero goes to state 1, which accepts for ever.
        let (down, done) =
            (Rule::new(State(0), Instruction::Dec), Rule::new(State(1), Instruction::Nop));
        let rules = [done, down, done, done];
        let verdicts = verdicts(&OneCounter::new(1, State(0), &rules, &[false, true]).unwrap());
        assert_eq!(verdicts, [Verdict::Pending, Verdict::Satisfied].map(|it| [it; COUNTER_LEVELS]));
    }
}
