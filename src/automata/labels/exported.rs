//! A guard as a diagram on its own, for those who spell it out.

use std::sync::OnceLock;

use biodivine_lib_bdd::{Bdd, BddNode, BddPointer, BddVariable};

use super::guards::{Guard, Guards};

/// The diagrams that were asked for since the guards last changed, by guard.
#[derive(Debug, Default)]
pub(super) struct Exported(OnceLock<Vec<OnceLock<Bdd>>>);

impl Exported {
    #[inline]
    pub fn forget(&mut self) {
        self.0.take();
    }
}

impl Clone for Exported {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Guards {
    /// The diagram of `guard`: variable `i` is bit `i` of the letter.
    pub(crate) fn diagram(&self, guard: Guard) -> &Bdd {
        let all = self.exported.0.get_or_init(|| vec![OnceLock::new(); self.count()]);
        all[guard.index()].get_or_init(|| {
            let mut nodes = vec![BddNode::mk_zero(u32::BITS as u16)];
            nodes.extend((guard != Guard::NEVER).then(|| BddNode::mk_one(u32::BITS as u16)));
            let leaf = |value| BddPointer::from_bool(value == 1);
            self.diagrams().fold(self.root(guard), leaf, |bit, [clear, set]| {
                nodes.push(BddNode::mk_node(BddVariable::from_index(bit as usize), clear, set));
                BddPointer::from_index(nodes.len() - 1)
            });
            Bdd::from_nodes(&nodes).expect("each node follows its children")
        })
    }
}
