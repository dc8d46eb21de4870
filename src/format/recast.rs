//! A model as another kind of automaton or over other letters, where that keeps its meaning.

use std::borrow::Cow;

use super::Format;
use crate::automata::{
    Acceptance, Alphabet, CounterAutomaton, FiniteAutomaton, Marks, Model, OmegaAutomaton,
    OneCounterBuf, Transition,
};
use crate::model::{Automaton, State};
use crate::{Error, Remedy, Result};

/// The automaton to write as HOA or BA.
pub(super) fn omega(model: &Model, format: Format) -> Result<Cow<'_, OmegaAutomaton>> {
    match model {
        Model::Omega(property) => Ok(Cow::Borrowed(&property.automaton)),
        Model::Finite(acceptor) => safety(acceptor).map(Cow::Owned).ok_or_else(|| {
            Error::unsupported(format!(
                "{format} is for infinite words, and holds an acceptor of finite ones only if \
                 it rejects for good or not at all, and can always go on"
            ))
            .with_help("write .dot instead")
        }),
        _ => Err(refusal(model, format)),
    }
}

/// The automaton to write as `.roca`.
pub(super) fn counter(model: &Model) -> Result<CounterAutomaton> {
    match model {
        Model::Counter(automaton) => Ok(automaton.clone()),
        Model::Finite(acceptor) => {
            let table = OneCounterBuf::from_dfa(&acceptor.determinize()?);
            Ok(CounterAutomaton::new(acceptor.alphabet.clone(), table))
        }
        _ => Err(refusal(model, Format::Roca)),
    }
}

/// The same model with its letters numbered as in `alphabet`, which may have more.
pub(super) fn over(model: &Model, alphabet: &Alphabet) -> Result<Model> {
    if let Some(name) = model.alphabet().names().find(|name| alphabet.position(name).is_none()) {
        return Err(Error::input(format!("the model uses {name:?}, which is not listed")));
    }
    Ok(match model {
        Model::Omega(property) => Model::Omega(Box::new(property.relabel(alphabet)?)),
        _ if !alphabet.has_events() => {
            let cause = format!("{} reads events, not propositions", model.description());
            return Err(Error::input(cause).with_remedy(Remedy::Events, "list its events"));
        }
        Model::Finite(acceptor) => Model::Finite(acceptor.over(alphabet)?),
        Model::Mealy(machine) => Model::Mealy(machine.over(alphabet)),
        Model::Counter(automaton) => Model::Counter(CounterAutomaton {
            alphabet: alphabet.clone(),
            state_names: automaton.state_names.clone(),
            table: automaton.over(alphabet),
        }),
    })
}

fn refusal(model: &Model, format: Format) -> Error {
    let error = Error::unsupported(format!("{format} cannot hold {}", model.description()));
    error.with_help(format!("write {} instead", Format::native(model)))
}

/// The safety language whose good prefixes are just the accepted words, as in a kernel model.
fn safety(acceptor: &FiniteAutomaton) -> Option<OmegaAutomaton> {
    let table = acceptor.table.view();
    let mut automaton = OmegaAutomaton::new(acceptor.alphabet.clone(), Acceptance::ALWAYS);
    for state in State::range(table.state_count()) {
        let good = table.row(state).iter().filter(|edge| table.is_accepting(edge.target));
        let row: Vec<_> = good
            .map(|edge| {
                let guard = automaton.guards.letter(edge.letter);
                Transition { target: edge.target, marks: Marks::NONE, guard }
            })
            .collect();
        if table.is_accepting(state) == row.is_empty() {
            return None;
        }
        automaton.add_state(Marks::NONE, row);
    }
    automaton.starts.push(table.initial());
    Some(automaton)
}
