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
    choices.sort_unstable();
    choices.dedup();
    for index in (0..choices.len()).rev() {
        let is_easier = |other: usize| choices[other].is_no_harder_than(&choices[index], formulas);
        if (0..choices.len()).any(|other| other != index && is_easier(other)) {
            choices.remove(index);
        }
    }
}
