//! DOT's tokens.

use std::borrow::Cow;

use winnow::ascii::{Caseless, digit0, digit1};
use winnow::combinator::{alt, not, opt};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result as Parsed};

use crate::Result;
use crate::format::scanner::{Scanner, quoted};

/// The words that are names only in quotes.
pub const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];

/// A name or a value. Its escapes and markup are still in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id<'a> {
    pub raw: Cow<'a, str>,
    pub html: bool,
}

pub fn uncomment(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("/*") {
        return Some(rest.split_once("*/")?.1);
    }
    let rest = text.strip_prefix("//").or_else(|| text.strip_prefix('#'))?;
    Some(rest.split_once('\n').map_or("", |(_, rest)| rest))
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii()
}

/// Takes a keyword, in any case, if it is next.
pub fn keyword(scanner: &mut Scanner<'_>, word: &'static str) -> bool {
    scanner.take((Caseless(word), not(one_of(is_name_part)))).is_some()
}

fn bare<'a>(input: &mut &'a str) -> Parsed<&'a str, EmptyError> {
    let fraction = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let numeral = (opt('-'), fraction, not(one_of(is_name_part))).take();
    alt((numeral, take_while(1.., is_name_part))).parse_next(input)
}

pub fn id<'a>(scanner: &mut Scanner<'a>, wanted: &str) -> Result<Id<'a>> {
    let raw = match scanner.peek() {
        Some(b'<') => return html(scanner),
        Some(b'"') => {
            let mut raw = string(scanner)?;
            while scanner.eat("+") {
                raw.to_mut().push_str(&string(scanner)?);
            }
            raw
        }
        _ => scanner.take(bare).ok_or_else(|| scanner.expected(wanted))?.into(),
    };
    Ok(Id { raw, html: false })
}

/// A backslash at the end of a line joins the next one to it.
fn string<'a>(scanner: &mut Scanner<'a>) -> Result<Cow<'a, str>> {
    let raw = scanner.take(quoted).ok_or_else(|| scanner.expected("a string"))?;
    let continued = raw.contains('\n');
    Ok(if continued { raw.replace("\\\r\n", "").replace("\\\n", "").into() } else { raw.into() })
}

fn html<'a>(scanner: &mut Scanner<'a>) -> Result<Id<'a>> {
    let (rest, mut depth) = (scanner.rest(), 0_usize);
    let end = memchr::memchr2_iter(b'<', b'>', rest.as_bytes()).find(|&at| {
        depth = if rest.as_bytes()[at] == b'<' { depth + 1 } else { depth - 1 };
        depth == 0
    });
    let end = end.ok_or_else(|| scanner.fault(scanner.offset(), "this `<` is never closed"))?;
    scanner.advance(end + 1);
    Ok(Id { raw: rest[1..end].into(), html: true })
}

/// Whether the text starts as a graph does.
pub fn recognizes(text: &str) -> bool {
    let mut scanner = Scanner::new(text, 0, uncomment);
    keyword(&mut scanner, "strict");
    if keyword(&mut scanner, "graph") {
        return scanner.eat("{") || id(&mut scanner, "a name").is_ok() && scanner.eat("{");
    }
    keyword(&mut scanner, "digraph")
}

/// Passes over a graph. Only strings, comments and braces are told apart.
pub fn skip_graph(scanner: &mut Scanner<'_>) -> Option<bool> {
    recognizes(scanner.rest()).then_some(())?;
    let mut depth = 0_usize;
    loop {
        scanner.advance(scanner.rest().bytes().position(|byte| b"{}\"</#".contains(&byte))?);
        match scanner.peek()? {
            b'"' | b'<' => drop(id(scanner, "a string").ok()?),
            b'/' => return None,
            _ if scanner.eat("{") => depth += 1,
            _ if scanner.eat("}") => match depth.checked_sub(1)? {
                0 => break,
                outer => depth = outer,
            },
            _ => {}
        }
    }
    scanner.eat(";");
    Some(true)
}
