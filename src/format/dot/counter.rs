//! One-counter automata, as Lariat draws them: `event [test] / instruction`.

use super::machine::Machine;
use super::settings::ALPHABET;
use super::text::shown;
use crate::automata::{CounterAutomaton, OneCounterBuf};
use crate::format::limits;
use crate::format::roca::keywords::{ENDLESS_TESTS, INSTRUCTIONS};
use crate::model::{Rule, State, Zone};
use crate::{Error, Result};

pub fn read(machine: &Machine<'_>) -> Result<CounterAutomaton> {
    let mut events = machine.declared(ALPHABET)?;
    let meanings = machine.interpret(|label, _| {
        let text = shown(label);
        let parts = text.rsplit_once(" [").and_then(|(event, rest)| {
            let (test, instruction) = rest.split_once("] / ")?;
            let &(_, tests) = ENDLESS_TESTS.iter().find(|&&(name, _)| name == test)?;
            let (_, instruction) =
                INSTRUCTIONS.into_iter().find(|&(name, _)| name == instruction)?;
            Some((event, tests, instruction))
        });
        let (event, tests, instruction) =
            parts.ok_or_else(|| Error::input("expected a label such as `a [nonzero] / dec`"))?;
        Ok((events.number(event)?, tests, instruction))
    })?;
    let (states, letters) = (machine.nodes.len(), events.len());
    limits::check_transitions(states.saturating_mul(letters))?;
    let mut rules = vec![Rule::REJECT; states * letters * 2];
    for edge in &machine.edges {
        let (letter, tests, instruction) = meanings[&edge.label];
        for &zone in tests.iter().filter(|&&zone| zone != Zone::Full) {
            let rule = &mut rules[(edge.source * letters + letter) * 2 + zone as usize];
            if *rule != Rule::REJECT {
                let error = Error::input("an earlier edge has this state, event and test");
                return Err(machine.graph.locate(error, edge.place));
            }
            *rule = Rule::new(State::at(edge.target), instruction);
        }
    }
    let accepting = (0..states).map(|state| machine.is_accepting(state)).collect();
    Ok(CounterAutomaton {
        table: OneCounterBuf::from_tables(letters, machine.only_start()?, rules, accepting)?,
        alphabet: events.into_events()?,
        state_names: machine.state_names()?,
    })
}
