//! Between automata with any acceptance condition and parity tables.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::acceptance::{Acceptance, Marks};
use super::automaton::{OmegaAutomaton, Property, Transition};
use crate::automata::tables::check_table_size;
use crate::automata::{Alphabet, DeterministicBuf, ParityBuf};
use crate::budget::Cancellation;
use crate::graph::Numbering;
use crate::model::{Letter, State};
use crate::{Error, ErrorKind, Remedy, Result};

/// The most acceptance sets whose order of appearance is recorded. A judgement: each state may
/// need a copy for every order.
const MAX_RECORDED_SETS: usize = 6;

impl Property {
    /// A deterministic parity automaton for the language, with a column for each letter.
    ///
    /// # Errors
    /// If determinising it, or the table, passes a limit.
    ///
    /// ```
    /// let response = lariat::ltl::read("G(req -> F ack)", None)?;
    /// let lariat::automata::Model::Omega(response) = response.model else { panic!() };
    /// assert!(response.parity_table()?.is_buchi());
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn parity_table(&self) -> Result<ParityBuf> {
        let table = match self.weak_table() {
            Ok(weak) => return Ok(ParityBuf::from(&weak)),
            Err(error) if error.kind() == ErrorKind::Budget => return Err(error),
            Err(_) => self.automaton.parity_table(false),
        };
        match (table, &self.negation) {
            (Err(error), Some(negation)) if error.kind() == ErrorKind::Limit => {
                negation.parity_table(true)?.reduced()
            }
            (table, _) => table?.reduced(),
        }
    }

    /// A deterministic Büchi automaton for the language, with a column for each letter. For a weak
    /// language it is the minimal one.
    ///
    /// # Errors
    /// As [`parity_table`](Self::parity_table), or if the language has no such automaton.
    pub fn buchi_table(&self) -> Result<DeterministicBuf> {
        if let Ok(weak) = self.weak_table() {
            return Ok(weak);
        }
        self.parity_table()?.to_buchi()?.map_err(|_| {
            Error::unsupported(
                "the language has no deterministic Büchi automaton: it asks that something happen \
                 only finitely often, as `FG p` does",
            )
            .with_remedy(Remedy::Learn("omega"), "it can be learned from questions about words")
        })
    }
}

impl OmegaAutomaton {
    /// Labels a parity table that has a column for each letter of `alphabet`. Two priorities
    /// become Büchi or co-Büchi acceptance.
    ///
    /// # Errors
    /// If there are too many priorities, or the guards pass the limit on decision nodes.
    pub fn from_parity(alphabet: Alphabet, table: &ParityBuf) -> Result<Self> {
        // Neighbours of one parity are one level. Each level but the last is a set.
        let mut levels = if table.is_buchi() { vec![0, 1] } else { table.used_priorities() };
        levels.dedup_by_key(|priority| *priority % 2);
        let (sets, limit) = (levels.len() as u32 - 1, Marks::MAX_SETS);
        if sets > limit {
            return Err(Error::limit(format!("the priorities need more than {limit} sets")));
        }
        let marks = |priority| {
            let level = levels.partition_point(|&first| first <= priority) as u32 - 1;
            if level < sets { Marks::only(level) } else { Marks::NONE }
        };
        let merges = Transition::is_worth_merging(&alphabet);
        let blank = Self::new(alphabet, Acceptance::parity(levels[0].is_multiple_of(2), sets));
        let mut guards = Vec::new();
        let explored = blank.explore([State(0)], |source, state| {
            for letter in Letter::range(table.letter_count()) {
                if guards.len() == letter.index() {
                    guards.push(state.guards.letter(letter));
                }
                let marks = marks(table.priority(source, letter));
                state.add(guards[letter.index()], marks, table.next(source, letter));
            }
            if merges { state.merge_parallel() } else { Ok(()) }
        })?;
        Ok(explored.automaton)
    }

