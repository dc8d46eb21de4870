//! Removes edges from a model for as long as the oracle still refuses it.
//!
//! The core tries every state with every length of cycle, which is slow where bad words are rare in
//! a large model. This is group testing: a group of edges is taken out, and stays out if the answer
//! is still "no". The group doubles after a success and halves after a failure, so each edge that
//! the bad words need is found in a logarithmic number of queries.

use rustc_hash::FxHashSet;

use super::chains::Chains;
use super::queries::SubsetQueries;
use super::trimming::trim;
use crate::Result;
use crate::automata::NondeterministicBuf;
use crate::model::{Automaton, Letter, Nondeterministic, State};
use crate::search::Words;

/// A part of a trimmed and refused `model` that is refused too, and needs all its edges for it.
pub(super) fn prune(
    model: &NondeterministicBuf,
    queries: &mut SubsetQueries<'_>,
) -> Result<NondeterministicBuf> {
    let chains = Chains::new(model)?;
    // Whole letters go first: where all bad words avoid one, its edges could cost a query each.
    let letters = Letter::range(model.view().letter_count()).collect();
    let first_letter = |edge| chains.first_letter(edge);
    let kept = remove_unneeded(chains.model.clone(), letters, first_letter, &chains, queries)?;
    let edges = removal_order(chains.model.view());
    chains.expand(&remove_unneeded(kept, edges, |edge| edge, &chains, queries)?)
}

/// Removes the edges of all those `untried` classes without which the oracle still says no.
///
/// A state's only edge is never tried. It goes with the edges that lead to it.
fn remove_unneeded(
    mut kept: NondeterministicBuf,
    mut untried: Vec<Letter>,
    class_of: impl Fn(Letter) -> Letter,
    chains: &Chains,
    queries: &mut SubsetQueries<'_>,
) -> Result<NondeterministicBuf> {
    // While `is_halving`, a larger group is known to hold a class that is needed.
    let (mut size, mut is_halving) = (untried.len().div_ceil(2), false);
    loop {
        let view = kept.view();
        let rows = State::range(view.state_count()).map(|state| view.row(state));
        let choices = rows.filter(|row| row.len() > 1).flatten();
        let classes: FxHashSet<_> = choices.map(|edge| class_of(edge.letter)).collect();
        untried.retain(|class| classes.contains(class));
        size = size.min(untried.len());
        if size == 0 {
            return Ok(kept);
        }
        queries.spend(&kept)?;
        let group = FxHashSet::from_iter(&untried[..size]);
        match without(view, |edge| group.contains(&class_of(edge)))? {
            Some(rest) if !chains.is_subset(&rest, queries)? => {
                kept = rest;
                (size, is_halving) =
                    if is_halving { (size.div_ceil(2), size > 1) } else { (2 * size, false) };
            }
            _ if size > 1 => (size, is_halving) = (size.div_ceil(2), true),
            _ => {
                untried.remove(0);
                is_halving = false;
            }
        }
    }
}

/// The furthest edges first, and those of the breadth-first tree last, which keeps stems short.
fn removal_order(contracted: Nondeterministic<'_>) -> Vec<Letter> {
    let mut reached = FxHashSet::from_iter([contracted.initial()]);
    let (tree, others): (Vec<_>, Vec<_>) =
        contracted.edges.iter().copied().partition(|edge| reached.insert(edge.target));
    tree.iter().chain(&others).rev().map(|edge| edge.letter).collect()
}

/// The trimmed model without the choices that `is_removed` picks.
fn without(
    contracted: Nondeterministic<'_>,
    is_removed: impl Fn(Letter) -> bool,
) -> Result<Option<NondeterministicBuf>> {
    let (letters, is_removed) = (contracted.letter_count(), &is_removed);
    let rows = State::range(contracted.state_count()).map(|state| {
        let is_forced = contracted.row(state).len() == 1;
        let edges =
            contracted.edges(state).filter(move |edge| is_forced || !is_removed(edge.letter));
        (contracted.is_accepting(state), edges)
    });
    let rest = NondeterministicBuf::from_rows(letters, contracted.initial(), rows)?;
    trim(&rest, Words::Infinite)
}

#[cfg(test)]
mod tests {
    use super::super::oracle::Settings;
    use super::super::trimming::tests::automaton;
    use super::*;

    #[test]
    fn only_the_way_to_the_bad_loop_is_left() {
        let model = automaton(&[&[(0, 0), (0, 1)], &[(0, 0), (0, 1), (1, 1)]]);
        let mut never_1 = |query: &NondeterministicBuf| {
            Ok(query.view().edges.iter().all(|edge| edge.letter == Letter(0)))
        };
        let pruned = prune(&model, &mut SubsetQueries::new(&mut never_1, Settings::default(), 5));
        assert_eq!(pruned.unwrap(), automaton(&[&[(0, 1)], &[(1, 1)]]));
    }
}
