//! Whether one formula implies another, as far as their shapes show.
//!
//! Either the weaker can copy every step of the stronger in the tableau, or it has no `U` and so
//! nothing to put off. That is what makes dropping either of them sound.

use super::formula::{Formula, Formulas, Shape};

/// The most answers that are kept. A judgement.
const MAX_KEPT: usize = 1 << 18;

impl Formulas {
    #[inline]
    pub fn implies(&self, strong: Formula, weak: Formula) -> bool {
        if let Some(&mut Some(known)) = self.implications.borrow_mut().entry(strong, weak) {
            return known;
        }
        let answer = self.implies_by_shape(strong, weak);
        if let Some(entry) = self.implications.borrow_mut().entry(strong, weak) {
            *entry = Some(answer);
        }
        answer
    }

    fn implies_by_shape(&self, strong: Formula, weak: Formula) -> bool {
        if strong == weak {
            return true;
        }
        if let Some(weak) = self.window(weak)
            && self.window(strong).is_some_and(|strong| strong.covers(weak))
        {
            return true;
        }
        match (self.shape(strong), self.shape(weak)) {
            (&Shape::Letter(a), &Shape::Letter(b)) => self.guards.is_subset(a, b),
            (Shape::Within(n, a, b), Shape::Within(m, c, d)) => (a, b) == (c, d) && n <= m,
            (Shape::Throughout(n, a, b), Shape::Throughout(m, c, d)) => (a, b) == (c, d) && n >= m,
            (Shape::Next(n, _), Shape::Next(m, _)) if n != m => false,
            (Shape::Next(..), Shape::Next(..))
            | (Shape::Release(..), Shape::Release(..))
            | (_, Shape::And(_) | Shape::Or(_))
                if !self.operators([&weak]).until =>
            {
                self.recalled_implication(strong, weak)
            }
            _ => self.keeps(strong, weak),
        }
    }

    /// Whether `strong` is an `R` that asks for `weak` now.
    fn keeps(&self, strong: Formula, weak: Formula) -> bool {
        let Shape::Release(_, kept) = self.shape(strong) else { return false };
        self.conjuncts(kept).iter().any(|&part| self.implies(part, weak))
    }

    fn recalled_implication(&self, strong: Formula, weak: Formula) -> bool {
        if let Some(&known) = self.implications.borrow().others.get(&(strong, weak)) {
            return known;
        }
        let answer = self.implies_by_operands(strong, weak) || self.keeps(strong, weak);
        let known = &mut self.implications.borrow_mut().others;
        if known.len() == MAX_KEPT {
            known.clear();
        }
        known.insert((strong, weak), answer);
        answer
    }

    fn implies_by_operands(&self, strong: Formula, weak: Formula) -> bool {
        match (self.shape(strong), self.shape(weak)) {
            (&Shape::Next(_, a), &Shape::Next(_, b)) => self.implies(a, b),
            (&Shape::Release(a, b), &Shape::Release(c, d)) => {
                self.implies(a, c) && self.implies(b, d)
            }
            (Shape::Or(parts), _) => parts.iter().all(|&part| self.implies(part, weak)),
            (_, Shape::And(parts)) => parts.iter().all(|&part| {
                self.conjuncts(&strong).iter().any(|&given| self.implies(given, part))
            }),
            (_, Shape::Or(parts)) => parts.iter().any(|&part| self.implies(strong, part)),
            _ => false,
        }
    }
}
