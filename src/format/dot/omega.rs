//! Automata on infinite words, as Lariat draws them: a formula, then any marks on a second line.

use super::machine::Machine;
use super::settings::{ACCEPTANCE, ALPHABET, PROPOSITIONS};
use super::text::shown;
use crate::automata::{Alphabet, Guard, Guards, Marks, OmegaAutomaton, Transition};
use crate::format::hoa::acceptance::Condition;
use crate::format::label::{self, Term};
use crate::format::scanner::Scanner;
use crate::format::word;
use crate::model::State;
use crate::{Error, Result};

pub fn read(machine: &Machine<'_>) -> Result<OmegaAutomaton> {
    let alphabet = match machine.json_setting::<Vec<String>>(PROPOSITIONS)? {
        Some(names) => Alphabet::propositions(names)?,
        None => machine.declared(ALPHABET)?.into_events()?,
    };
    let (text, place) = machine.setting(ACCEPTANCE).unwrap_or(("1 Inf(0)", machine.graph.place));
    let condition = whole(text, Condition::read).map_err(|e| machine.graph.locate(e, place))?;
    if !condition.complemented.is_empty() {
        return Err(machine.graph.locate(Error::input("only HOA can complement a set"), place));
    }
    let mut automaton = OmegaAutomaton::new(alphabet.clone(), condition.formula.clone());
    let meanings = machine.interpret(|label, _| {
        let text = shown(label);
        let (formula, marks) = split_marks(&text, &condition)?;
        Ok((whole(formula, |scanner| guard(scanner, &alphabet, &mut automaton.guards))?, marks))
    })?;
    let mut rows = vec![Vec::new(); machine.nodes.len()];
    for edge in &machine.edges {
        let (guard, marks) = meanings[&edge.label];
        rows[edge.source].push(Transition { target: State::at(edge.target), marks, guard });
    }
    for (state, (row, name)) in rows.into_iter().zip(machine.state_names()?).enumerate() {
        let place = machine.graph.nodes[machine.nodes[state]].place;
        let (_, marks) =
            split_marks(&name, &condition).map_err(|e| machine.graph.locate(e, place))?;
        automaton.add_state(marks | Marks::buchi(machine.is_accepting(state)), row);
    }
    automaton.starts.clone_from(&machine.starts);
    Ok(automaton)
}

fn guard(scanner: &mut Scanner<'_>, alphabet: &Alphabet, guards: &mut Guards) -> Result<Guard> {
    label::read(scanner, guards, |scanner, guards| {
        if !alphabet.has_events() && scanner.eat("1") {
            return Ok(Term::constant(true));
        }
        Ok(Term::named(word::read_name(scanner, alphabet)?, alphabet, guards))
    })
}

fn split_marks<'a>(text: &'a str, condition: &Condition) -> Result<(&'a str, Marks)> {
    match text.rsplit_once('\n').filter(|_| text.ends_with('}')) {
        Some((before, marks)) => Ok((before, whole(marks, |marks| condition.read_marks(marks))?)),
        None => Ok((text, Marks::NONE)),
    }
}

/// Reads all of `text`. An error loses its place, which is in a label and not in the file.
fn whole<'a, T>(text: &'a str, read: impl FnOnce(&mut Scanner<'a>) -> Result<T>) -> Result<T> {
    let mut scanner = Scanner::plain(text);
    let value = read(&mut scanner).map_err(|error| Error::new(error.kind(), error.cause()))?;
    if scanner.rest().is_empty() { Ok(value) } else { Err(Error::input("this label is malformed")) }
}
