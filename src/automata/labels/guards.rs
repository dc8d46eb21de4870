//! Sets of letters, as shared binary decision diagrams over the bits of a letter.
//!
//! An event's letter is its index in binary, so events and propositions need one representation.

use std::collections::VecDeque;
use std::sync::LazyLock;

use biodivine_lib_bdd::{Bdd, BddPartialValuation, BddVariable, BddVariableSet, op_function};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::alphabet::Alphabet;
use super::projections::Projections;
use crate::model::Letter;
use crate::{Error, Result};

static BITS: LazyLock<BddVariableSet> = LazyLock::new(|| BddVariableSet::new_anonymous(32));

/// A set of letters, held by a [`Guards`]. Within one store, equal sets are equal guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guard(u32);

impl Guard {
    /// No letter.
    pub const NEVER: Self = Self(0);
    /// Every letter of the alphabet.
    pub const ALWAYS: Self = Self(1);

    /// A small number that identifies the guard in its store.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Operation {
    And,
    Or,
    Minus,
}

/// The guards over one alphabet. Each operation is computed once and remembered.
///
/// ```
/// use lariat::{automata::{Alphabet, Guards}, model::Letter};
///
/// let mut guards = Guards::new(&Alphabet::propositions(["req", "ack"])?);
/// let (req, ack) = (guards.named(0), guards.named(1));
/// let unanswered = guards.minus(req, ack)?;
/// assert_eq!(guards.pick(unanswered), Some(Letter(0b01)));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guards {
    events: bool,
    bits: u32,
    diagrams: IndexSet<Bdd, FxBuildHasher>,
    projections: Vec<Projections>,
    /// With at most 64 letters, the lowest projection is a guard's whole truth table.
    by_truth_table: FxHashMap<u64, Guard>,
    nodes: usize,
    results: FxHashMap<(Operation, Guard, Guard), Guard>,
}

impl Guards {
    /// The most decision nodes in one guard. A judgement, which bounds the time of one operation.
    const MAX_GUARD_NODES: usize = 1 << 18;
    /// The most decision nodes in all the guards of a store. A judgement, which bounds memory.
    const MAX_NODES: usize = 1 << 23;

    /// A store that holds only [`Guard::NEVER`] and [`Guard::ALWAYS`].
    pub fn new(alphabet: &Alphabet) -> Self {
        // An alphabet with no events still needs `ALWAYS` to differ from `NEVER`.
        let last = alphabet.letter_count().saturating_sub(1) as u32;
        let bits = u32::BITS - last.leading_zeros();
        let at_most_last = (0..bits).fold(BITS.mk_true(), |lower_bits_fit, bit| {
            let clear = BITS.mk_not_var(variable(bit));
            if last >> bit & 1 == 1 {
                clear.or(&lower_bits_fit)
            } else {
                clear.and(&lower_bits_fit)
            }
        });
        let mut guards = Self {
            events: alphabet.has_events(),
            bits,
            diagrams: IndexSet::default(),
            projections: Vec::new(),
            by_truth_table: FxHashMap::default(),
            nodes: 0,
            results: FxHashMap::default(),
        };
        guards.intern(BITS.mk_false());
        guards.intern(at_most_last);
        guards
    }

    /// One more than the largest [`Guard::index`].
    pub fn count(&self) -> usize {
        self.diagrams.len()
    }

    /// The set that holds `letter` alone.
    pub fn letter(&mut self, letter: Letter) -> Guard {
        self.cube(u32::MAX, letter.0)
    }

    /// The valuations that agree with `value` on the propositions in the mask `care`.
    pub fn cube(&mut self, care: u32, value: u32) -> Guard {
        let tested = (0..self.bits).filter(|bit| care >> bit & 1 == 1);
        let literals: Vec<_> = tested.map(|bit| (variable(bit), value >> bit & 1 == 1)).collect();
        self.intern(BITS.mk_conjunctive_clause(&BddPartialValuation::from_values(&literals)))
    }

    /// The letters in which event or proposition `index` happens or holds.
    pub fn named(&mut self, index: usize) -> Guard {
        if self.events {
            self.letter(Letter::at(index))
        } else {
            self.intern(BITS.mk_var(variable(index as u32)))
        }
    }

