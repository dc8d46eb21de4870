//! Candidates x yᵏ: the lines of states from which the parallel searches start.
//!
//! The paper asks that an exit word be x yᵏ exactly. Real ones end in a tail that does not repeat,
//! so any factor of the word may serve as y.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::exits::Exit;
use crate::automata::DeterministicBuf;
use crate::model::{Letter, State};

/// The fewest seeds that show a repetition: a shift by one leaves two of them in place.
pub(super) const MIN_WIDTH: usize = 3;

/// The state after x and the loop y, for each way to cut an exit word in its first half, with the
/// shortest loops first.
pub(super) fn loops<'a>(
    graph: &DeterministicBuf,
    exits: &'a [Exit],
) -> impl Iterator<Item = (State, &'a [Letter])> {
    let longest = exits.iter().map(|exit| exit.word.len()).max().unwrap_or(0);
    let cuts = move |length: usize, Exit { start, word }: &'a Exit| {
        let factors = word.windows(length).enumerate().take(word.len() / 2 + 2);
        let with_states = factors.scan(*start, move |state, (at, factor)| {
            Some((at, std::mem::replace(state, graph.next(*state, factor[0])), factor))
        });
        // After a copy of itself, a loop only continues the line of that copy.
        let first_copies = with_states.filter(|&(at, _, factor)| !word[..at].ends_with(factor));
        first_copies.map(|(_, state, factor)| (state, factor))
    };
    (1..=longest).flat_map(move |length| exits.iter().flat_map(move |exit| cuts(length, exit)))
}

/// The states after x, x y, x y², …, until one comes again.
pub(super) fn line(graph: &DeterministicBuf, mut state: State, cycle: &[Letter]) -> Vec<State> {
    let mut line = IndexSet::<_, FxBuildHasher>::default();
    while line.insert(state) {
        state = graph.run(state, cycle);
    }
    line.into_iter().collect()
}

/// The stretches of a line to try as seeds.
///
/// Those that end lowest come first, whatever their width: near the frontier the edges are guesses,
/// and a search there can find a region that is not in the language.
pub(super) fn windows(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(MIN_WIDTH), |width| Some(width + width / 2));
    (MIN_WIDTH..=length).flat_map(move |end| {
        widths.clone().take_while(move |&width| width <= end).map(move |width| end - width..end)
    })
}
