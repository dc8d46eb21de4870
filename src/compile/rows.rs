//! Tables in which letters that always act alike share a column.

use rustc_hash::FxHashMap;

use super::pack::{Rows, width_of};
use super::{Live, MAX_TABLE_BYTES, MAX_TABLE_EVENTS};
use crate::automata::VerdictMachine;
use crate::model::State;
use crate::{Error, Result};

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
    if letters > MAX_TABLE_EVENTS {
        return Err(Error::limit(format!(
            "{letters} events pass the limit of {MAX_TABLE_EVENTS} for this kind of monitor"
        )));
    }
    let mut entries = vec![[0; N]; letters];
    let mut class_of = vec![0; letters];
    // The first letter of each class.
    let mut leaders = vec![0; letters.min(1)];
    let mut largest = 0;
    let mut splits = FxHashMap::default();
    for state in State::range(states) {
        fill(state, &mut entries);
        largest = entries.as_flattened().iter().copied().fold(largest, u32::max);
        splits.clear();
        for (letter, class) in class_of.iter_mut().enumerate() {
            if entries[letter] != entries[leaders[*class]] {
                *class = *splits.entry((*class, entries[letter])).or_insert_with(|| {
                    leaders.push(letter);
                    leaders.len() - 1
                });
            }
        }
        if states * leaders.len() * N * width_of(largest) > MAX_TABLE_BYTES {
            return Err(Error::limit(format!(
                "the monitor's table passes the limit of {MAX_TABLE_BYTES} bytes"
            )));
        }
    }
    let width = width_of(largest);
    let columns = class_of.iter().map(|class| class * N * width).collect();
    let mut rows = Rows { width, columns, stride: leaders.len() * N * width, ..Rows::default() };
    for state in State::range(states) {
        fill(state, &mut entries);
        for cell in leaders.iter().flat_map(|&letter| entries[letter]) {
            rows.cells.extend(&cell.to_le_bytes()[..width]);
        }
    }
    Ok(rows)
}
