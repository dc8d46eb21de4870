//! From a diagram with many leaves to a guard for each: the letters that lead there.

use std::ops::Range;

use super::diagrams::{Branch, Diagrams, Kind, Node, Operation, too_large};
use super::guards::{Guard, Guards};
use crate::Result;

/// The most leaves, summed over nodes, that are kept from one diagram to the next. A single one may
/// have four times as many. Both are judgements.
const MAX_KEPT: usize = 1 << 21;

/// What is known of the nodes of one [`Diagrams`], in terms of one [`Guards`].
#[derive(Default)]
pub(crate) struct Preimages {
    /// By node, its part of `lists`, which is empty until it is known.
    ranges: Vec<Range<u32>>,
    /// The leaves below a node in order, each with the letters that lead there.
    lists: Vec<(u32, Branch)>,
    steps: usize,
}

impl Preimages {
    /// How many preimages of nodes it has worked out.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The leaves that some letter reaches from `root`, in order, each with all those letters.
    pub fn of(
        &mut self,
        diagrams: &Diagrams,
        root: Branch,
        guards: &mut Guards,
    ) -> Result<Vec<(u32, Guard)>> {
        if self.lists.len() > MAX_KEPT {
            self.lists.clear();
            self.ranges.clear();
        }
        self.ranges.resize(diagrams.nodes().len(), 0..0);
        let (all_letters, store) = (guards.root(Guard::ALWAYS), guards.store_mut());
        let range = self.below(diagrams, root, &mut store.diagrams)?;
        let mut found = Vec::with_capacity(range.len());
        for &(leaf, letters) in &self.lists[range.start as usize..range.end as usize] {
            let guard = store.combine(Operation::And, [letters, all_letters])?;
            found.extend((guard != Guard::NEVER).then_some((leaf, guard)));
        }
        Ok(found)
    }

    fn below(
        &mut self,
        source: &Diagrams,
        from: Branch,
        sets: &mut Diagrams,
    ) -> Result<Range<u32>> {
        let number = match from.kind() {
            Kind::Leaf(leaf) => {
                self.lists.push((leaf, Branch::TRUE));
                return Ok(self.lists.len() as u32 - 1..self.lists.len() as u32);
            }
            Kind::Node(number) if self.ranges[number].is_empty() => number,
            Kind::Node(number) => return Ok(self.ranges[number].clone()),
        };
        let Node { bit, branches: [clear, set] } = source.nodes()[number];
        let (mut clear, mut set) =
            (self.below(source, clear, sets)?, self.below(source, set, sets)?);
        let start = self.lists.len();
        while !clear.is_empty() || !set.is_empty() {
            let (left, right) = (self.head(&clear), self.head(&set));
            let leaf = left.0.min(right.0);
            clear.start += u32::from(left.0 == leaf);
            set.start += u32::from(right.0 == leaf);
            let letters = |head: (u32, Branch)| if head.0 == leaf { head.1 } else { Branch::FALSE };
            self.lists.push((leaf, sets.test(bit, [letters(left), letters(right)])));
        }
        self.steps += self.lists.len() - start;
        sets.check_size()?;
        if self.lists.len() > 4 * MAX_KEPT {
            return Err(too_large());
        }
        self.ranges[number] = start as u32..self.lists.len() as u32;
        Ok(self.ranges[number].clone())
    }

    /// The first entry of a list; after its end, a leaf past all others.
    #[inline]
    fn head(&self, list: &Range<u32>) -> (u32, Branch) {
        if list.is_empty() { (u32::MAX, Branch::FALSE) } else { self.lists[list.start as usize] }
    }
}
