//! The verdicts of a one-counter automaton's configurations.
//!
//! Counter values are exact up to [`TOP`], which stands for every larger one too and so may stay
//! where it is on a decrement. Every run of the automaton is a path in this finite graph, so what
//! no path can reach no run can: a final verdict found here is never wrong.

use crate::model::{Configuration, Instruction, Letter, OneCounter, State};
use crate::monitor::Verdict;
use crate::monitor::layout::COUNTER_LEVELS;

const TOP: u32 = 15;
const HEIGHT: usize = TOP as usize + 1;

/// For each state, its verdict at each counter level. The last level stands for all above it.
pub(super) fn verdicts(automaton: &OneCounter<'_>) -> Vec<[Verdict; COUNTER_LEVELS]> {
    let nodes = automaton.state_count() * HEIGHT;
    let mut may_accept: Vec<_> =
        (0..nodes).map(|node| automaton.is_accepting(State::at(node / HEIGHT))).collect();
    let mut may_reject: Vec<_> = may_accept.iter().map(|accepts| !accepts).collect();
    let mut sources = vec![Vec::new(); nodes];
    for (node, rejects) in may_reject.iter_mut().enumerate() {
        let (state, counter) = (State::at(node / HEIGHT), (node % HEIGHT) as u32);
        for letter in Letter::range(automaton.letter_count()) {
            let rule = automaton.rule(state, letter, counter != 0);
            let Ok(Some(Configuration { state, counter: next })) = rule.apply(counter) else {
                *rejects = true;
                continue;
            };
            let mut reach =
                |level: u32| sources[state.index() * HEIGHT + level as usize].push(node);
            reach(next.min(TOP));
            if counter == TOP && rule.action().is_some_and(|it| it.instruction == Instruction::Dec)
            {
                reach(TOP);
            }
        }
    }
    spread(&mut may_accept, &sources);
    spread(&mut may_reject, &sources);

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

/// Marks every node from which a marked one can be reached.
fn spread(marked: &mut [bool], sources: &[Vec<usize>]) {
    let mut frontier: Vec<_> = (0..marked.len()).filter(|&node| marked[node]).collect();
    while let Some(node) = frontier.pop() {
        for &source in &sources[node] {
            if !std::mem::replace(&mut marked[source], true) {
                frontier.push(source);
            }
        }
    }
}
