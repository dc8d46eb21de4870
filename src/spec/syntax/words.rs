//! Telling operators from names in a word without quotes.
//!
//! Spot reads `GFa` as `G F a`, and so also `Fault` as `F ault`. A word is split here only where
//! that is plainly meant; otherwise the user is asked to choose.

use rustc_hash::FxHashSet;

use super::lexer::{Line, Symbol, Token};
use super::tree::{Infix, Prefix};
use crate::automata::Alphabet;
use crate::{Error, Result};

/// Replaces every [`Symbol::Word`] by the operators and the name that it stands for.
pub(super) fn resolve(text: &str, lines: &mut [Line], alphabet: Option<&Alphabet>) -> Result<()> {
    let tokens = lines.iter().flat_map(|line| &line.tokens);
    let plain_names = tokens.filter_map(|token| match &token.symbol {
        Symbol::Name(name) => Some(name.as_str()),
        Symbol::Word(word) if split(word).0.is_empty() => Some(word.as_str()),
        _ => None,
    });
    let declared = alphabet.into_iter().flat_map(Alphabet::names);
    let known: FxHashSet<_> = plain_names.chain(declared).map(str::to_owned).collect();
    for line in lines {
        for token in std::mem::take(&mut line.tokens) {
            let Token { symbol: Symbol::Word(word), offset } = token else {
                line.tokens.push(token);
                continue;
            };
            let symbols = symbols(&word, &known).map_err(|error| error.at(text, offset))?;
            let placed = symbols.zip(offset..).map(|(symbol, offset)| Token { symbol, offset });
            line.tokens.extend(placed);
        }
    }
    Ok(())
}

/// The operator letters that Spot takes off the front of `word`, and the rest. One that is
/// followed by a digit belongs to a name, such as `X12`.
fn split(word: &str) -> (&str, &str) {
    let mut length = word.len() - word.trim_start_matches(['F', 'G', 'X']).len();
    if length > 0 && word[length..].starts_with(|c: char| c.is_ascii_digit()) {
        length -= 1;
    }
    word.split_at(length)
}

fn symbols<'a>(
    word: &'a str,
    known: &FxHashSet<String>,
) -> Result<impl Iterator<Item = Symbol> + use<'a>> {
    let (operators, rest) = split(word);
    let last = (!rest.is_empty()).then(|| keyword_or_name(rest));
    let is_plain = match &last {
        _ if operators.is_empty() => true,
        None => true,
        _ if known.contains(word) => false,
        Some(Symbol::Name(name)) => known.contains(name) || looks_like_a_formula(operators, name),
        _ => true,
    };
    if !is_plain {
        let spaced: String = operators.chars().flat_map(|operator| [operator, ' ']).collect();
        return Err(Error::input(format!(
            "`{word}` could be a name, but Spot's rules read `{spaced}{rest}`"
        ))
        .with_help(format!(
            "write \"{word}\" for the name, or put blanks or brackets after each operator"
        )));
    }
    let operators = operators.chars().map(|operator| match operator {
        'F' => Symbol::Prefix(Prefix::Eventually),
        'G' => Symbol::Prefix(Prefix::Always),
        _ => Symbol::Prefix(Prefix::Next),
    });
    Ok(operators.chain(last))
}

/// `Fa`, `Gp0` and `GFready` do; `Fault`, `FULL` and `Go` do not.
fn looks_like_a_formula(operators: &str, name: &str) -> bool {
    let is_variable = name.trim_end_matches(|c: char| c.is_ascii_digit()).len() == 1;
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && (operators.len() > 1 || is_variable && (operators, name) != ("G", "o"))
}

fn keyword_or_name(word: &str) -> Symbol {
    match word {
        "U" => Symbol::Infix(Infix::Until),
        "W" => Symbol::Infix(Infix::WeakUntil),
        "R" | "V" => Symbol::Infix(Infix::Release),
        "M" => Symbol::Infix(Infix::StrongRelease),
        "xor" => Symbol::Infix(Infix::Xor),
        _ if word.eq_ignore_ascii_case("true") => Symbol::Constant(true),
        _ if word.eq_ignore_ascii_case("false") => Symbol::Constant(false),
        _ => Symbol::Name(word.to_owned()),
    }
}
