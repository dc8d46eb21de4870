//! Splitting a text into lines of tokens, in every spelling that Spot takes.

use super::literals;
use super::tree::{Bounds, Function, Infix, Literal, Prefix};
use crate::spec::rules::{Arithmetic, Relation};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    /// Letters without quotes, which may still hide operators.
    Word(String),
    Name(String),
    Function(Function),
    Constant(bool),
    Literal(Literal),
    Prefix(Prefix),
    Infix(Infix),
    Relation(Relation),
    /// Between formulas, `+` is or and `*` is and.
    Arithmetic(Arithmetic),
    Bounds(Box<Bounds>),
    Open,
    Close,
    OpenBrace,
    CloseBrace,
    Comma,
    Colon,
    Assign,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub symbol: Symbol,
    /// Its first byte in the whole text.
    pub offset: usize,
    pub end: usize,
}

/// The tokens of one statement. It goes on to the next line while a bracket is open.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u64,
    /// At least one.
    pub tokens: Vec<Token>,
}

/// Where one spelling begins another, the longer comes first.
static SPELLINGS: [(&[&str], Symbol); 27] = [
    (&["<-->", "<->", "<=>", "↔", "⇔"], Symbol::Infix(Infix::Equivalent)),
    (&["-->", "->", "=>", "→", "⇒", "⟶", "⟹"], Symbol::Infix(Infix::Implies)),
    (&["||", "|", "\\/", "∨", "∪"], Symbol::Infix(Infix::Or)),
    (&["^", "⊕"], Symbol::Infix(Infix::Xor)),
    (&["&&", "&", "/\\", "∧", "∩"], Symbol::Infix(Infix::And)),
    (&["!=", "≠"], Symbol::Relation(Relation::Unequal)),
    (&["!", "~", "¬"], Symbol::Prefix(Prefix::Not)),
    (&["()", "○", "◯", "Ⓧ"], Symbol::Prefix(Prefix::Next)),
    (&["<>", "◇", "⋄", "♢"], Symbol::Prefix(Prefix::Eventually)),
    (&["[]", "□", "⬜", "◻"], Symbol::Prefix(Prefix::Always)),
    (&["=="], Symbol::Relation(Relation::Equal)),
    (&["<=", "≤"], Symbol::Relation(Relation::AtMost)),
    (&[">=", "≥"], Symbol::Relation(Relation::AtLeast)),
    (&["<"], Symbol::Relation(Relation::Less)),
    (&[">"], Symbol::Relation(Relation::Greater)),
    (&["+"], Symbol::Arithmetic(Arithmetic::Add)),
    (&["-", "−"], Symbol::Arithmetic(Arithmetic::Subtract)),
    (&["*"], Symbol::Arithmetic(Arithmetic::Multiply)),
    (&["/"], Symbol::Arithmetic(Arithmetic::Divide)),
    (&["%"], Symbol::Arithmetic(Arithmetic::Remainder)),
    (&["("], Symbol::Open),
    (&[")"], Symbol::Close),
    (&["{"], Symbol::OpenBrace),
    (&["}"], Symbol::CloseBrace),
    (&[","], Symbol::Comma),
    (&[":"], Symbol::Colon),
    (&["="], Symbol::Assign),
];

/// The forms that match a Mealy machine's inputs and outputs, which need no quotes.
const ROLES: [&str; 3] = ["in:", "out:", "has:"];

/// The statements of `text`.
pub(super) fn lines(text: &str) -> Result<Vec<Line>> {
    let (mut lines, mut open_brackets) = (Vec::new(), Vec::new());
    let (mut current, mut number, mut end) = (Line { number: 1, tokens: Vec::new() }, 1, 0);
    for line in text.split_inclusive(['\n', '\r']) {
        end += line.len();
        let mut rest = line;
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if rest.is_empty() || rest.starts_with('#') {
                break;
            }
            let offset = end - rest.len();
            let symbol = match current.tokens.is_empty().then(|| label(&mut rest)).flatten() {
                Some(label) => Ok(Symbol::Name(label.to_owned())),
                None => symbol(&mut rest, offset, &current.tokens),
            };
            let symbol = symbol.map_err(|error| error.at(text, offset))?;
            match symbol {
                Symbol::Open | Symbol::OpenBrace => open_brackets.push(offset),
                Symbol::Close | Symbol::CloseBrace => _ = open_brackets.pop(),
                _ => {}
            }
            current.tokens.push(Token { symbol, offset, end: end - rest.len() });
        }
        number += u64::from(!(line.ends_with('\r') && text[end..].starts_with('\n')));
        if open_brackets.is_empty() {
            lines.push(std::mem::replace(&mut current, Line { number, tokens: Vec::new() }));
        }
    }
    // Left to the parser, such a bracket would be blamed on the next requirement.
    if let (Some(&offset), Some(last)) = (open_brackets.last(), current.tokens.last())
        && text[offset..last.end].contains(['\n', '\r'])
    {
        return Err(Error::input("this bracket is never closed").at(text, offset));
    }
    lines.push(current);
    lines.retain(|line| !line.tokens.is_empty());
    Ok(lines)
}