    /// The letters in both.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn and(&mut self, a: Guard, b: Guard) -> Result<Guard> {
        match (a.min(b), a.max(b)) {
            _ if self.plainly_disjoint(a, b) => Ok(Guard::NEVER),
            (low, high) if low == Guard::ALWAYS || low == high => Ok(high),
            (low, high) => self.apply(Operation::And, low, high),
        }
    }

    /// The letters in either.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn or(&mut self, a: Guard, b: Guard) -> Result<Guard> {
        match (a.min(b), a.max(b)) {
            (Guard::ALWAYS, _) => Ok(Guard::ALWAYS),
            (low, high) if low == Guard::NEVER || low == high => Ok(high),
            (low, high) => self.apply(Operation::Or, low, high),
        }
    }

    /// The letters in `a` but not in `b`.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn minus(&mut self, a: Guard, b: Guard) -> Result<Guard> {
        match b {
            _ if self.plainly_disjoint(a, b) => Ok(a),
            _ if b == a || b == Guard::ALWAYS => Ok(Guard::NEVER),
            _ => self.apply(Operation::Minus, a, b),
        }
    }

    /// The other letters of the alphabet.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn not(&mut self, guard: Guard) -> Result<Guard> {
        self.minus(Guard::ALWAYS, guard)
    }

    /// The letters in any of `guards`.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    pub fn any(&mut self, guards: impl IntoIterator<Item = Guard>) -> Result<Guard> {
        // Joining in pairs keeps the partial unions of thousands of events small.
        let mut queue: VecDeque<_> = guards.into_iter().collect();
        loop {
            match (queue.pop_front(), queue.pop_front()) {
                (Some(a), Some(b)) => queue.push_back(self.or(a, b)?),
                (last, _) => return Ok(last.unwrap_or(Guard::NEVER)),
            }
        }
    }

    /// The guard of `other`, a store over the same alphabet, as a guard of this one.
    pub fn import(&mut self, other: &Self, guard: Guard) -> Guard {
        self.intern(other.diagram(guard).clone())
    }

    /// The guard of `other` with `images[i]`, a guard of this store, in place of its name `i`.
    pub(crate) fn substitute(
        &mut self,
        other: &Self,
        guard: Guard,
        images: &[Guard],
    ) -> Result<Guard> {
        if other.events {
            let events = other.letters(guard);
            return self.any(events.iter().filter_map(|event| images.get(event.index()).copied()));
        }
        let diagram = other.diagram(guard);
        // A diagram lists its two leaves first, and each node after its children.
        let mut nodes = vec![Guard::NEVER, Guard::ALWAYS];
        for node in diagram.pointers().skip(2) {
            let test = images[diagram.var_of(node).to_index()];
            let high = self.and(nodes[diagram.high_link_of(node).to_index()], test)?;
            let low = self.minus(nodes[diagram.low_link_of(node).to_index()], test)?;
            nodes.push(self.or(low, high)?);
        }
        Ok(nodes[diagram.root_pointer().to_index()])
    }

    /// Every letter of `guard`, in order. Over many propositions these can be billions.
    pub fn letters(&self, guard: Guard) -> Vec<Letter> {
        let diagram = self.diagram(guard);
        let (mut letters, mut open) = (Vec::new(), vec![(diagram.root_pointer(), 0, 0)]);
        while let Some((node, bit, letter)) = open.pop() {
            if node.is_zero() {
                continue;
            } else if bit == self.bits {
                letters.push(Letter(letter));
                continue;
            }
            let (low, high) = if diagram.var_of(node) == variable(bit) {
                (diagram.low_link_of(node), diagram.high_link_of(node))
            } else {
                (node, node)
            };
            open.extend([(low, bit + 1, letter), (high, bit + 1, letter | 1 << bit)]);
        }
        letters.sort_unstable();
        letters
    }

    /// Whether `letter`, a letter of the alphabet, is in `guard`.
    pub fn contains(&self, guard: Guard, letter: Letter) -> bool {
        let diagram = self.diagram(guard);
        let mut node = diagram.root_pointer();
        while !node.is_terminal() {
            let set = letter.0 >> diagram.var_of(node).to_index() & 1 == 1;
            node = if set { diagram.high_link_of(node) } else { diagram.low_link_of(node) };
        }
        node.is_one()
    }

    /// Some letter of `guard`, with no bit set that could be left clear.
    pub fn pick(&self, guard: Guard) -> Option<Letter> {
        let valuation = self.diagram(guard).first_valuation()?;
        Some(Letter((0..self.bits).map(|bit| u32::from(valuation[variable(bit)]) << bit).sum()))
    }

    /// The diagram of `guard`: variable `i` is bit `i` of the letter.
    pub(crate) fn diagram(&self, guard: Guard) -> &Bdd {
        &self.diagrams[guard.index()]
    }

    fn intern(&mut self, diagram: Bdd) -> Guard {
        let (index, new) = self.diagrams.insert_full(diagram);
        if new {
            self.nodes += self.diagrams[index].size();
            self.projections.push(Projections::of(&self.diagrams[index]));
            if self.bits <= Projections::EXACT_BITS {
                self.by_truth_table.insert(self.projections[index].lowest(), Guard(index as u32));
            }
        }
        Guard(index as u32)
    }

    #[inline]
    fn plainly_disjoint(&self, a: Guard, b: Guard) -> bool {
        self.projections[a.index()].is_disjoint(&self.projections[b.index()])
    }

    fn apply(&mut self, operation: Operation, a: Guard, b: Guard) -> Result<Guard> {
        let (left, right) =
            (self.projections[a.index()].lowest(), self.projections[b.index()].lowest());
        let (function, truth_table): (fn(_, _) -> _, _) = match operation {
            Operation::And => (op_function::and, left & right),
            Operation::Or => (op_function::or, left | right),
            Operation::Minus => (op_function::and_not, left & !right),
        };
        let known = if self.bits <= Projections::EXACT_BITS {
            self.by_truth_table.get(&truth_table)
        } else {
            self.results.get(&(operation, a, b))
        };
        if let Some(&known) = known {
            return Ok(known);
        }
        let room = Self::MAX_GUARD_NODES.min(Self::MAX_NODES.saturating_sub(self.nodes));
        let diagram = Bdd::binary_op_with_limit(room, self.diagram(a), self.diagram(b), function)
            .ok_or_else(|| {
            let (one, all) = (Self::MAX_GUARD_NODES, Self::MAX_NODES);
            Error::limit(format!(
                "the labels pass the limit of {one} decision nodes in one, or {all} in all"
            ))
        })?;
        let result = self.intern(diagram);
        if self.bits > Projections::EXACT_BITS {
            self.results.insert((operation, a, b), result);
        }
        Ok(result)
    }
}

fn variable(bit: u32) -> BddVariable {
    BddVariable::from_index(bit as usize)
}
