//! Proofs of equivalence by an inductive invariant.
//!
//! The invariant is a finite union of [`Family`]s of pairs of configurations. It holds the pairs to
//! be proved, it is closed under every letter, and both sides of each pair agree on acceptance; so
//! they agree on every word. That argument needs only that a family is never replaced by a smaller
//! one. How far it is enlarged decides whether a proof is found, never whether it is sound.

use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::{OneCounterBuf, Position};
use super::effort::charge;
use crate::budget::Budget;
use crate::model::{Configuration, Instruction, Letter};

/// The configurations of one automaton whose counters are `base`'s plus a multiple of `period`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Progression {
    base: Position,
    period: u32,
}

impl Progression {
    fn counter(self) -> u32 {
        self.base.map_or(0, |at| at.counter)
    }

    fn skip(self, periods: u32) -> Self {
        let counter = self.counter() + periods * self.period;
        Self { base: self.base.map(|at| Configuration { counter, ..at }), ..self }
    }

    /// The image under `letter`, and whether the step would serve a higher counter alike. All the
    /// counters must be zero, or none.
    fn step(self, automaton: &OneCounterBuf, letter: Letter) -> (Self, bool) {
        let rule = self.base.map(|at| automaton.view().rule(at.state, letter, at.counter != 0));
        let action = rule.and_then(|rule| rule.action());
        let kept = action.is_some_and(|action| action.instruction != Instruction::Reset);
        let period = if kept { self.period } else { 0 };
        (Self { base: automaton.step(self.base, letter), period }, kept && self.counter() != 0)
    }
}

/// A set of pairs: a *point* without periods, a *ray* whose two counters take each period
/// together, or a *grid* whose counters take them independently, as when neither matters.
#[derive(Clone, Copy)]
struct Family {
    sides: [Progression; 2],
    grid: bool,
}

impl Family {
    fn counters(self) -> [u32; 2] {
        self.sides.map(Progression::counter)
    }

    fn periods(self) -> [u32; 2] {
        self.sides.map(|side| side.period)
    }

    fn states(self) -> [Option<u32>; 2] {
        self.sides.map(|side| side.base.map(|at| at.state.0))
    }

    fn with_periods(self, periods: [u32; 2], grid: bool) -> Self {
        let sides = [0, 1].map(|i| Progression { period: periods[i], ..self.sides[i] });
        Self { sides, grid: grid && !periods.contains(&0) }
    }

    /// How far both counters lie above those of `lower`, if they do.
    fn rise_from(self, lower: Self) -> Option<[u32; 2]> {
        let ([c, d], [low_c, low_d]) = (self.counters(), lower.counters());
        Some([c.checked_sub(low_c)?, d.checked_sub(low_d)?])
    }

    /// Whether it includes `other`, which has the same control states.
    fn includes(self, other: Self) -> bool {
        let [u, v] = self.periods();
        let spans = |[x, y]: [u32; 2]| {
            let in_step = u64::from(x) * u64::from(v) == u64::from(y) * u64::from(u);
            x.is_multiple_of(u) && y.is_multiple_of(v) && (self.grid || in_step)
        };
        other.rise_from(self).is_some_and(spans)
            && spans(other.periods())
            && (self.grid || !other.grid)
    }

    /// If a counter is zero in only some of its pairs: the part where it is, and the rest.
    fn split_at_zero(self) -> Option<[Self; 2]> {
        let mixed = self.sides.iter().position(|side| side.period != 0 && side.counter() == 0)?;
        let (mut periods, mut rest) = (self.periods(), self);
        for side in (0..2).filter(|&side| side == mixed || !self.grid) {
            periods[side] = 0;
            rest.sides[side] = self.sides[side].skip(1);
        }
        Some([self.with_periods(periods, false), rest])
    }
}

/// A family in the invariant, and the step that found it.
#[derive(Clone, Copy)]
struct Node {
    family: Family,
    parent: Option<usize>,
    /// For each side, whether that step neither saw a zero nor reset.
    repeatable: [bool; 2],
}

