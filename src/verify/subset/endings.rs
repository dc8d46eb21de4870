//! Cutting a model down by the components in which its accepted runs end.

use super::interview::Interview;
use crate::Result;
use crate::automata::{Components, NondeterministicBuf};
use crate::model::{Automaton, State};
use crate::search::Words;

/// The states and different edges that lie on accepted runs, or `None` if there is no such run.
pub(super) fn trim(
    model: &impl Automaton,
    letters: usize,
    words: Words,
) -> Result<Option<NondeterministicBuf>> {
    let endings = Endings::new(model, letters, words);
    let trimmed = endings.leading_to(&endings.all)?;
    let view = trimmed.view();
    let is_word = words == Words::Finite && view.is_accepting(view.initial());
    Ok((is_word || view.slot_count(view.initial()) > 0).then_some(trimmed))
}

/// The part of a trimmed `model` that leads to the first component where a bad infinite word ends.
///
/// Halving finds that component in a few queries, where the search would try every state on a cycle
/// in all of them. The parts keep their acceptance, so those of a tree can be asked as trees.
pub(super) fn narrow(
    model: &NondeterministicBuf,
    interview: &mut Interview<'_>,
) -> Result<NondeterministicBuf> {
    let view = model.view();
    let endings = Endings::new(&view, view.letter_count(), Words::Infinite);
    if endings.all.len() == 1 {
        return Ok(model.clone());
    }
    let mut suspects = &endings.all[..];
    while suspects.len() > 1 {
        let (earlier, later) = suspects.split_at(suspects.len() / 2);
        suspects = if interview.is_subset(endings.leading_to(earlier)?)? { later } else { earlier };
    }
    endings.leading_to(suspects)
}

struct Endings<'a, A> {
    model: &'a A,
    letters: usize,
    components: Components,
    /// The components in which an accepted run can end, each before those that it leads to.
    all: Vec<usize>,
}

impl<'a, A: Automaton> Endings<'a, A> {
    fn new(model: &'a A, letters: usize, words: Words) -> Self {
        let components = Components::new(model.state_count(), |q| model.edges(q).map(|e| e.target));
        let can_end = |&component: &usize| {
            (words == Words::Finite || components.has_cycle(component))
                && components.members(component).iter().any(|&state| model.is_accepting(state))
        };
        let all = (0..components.count()).rev().filter(can_end).collect();
        Self { model, letters, components, all }
    }

    /// The model without the edges after which none of `goals` can be reached.
    fn leading_to(&self, goals: &[usize]) -> Result<NondeterministicBuf> {
        let Self { model, letters, components, .. } = self;
        let mut is_kept = vec![false; components.count()];
        goals.iter().for_each(|&goal| is_kept[goal] = true);
        for component in 0..components.count() {
            let mut edges = components.members(component).iter().flat_map(|&q| model.edges(q));
            is_kept[component] |= edges.any(|edge| is_kept[components.of(edge.target)]);
        }
        let rows = State::range(model.state_count()).map(|state| {
            let mut edges: Vec<_> =
                model.edges(state).filter(|edge| is_kept[components.of(edge.target)]).collect();
            edges.sort_unstable();
            edges.dedup();
            (model.is_accepting(state), edges)
        });
        let kept = NondeterministicBuf::from_rows(*letters, model.initial(), rows)?;
        NondeterministicBuf::reachable(*letters, &kept.view())
    }
}
