//! Splitting a formula into tokens, in every spelling that Spot takes.

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::{Parser, Result as Parsed};

use super::tree::{Infix, Prefix};
use crate::{Error, Result};

/// What follows an operator in square brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bounds {
    Exactly(u32),
    Between(u32, u32),
    From(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// Letters without quotes, which may still hide operators.
    Word(String),
    Name(String),
    Constant(bool),
    /// `=0` or `=1` after a name.
    Equals(bool),
    Prefix(Prefix),
    Infix(Infix),
    Bounds(Bounds),
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub symbol: Symbol,
    /// Its first byte in the whole text.
    pub offset: usize,
}

/// The tokens of one line that has any.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u64,
    pub tokens: Vec<Token>,
    /// The bytes of the formula in the whole text, without blanks or comment.
    pub span: std::ops::Range<usize>,
}

/// Where one spelling begins another, the longer comes first.
const SPELLINGS: [(&[&str], Symbol); 13] = [
    (&["<-->", "<->", "<=>", "↔", "⇔"], Symbol::Infix(Infix::Equivalent)),
    (&["-->", "->", "=>", "→", "⇒", "⟶", "⟹"], Symbol::Infix(Infix::Implies)),
    (&["||", "|", "\\/", "+", "∨", "∪"], Symbol::Infix(Infix::Or)),
    (&["^", "⊕"], Symbol::Infix(Infix::Xor)),
    (&["&&", "&", "/\\", "*", "∧", "∩"], Symbol::Infix(Infix::And)),
    (&["!", "~", "¬"], Symbol::Prefix(Prefix::Not)),
    (&["()", "○", "◯"], Symbol::Prefix(Prefix::Next)),
    (&["<>", "◇", "⋄", "♢"], Symbol::Prefix(Prefix::Eventually)),
    (&["[]", "□", "⬜", "◻"], Symbol::Prefix(Prefix::Always)),
    (&["=0"], Symbol::Equals(false)),
    (&["=1"], Symbol::Equals(true)),
    (&["("], Symbol::Open),
    (&[")"], Symbol::Close),
];

/// The lines of `text` that hold a formula.
pub(super) fn lines(text: &str) -> Result<Vec<Line>> {
    let (mut lines, mut end) = (Vec::new(), 0);
    for (line, number) in text.split_inclusive(['\n', '\r']).scan(1, |number, line| {
        let numbered = (line, *number);
        *number += u64::from(line.ends_with('\n'));
        Some(numbered)
    }) {
        end += line.len();
        let (mut rest, mut tokens, mut last) = (line, Vec::new(), 0);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if rest.is_empty() || rest.starts_with('#') {
                break;
            }
            let offset = end - rest.len();
            let symbol = symbol(&mut rest).map_err(|error| error.at(text, offset))?;
            tokens.push(Token { symbol, offset });
            last = end - rest.len();
        }
        if let Some(first) = tokens.first() {
            lines.push(Line { number, span: first.offset..last, tokens });
        }
    }
    Ok(lines)
}

fn symbol(rest: &mut &str) -> Result<Symbol> {
    for (spellings, symbol) in &SPELLINGS {
        if let Some(after) = spellings.iter().find_map(|spelling| rest.strip_prefix(spelling)) {
            *rest = after;
            return Ok(symbol.clone());
        }
    }
    match rest.chars().next().unwrap_or_default() {
        '"' | '“' => quoted(rest).map(Symbol::Name),
        '[' => bounds(rest).map(Symbol::Bounds).map_err(|_| {
            Error::input("these bounds cannot be read")
                .with_help("write whole numbers below 2^32, as in `F[0:5]`, `G[1:3]` or `X[2]`")
        }),
        first if is_word_character(first) => word(rest),
        other => Err(Error::input(format!("{other:?} is no part of a formula"))
            .with_help("put a name with other characters in double quotes")),
    }
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.')
}

fn word(rest: &mut &str) -> Result<Symbol> {
    // The forms that match a Mealy machine's inputs and outputs need no quotes.
    let role = ["in:", "out:", "has:"].into_iter().find(|role| rest.starts_with(role));
    let after = rest[role.map_or(0, str::len)..].trim_start_matches(is_word_character);
    let word = &rest[..rest.len() - after.len()];
    *rest = after;
    match word {
        "0" | "1" => Ok(Symbol::Constant(word == "1")),
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            Err(Error::input(format!("the name {word} begins with a digit"))
                .with_help(format!("write \"{word}\", in quotes")))
        }
        _ => Ok(Symbol::Word(word.to_owned())),
    }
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

fn bounds(rest: &mut &str) -> Parsed<Bounds> {
    let number = || delimited(space0, digit1.parse_to::<u32>(), space0);
    let unbounded = (space0, opt(alt(("$", "inf"))), space0).value(None);
    let upper = preceded(alt((":", ",", "..", "to")), alt((number().map(Some), unbounded)));
    let range = (number(), opt(upper)).map(|range| match range {
        (exactly, None) => Bounds::Exactly(exactly),
        (low, Some(Some(high))) => Bounds::Between(low, high),
        (low, Some(None)) => Bounds::From(low),
    });
    // `!` makes a step strong, which means nothing on infinite words.
    alt(("[!]".value(Bounds::Exactly(1)), delimited('[', range, (opt('!'), ']')))).parse_next(rest)
}
