//! HOA's tokens, and where the automata of a stream lie.

use winnow::error::EmptyError;
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result as Parsed};

use crate::format::scanner::{Scanner, quoted};

/// Version 1.1 adds the dot.
fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

pub fn identifier<'a>(input: &mut &'a str) -> Parsed<&'a str, EmptyError> {
    let first = one_of(('a'..='z', 'A'..='Z', '_'));
    (first, take_while(0.., is_name_part)).take().parse_next(input)
}

pub fn alias<'a>(input: &mut &'a str) -> Parsed<&'a str, EmptyError> {
    ('@', take_while(1.., is_name_part)).take().parse_next(input)
}

/// Removes a comment, with those nested in it.
pub fn uncomment(text: &str) -> Option<&str> {
    let (mut rest, mut depth) = (text.as_bytes().strip_prefix(b"/*")?, 1_usize);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'/', b'*', rest @ ..] => (rest, depth + 1),
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            [_, rest @ ..] => (rest, depth),
            [] => return None,
        };
    }
    Some(&text[text.len() - rest.len()..])
}

/// Passes over an automaton, and says whether it ended rather than being aborted. Only strings,
/// comments and terminators are told apart.
pub fn skip_automaton(scanner: &mut Scanner<'_>) -> Option<bool> {
    loop {
        scanner.advance(memchr::memchr3(b'"', b'/', b'-', scanner.rest().as_bytes())?);
        let before = scanner.taken();
        if scanner.eat("--END--") {
            return Some(true);
        }
        if scanner.eat("--ABORT--") {
            let before = before.trim_end_matches(|c: char| c.is_ascii_digit());
            let ends_identifier = before.ends_with(is_name_part) && !before.ends_with("--");
            if !ends_identifier {
                return Some(false);
            }
        } else if scanner.peek() == Some(b'"') {
            scanner.take(quoted)?;
        } else if scanner.rest().starts_with("/*") {
            return None;
        } else {
            let _ = scanner.eat("-") || scanner.eat("/");
        }
    }
}
