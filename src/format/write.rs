//! Writing a model in any format, as another kind of automaton where that keeps its meaning.

use std::borrow::Cow;

use super::file_format::Format;
use super::{ba, dot, hoa, roca, svg};
use crate::automata::{
    Acceptance, CounterAutomaton, Document, FiniteAutomaton, Marks, Model, OmegaAutomaton,
    OneCounterBuf, Transition,
};
use crate::model::{Automaton, State};
use crate::{Error, Result};

/// Writes a model.
///
/// # Errors
/// If the format cannot keep its meaning or its names, or the text would pass a limit on size.
pub fn write(document: &Document, format: Format) -> Result<String> {
    let model = &document.model;
    if format != Format::Svg {
        document.require_acceptance()?;
    }
    match format {
        Format::Hoa => hoa::write(&*omega(model, format)?, document),
        Format::Ba => ba::write(&*omega(model, format)?, document.unfinished),
        Format::Dot => dot::write(document),
        Format::Roca => roca::write(&*counter(document)?),
        Format::Svg => svg::draw(document, None),
        Format::Ltl => Err(Error::unsupported("an automaton cannot be written as a formula")),
    }
}

/// The automaton to write as HOA or BA.
fn omega(model: &Model, format: Format) -> Result<Cow<'_, OmegaAutomaton>> {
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

/// The document to write as `.roca`.
fn counter(document: &Document) -> Result<Cow<'_, Document>> {
    let Document { model, comment, unfinished, .. } = document;
    match model {
        Model::Counter(_) | Model::CounterMealy(_) => Ok(Cow::Borrowed(document)),
        Model::Finite(acceptor) => {
            let table = OneCounterBuf::from_dfa(&acceptor.determinize()?);
            let model = Model::Counter(CounterAutomaton::new(acceptor.alphabet.clone(), table));
            Ok(Cow::Owned(Document {
                comment: comment.clone(),
                unfinished: *unfinished,
                ..model.into()
            }))
        }
        _ => Err(refusal(model, Format::Roca)),
    }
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
