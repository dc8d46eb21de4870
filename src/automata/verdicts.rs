//! Machines that judge finite traces.

use super::{Alphabet, Guard, Guards};
use crate::model::State;
use crate::monitor::Verdict;

/// A complete deterministic machine with a verdict in each state: a monitor before it is packed
/// into an image. State 0 is initial, and a state with a final verdict loops on every letter.
#[derive(Clone, Debug)]
pub struct VerdictMachine {
    /// The events or propositions.
    pub alphabet: Alphabet,
    /// The store that the rows' guards belong to.
    pub guards: Guards,
    /// For each state, guards that partition the alphabet, and where each leads.
    pub rows: Vec<Vec<(Guard, State)>>,
    /// For each state, the verdict on the traces that end there.
    pub verdicts: Vec<Verdict>,
}
