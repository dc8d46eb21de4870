//! Which states of a verdict machine are stored. A step into a final verdict needs no row to go to.

use crate::automata::VerdictMachine;
use crate::model::State;
use crate::monitor::layout::Link;

/// The states of a verdict machine that need a row: the undecided ones, and the initial one.
pub(super) struct Live {
    pub states: Vec<State>,
    /// For every state of the machine, the cell of a step that leads to it.
    pub links: Vec<Link>,
}

impl Live {
    pub fn new(machine: &VerdictMachine) -> Self {
        let (mut states, mut links) = (Vec::new(), Vec::new());
        for (index, &verdict) in machine.verdicts.iter().enumerate() {
            if index == 0 || !verdict.is_final() {
                states.push(State::at(index));
            }
            links.push(Link::new(states.len() as u32, verdict));
        }
        Self { states, links }
    }
}
