//! The rows and the decision diagram of a wide image.

use super::decision::Diagram;
use super::live::Live;
use super::pack::{Rows, width_of};
use crate::Result;
use crate::automata::VerdictMachine;

pub(super) fn build(machine: &VerdictMachine, live: &Live) -> Result<Rows> {
    let links = 2 * (live.states.len() as u32 + 1);
    let (mut builder, mut roots) = (Diagram::new(&machine.guards, links), Vec::new());
    for state in &live.states {
        let row = machine.rows[state.index()].iter();
        roots.push(builder.root(row.map(|&(guard, to)| (guard, live.links[to.index()].0)))?);
    }

    let width = width_of(links + builder.nodes().len() as u32 - 1);
    let cell = |branch: u32| branch.to_le_bytes().into_iter().take(width);
    let last_letter = (machine.alphabet.letter_count() - 1) as u32;
    let mut diagram = last_letter.to_le_bytes().to_vec();
    for (bit, branches) in builder.nodes() {
        diagram.push(bit);
        diagram.extend(branches.into_iter().flat_map(cell));
    }
    let cells = roots.into_iter().flat_map(cell).collect();
    Ok(Rows { width, columns: Vec::new(), stride: width, cells, diagram })
}