struct Prover<'a> {
    automata: [&'a OneCounterBuf; 2],
    nodes: Vec<Node>,
    points: FxHashSet<[Position; 2]>,
    infinite: FxHashMap<[Option<u32>; 2], Vec<Family>>,
    /// At 0 a grid takes in all higher counters, which is right if they do not matter at all. But
    /// they may matter modulo some number, or below a threshold. So otherwise a grid keeps to the
    /// residues that are reached, and waits until its ray has come back this often.
    caution: usize,
    /// Whether some family has pairs that may not be reachable.
    guessed: bool,
    /// A step is a look at one family or ancestor.
    budget: &'a mut Budget,
}

/// With periods and counters below these, no step or enlargement of a family overflows.
const MAX_PERIOD: u64 = 1 << 14;
const MAX_COUNTER: u32 = 1 << 30;

/// So many rays through one pair of states suggest that their counters do not matter. This and the
/// next are judgements, which affect only whether a proof is found.
const MAX_RAYS: usize = 6;

/// The look-ups allowed for a family, on average, beside one for each letter.
const WORK_PER_FAMILY: usize = 32;

/// Whether an invariant that holds all of `pairs` is found among about `max_families` families.
pub(super) fn prove(
    automata: [&OneCounterBuf; 2],
    pairs: &[[Position; 2]],
    max_families: usize,
) -> bool {
    let max_work = max_families.saturating_mul(WORK_PER_FAMILY + automata[0].letters);
    let (mut caution, mut budget) = (0, Budget::new((max_work as u64).saturating_add(1)));
    loop {
        let ((nodes, points, infinite), budget) = (Default::default(), &mut budget);
        let mut prover =
            Prover { automata, nodes, points, infinite, caution, budget, guessed: false };
        match prover.close(pairs, max_families) {
            Some(true) => return true,
            Some(false) if prover.guessed => caution = 2 * caution + 1,
            _ => return false,
        }
    }
}

