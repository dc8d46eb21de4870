//! Removing edges from a model for as long as the oracle still refuses it.
//!
//! The core tries every state with every length of cycle, which is slow where bad words are rare in
//! a large model. Group testing finds each edge that they need in a logarithmic number of queries.

use rustc_hash::FxHashSet;

use super::chains::Chains;
use super::endings::trim;
use super::interview::Interview;
use crate::Result;
use crate::automata::NondeterministicBuf;
use crate::model::{Automaton, Letter, Nondeterministic, State};
use crate::search::Words;

/// A part of a trimmed and refused `model` that is refused too, and has no edge to spare.
pub(super) fn prune(
    model: &NondeterministicBuf,
    interview: &mut Interview<'_>,
) -> Result<NondeterministicBuf> {
    let chains = Chains::new(model)?;
    // Letters go first. Where all bad words avoid one, its edges could otherwise cost a query each.
    let letters = Letter::range(model.view().letter_count()).collect();
    let first_letter = |edge| chains.first_letter(edge);
    let kept = remove_spare(chains.model.clone(), letters, first_letter, &chains, interview)?;
    let edges = removal_order(chains.model.view());
    chains.expand(&remove_spare(kept, edges, |edge| edge, &chains, interview)?)
}

/// Removes the edges of all those `untried` classes that the oracle's "no" does not rest on.
///
/// A state's only edge is never tried. It goes with the edges that lead to it.
fn remove_spare(
    mut kept: NondeterministicBuf,
    mut untried: Vec<Letter>,
    class_of: impl Fn(Letter) -> Letter,
    chains: &Chains,
    interview: &mut Interview<'_>,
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
        interview.charge(view.edges.len())?;
        let group = FxHashSet::from_iter(&untried[..size]);
        match without(view, |edge| group.contains(&class_of(edge)))? {
            Some(rest) if !interview.is_expansion_subset(chains, &rest)? => {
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

/// The trimmed model without the choices that `is_spare` picks.
fn without(
    contracted: Nondeterministic<'_>,
    is_spare: impl Fn(Letter) -> bool,
) -> Result<Option<NondeterministicBuf>> {
    let (letters, is_spare) = (contracted.letter_count(), &is_spare);
    let rows = State::range(contracted.state_count()).map(|state| {
        let is_forced = contracted.row(state).len() == 1;
        let edges = contracted.edges(state).filter(move |edge| is_forced || !is_spare(edge.letter));
        (contracted.is_accepting(state), edges)
    });
    let rest = NondeterministicBuf::from_rows(letters, contracted.initial(), rows)?;
    trim(&rest.view(), letters, Words::Infinite)
}