    /// A table for its language, or for the `complement`.
    fn parity_table(&self, complement: bool) -> Result<ParityBuf> {
        let is_small = |sets: Marks| sets.sets().count() <= MAX_RECORDED_SETS;
        let mut complete = match self.completed()? {
            Some(it) if is_small(it.acceptance.sets()) || ranks(&it.acceptance).is_some() => it,
            _ => self.trimmed()?.parity_automaton()?,
        };
        if complement {
            complete = complete.dual();
        }
        let condition = &complete.acceptance;
        match ranks(condition) {
            Some(ranks) => complete.tabulate((), |(), marks| {
                let decisive = ranks.iter().position(|&(set, _)| marks.contains(set));
                let accepts = decisive.map_or(condition.holds(Marks::NONE), |at| ranks[at].1);
                ((), priority(decisive.unwrap_or(ranks.len()), accepts))
            }),
            // The sets by latest appearance. Those that recur end up at the back.
            None => {
                complete.tabulate(condition.sets().sets().collect(), |order: &Vec<u32>, marks| {
                    let first =
                        order.iter().position(|&set| marks.contains(set)).unwrap_or(order.len());
                    let since =
                        order[first..].iter().fold(Marks::NONE, |all, &it| all | Marks::only(it));
                    let mut order = order.clone();
                    order.sort_by_key(|&set| marks.contains(set));
                    (order, priority(first, condition.holds(since)))
                })
            }
        }
    }

    /// This complete deterministic automaton beside a memory, which `step` updates by the marks of
    /// each transition while giving it a priority.
    fn tabulate<M: Clone + Eq + Hash>(
        &self,
        memory: M,
        step: impl Fn(&M, Marks) -> (M, u32),
    ) -> Result<ParityBuf> {
        let (letters, mut read) = (self.alphabet.letter_count(), FxHashMap::default());
        let mut found = Numbering::starting_at((State(0), memory));
        let (mut next, mut priorities) = (Vec::new(), Vec::new());
        while let Some((state, memory)) = found.next_unexpanded() {
            Cancellation::current().check()?;
            check_table_size(found.len(), letters)?;
            let mut row = vec![(State(0), 0); letters as usize];
            for t in self.transitions(state) {
                let (memory, priority) = step(&memory, self.marks_of(t));
                let edge = (found.number((t.target, memory)), priority);
                let read = read.entry(t.guard).or_insert_with(|| self.guards.letters(t.guard));
                read.iter().for_each(|letter| row[letter.index()] = edge);
            }
            next.extend(row.iter().map(|edge| edge.0));
            priorities.extend(row.iter().map(|edge| edge.1));
        }
        ParityBuf::from_tables(letters as usize, next, priorities)
    }
}

impl Acceptance {
    /// HOA's `parity min even` or `parity min odd`, on this many sets.
    pub(crate) fn parity(is_even: bool, sets: u32) -> Self {
        let accepts = |set: u32| set.is_multiple_of(2) == is_even;
        let atom = |set| if accepts(set) { Self::Inf(set) } else { Self::Fin(set) };
        let Some(last) = sets.checked_sub(1) else {
            return if is_even { Self::ALWAYS } else { Self::NEVER };
        };
        (0..last).rev().fold(atom(last), |rest, set| {
            let parts = vec![atom(set), rest];
            if accepts(set) { Self::Any(parts) } else { Self::All(parts) }
        })
    }
}

fn priority(rank: usize, accepts: bool) -> u32 {
    2 * rank as u32 + u32::from(!accepts)
}

/// If it is a parity condition in any spelling: its sets, each with the verdict on a run in which
/// it recurs and no earlier one does.
fn ranks(condition: &Acceptance) -> Option<Vec<(u32, bool)>> {
    let (mut left, mut ranks) = (condition.sets(), Vec::new());
    while left != Marks::NONE {
        let (set, accepts) = left.sets().find_map(|set| {
            let [surely, possibly] = [(Marks::only(set), left), (left, Marks::only(set))]
                .map(|(inf, fin)| condition.holds_given(inf, fin));
            (surely == possibly).then_some((set, surely))
        })?;
        ranks.push((set, accepts));
        left = left.without(Marks::only(set));
    }
    Some(ranks)
}
