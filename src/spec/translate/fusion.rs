//! Obligations that are better kept as one, so that equal states look alike.
//!
//! Conditions on one letter fuse, and so do overlapping windows in which the same formula must
//! hold. Without that, `G(req -> G[14:28] ack)` would remember each of the last 14 requests.

use super::formula::{Formula, Formulas, Shape};
use crate::Result;

/// `operand` holds at each step from `first` to `last`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    first: u64,
    last: u64,
    operand: Formula,
}

impl Window {
    const FOR_EVER: u64 = u64::MAX;

    pub fn covers(self, other: Self) -> bool {
        self.operand == other.operand && self.first <= other.first && other.last <= self.last
    }

    /// Both as one, if no step lies between them.
    fn union(self, other: Self) -> Option<Self> {
        let touch = self.first.max(other.first) <= self.last.min(other.last).saturating_add(1);
        let (first, last) = (self.first.min(other.first), self.last.max(other.last));
        let fits = last == Self::FOR_EVER || u32::try_from(last).is_ok();
        (self.operand == other.operand && touch && fits).then_some(Self { first, last, ..self })
    }
}

impl Formulas {
    /// `formula` as a window, if it is a `G`, which may be bounded or delayed.
    #[inline]
    pub fn window(&self, formula: Formula) -> Option<Window> {
        let (first, shape) = match self.shape(formula) {
            &Shape::Next(steps, operand) => (u64::from(steps), self.shape(operand)),
            shape => (0, shape),
        };
        let (last, operand) = match *shape {
            Shape::Throughout(steps, Formula::FALSE, operand) => {
                (first + u64::from(steps), operand)
            }
            Shape::Release(Formula::FALSE, operand) => (Window::FOR_EVER, operand),
            _ => return None,
        };
        Some(Window { first, last, operand })
    }

    /// The conjunction of `added` with those of `others` that fuse with it, which are taken out.
    pub fn fuse(&mut self, added: Formula, others: &mut Vec<Formula>) -> Result<Formula> {
        if let Shape::Letter(mut letters) = *self.shape(added) {
            for at in (0..others.len()).rev() {
                if let Shape::Letter(more) = *self.shape(others[at]) {
                    letters = self.guards.and(letters, more)?;
                    others.remove(at);
                }
            }
            return Ok(self.make(Shape::Letter(letters)));
        }
        let Some(mut window) = self.window(added) else { return Ok(added) };
        others.retain(|&other| {
            let union = self.window(other).and_then(|other| window.union(other));
            union.map(|union| window = union).is_none()
        });
        let Window { first, last, operand } = window;
        let from_first = self.make(match last {
            Window::FOR_EVER => Shape::Release(Formula::FALSE, operand),
            _ => Shape::Throughout((last - first) as u32, Formula::FALSE, operand),
        });
        Ok(self.make(Shape::Next(first as u32, from_first)))
    }
}