/// Takes the symbol at byte `offset`, which follows `before` in its statement.
fn symbol(rest: &mut &str, offset: usize, before: &[Token]) -> Result<Symbol> {
    for (spellings, symbol) in &SPELLINGS {
        if let Some(after) = spellings.iter().find_map(|spelling| rest.strip_prefix(spelling)) {
            *rest = after;
            return Ok(symbol.clone());
        }
    }
    match rest.chars().next().unwrap_or_default() {
        '"' | '“' => quoted(rest).map(Symbol::Name),
        '[' => literals::bounds(rest, offset).map(|bounds| Symbol::Bounds(Box::new(bounds))),
        '0'..='9' => number(rest, before.last().is_some_and(|it| it.symbol == Symbol::Assign)),
        first if is_word_character(first) => Ok(word(rest, before)),
        other => Err(Error::input(format!("{other:?} is no part of a formula"))
            .with_help("put a name with other characters in double quotes")),
    }
}

fn is_word_character(c: char) -> bool {
    (c.is_alphanumeric() && c != 'Ⓧ') || matches!(c, '_' | '.')
}

/// Takes a requirement's name, such as `REQ-4.1`, and leaves its colon.
fn label<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let after = rest.trim_start_matches(|c| is_word_character(c) || c == '-');
    let label = &rest[..rest.len() - after.len()];
    let formula = after.trim_start().strip_prefix(':').filter(|_| !label.is_empty())?;
    // `out:` is also a name, that of the empty output.
    let begins_formula = || match symbol(&mut formula.trim_start(), 0, &[]) {
        Ok(Symbol::Word(word)) => formula.starts_with([' ', '\t']) && infix(&word).is_none(),
        next => matches!(next, Ok(Symbol::Prefix(_) | Symbol::Open | Symbol::Name(_))),
    };
    if ROLES.iter().any(|role| rest.starts_with(role)) && !begins_formula() {
        return None;
    }
    *rest = after;
    Some(label)
}

fn word(rest: &mut &str, before: &[Token]) -> Symbol {
    // In `signal out: u8`, the colon comes before a type.
    let has_types =
        matches!(before, [Token { symbol: Symbol::Word(first), .. }, ..] if first == "signal");
    let role = ROLES.into_iter().find(|role| {
        rest.strip_prefix(role)
            .is_some_and(|name| !has_types || name.starts_with(is_word_character))
    });
    let after = rest[role.map_or(0, str::len)..].trim_start_matches(is_word_character);
    let word = &rest[..rest.len() - after.len()];
    *rest = after;
    Symbol::Word(word.to_owned())
}

fn number(rest: &mut &str, follows_assign: bool) -> Result<Symbol> {
    let word = rest.split(|c| !is_word_character(c)).next().unwrap_or_default();
    let literal = literals::literal(rest)?;
    // Spot needs no blank in `a=1U b`.
    let is_bit = follows_assign && matches!(literal, Literal::Integer(0 | 1));
    if rest.starts_with(is_word_character) && !is_bit {
        return Err(Error::input(format!("{word} begins with a digit, and is no number or time"))
            .with_help(format!(
                "write \"{word}\", in quotes, for a name; the units are ns, us, ms, s, min and h"
            )));
    }
    Ok(Symbol::Literal(literal))
}

fn quoted(rest: &mut &str) -> Result<String> {
    let (mut characters, mut name) = (rest.chars(), String::new());
    let closing = if characters.next() == Some('“') { '”' } else { '"' };
    while let Some(character) = characters.next() {
        match character {
            '\\' => name.extend(characters.next()),
            _ if character == closing => {
                *rest = characters.as_str();
                return Ok(name);
            }
            _ => name.push(character),
        }
    }
    Err(Error::input("this quote is never closed"))
}

pub(super) fn infix(word: &str) -> Option<Infix> {
    Some(match word {
        "imply" | "implies" => Infix::Implies,
        "equivalent" => Infix::Equivalent,
        "or" => Infix::Or,
        "xor" => Infix::Xor,
        "and" => Infix::And,
        "U" | "until" => Infix::Until,
        "W" => Infix::WeakUntil,
        "R" | "V" => Infix::Release,
        "M" => Infix::StrongRelease,
        "S" | "since" => Infix::Since,
        _ => return None,
    })
}
