//! Tables in which letters that always act alike share a column.
//!
//! The letters start in one class. Each state's row then splits off the letters whose entries
//! differ from that of their class's representative, so that after the last row two letters are
//! in one class just if they agree everywhere. A second pass stores the representatives' entries.

use rustc_hash::FxHashMap;

use super::live::Live;
use super::pack::{Rows, width_of};
use crate::automata::VerdictMachine;
use crate::model::State;
use crate::{Cancellation, Error, Result};

/// An image locates a column by a 16-bit offset, and a letter takes up to 2 + 8 bytes before it.
pub(super) const MAX_EVENTS: usize = 6000;
/// The most bytes in an image's rows: a judgement, far past any device's flash.
const MAX_BYTES: usize = 1 << 27;

pub(super) fn of_verdicts(machine: &VerdictMachine, live: &Live) -> Result<Rows> {
    let letters = machine.alphabet.letter_count() as usize;
    let mut members = FxHashMap::<_, Vec<_>>::default();
    tabulate(letters, live.states.len(), |state, entries| {
        for &(guard, target) in &machine.rows[live.states[state.index()].index()] {
            let members = members.entry(guard).or_insert_with(|| machine.guards.letters(guard));
            // Over no events at all, the guard that always holds still lists one letter.
            for letter in members.iter().take(letters) {
                entries[letter.index()] = [live.links[target.index()].0];
            }
        }
    })
}

/// Builds rows whose entries have `N` cells. `fill` writes a state's entry for every letter; it is
/// called twice a state, so that the unmerged table is never stored.
pub(super) fn tabulate<const N: usize>(
    letters: usize,
    states: usize,
    mut fill: impl FnMut(State, &mut [[u32; N]]),
) -> Result<Rows> {
    let limit = if N <= 2 { MAX_EVENTS } else { MAX_EVENTS * 2 / N };
    if letters > limit {
        return Err(Error::limit(format!(
            "{letters} events pass the limit of {limit} for this kind of monitor"
        )));
    }
    let mut entries = vec![[0; N]; letters];
    let mut class_of = vec![0; letters];
    // The representative of each class is its first letter.
    let mut firsts = vec![0; letters.min(1)];
    let mut largest = 0;
    let cancellation = Cancellation::current();
    let mut splits = FxHashMap::default();
    for state in State::range(states) {
        cancellation.check()?;
        fill(state, &mut entries);
        largest = entries.as_flattened().iter().copied().fold(largest, u32::max);
        splits.clear();
        for (letter, class) in class_of.iter_mut().enumerate() {
            if entries[letter] != entries[firsts[*class]] {
                *class = *splits.entry((*class, entries[letter])).or_insert_with(|| {
                    firsts.push(letter);
                    firsts.len() - 1
                });
            }
        }
        if states * firsts.len() * N * width_of(largest) > MAX_BYTES {
            return Err(Error::limit(format!(
                "the monitor's table passes the limit of {MAX_BYTES} bytes"
            )));
        }
    }
    let width = width_of(largest);
    let columns = class_of.iter().map(|class| class * N * width).collect();
    let mut rows = Rows { width, columns, stride: firsts.len() * N * width, ..Rows::default() };
    for state in State::range(states) {
        fill(state, &mut entries);
        for cell in firsts.iter().flat_map(|&letter| entries[letter]) {
            rows.cells.extend(&cell.to_le_bytes()[..width]);
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_share_a_column_only_if_every_row_agrees() {
        let table = [[[1], [2], [1], [1]], [[2], [2], [2], [0]]];
        let rows = tabulate(4, 2, |state, entries| entries.copy_from_slice(&table[state.index()]));
        let Rows { columns, cells, .. } = rows.unwrap();
        assert_eq!((columns, cells), (vec![0, 1, 0, 2], vec![1, 2, 1, 2, 2, 0]));
    }
}
