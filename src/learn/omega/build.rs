//! From a saturated family to a parity automaton, after Bohn and Löding's "Constructing
//! deterministic parity automata from positive and negative examples".
//!
//! Each state of a loop automaton gets a colour, which can only fall as a word goes on. The parity
//! automaton runs a copy of each loop automaton for each of its colours but the highest. At the
//! root, the first copy whose colour has fallen to its own gives the priority, and it and the later
//! copies restart. Older roots have lower priorities, as a cycle belongs to its oldest state.

use super::loops::LoopAutomaton;
use super::work::Work;
use crate::automata::{DeterministicBuf, ParityBuf};
use crate::graph::{Numbering, reaching};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// The most edges, and running copies, in all the states that are built. A judgement: recolouring
/// that many takes a few hundred megabytes.
const MAX_ENTRIES: usize = 1 << 23;

/// Recolouring an edge costs about this many steps for each priority.
const STEPS_PER_PRIORITY: usize = 2;

/// The colour of each state of a saturated loop automaton.
pub(super) struct Colouring {
    colours: Vec<u32>,
    lowest: u32,
    highest: u32,
}

impl Colouring {
    /// Round i colours each state from which all uncoloured `idempotent` states that it reaches
    /// accept if i is even, and reject if it is odd.
    pub fn new(automaton: &LoopAutomaton, idempotent: &[bool], work: &mut Work) -> Result<Self> {
        let states = State::range(automaton.state_count());
        let successors = |state| automaton.row(state).iter().flatten().copied();
        let (mut colours, mut highest) = (vec![0_u32; automaton.state_count()], 0_u32);
        loop {
            work.spend(automaton.state_count() * automaton.letter_count())?;
            let is_opposed = |&state: &State| {
                let is_open = idempotent[state.index()] && colours[state.index()] == highest;
                is_open && automaton.is_accepting(state) != highest.is_multiple_of(2)
            };
            let later = reaching(colours.len(), successors, states.clone().filter(is_opposed));
            if !later.contains(&true) {
                let lowest = colours.iter().copied().min().unwrap_or(0);
                return Ok(Self { colours, lowest, highest });
            }
            highest += 1;
            colours.iter_mut().zip(later).filter(|it| it.1).for_each(|(it, _)| *it = highest);
        }
    }
}

/// A state of the leading automaton, and of each copy. A copy sleeps outside its region.
type Key = (State, Vec<Option<State>>);

/// The parity automaton of the family, on the graph of `leading` if that can carry its language.
pub(super) fn build(
    leading: &DeterministicBuf,
    loops: &[&LoopAutomaton],
    colourings: &[&Colouring],
    work: &mut Work,
) -> Result<ParityBuf> {
    let product = product(leading, loops, colourings, work)?;
    let edges = product.state_count() * product.letter_count();
    work.spend(STEPS_PER_PRIORITY * edges * product.used_priorities().len())?;
    product.recoloured(leading, 0)?.map_or_else(|| product.reduced(), Ok)
}

fn product(
    leading: &DeterministicBuf,
    loops: &[&LoopAutomaton],
    colourings: &[&Colouring],
    work: &mut Work,
) -> Result<ParityBuf> {
    let letters = leading.letter_count();
    // The root of each copy, and where each root's copies start.
    let (mut owners, mut firsts) = (Vec::new(), Vec::new());
    for (root, Colouring { lowest, highest, .. }) in colourings.iter().enumerate() {
        firsts.push(owners.len());
        owners.extend((*lowest..*highest).map(|_| root));
    }
    let band = colourings.iter().map(|it| (it.highest + 1).next_multiple_of(2)).max().unwrap_or(0);

    let start = owners.iter().map(|&root| (root == 0).then_some(State(0))).collect();
    let mut found = Numbering::<Key>::starting_at((State(0), start));
    let (mut next, mut priorities) = (Vec::new(), Vec::new());
    while let Some((state, copies)) = found.next_unexpanded() {
        work.spend(letters * (8 + copies.len()))?;
        if found.len() * (letters + copies.len()) > MAX_ENTRIES {
            return Err(Error::budget(format!(
                "the next hypothesis passes the limit of {MAX_ENTRIES} entries in its tables"
            )));
        }
        for letter in Letter::range(letters) {
            let step =
                |(copy, &root): (&Option<State>, &usize)| loops[root].row((*copy)?)[letter.index()];
            let mut copies: Vec<_> = copies.iter().zip(&owners).map(step).collect();
            let root = leading.next(state, letter);
            let Colouring { colours, lowest, highest } = colourings[root.index()];
            let own = &mut copies[firsts[root.index()]..][..(highest - lowest) as usize];
            let has_fallen = |(colour, copy): (u32, &Option<State>)| {
                copy.is_none_or(|state| colours[state.index()] <= colour)
            };
            let first = (*lowest..).zip(&*own).position(has_fallen).unwrap_or(own.len());
            own[first..].fill(Some(State(0)));
            priorities.push(root.0 * band + lowest + first as u32);
            next.push(found.number((root, copies)));
        }
    }
    ParityBuf::from_tables(letters, next, priorities)
}
