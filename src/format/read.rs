//! Reading a model in any format.

use super::file_format::{Format, without_byte_order_mark};
use super::scanner::Scanner;
use super::{ba, dot, hoa, limits, roca};
use crate::automata::{Alphabet, Document, Model};
use crate::{Error, Remedy, Result, spec};

/// What [`read`] needs to know besides the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// Which automaton of several, from 0 and not counting aborted ones.
    pub index: Option<usize>,
    /// Letters to use in place of the file's own, which they must include.
    pub alphabet: Option<&'a Alphabet>,
}

/// Reads a model in any format, which is known from the content.
///
/// # Errors
/// If the text is malformed, passes a limit on size, or does not fit `options`.
pub fn read(text: &str, options: &ReadOptions<'_>) -> Result<Document> {
    let (text, format, starts) = survey(text)?;
    let start = select(&starts, options.index)?;
    let mut document = match format {
        Format::Hoa => hoa::read(text, start)?,
        Format::Ba => ba::read(text)?,
        Format::Dot => dot::read(text, start)?,
        Format::Roca => roca::read(text)?,
        Format::Ltl => return read_formulas(text, options)?.conjunction(),
        Format::Svg => return Err(Error::unsupported("a picture cannot be read as a model")),
    };
    if let Some(alphabet) = options.alphabet {
        document.model = over(&document.model, alphabet)?;
    }
    Ok(document)
}

/// Parses a file of formulas, and translates none.
pub(crate) fn read_formulas(text: &str, options: &ReadOptions<'_>) -> Result<spec::Specification> {
    let things = "bytes for formulas, and is in no format for automata";
    limits::check(text.len(), limits::MAX_FORMULA_BYTES, things)?;
    let text = without_byte_order_mark(text);
    select(if text.trim_start().is_empty() { &[] } else { &[0] }, options.index)?;
    let mut opening = Scanner::new(text, 0, hoa::uncomment);
    if opening.eat("never")
        && opening.rest().trim_start_matches(is_identifier).trim_start().starts_with('{')
    {
        return Err(Error::unsupported("this is a never claim for Spin, which is not supported")
            .with_help(
                "convert it to HOA with Spot's `autfilt`; it accepts the runs that are wrong",
            ));
    }
    spec::Specification::parse(text, options.alphabet)
}

fn is_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The number of models in a text. Only HOA and DOT files can hold several.
pub(crate) fn count(text: &str) -> Result<usize> {
    survey(text).map(|(_, _, starts)| starts.len())
}

/// The text proper, its format, and where each model in it starts.
fn survey(text: &str) -> Result<(&str, Format, Vec<usize>)> {
    limits::check(text.len(), limits::MAX_BYTES, "bytes")?;
    let (format, text) = (Format::of_text(text), without_byte_order_mark(text));
    let starts = match format {
        _ if text.trim_start().is_empty() => Vec::new(),
        Format::Hoa => hoa::automata(text)?,
        Format::Dot => dot::graphs(text)?,
        _ => vec![0],
    };
    Ok((text, format, starts))
}

fn select(starts: &[usize], index: Option<usize>) -> Result<usize> {
    let count = starts.len();
    let error = match (starts, index) {
        ([], _) => return Err(Error::input("the file holds no automaton")),
        ([only], None) => return Ok(*only),
        (_, Some(index)) if index < count => return Ok(starts[index]),
        (_, Some(index)) => format!("there is no automaton {index}: the file holds {count}"),
        (_, None) => format!("the file holds {count} automata"),
    };
    Err(Error::input(error)
        .with_remedy(Remedy::Index, format!("choose one by its index, from 0 to {}", count - 1)))
}

/// The same model with its letters numbered as in `alphabet`, which may have more.
fn over(model: &Model, alphabet: &Alphabet) -> Result<Model> {
    if let Some(name) = model.alphabet().names().find(|name| alphabet.position(name).is_none()) {
        return Err(Error::input(format!("the model uses {name:?}, which is not listed")));
    }
    if !alphabet.has_events() && !matches!(model, Model::Omega(_)) {
        let cause = format!("{} reads events, not propositions", model.description());
        return Err(Error::input(cause).with_remedy(Remedy::Events, "list its events"));
    }
    model.over(alphabet)
}
