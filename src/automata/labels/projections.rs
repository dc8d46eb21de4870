//! A summary of a guard that answers most questions about it without its diagram.
//!
//! A letter's bits are cut into windows of six. A guard's projection onto a window is the set of
//! values that its letters have there, which fits in one word. Two guards are disjoint if their
//! projections onto some window are.

use biodivine_lib_bdd::Bdd;

/// The bits of a letter in one window.
const WINDOW: usize = u64::BITS.ilog2() as usize;
const WINDOWS: usize = (u32::BITS as usize).div_ceil(WINDOW);

/// A guard's projection onto each window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projections([u64; WINDOWS]);

impl Projections {
    /// Letters of at most this many bits are known exactly from [`lowest`](Self::lowest).
    pub(super) const EXACT_BITS: u32 = WINDOW as u32;

    pub(super) fn of(diagram: &Bdd) -> Self {
        let mut nodes = Vec::with_capacity(diagram.size());
        nodes.extend([[0; WINDOWS], [u64::MAX; WINDOWS]]);
        for node in diagram.pointers().skip(2) {
            let low = nodes[diagram.low_link_of(node).to_index()];
            let high = nodes[diagram.high_link_of(node).to_index()];
            let bit = diagram.var_of(node).to_index();
            // The values in which the bit is clear: 0x5555…, 0x3333…, 0x0f0f… and so on.
            let (window, clear) = (bit / WINDOW, u64::MAX / ((1 << (1 << (bit % WINDOW))) + 1));
            let mut both: [u64; WINDOWS] = std::array::from_fn(|at| low[at] | high[at]);
            both[window] = low[window] & clear | high[window] & !clear;
            nodes.push(both);
        }
        Self(nodes[diagram.root_pointer().to_index()])
    }

    /// The values of the lowest six bits.
    #[inline]
    pub(super) fn lowest(&self) -> u64 {
        self.0[0]
    }

    /// If true, the guards share no letter.
    #[inline]
    pub(super) fn is_disjoint(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use biodivine_lib_bdd::BddVariableSet;

    #[test]
    fn disjointness_is_seen_within_a_window_but_not_across_two() {
        let bits = BddVariableSet::new_anonymous(32);
        let of = |text| Projections::of(&bits.eval_expression_string(text));
        assert_eq!(of("x_0 & !x_1").lowest(), 0x2222_2222_2222_2222);
        assert!(of("x_6 <=> x_7").is_disjoint(&of("x_6 ^ x_7")));
        assert!(!of("x_5 <=> x_6").is_disjoint(&of("x_5 ^ x_6")));
    }
}
