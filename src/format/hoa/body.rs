//! Everything between `--BODY--` and `--END--`.

use super::header::{Header, read_state};
use super::labels::Labels;
use crate::automata::{Guard, Marks, OmegaAutomaton, Transition};
use crate::format::limits::{self, MAX_HOA_STATES, MAX_HOA_TRANSITIONS};
use crate::format::scanner::{Scanner, quoted};
use crate::memory::{BytesPer, Growth};
use crate::model::{Letter, State};
use crate::{Cancellation, Error, Result};

struct Body<'a> {
    header: &'a Header<'a>,
    labels: Labels<'a>,
    /// Holds the states in the order of the file.
    automaton: OmegaAutomaton,
    /// The number and place of each state read so far.
    listed: Vec<(State, u32)>,
    /// The highest state that is led to, and its place.
    highest: Option<(State, usize)>,
    row: Vec<Transition>,
    transitions: usize,
    growth: Growth,
    /// The guards of implicit labels, once they are needed.
    implicit: Vec<Guard>,
}

pub fn read<'a>(scanner: &mut Scanner<'a>, header: &'a Header<'a>) -> Result<OmegaAutomaton> {
    let mut automaton =
        OmegaAutomaton::new(header.alphabet.clone(), header.condition.formula.clone());
    let mut body = Body {
        header,
        labels: Labels::new(header, &mut automaton.guards)?,
        automaton,
        listed: Vec::new(),
        highest: header.items.starts.iter().copied().max(),
        row: Vec::new(),
        transitions: 0,
        growth: Growth::default(),
        implicit: Vec::new(),
    };
    let cancellation = Cancellation::current();
    while !scanner.eat("--END--") {
        cancellation.check()?;
        let start = scanner.offset();
        if !scanner.eat("State:") {
            return Err(scanner.expected("an edge, `State:` or `--END--`"));
        }
        body.read_state(scanner).map_err(|error| scanner.locate(error, start))?;
    }
    let mut automaton = body.finish(scanner)?;
    automaton.starts = header.items.starts.iter().map(|&(state, _)| state).collect();
    automaton.starts.sort_unstable();
    automaton.starts.dedup();
    Ok(automaton)
}

impl<'a> Body<'a> {
    fn read_state(&mut self, scanner: &mut Scanner<'a>) -> Result<()> {
        let condition = &self.header.condition;
        let state_label = self.labels.read(scanner, &mut self.automaton.guards)?;
        let place = scanner.offset() as u32;
        self.listed.push((read_state(scanner)?, place));
        limits::check(self.listed.len(), MAX_HOA_STATES, "states")?;
        self.growth.check(BytesPer::BUILDING.of(self.listed.len(), self.transitions))?;
        if scanner.peek() == Some(b'"') {
            scanner.take(quoted).ok_or_else(|| scanner.expected("a name"))?;
        }
        let mut marks = condition.read_marks(scanner)?;
        let labelled = state_label.is_none() && scanner.peek() == Some(b'[');
        while let Some(b'[' | b'0'..=b'9') = scanner.peek() {
            let start = scanner.offset();
            let label = self.labels.read(scanner, &mut self.automaton.guards)?;
            if label.is_some() != labelled {
                let cause = "either a state has a label, or all its edges have, or none has";
                return Err(scanner.fault(start, cause));
            }
            let start = scanner.offset();
            let target = read_state(scanner)?;
            if self.highest.is_none_or(|(highest, _)| target > highest) {
                self.highest = Some((target, start));
            }
            let guard = label.or(state_label).unwrap_or(Guard::NEVER);
            self.row.push(Transition { target, marks: condition.read_marks(scanner)?, guard });
            self.transitions += 1;
            limits::check(self.transitions, MAX_HOA_TRANSITIONS, "transitions")?;
            self.growth.check(BytesPer::BUILDING.of(self.listed.len(), self.transitions))?;
        }
        if !labelled && state_label.is_none() && !self.row.is_empty() {
            self.label_implicitly()?;
        }
        if !condition.complemented.is_empty() {
            marks |= self.mark_complements(marks);
        }
        self.automaton.add_state(marks, self.row.drain(..));
        Ok(())
    }

    /// Edge `i` reads the valuation whose bits are those of `i`.
    fn label_implicitly(&mut self) -> Result<()> {
        let (alphabet, guards) = (&self.header.alphabet, &mut self.automaton.guards);
        let (names, edges) = (alphabet.names().len(), self.row.len());
        if !edges.is_power_of_two() || edges.ilog2() as usize != names {
            let cause = format!("a state without labels needs 2^{names} edges, but has {edges}");
            return Err(Error::input(cause));
        }
        if self.implicit.is_empty() {
            limits::check(edges, 1 << 16, "edges without labels on one state")?;
            let guard = |valuation: Letter| match valuation.0 {
                _ if !alphabet.has_events() => guards.letter(valuation),
                bits if bits.is_power_of_two() => guards.named(bits.ilog2() as usize),
                _ => Guard::NEVER,
            };
            self.implicit = Letter::range(edges).map(guard).collect();
        }
        self.row.iter_mut().zip(&self.implicit).for_each(|(edge, &guard)| edge.guard = guard);
        Ok(())
    }

    /// Returns the complement sets that all the edges share, which can stay on the state.
    fn mark_complements(&mut self, state_marks: Marks) -> Marks {
        let condition = &self.header.condition;
        let shared =
            condition.complements(self.row.iter().fold(state_marks, |all, edge| all | edge.marks));
        for edge in &mut self.row {
            edge.marks |= condition.complements(state_marks | edge.marks).without(shared);
        }
        shared
    }

    /// Checks that each state is listed once, and puts them in order.
    fn finish(self, scanner: &Scanner<'_>) -> Result<OmegaAutomaton> {
        let Self { header, automaton, listed, highest, .. } = self;
        let mut order: Vec<_> = State::range(listed.len()).collect();
        order.sort_by_key(|position| listed[position.index()].0);
        for (expected, position) in State::range(listed.len()).zip(&order) {
            let (State(number), place) = listed[position.index()];
            let cause = match number.cmp(&expected.0) {
                std::cmp::Ordering::Equal => continue,
                std::cmp::Ordering::Less => format!("state {number} is listed twice"),
                std::cmp::Ordering::Greater => {
                    format!("state {number} is listed, but state {} is not", expected.0)
                }
            };
            return Err(scanner.fault(place as usize, cause));
        }
        let count = listed.len();
        if let Some((declared, place)) =
            header.items.states.filter(|&(declared, _)| declared != count)
        {
            let cause = format!("`States:` declares {declared}, but the body lists {count}");
            return Err(scanner.fault(place, cause));
        }
        if let Some((State(number), place)) = highest.filter(|(state, _)| state.index() >= count) {
            return Err(scanner.fault(place, format!("the body does not list state {number}")));
        }
        if order.is_sorted() {
            return Ok(automaton);
        }
        let mut sorted = OmegaAutomaton::new(header.alphabet.clone(), automaton.acceptance.clone());
        for state in order {
            let row = automaton.transitions(state).iter().copied();
            sorted.add_state(automaton.state_marks(state), row);
        }
        sorted.guards = automaton.guards;
        Ok(sorted)
    }
}
