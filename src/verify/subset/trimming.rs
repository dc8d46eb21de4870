//! Cuts a model down by the strongly connected components in which its accepted runs end.
//!
//! A finite run can end in any component with an accepting state, and an infinite run in one that
//! has a cycle too. Whatever cannot reach such a component adds no word.

use super::queries::SubsetQueries;
use crate::Result;
use crate::automata::NondeterministicBuf;
use crate::graph::{Components, reaching};
use crate::model::{Automaton, Nondeterministic, State};
use crate::search::Words;

/// The states and different edges that lie on accepted runs, or `None` if there is no such run.
pub(super) fn trim(
    model: &NondeterministicBuf,
    words: Words,
) -> Result<Option<NondeterministicBuf>> {
    let goals = accepting_components(model.view(), words);
    let trimmed = leading_to(model.view(), &goals)?;
    let view = trimmed.view();
    let is_word = words == Words::Finite && view.is_accepting(view.initial());
    Ok((is_word || view.slot_count(view.initial()) > 0).then_some(trimmed))
}

/// The part of a trimmed `model` that leads to the first component where a bad infinite word ends.
///
/// Bisection finds that component in a few queries, where the search would try every state on a
/// cycle in all of them. The parts keep their acceptance, so those of a tree can be asked as trees.
pub(super) fn narrow(
    model: &NondeterministicBuf,
    queries: &mut SubsetQueries<'_>,
) -> Result<NondeterministicBuf> {
    let components = accepting_components(model.view(), Words::Infinite);
    if components.len() == 1 {
        return Ok(model.clone());
    }
    let mut candidates = &components[..];
    while candidates.len() > 1 {
        let (earlier, later) = candidates.split_at(candidates.len() / 2);
        let is_subset = queries.is_subset(leading_to(model.view(), earlier)?)?;
        candidates = if is_subset { later } else { earlier };
    }
    leading_to(model.view(), candidates)
}

/// A state of each component in which an accepted run can end, before those that it leads to.
fn accepting_components(model: Nondeterministic<'_>, words: Words) -> Vec<State> {
    let components = Components::new(model.state_count(), |q| model.edges(q).map(|e| e.target));
    (0..components.count())
        .rev()
        .filter(|&component| words == Words::Finite || components.has_cycle(component))
        .filter_map(|component| {
            components.members(component).iter().find(|&&q| model.is_accepting(q))
        })
        .copied()
        .collect()
}

/// The model without the edges after which none of `goals` can be reached.
fn leading_to(model: Nondeterministic<'_>, goals: &[State]) -> Result<NondeterministicBuf> {
    let (states, letters) = (model.state_count(), model.letter_count());
    let is_kept = reaching(states, |q| model.edges(q).map(|e| e.target), goals.iter().copied());
    let rows = State::range(states).map(|state| {
        let mut edges: Vec<_> = model.edges(state).filter(|e| is_kept[e.target.index()]).collect();
        edges.sort_unstable();
        edges.dedup();
        (model.is_accepting(state), edges)
    });
    let kept = NondeterministicBuf::from_rows(letters, model.initial(), rows)?;
    NondeterministicBuf::reachable(letters, &kept.view())
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::model::{Edge, Letter};

    /// An automaton over two letters whose states all accept. An edge is a letter and a target.
    pub fn automaton(rows: &[&[(u32, u32)]]) -> NondeterministicBuf {
        let edge = |&(letter, target): &_| Edge { letter: Letter(letter), target: State(target) };
        let rows = rows.iter().map(|row| (true, row.iter().map(edge)));
        NondeterministicBuf::from_rows(2, State(0), rows).unwrap()
    }

    #[test]
    fn a_dead_end_ends_finite_words_only() {
        let model = automaton(&[&[(0, 0), (1, 1)], &[]]);
        assert_eq!(trim(&model, Words::Infinite).unwrap(), Some(automaton(&[&[(0, 0)]])));
        assert_eq!(trim(&model, Words::Finite).unwrap(), Some(model));
        assert_eq!(trim(&automaton(&[&[]]), Words::Infinite).unwrap(), None);
    }
}
