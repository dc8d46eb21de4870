//! Explaining a counterexample that counts high by a capacity, or by a rule at the top.
//!
//! Given to the segment, such a word would cost a state for every count on its way. Instead the
//! least count at which climbing goes wrong is found by doubling and bisection. Then each rule at
//! the top that a counterexample crosses is chosen by a tournament among all that it could be.

use std::num::NonZeroU32;

use super::heights::{Heights, height, separator};
use super::simplify::simplify;
use crate::Result;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::{Roca, Session};
use crate::model::{Configuration, Instruction, Letter, Rule, State, Zone};

/// Below this, a count is spelled out in states; a judgement. Wrong guesses fail at low counts.
const LEAST_CAPACITY: u32 = 8;

/// The control states in which each count is tried; a judgement.
const STATES_TRIED: usize = 8;

/// A better guess than `automaton`, which is wrong on `word`, if the fault lies at the top.
pub(super) fn mend(
    automaton: &OneCounterBuf,
    word: &Word,
    session: &mut Session<Roca>,
) -> Result<Option<OneCounterBuf>> {
    match automaton.capacity() {
        Some(capacity) => mend_top(automaton, capacity.get(), word, session),
        None if height(automaton, word) < LEAST_CAPACITY => Ok(None),
        None => {
            // An automaton with a capacity cannot be simplified, and its period should be 1.
            let endless = simplify(automaton.clone());
            let capacity = find(&endless, height(&endless, word) + 2, session)?;
            Ok(capacity.map(|capacity| endless.with_capacity(Some(capacity))))
        }
    }
}

/// The count just below the least, up to `ceiling`, to which the target does not climb.
fn find(
    endless: &OneCounterBuf,
    ceiling: u32,
    session: &mut Session<Roca>,
) -> Result<Option<NonZeroU32>> {
    let mut fails = |counter| -> Result<bool> {
        // No word may pass the count on its way there.
        for word in Heights::new(endless, counter).climbs(counter, STATES_TRIED) {
            if session.refutes(&word, endless.accepts(&word))? {
                return Ok(true);
            }
        }
        Ok(false)
    };
    if fails(LEAST_CAPACITY)? {
        return Ok(None);
    }
    let (mut good, mut bad) = (LEAST_CAPACITY, LEAST_CAPACITY);
    while bad == good {
        if good >= ceiling {
            return Ok(None);
        }
        bad = good.saturating_mul(2).min(ceiling);
        if !fails(bad)? {
            good = bad;
        }
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if fails(middle)? { &mut bad } else { &mut good }) = middle;
    }
    Ok(NonZeroU32::new(good))
}

/// Changes the first rule at the top that `word` crosses and the target disowns.
fn mend_top(
    automaton: &OneCounterBuf,
    capacity: u32,
    word: &Word,
    session: &mut Session<Roca>,
) -> Result<Option<OneCounterBuf>> {
    let (mut position, mut tried) = (automaton.start(), Vec::new());
    for (read, &letter) in word.iter().enumerate() {
        let Some(Configuration { state, counter }) = position else { break };
        position = automaton.step(position, letter);
        if counter == capacity && !tried.contains(&(state, letter)) {
            tried.push((state, letter));
            let present = automaton.view().rule_in(state, letter, Zone::Full);
            let best = best_rule(automaton, capacity, &word[..=read], present, session)?;
            if best != present {
                let mut mended = automaton.clone();
                mended.set_rule_in(state, letter, Zone::Full, best);
                return Ok(Some(mended));
            }
        }
    }
    Ok(None)
}

/// The rule for the last letter of `word`, which is read at the top. Each rival takes on the best
/// so far with one word that tells their targets apart, and that does not itself push at the top.
fn best_rule(
    automaton: &OneCounterBuf,
    capacity: u32,
    word: &[Letter],
    mut best: Rule,
    session: &mut Session<Roca>,
) -> Result<Rule> {
    let endless = automaton.clone().with_capacity(None);
    let rivals = [Instruction::Nop, Instruction::Dec, Instruction::Reset].into_iter().flat_map(
        |instruction| State::range(endless.state_count()).map(move |to| Rule::new(to, instruction)),
    );
    for rival in [Rule::REJECT].into_iter().chain(rivals) {
        let targets = [best, rival].map(|rule| rule.apply(capacity).ok().flatten());
        if let Some(ending) = separator(&endless, targets, capacity) {
            let end = ending.iter().fold(targets[0], |at, &letter| endless.step(at, letter));
            if session.refutes(&[word, &ending].concat(), endless.accepts_at(end))? {
                best = rival;
            }
        }
    }
    Ok(best)
}
