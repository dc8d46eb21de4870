//! Minimal machines, with their states numbered breadth first.
//!
//! States start in one block if they give the same outputs. Hopcroft's refinement then splits the
//! blocks until no letter tells two states of one apart, and each block becomes a state.

use super::mealy::{MealyMachine, Reaction};
use crate::automata::tables::DeterministicBuf;
use crate::graph::{Numbering, Partition};
use crate::model::State;

impl DeterministicBuf {
    /// The minimal automaton for the same finite words.
    ///
    /// ```
    /// use lariat::{automata::DeterministicBuf, model::State};
    ///
    /// let ring = [1, 2, 3, 0].map(State).to_vec();
    /// let even = DeterministicBuf::from_tables(1, ring, vec![true, false, true, false])?;
    /// assert_eq!(even.minimize_finite().state_count(), 2);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    #[must_use]
    pub fn minimize_finite(&self) -> Self {
        self.quotient(|state| self.is_accepting(state))
    }
}

impl MealyMachine {
    /// The minimal machine with the same outputs. A missing reaction differs from every other.
    /// States are named `s0`, `s1`, ….
    #[must_use]
    pub fn minimize(&self) -> Self {
        let states = State::range(self.state_count());
        let outputs = |state| self.row(state).iter().map(|r| r.map(|r| r.output)).collect();
        let mut partition = Partition::new(states.clone().map::<Vec<_>, _>(outputs));
        partition.refine_by_letter(states.flat_map(|source| {
            let row = (0..).zip(self.row(source));
            row.filter_map(move |(input, &reaction)| Some((source, input, reaction?.target)))
        }));
        let (mut found, mut state_names, mut reactions) =
            (Numbering::new(), Vec::new(), Vec::new());
        let initial = found.number(partition.representative(self.initial));
        while let Some(state) = found.next_unexpanded() {
            let mut merged = |Reaction { output, target }| Reaction {
                output,
                target: found.number(partition.representative(target)),
            };
            reactions.extend(self.row(state).iter().map(|reaction| reaction.map(&mut merged)));
            state_names.push(format!("s{}", state_names.len()));
        }
        let (inputs, outputs) = (self.inputs.clone(), self.outputs.clone());
        Self { inputs, outputs, state_names, initial, reactions }
    }
}
