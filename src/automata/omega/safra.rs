//! From any automaton to a deterministic parity automaton, by Safra's construction with the
//! compact trees of Piterman's "From nondeterministic Büchi and Streett automata to deterministic
//! parity automata".
//!
//! Runs that reach an accepting state are put into a new group, nested in the one that they were
//! in. A group flashes when all its runs are in subgroups, which it then absorbs. A word is
//! accepted if some group lives for ever and flashes again and again. Groups are numbered by age,
//! so this is a parity condition on the oldest group that flashes or dies.

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use super::subsets::{Subset, TaggedEdge, Tagging};
use crate::graph::Components;
use crate::model::State;
use crate::{Error, Result};

/// The most states that the construction may build. A judgement: a quarter of the limit on plain
/// subsets, as trees cost more.
const MAX_PARITY_STATES: usize = 1 << 16;

/// The most groups at one time. Each takes two acceptance sets, and a product needs some more.
const MAX_GROUPS: usize = 24;

/// The tag of a run that is in no group, and the parent of an outermost group. Any other tag is
/// the run's innermost group, and a subset's notes list each group's parent.
const OUTSIDE: u8 = u8::MAX;

impl OmegaAutomaton {
    /// A complete deterministic automaton for the same language.
    pub(super) fn parity_automaton(&self) -> Result<Self> {
        let buchi = self.to_buchi()?;
        let groups = Groups { components: buchi.components(), buchi: &buchi };
        let mut parity =
            buchi.subsets_with(groups, OUTSIDE, Acceptance::NEVER, MAX_PARITY_STATES)?.automaton;
        let used = parity.all_transitions().iter().fold(Marks::NONE, |used, t| used | t.marks);
        for set in used.sets().collect::<Vec<_>>().into_iter().rev() {
            parity.acceptance = match set % 2 {
                0 => Acceptance::All(vec![Acceptance::Fin(set), parity.acceptance]),
                _ => Acceptance::Any(vec![Acceptance::Inf(set), parity.acceptance]),
            };
        }
        Ok(parity)
    }
}

struct Groups<'a> {
    buchi: &'a OmegaAutomaton,
    components: Components,
}

impl Tagging for Groups<'_> {
    /// A run that leaves its component starts afresh, which it can do only finitely often.
    fn carry(&self, source: State, tag: u8, transition: usize) -> (u8, bool) {
        let target = self.buchi.all_transitions()[transition].target;
        if self.components.of(source) == self.components.of(target) {
            (tag, self.buchi.state_marks(target) == Marks::BUCHI)
        } else {
            (OUTSIDE, false)
        }
    }

    fn successor(&mut self, current: &Subset, taken: &[TaggedEdge]) -> Option<(Marks, Subset)> {
        // Every group, and the outside, gets a youngest subgroup for the runs that accept now.
        let old = current.notes.len() as u8;
        let parents: Vec<_> =
            current.notes.iter().copied().chain(0..old).chain([OUTSIDE]).collect();
        let joined = |edge: &TaggedEdge| {
            if edge.watched { old + edge.tag.min(old) } else { edge.tag }
        };
        let mut members: Vec<_> = taken.iter().map(|edge| (edge.target, joined(edge))).collect();
        let precedence = precedence(&parents);
        members.sort_unstable_by_key(|&(state, group)| {
            (state, precedence.get(usize::from(group)).copied().unwrap_or(u8::MAX))
        });
        members.dedup_by_key(|&mut (state, _)| state);

        // A group holds runs directly, or only through its subgroups, or not at all.
        let (mut direct, mut alive) = (vec![false; parents.len()], vec![false; parents.len()]);
        for &(_, group) in members.iter().filter(|&&(_, group)| group != OUTSIDE) {
            direct[usize::from(group)] = true;
            lineage(&parents, group).for_each(|group| alive[group] = true);
        }
        let eldest = (0..old).find(|&group| !direct[usize::from(group)]);
        let marks = eldest
            .map(|group| Marks::only(2 * u32::from(group) + u32::from(alive[usize::from(group)])));

        // The new number of each group, or of the one that absorbs it.
        let (mut renamed, mut absorbs) = (vec![OUTSIDE; parents.len()], vec![false; parents.len()]);
        let mut notes = Vec::new();
        for group in (0..parents.len()).filter(|&group| alive[group]) {
            let parent = usize::from(parents[group]);
            let (outer, absorbed) =
                (renamed.get(parent).copied(), absorbs.get(parent) == Some(&true));
            renamed[group] = outer.filter(|_| absorbed).unwrap_or_else(|| {
                notes.push(outer.unwrap_or(OUTSIDE));
                notes.len() as u8 - 1
            });
            absorbs[group] = absorbed || !direct[group];
        }
        for (_, group) in &mut members {
            *group = renamed.get(usize::from(*group)).copied().unwrap_or(OUTSIDE);
        }
        let next = Subset { members: members.into(), notes: notes.into() };
        (next.notes.len() <= MAX_GROUPS).then_some((marks.unwrap_or_default(), next))
    }
}

/// `group` and those around it, from the inside out.
fn lineage(parents: &[u8], group: u8) -> impl Iterator<Item = usize> {
    let chain =
        std::iter::successors(Some(group), |&group| parents.get(usize::from(group)).copied());
    chain.take_while(|&group| group != OUTSIDE).map(usize::from)
}

/// Where runs meet, the one in the group of least precedence is kept. A group comes after its own
/// subgroups, and after its older siblings and theirs.
fn precedence(parents: &[u8]) -> Vec<u8> {
    let mut sizes = vec![1; parents.len()];
    for group in (0..parents.len()).rev().filter(|&group| parents[group] != OUTSIDE) {
        sizes[usize::from(parents[group])] += sizes[group];
    }
    // Each group takes a range of numbers, hands out all but the last, and keeps that.
    let (mut next, mut next_outside) = (vec![0; parents.len()], 0);
    for group in 0..parents.len() {
        let free = next.get_mut(usize::from(parents[group])).unwrap_or(&mut next_outside);
        let first = std::mem::replace(free, *free + sizes[group]);
        next[group] = first;
    }
    next
}

pub(super) fn cannot_determinize() -> Error {
    Error::unsupported(format!(
        "the automaton is nondeterministic, has a component with both accepting and rejecting \
         cycles, and its determinisation passes the limit of {MAX_PARITY_STATES} states or \
         {MAX_GROUPS} groups of runs"
    ))
    .with_help(
        "give the property as a formula, or convert it with `autfilt --deterministic --generic`",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_comes_after_its_subgroups_and_older_siblings() {
        // Group 0 holds 1 and 3, group 1 holds 4, and 2 stands alone.
        assert_eq!(precedence(&[OUTSIDE, 0, OUTSIDE, 0, 1]), [3, 1, 4, 2, 0]);
    }
}