impl Prover<'_> {
    /// Whether all that follows from `pairs` agrees on acceptance, unless a limit is reached.
    fn close(&mut self, pairs: &[[Position; 2]], max_nodes: usize) -> Option<bool> {
        for pair in pairs {
            let sides = pair.map(|base| Progression { base, period: 0 });
            let family = Family { sides, grid: false };
            self.add(Node { family, parent: None, repeatable: [false; 2] });
        }
        let mut next = 0;
        while let Some(&Node { family, .. }) = self.nodes.get(next) {
            let too_high = family.counters().iter().any(|&counter| counter > MAX_COUNTER);
            if too_high || self.nodes.len() > max_nodes || self.budget.left() == 0 {
                return None;
            }
            let [p, q] = family.sides.map(|side| side.base);
            if self.automata[0].accepts_at(p) != self.automata[1].accepts_at(q) {
                return Some(false);
            }
            self.add_successors(next, family);
            next += 1;
        }
        Some(true)
    }

    fn add_successors(&mut self, parent: usize, family: Family) {
        if let Some(parts) = family.split_at_zero() {
            return parts.into_iter().for_each(|part| self.add_successors(parent, part));
        }
        for letter in Letter::range(self.automata[0].letters.max(self.automata[1].letters)) {
            let steps = [0, 1].map(|side| family.sides[side].step(self.automata[side], letter));
            let sides = steps.map(|(side, _)| side);
            let grid = family.grid && sides.iter().all(|side| side.period != 0);
            let repeatable = steps.map(|(_, repeatable)| repeatable);
            self.add(Node { family: Family { sides, grid }, parent: Some(parent), repeatable });
        }
    }

    /// Adds a family, enlarged by a loop that led to it, unless the invariant has it already.
    fn add(&mut self, node: Node) {
        let family = node.family;
        if self.covers(family) {
            return;
        }
        if self.caution == 0
            && self.infinite.get(&family.states()).is_some_and(|f| f.len() >= MAX_RAYS)
        {
            self.guessed = true;
            let periods = family.sides.map(|side| u32::from(side.base.is_some()));
            return self.insert(Node { family: family.with_periods(periods, true), ..node });
        }
        match (self.find_loop(node), family.periods()) {
            (None, _) => self.insert(node),
            (Some(rise), [0, 0]) => {
                self.insert(Node { family: family.with_periods(rise, false), ..node });
            }
            (Some(rise), periods) => {
                // The lattice of two directions holds steps along each axis alone. `area` turns of
                // the ray are a whole number of them, so this many grids cover it.
                self.guessed = true;
                let area = area(periods, rise) as u32;
                let steps = [1, 0].map(|other| area / gcd(periods[other], rise[other]));
                for turn in 0..area {
                    let sides = family.sides.map(|side| side.skip(turn));
                    let family = Family { sides, ..family }.with_periods(steps, true);
                    if !self.covers(family) {
                        self.insert(Node { family, ..node });
                    }
                }
            }
        }
    }

    fn covers(&mut self, family: Family) -> bool {
        let known = self.infinite.get(&family.states()).map_or(&[][..], Vec::as_slice);
        charge(self.budget, 1 + known.len());
        (family.periods() == [0, 0] && self.points.contains(&family.sides.map(|side| side.base)))
            || known.iter().any(|known| known.includes(family))
    }

    fn insert(&mut self, node: Node) {
        if node.family.periods() == [0, 0] {
            self.points.insert(node.family.sides.map(|side| side.base));
        } else {
            self.infinite.entry(node.family.states()).or_default().push(node.family);
        }
        self.nodes.push(node);
    }

    /// The rise of the counters since an ancestor from which the same letters can be read again
    /// and again, if that is a new direction for the family.
    fn find_loop(&mut self, node: Node) -> Option<[u32; 2]> {
        let Node { family, mut parent, mut repeatable } = node;
        let is_point = family.periods() == [0, 0];
        let (mut patience, mut shortest) = (if is_point { 1 } else { self.caution }, None);
        while !family.grid && repeatable.contains(&true) {
            let ancestor = self.nodes[parent?];
            charge(self.budget, 1);
            let is_new_direction = |rise: &[u32; 2]| {
                let size = if is_point {
                    rise[0].max(rise[1]).into()
                } else {
                    area(family.periods(), *rise)
                };
                (1..MAX_PERIOD).contains(&size) && (0..2).all(|i| rise[i] == 0 || repeatable[i])
            };
            if ancestor.family.states() == family.states()
                && ancestor.family.periods() == family.periods()
                && let Some(rise) = family.rise_from(ancestor.family).filter(is_new_direction)
            {
                shortest = shortest.or(Some(rise));
                if patience <= 1 {
                    return shortest;
                }
                patience -= 1;
            }
            repeatable = [0, 1].map(|side| repeatable[side] && ancestor.repeatable[side]);
            parent = ancestor.parent;
        }
        None
    }
}

/// The area of the parallelogram that two directions span.
fn area([u, v]: [u32; 2], [x, y]: [u32; 2]) -> u64 {
    (u64::from(u) * u64::from(y)).abs_diff(u64::from(v) * u64::from(x))
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::State;

    fn family(counters: [u32; 2], periods: [u32; 2], grid: bool) -> Family {
        let base = |counter| Some(Configuration { state: State(0), counter });
        let sides = counters.map(|counter| Progression { base: base(counter), period: 0 });
        Family { sides, grid: false }.with_periods(periods, grid)
    }

    #[test]
    fn a_ray_has_only_the_points_in_step_and_a_grid_has_the_rest() {
        let [ray, grid] = [false, true].map(|grid| family([1, 1], [2, 3], grid));
        let point = |counters| family(counters, [0, 0], false);
        assert!(ray.includes(point([5, 7])) && !ray.includes(point([5, 4])));
        assert!(grid.includes(point([5, 4])) && !grid.includes(point([4, 4])));
        assert!(grid.includes(ray) && !ray.includes(grid));
    }
}
