//! Changing one rule of an automaton with a capacity, to explain a counterexample.
//!
//! Bisection finds the rule, after Rivest and Schapire: the start of the word is replaced by a
//! shortest way to the same configuration, until the fault goes. The new rule leads to a
//! configuration that no ending tells from where the target went. If there is none at the top, as
//! after a lockout, a state is added.

use super::heights::{Heights, separator};
use crate::Result;
use crate::automata::counter::Position;
use crate::automata::{OneCounterBuf, Word};
use crate::learn::{Roca, Session};
use crate::model::{Configuration, Instruction, Letter, Rule, State, Zone};

/// The most states that are added at the top; a judgement. More may be a second counter.
const MAX_NEW_STATES: usize = 16;

/// What the repairs of one proposal have in common.
pub(super) struct Repairs {
    /// Whether the counter shows only at the top, so that its instructions are guesses too.
    is_hidden: bool,
    /// Those that have shown a rule to be wrong, and so keep it from coming back.
    endings: Vec<Word>,
    new_states: usize,
}

impl Repairs {
    pub fn new(is_hidden: bool) -> Self {
        Self { is_hidden, endings: vec![Word::new()], new_states: 0 }
    }

    /// A better guess than `automaton`, which has this `capacity` and is wrong on `word`.
    pub fn mend(
        &mut self,
        automaton: &OneCounterBuf,
        capacity: u32,
        word: &[Letter],
        session: &mut Session<Roca>,
    ) -> Result<Option<OneCounterBuf>> {
        // A word that cannot reach the top shows that the states are wrong.
        if word.len() < capacity as usize {
            return Ok(None);
        }
        let heights = Heights::new(automaton, capacity);
        let Some(Fault { from, letter, ending }) = locate(automaton, &heights, word, session)?
        else {
            return Ok(None);
        };
        let zone = Zone::of(from.counter, capacity);
        let present = automaton.view().rule_in(from.state, letter, zone);
        let rivals = match present.action() {
            _ if zone == Zone::Full => rules_at_the_top(automaton),
            Some(action) if self.is_hidden => {
                [Instruction::Nop, Instruction::Inc, Instruction::Reset, Instruction::Dec]
                    .into_iter()
                    .filter(|&instruction| zone.allows(instruction))
                    .map(|instruction| Rule::new(action.target, instruction))
                    .collect()
            }
            _ => return Ok(None),
        };
        let Some(way) = heights.way_to(from) else { return Ok(None) };
        let way = [&way[..], &[letter]].concat();
        if !self.endings.contains(&ending) {
            self.endings.push(ending);
        }
        let rivals = rivals.into_iter().filter(|&rule| rule != present).collect();
        let mut mended = automaton.clone();
        let is_new = from.state.index() >= automaton.state_count() - self.new_states;
        let rule = match self.choose(automaton, &heights, &way, from.counter, rivals, session)? {
            Some(rule) => rule,
            None if zone == Zone::Full && self.new_states < MAX_NEW_STATES => {
                Rule::new(mended.add_state(session.confirm(&way)?), Instruction::Nop)
            }
            None => return Ok(None),
        };
        if is_new {
            set_everywhere(&mut mended, from.state, letter, rule);
        } else {
            // What a letter does in between, it likely does at both ends too.
            let follows = |other: Zone| {
                zone == Zone::Between
                    && automaton.view().rule_in(from.state, letter, other) == present
                    && rule.action().is_some_and(|it| other.allows(it.instruction))
            };
            let zones = Zone::ALL.into_iter().filter(|&other| other == zone || follows(other));
            zones.for_each(|zone| mended.set_rule_in(from.state, letter, zone, rule));
        }
        if mended.state_count() > automaton.state_count() {
            self.new_states += 1;
            self.fill(&mut mended, State::at(automaton.state_count()), capacity, &way, session)?;
        }
        Ok(Some(mended))
    }

    /// Gives rules to the `new` state at the top, which `way` leads to.
    fn fill(
        &self,
        automaton: &mut OneCounterBuf,
        new: State,
        capacity: u32,
        way: &[Letter],
        session: &mut Session<Roca>,
    ) -> Result<()> {
        for letter in Letter::range(automaton.letter_count()) {
            let (heights, rivals) =
                (Heights::new(automaton, capacity), rules_at_the_top(automaton));
            let way = [way, &[letter]].concat();
            let rule = self.choose(automaton, &heights, &way, capacity, rivals, session)?;
            set_everywhere(automaton, new, letter, rule.unwrap_or(Rule::REJECT));
        }
        Ok(())
    }

