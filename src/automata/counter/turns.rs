//! How a Mealy machine with a counter reads an infinite word.

use rustc_hash::FxHashMap;

use super::CounterMealyMachine;
use crate::automata::{LassoBuf, Word};
use crate::model::Configuration;
use crate::{Error, Result};

/// The most letters that are read in search of the loop; a judgement, which bounds memory.
const MAX_LETTERS: usize = 1 << 22;

/// An infinite word, cut where a machine begins to repeat itself.
pub(crate) struct Unrolled {
    /// The stem and the first turns of the cycle.
    pub lead: Word,
    /// The turns whose transitions then repeat for ever. None if the machine cannot read `lead`.
    pub repeated: Word,
}

impl CounterMealyMachine {
    /// Reads `lasso` until a turn of its cycle starts as an earlier one did. An endless counter may
    /// be higher by then, if it has not been zero in between.
    pub(crate) fn unroll(&self, lasso: &LassoBuf) -> Result<Unrolled> {
        let (table, mut lead) = (&self.table, lasso.stem().to_vec());
        let mut position = lead.iter().fold(table.start(), |at, &letter| table.step(at, letter));
        let (mut seen, mut since_zero) = (FxHashMap::default(), FxHashMap::default());
        while let Some(at @ Configuration { state, counter }) = position {
            let (lower, start) = *since_zero.entry(state).or_insert((counter, lead.len()));
            let rise = (lower < counter && table.capacity().is_none()).then_some(start);
            if let Some(start) = seen.insert(at, lead.len()).or(rise) {
                return Ok(Unrolled { repeated: lead.split_off(start), lead });
            } else if lead.len() > MAX_LETTERS {
                return Err(Error::limit(format!(
                    "the run on the word passes the limit of {MAX_LETTERS} steps before it repeats"
                )));
            }
            for &letter in lasso.cycle() {
                if position.is_some_and(|at| at.counter == 0) {
                    since_zero.clear();
                }
                position = table.step(position, letter);
            }
            lead.extend(lasso.cycle());
        }
        Ok(Unrolled { lead, repeated: Word::new() })
    }
}
