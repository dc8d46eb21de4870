//! Splitting an alphabet into the classes of letters that some guards cannot tell apart.
//!
//! These are the guards' minterms. Starting from the whole alphabet, each guard in turn cuts every
//! class into the part inside it and the part outside.

use super::guards::{Guard, Guards};
use crate::memory::Growth;
use crate::{Error, Result};

/// The most pairs of a region and a guard that holds it. A judgement, which bounds time and memory.
const MAX_ENTRIES: usize = 1 << 25;

/// Letters that lie in the same guards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// The letters. There is at least one.
    pub guard: Guard,
    /// The positions, in rising order, of the guards that hold them.
    pub inside: Vec<usize>,
}

impl Guards {
    /// The coarsest partition of the alphabet in which each of `guards` is a union of regions, or
    /// `None` if it has more than `limit` regions.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes, or the regions lie in too many of them.
    ///
    /// ```
    /// use lariat::automata::{Alphabet, Guards};
    ///
    /// let mut guards = Guards::new(&Alphabet::propositions(["req", "ack", "busy"])?);
    /// let tested = [guards.named(0), guards.named(1)];
    /// assert_eq!(guards.partition(&tested, 256)?.map(|regions| regions.len()), Some(4));
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn partition(&mut self, guards: &[Guard], limit: usize) -> Result<Option<Vec<Region>>> {
        let mut regions = vec![Region { guard: Guard::ALWAYS, inside: Vec::new() }];
        let (mut entries, mut growth) = (0, Growth::default());
        for (position, &guard) in guards.iter().enumerate() {
            if entries > MAX_ENTRIES {
                let cause = format!("the labels pass the limit of {MAX_ENTRIES} overlaps");
                return Err(Error::limit(cause));
            }
            growth.check(2 * size_of::<usize>() * entries)?;
            for index in 0..regions.len() {
                let within = self.and(regions[index].guard, guard)?;
                if within == regions[index].guard {
                    regions[index].inside.push(position);
                    entries += 1;
                } else if within != Guard::NEVER {
                    regions[index].guard = self.minus(regions[index].guard, guard)?;
                    let inside = [&regions[index].inside[..], &[position]].concat();
                    entries += inside.len();
                    regions.push(Region { guard: within, inside });
                }
                if regions.len() > limit {
                    return Ok(None);
                } else if within == guard {
                    break;
                }
            }
        }
        Ok(Some(regions))
    }
}
