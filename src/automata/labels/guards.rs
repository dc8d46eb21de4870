//! Sets of letters, as shared binary decision diagrams over the bits of a letter.
//!
//! An event's letter is its index in binary, so events and propositions need one representation.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::alphabet::Alphabet;
use super::diagrams::{Branch, Diagrams, Kind, Operation};
pub use super::store::Guard;
use super::store::Store;
use crate::Result;
use crate::model::Letter;

/// The guards over one alphabet. Copies share their memory until one of them is changed.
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
    store: Arc<Store>,
}

impl Guards {
    /// A store that holds only [`Guard::NEVER`] and [`Guard::ALWAYS`].
    pub fn new(alphabet: &Alphabet) -> Self {
        // An alphabet with no events still needs `ALWAYS` to differ from `NEVER`.
        let last = alphabet.letter_count().saturating_sub(1) as u32;
        let bits = u32::BITS - last.leading_zeros();
        let mut diagrams = Diagrams::default();
        // Built from the last bit tested, for lower bits that are too high and that are not.
        let [_, at_most_last] =
            (0..bits).rev().fold([Branch::FALSE, Branch::TRUE], |[too_high, fitting], bit| {
                let is_set = last >> bit & 1 == 1;
                let mixed = diagrams.test(bit, [fitting, too_high]);
                if is_set { [mixed, fitting] } else { [too_high, mixed] }
            });
        let store = Arc::new(Store::new(diagrams, at_most_last));
        Self { events: alphabet.has_events(), bits, store }
    }

    /// One more than the largest [`Guard::index`].
    pub fn count(&self) -> usize {
        self.store.count()
    }

    /// The set that holds `letter` alone.
    pub fn letter(&mut self, letter: Letter) -> Guard {
        self.cube(u32::MAX, letter.0)
    }

    /// The valuations that agree with `value` on the propositions in the mask `care`.
    pub fn cube(&mut self, care: u32, value: u32) -> Guard {
        let (bits, store) = (self.bits, self.store_mut());
        let tested = (0..bits).rev().filter(|bit| care >> bit & 1 == 1);
        let root = tested.fold(Branch::TRUE, |rest, bit| {
            let (is_set, none) = (value >> bit & 1 == 1, Branch::FALSE);
            store.diagrams.test(bit, if is_set { [none, rest] } else { [rest, none] })
        });
        store.guard(root)
    }

    /// Whether the letters are events, and not valuations.
    pub(crate) fn has_events(&self) -> bool {
        self.events
    }

    /// The letters in which event or proposition `index` happens or holds.
    pub fn named(&mut self, index: usize) -> Guard {
        if self.events { self.letter(Letter::at(index)) } else { self.cube(1 << index, u32::MAX) }
    }

    /// The letters in both.
    ///
    /// # Errors
    /// If the guards pass the limit on decision nodes.
    #[inline]
    pub fn and(&mut self, a: Guard, b: Guard) -> Result<Guard> {
        match (a.min(b), a.max(b)) {
            _ if self.store.plainly_disjoint(a, b) => Ok(Guard::NEVER),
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
            _ if self.store.plainly_disjoint(a, b) => Ok(a),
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
        if Arc::ptr_eq(&self.store, &other.store) {
            return guard;
        }
        let store = self.store_mut();
        let root = store.diagrams.import(other.diagrams(), other.root(guard));
        store.guard(root)
    }

    /// The guard of `other` with `images[i]`, a guard of this store, in place of proposition `i`.
    pub(crate) fn substitute(
        &mut self,
        other: &Self,
        guard: Guard,
        images: &[Guard],
    ) -> Result<Guard> {
        let mut failure = None;
        let choose = |bit: u32, [clear, set]: [Guard; 2]| {
            let test = images[bit as usize];
            let chosen = self
                .and(set, test)
                .and_then(|set| self.minus(clear, test).and_then(|clear| self.or(clear, set)));
            chosen.map_err(|error| failure = Some(error)).unwrap_or(Guard::NEVER)
        };
        let image = other.diagrams().fold(other.root(guard), Guard, choose);
        failure.map_or(Ok(image), Err)
    }

    /// Every letter of `guard`, in order. Over many propositions these can be billions.
    pub fn letters(&self, guard: Guard) -> Vec<Letter> {
        self.letters_without(guard, Guard::NEVER)
    }

    /// Every letter of `guard` that is not in `left_out`, in order.
    pub(crate) fn letters_without(&self, guard: Guard, left_out: Guard) -> Vec<Letter> {
        let mut open = vec![([guard, left_out].map(|it| self.root(it)), 0, 0)];
        let mut letters = Vec::new();
        while let Some((branches @ [within, without], bit, letter)) = open.pop() {
            if within == Branch::FALSE || within == without || without == Branch::TRUE {
                continue;
            } else if bit == self.bits {
                letters.push(Letter(letter));
                continue;
            }
            let [within, without] = branches.map(|it| self.diagrams().split(it, bit));
            let way = |set: u32| [within, without].map(|ways| ways[set as usize]);
            open.extend([0, 1].map(|set| (way(set), bit + 1, letter | set << bit)));
        }
        letters.sort_unstable();
        letters
    }

    /// Whether `guard` holds more than half of the alphabet.
    pub(crate) fn is_majority(&self, guard: Guard) -> bool {
        let mean = |_, [clear, set]: [f64; 2]| clear.midpoint(set);
        let share = |guard| self.diagrams().fold(self.root(guard), f64::from, mean);
        2.0 * share(guard) > share(Guard::ALWAYS)
    }

    /// Whether `letter`, a letter of the alphabet, is in `guard`.
    pub fn contains(&self, guard: Guard, letter: Letter) -> bool {
        let mut branch = self.root(guard);
        while let Kind::Node(number) = branch.kind() {
            let node = self.diagrams().nodes()[number];
            branch = node.branches[(letter.0 >> node.bit & 1) as usize];
        }
        branch == Branch::TRUE
    }

    /// Some letter of `guard`, with no bit set that could be left clear.
    pub fn pick(&self, guard: Guard) -> Option<Letter> {
        let (mut branch, mut letter) = (self.root(guard), 0);
        while let Kind::Node(number) = branch.kind() {
            let node = self.diagrams().nodes()[number];
            let must_set = node.branches[0] == Branch::FALSE;
            branch = node.branches[usize::from(must_set)];
            letter |= u32::from(must_set) << node.bit;
        }
        (branch == Branch::TRUE).then_some(Letter(letter))
    }

    /// Whether each letter of `a` is in `b`. It says no if finding out would pass a limit.
    pub(crate) fn is_subset(&self, a: Guard, b: Guard) -> bool {
        self.store.may_be_subset(a, b)
            && self.diagrams().is_subset(self.root(a), self.root(b), &mut FxHashSet::default())
    }

    /// The memory for a copy that can grow, which the first change of a shared store makes.
    pub(crate) fn bytes_to_change(&self) -> usize {
        96 * self.diagrams().nodes().len()
    }

    /// The nodes of all the guards.
    #[inline]
    pub(crate) fn diagrams(&self) -> &Diagrams {
        &self.store.diagrams
    }

    /// The diagram of `guard`.
    #[inline]
    pub(crate) fn root(&self, guard: Guard) -> Branch {
        self.store.root(guard)
    }

    #[inline]
    pub(super) fn store_mut(&mut self) -> &mut Store {
        Arc::make_mut(&mut self.store)
    }

    fn apply(&mut self, operation: Operation, a: Guard, b: Guard) -> Result<Guard> {
        let roots = [self.root(a), self.root(b)];
        self.store_mut().combine(operation, roots)
    }
}
