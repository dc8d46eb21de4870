//! One-counter automata, as Lariat draws them: `event [test] / instruction`.

use super::machine::Machine;
use super::text::shown;
use super::{ALPHABET, declared};
use crate::automata::{CounterAutomaton, OneCounterBuf};
use crate::format::limits::{self, MAX_TRANSITIONS};
use crate::format::roca::{INSTRUCTIONS, TESTS};
use crate::model::{Rule, State};
use crate::{Error, Result};

pub fn read(machine: &Machine<'_>) -> Result<CounterAutomaton> {
    let mut events = declared(machine, ALPHABET)?;
    let meanings = machine.interpret(|label, _| {
        let text = shown(label);
        let parts = text.rsplit_once(" [").and_then(|(event, rest)| {
            let (test, instruction) = rest.split_once("] / ")?;
            let (_, tests) = TESTS.into_iter().find(|&(name, _)| name == test)?;
            let (_, instruction) =
                INSTRUCTIONS.into_iter().find(|&(name, _)| name == instruction)?;
            Some((event, tests, instruction))
        });
        let (event, tests, instruction) =
            parts.ok_or_else(|| Error::input("expected a label such as `a [nonzero] / dec`"))?;
        Ok((events.number(event)?, tests, instruction))
    })?;
    let (states, letters) = (machine.nodes.len(), events.len());
    limits::check(states.saturating_mul(letters), MAX_TRANSITIONS, "transitions")?;
    let mut rules = vec![Rule::REJECT; states * letters * 2];
    for edge in &machine.edges {
        let (letter, tests, instruction) = meanings[&edge.label];
        for &nonzero in tests {
            let rule = &mut rules[(edge.source * letters + letter) * 2 + usize::from(nonzero)];
            if std::mem::replace(rule, Rule::new(State::at(edge.target), instruction))
                != Rule::REJECT
            {
                let error = Error::input("an earlier edge has this state, event and test");
                return Err(machine.graph.locate(error, edge.place));
            }
        }
    }
    let accepting = (0..states).map(|state| machine.is_accepting(state)).collect();
    Ok(CounterAutomaton {
        table: OneCounterBuf::from_tables(letters, machine.only_start()?, rules, accepting)?,
        alphabet: events.into_events()?,
        state_names: machine.state_names()?,
    })
}
