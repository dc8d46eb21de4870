//! What the rest of a word must do, kept free of anything that is implied.
//!
//! Dropping implied parts is what keeps a deadline small: of all the running copies of
//! `F[0:n] ack`, only the most urgent matters.

use super::formula::{Formula, Formulas};
use crate::Result;
use crate::automata::Marks;

/// Whether a state follows several choices at once, or a run must guess one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choices {
    Together,
    Apart,
}

/// One way to go on from the current letter.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Choice {
    /// The `U` formulas that it puts off. A run must not put one off for ever.
    pub postponed: Marks,
    /// What must all hold from the next letter, sorted.
    pub obligations: Vec<Formula>,
}

impl Choice {
    /// Taking both choices at once, unless they plainly contradict each other. Only `self` need be
    /// free of implied parts, and it had best be the larger.
    pub fn join(&self, other: &Self, formulas: &mut Formulas) -> Result<Option<Self>> {
        let mut obligations = Vec::with_capacity(self.obligations.len() + other.obligations.len());
        obligations.extend(&self.obligations);
        for &added in &other.obligations {
            if obligations.iter().any(|&given| formulas.implies(given, added)) {
                continue;
            }
            let added = formulas.fuse(added, &mut obligations)?;
            if added == Formula::FALSE {
                return Ok(None);
            }
            obligations.retain(|&given| !formulas.implies(added, given));
            obligations.insert(obligations.partition_point(|&given| given < added), added);
        }
        Ok(Some(Self { postponed: self.postponed | other.postponed, obligations }))
    }

    fn is_no_harder_than(&self, other: &Self, formulas: &Formulas) -> bool {
        let is_implied = |&weak| other.obligations.iter().any(|&f| formulas.implies(f, weak));
        self.postponed & other.postponed == self.postponed
            && self.obligations.iter().all(is_implied)
    }
}

/// Sorts `choices`, and drops each for which there is an easier one.
pub(super) fn keep_easiest(choices: &mut Vec<Choice>, formulas: &Formulas) {
    keep_maximal(choices, |a, b| a.is_no_harder_than(b, formulas));
}

/// Sorts `items`, and drops each that is covered by another that remains.
fn keep_maximal<T: Ord>(items: &mut Vec<T>, covers: impl Fn(&T, &T) -> bool) {
    items.sort_unstable();
    items.dedup();
    for index in (0..items.len()).rev() {
        if (0..items.len()).any(|other| other != index && covers(&items[other], &items[index])) {
            items.remove(index);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_items_that_no_other_covers_are_kept() {
        let mut numbers = vec![4, 6, 3, 12, 5, 12];
        super::keep_maximal(&mut numbers, |multiple, divisor| multiple % divisor == 0);
        assert_eq!(numbers, [5, 12]);
    }
}
