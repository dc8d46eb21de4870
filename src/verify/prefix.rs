//! The shortest run of a system after which a property is lost, whatever follows.

use crate::automata::{
    Acceptance, Guard, Marks, OmegaAutomaton, Property, Transition, VerdictMachine, Word,
};
use crate::budget::Budget;
use crate::graph::ShortestPaths;
use crate::model::State;
use crate::monitor::Verdict;
use crate::{Error, Result};

/// The most pairs of transitions that the search tries.
const MAX_STEPS: u64 = 1 << 24;

/// A word of a system, whose first `length` letters already break the property.
pub(super) struct BadPrefix {
    pub stem: Word,
    pub cycle: Word,
    pub length: usize,
}

/// The words that have a prefix after which `property` cannot be met.
pub(super) fn lost_words(property: &Property) -> Result<OmegaAutomaton> {
    let VerdictMachine { alphabet, guards, rows, verdicts, .. } =
        VerdictMachine::of_property(property)?;
    let mut lost = OmegaAutomaton::new(alphabet, Acceptance::BUCHI);
    (lost.guards, lost.starts) = (guards, vec![State(0)]);
    for (state, (row, verdict)) in rows.into_iter().zip(verdicts).enumerate() {
        let is_lost = verdict == Verdict::Violated;
        let row = if is_lost { vec![(Guard::ALWAYS, State::at(state))] } else { row };
        let marks = Marks::buchi(is_lost);
        lost.add_state(
            Marks::NONE,
            row.into_iter().map(|(guard, target)| Transition { target, marks, guard }),
        );
    }
    Ok(lost)
}

/// A shortest word of one letter or more that the trimmed `system` can read, and that leads
/// `violations` to a state from which it accepts everything.
pub(super) fn shortest(
    system: &OmegaAutomaton,
    violations: &OmegaAutomaton,
) -> Result<Option<BadPrefix>> {
    let sinks = violations.sinks();
    if !sinks.contains(&true) {
        return Ok(None);
    }
    let (mut guards, mut imported) = (system.guards.clone(), vec![None; violations.guards.count()]);
    let mut budget = Budget::new(MAX_STEPS);
    let mut successors = |(p, q, _): (State, State, bool)| -> Result<Vec<_>> {
        let mut found = Vec::new();
        for right in violations.transitions(q) {
            let exhausted =
                || Error::limit(format!("the search passes the limit of {MAX_STEPS} steps"));
            budget.spend(system.transitions(p).len() as u64, exhausted)?;
            let guard = *imported[right.guard.index()]
                .get_or_insert_with(|| guards.import(&violations.guards, right.guard));
            for left in system.transitions(p) {
                let both = guards.and(left.guard, guard)?;
                found.extend(
                    guards.pick(both).map(|letter| (letter, (left.target, right.target, true))),
                );
            }
        }
        Ok(found)
    };
    let starts =
        system.starts.iter().flat_map(|&p| violations.starts.iter().map(move |&q| (p, q, false)));
    let (mut paths, mut outcome) = (ShortestPaths::hashed(), Ok(()));
    let end = paths.search(
        starts,
        |node| successors(node).map_err(|error| outcome = Err(error)).unwrap_or_default(),
        |(_, q, has_moved)| has_moved && sinks[q.index()],
    );
    outcome?;
    let Some((end, prefix)) = end.and_then(|end| Some((end, paths.path_to(end)?))) else {
        return Ok(None);
    };
    let mut onward = system.clone();
    onward.starts = vec![end.0];
    Ok(onward.accepted_lasso()?.map(|rest| BadPrefix {
        stem: [&prefix, rest.stem()].concat(),
        cycle: rest.cycle().to_vec(),
        length: prefix.len(),
    }))
}