    /// The first of `rivals` that leads from `counter` to where the target is after `way`. Those that
    /// fit the known endings are put to one that tells two of them apart, until one is left.
    fn choose(
        &self,
        automaton: &OneCounterBuf,
        heights: &Heights<'_>,
        way: &[Letter],
        counter: u32,
        mut rivals: Vec<Rule>,
        session: &mut Session<Roca>,
    ) -> Result<Option<Rule>> {
        let target = |rule: Rule| rule.apply(counter).ok().flatten();
        let mut keep_fitting = |rivals: &mut Vec<Rule>, ending: &Word| -> Result<()> {
            let answer = session.confirm(&[way, ending].concat())?;
            for rule in std::mem::take(rivals) {
                let rival_answer = match target(rule).and_then(|at| heights.way_to(at)) {
                    Some(way) if !ending.is_empty() => {
                        session.confirm(&[&way[..], ending].concat())?
                    }
                    _ => automaton.accepts_at(run(automaton, target(rule), ending)),
                };
                rivals.extend((rival_answer == answer).then_some(rule));
            }
            Ok(())
        };
        self.endings.iter().try_for_each(|ending| keep_fitting(&mut rivals, ending))?;
        while let [first, second, ..] = rivals[..] {
            if let Some(ending) =
                separator(automaton, [first, second].map(target), heights.ceiling())
            {
                keep_fitting(&mut rivals, &ending)?;
            }
            if rivals.starts_with(&[first, second]) {
                rivals.remove(1);
            }
        }
        Ok(rivals.pop())
    }
}

/// A new state is met only at the top. It acts alike below, so that tests can tell its count.
fn set_everywhere(automaton: &mut OneCounterBuf, state: State, letter: Letter, rule: Rule) {
    Zone::ALL.into_iter().for_each(|zone| automaton.set_rule_in(state, letter, zone, rule));
}

/// Every rule that the top allows. Where nothing tells two apart, the earlier is preferred.
fn rules_at_the_top(automaton: &OneCounterBuf) -> Vec<Rule> {
    let states = State::range(automaton.state_count());
    let rules = [Instruction::Nop, Instruction::Dec, Instruction::Reset]
        .into_iter()
        .flat_map(|instruction| states.clone().rev().map(move |to| Rule::new(to, instruction)));
    [Rule::REJECT].into_iter().chain(rules).collect()
}

fn run(automaton: &OneCounterBuf, start: Position, word: &[Letter]) -> Position {
    word.iter().fold(start, |at, &letter| automaton.step(at, letter))
}

/// A step that the target does not take as the automaton does, and an ending that shows it.
struct Fault {
    from: Configuration,
    letter: Letter,
    ending: Word,
}

fn locate(
    automaton: &OneCounterBuf,
    heights: &Heights<'_>,
    word: &[Letter],
    session: &mut Session<Roca>,
) -> Result<Option<Fault>> {
    let after = |prefix: &[Letter]| run(automaton, automaton.start(), prefix);
    let claim = automaton.accepts(word);
    // The word with a short cut for its first letters, if that is still a counterexample.
    let mut failing = |read: usize| -> Result<Option<Word>> {
        let Some(way) = after(&word[..read]).and_then(|at| heights.way_to(at)) else {
            return Ok(None);
        };
        let word = [&way[..], &word[read..]].concat();
        Ok(session.refutes(&word, claim)?.then_some(word))
    };
    let fault = |word: &[Letter], read: usize| {
        let (&letter, ending) = word[read..].split_first()?;
        Some(Fault { from: after(&word[..read])?, letter, ending: ending.to_vec() })
    };
    if let Some(way) = failing(word.len())? {
        return Ok(fault(&way, way.len().saturating_sub(1)));
    }
    let (mut bad, mut good) = (0, word.len());
    while good - bad > 1 {
        let middle = bad.midpoint(good);
        *(if failing(middle)?.is_some() { &mut bad } else { &mut good }) = middle;
    }
    Ok(fault(word, bad))
}
