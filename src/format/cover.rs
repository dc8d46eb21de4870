//! From a [`Guard`] to a short formula: Minato and Morreale's irredundant sum of products.
//!
//! It covers an interval of functions, from `lower` to `upper`, by splitting on their first bit.
//! What can only be covered with the bit clear, or only with it set, is covered first; what is left
//! is covered by cubes that do not mention the bit. No cube or literal of the result can be dropped,
//! but it need not be the shortest, and for parity it is exponential.

use crate::automata::diagrams::{Branch, Diagrams, Operation};
use crate::automata::{Guard, Guards};

/// Past any of these, a sum of products is too long to read. All are judgements.
pub(super) const MAX_CUBES: usize = 256;
const MAX_NODES: usize = 2048;
const MAX_STEPS: usize = 1 << 18;

/// The letters whose bits in `care` are those of `value`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cube {
    pub care: u32,
    pub value: u32,
}

impl Cube {
    /// Also fixes bit `index`, which must be free.
    pub fn with(self, index: usize, holds: bool) -> Self {
        Self { care: self.care | 1 << index, value: self.value | u32::from(holds) << index }
    }

    /// The letters in both, if there are any.
    pub fn and(self, other: Self) -> Option<Self> {
        let agree = (self.value ^ other.value) & self.care & other.care == 0;
        agree.then_some(Self { care: self.care | other.care, value: self.value | other.value })
    }

    /// The fixed bits in order, with their values.
    pub fn literals(self) -> impl Iterator<Item = (usize, bool)> {
        let fixed = (0..u32::BITS as usize).filter(move |bit| self.care >> bit & 1 == 1);
        fixed.map(move |bit| (bit, self.value >> bit & 1 == 1))
    }

    /// As `p&!q`, or `truth` if no bit is fixed.
    pub fn spell(self, truth: &str, name: impl Fn(usize) -> String) -> String {
        let sign = |holds| if holds { "" } else { "!" };
        let literals = self.literals().map(|(bit, holds)| format!("{}{}", sign(holds), name(bit)));
        if self.care == 0 { truth.to_owned() } else { literals.collect::<Vec<_>>().join("&") }
    }
}

/// A guard over propositions as `p&!q | r`, unless that would be too long.
pub(super) fn spell(
    guards: &Guards,
    guard: Guard,
    truth: &str,
    name: impl Fn(usize) -> String,
) -> Option<String> {
    let cubes = cubes(guards, guard)?;
    Some(cubes.iter().map(|cube| cube.spell(truth, &name)).collect::<Vec<_>>().join(" | "))
}

fn cubes(guards: &Guards, guard: Guard) -> Option<Vec<Cube>> {
    let mut cover = Cover::default();
    let set = cover.sets.import(guards.diagrams(), guards.root(guard));
    if cover.sets.nodes().len() > MAX_NODES {
        return None;
    }
    cover.between(set, set, Cube::default()).map(|_| cover.cubes)
}

#[derive(Default)]
struct Cover {
    sets: Diagrams,
    cubes: Vec<Cube>,
}

impl Cover {
    /// Adds cubes, each under `prefix`, whose union lies between `lower` and `upper`, and returns it.
    fn between(&mut self, lower: Branch, upper: Branch, prefix: Cube) -> Option<Branch> {
        if lower == Branch::FALSE {
            return Some(lower);
        }
        if self.cubes.len() == MAX_CUBES || self.sets.steps() > MAX_STEPS {
            return None;
        }
        if upper == Branch::TRUE {
            self.cubes.push(prefix);
            return Some(upper);
        }
        let bit = self.sets.first_bit(lower).min(self.sets.first_bit(upper));
        let (lower, upper) = (self.sets.split(lower, bit), self.sets.split(upper, bit));
        let (mut only, mut left) = ([Branch::FALSE; 2], [Branch::FALSE; 2]);
        for side in 0..2 {
            let needed = self.apply(Operation::Minus, [lower[side], upper[1 - side]])?;
            only[side] = self.between(needed, upper[side], prefix.with(bit as usize, side == 1))?;
            left[side] = self.apply(Operation::Minus, [lower[side], only[side]])?;
        }
        let (left, room) = (self.apply(Operation::Or, left)?, self.apply(Operation::And, upper)?);
        let both = self.between(left, room, prefix)?;
        let [clear, set] = only.map(|only| self.apply(Operation::Or, [only, both]));
        Some(self.sets.test(bit, [clear?, set?]))
    }

    fn apply(&mut self, operation: Operation, sets: [Branch; 2]) -> Option<Branch> {
        self.sets.combine_sets(operation, sets).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::Alphabet;
    use crate::model::Letter;

    #[test]
    fn every_function_of_three_bits_is_covered_with_no_spare_cube() {
        let mut guards = Guards::new(&Alphabet::propositions(["p", "q", "r"]).unwrap());
        let table = |cube: &Cube| {
            (0..8).filter(|a| a & cube.care == cube.value).map(|a| 1 << a).sum::<u32>()
        };
        for function in 0..256_u32 {
            let letters = Letter::range(8).filter(|letter| function >> letter.0 & 1 == 1);
            let letters: Vec<_> = letters.map(|letter| guards.letter(letter)).collect();
            let guard = guards.any(letters).unwrap();
            let cubes = cubes(&guards, guard).unwrap();
            let without = |spare| {
                cubes.iter().filter(|&it| Some(it) != spare).fold(0, |all, it| all | table(it))
            };
            assert_eq!(without(None), function);
            assert!(cubes.iter().all(|cube| without(Some(cube)) != function));
        }
    }
}
