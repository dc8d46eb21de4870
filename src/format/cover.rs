//! From a [`Guard`] to a short formula: Minato and Morreale's irredundant sum of products.
//!
//! It covers an interval of functions, from `lower` to `upper`, by splitting on their first bit.
//! What can only be covered with the bit clear, or only with it set, is covered first; what is left
//! is covered by cubes that do not mention the bit. No cube or literal of the result can be dropped,
//! but it need not be the shortest, and for parity it is exponential.

use biodivine_lib_bdd::{Bdd, BddVariable};

use crate::automata::{Guard, Guards};

/// Past either of these, a sum of products is too long to read. Both are judgements.
pub(super) const MAX_CUBES: usize = 256;
const MAX_NODES: usize = 2048;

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
    let (diagram, mut cubes) = (guards.diagram(guard), Vec::new());
    cover(diagram, diagram, Cube::default(), &mut cubes)?;
    Some(cubes.iter().map(|cube| cube.spell(truth, &name)).collect::<Vec<_>>().join(" | "))
}

/// Adds cubes, each under `prefix`, whose union lies between `lower` and `upper`, and returns it.
fn cover(lower: &Bdd, upper: &Bdd, prefix: Cube, cubes: &mut Vec<Cube>) -> Option<Bdd> {
    if lower.is_false() {
        return Some(lower.clone());
    }
    if cubes.len() == MAX_CUBES || lower.size().max(upper.size()) > MAX_NODES {
        return None;
    }
    if upper.is_true() {
        cubes.push(prefix);
        return Some(upper.clone());
    }
    let bit = top(lower).min(top(upper));
    let [lower0, lower1] = [false, true].map(|value| lower.var_restrict(bit, value));
    let [upper0, upper1] = [false, true].map(|value| upper.var_restrict(bit, value));
    let under = |holds| prefix.with(bit.to_index(), holds);
    let only0 = cover(&lower0.and_not(&upper1), &upper0, under(false), cubes)?;
    let only1 = cover(&lower1.and_not(&upper0), &upper1, under(true), cubes)?;
    let left = lower0.and_not(&only0).or(&lower1.and_not(&only1));
    let both = cover(&left, &upper0.and(&upper1), prefix, cubes)?;
    Some(only0.var_select(bit, false).or(&only1.var_select(bit, true)).or(&both))
}

fn top(diagram: &Bdd) -> BddVariable {
    diagram.var_of(diagram.root_pointer())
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
            let (guard, mut cubes) = (guards.any(letters).unwrap(), Vec::new());
            cover(guards.diagram(guard), guards.diagram(guard), Cube::default(), &mut cubes);
            let without = |spare| {
                cubes.iter().filter(|&it| Some(it) != spare).fold(0, |all, it| all | table(it))
            };
            assert_eq!(without(None), function);
            assert!(cubes.iter().all(|cube| without(Some(cube)) != function));
        }
    }
}
