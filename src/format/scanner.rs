//! A position in a text, with the tokens that HOA, DOT and words have in common.

use winnow::ascii::{escaped, take_escaped};
use winnow::combinator::delimited;
use winnow::error::EmptyError;
use winnow::token::{any, take_till};
use winnow::{Parser, Result as Parsed};

use crate::{Error, Result};

/// Removes the comment at the start of a text, if there is a whole one.
pub(super) type Uncomment = fn(&str) -> Option<&str>;

/// Always rests on a token or at the end: taking a token also takes the blanks after it.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    uncomment: Uncomment,
}

impl<'a> Scanner<'a> {
    /// Starts at byte `offset` of `text`.
    pub fn new(text: &'a str, offset: usize, uncomment: Uncomment) -> Self {
        let mut scanner = Self { text, rest: text, uncomment };
        scanner.advance(offset);
        scanner
    }

    /// For a text that has no comments.
    pub fn plain(text: &'a str) -> Self {
        Self::new(text, 0, |_| None)
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// All that comes before the rest.
    pub fn taken(&self) -> &'a str {
        &self.text[..self.offset()]
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.rest.bytes().next()
    }

    /// Takes a token of `length` bytes.
    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_ascii_start();
        if matches!(self.peek(), Some(b'/' | b'#')) {
            self.skip_comments();
        }
    }

    #[cold]
    fn skip_comments(&mut self) {
        while let Some(rest) = (self.uncomment)(self.rest) {
            self.rest = rest.trim_ascii_start();
        }
    }

    /// Takes `token` if it is next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest.starts_with(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// Takes what `token` matches, if it does.
    pub fn take<T>(&mut self, mut token: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
        let (rest, value) = token.parse_peek(self.rest).ok()?;
        self.advance(self.rest.len() - rest.len());
        Some(value)
    }

    /// Takes a decimal number. One that overflows saturates, which passes every limit.
    #[inline(always)]
    pub fn number(&mut self) -> Option<usize> {
        let (mut length, mut value) = (0, 0_usize);
        for digit in self.rest.bytes().take_while(u8::is_ascii_digit) {
            value = value.wrapping_mul(10).wrapping_add(usize::from(digit - b'0'));
            length += 1;
        }
        match length {
            0 => return None,
            // So few digits cannot have wrapped.
            1..=9 => {}
            _ => value = self.rest[..length].parse().unwrap_or(usize::MAX),
        }
        self.advance(length);
        Some(value)
    }

    /// Takes a string written by [`quote`].
    pub fn string(&mut self) -> Option<String> {
        self.take(delimited('"', escaped(take_till(1.., ['"', '\\']), '\\', any), '"'))
    }

    /// Where each model of a stream starts. `skip` passes over one and says whether it counts, so
    /// that one can be picked from among others that could not be read. If it cannot find the end,
    /// `explain` says what is wrong.
    pub fn models(
        mut self,
        skip: fn(&mut Self) -> Option<bool>,
        explain: impl Fn(Self) -> Error,
    ) -> Result<Vec<usize>> {
        let mut starts = Vec::new();
        while !self.rest.is_empty() {
            let start = self;
            if skip(&mut self).ok_or_else(|| explain(start))? {
                starts.push(start.offset());
            }
        }
        Ok(starts)
    }

    /// Places `error` at byte `offset`.
    #[cold]
    pub fn locate(&self, error: Error, offset: usize) -> Error {
        error.at(self.text, offset)
    }

    /// A fault in the token at byte `offset`.
    #[cold]
    pub fn fault(&self, offset: usize, cause: impl Into<String>) -> Error {
        self.locate(Error::input(cause), offset)
    }

    /// The next token is not `wanted`.
    #[cold]
    pub fn expected(&self, wanted: &str) -> Error {
        let cause = if self.rest.is_empty() {
            format!("expected {wanted}, but the text ends")
        } else if self.rest.starts_with("/*") {
            "this comment is never closed".to_owned()
        } else if self.rest.starts_with('"') && quoted.parse_peek(self.rest).is_err() {
            "this string is never closed".to_owned()
        } else {
            format!("expected {wanted}")
        };
        self.fault(self.offset().min(self.text.trim_ascii_end().len()), cause)
    }
}

/// What lies between double quotes, in which a backslash protects the next character.
pub(super) fn quoted<'a>(input: &mut &'a str) -> Parsed<&'a str, EmptyError> {
    delimited('"', take_escaped(take_till(1.., ['"', '\\']), '\\', any), '"').parse_next(input)
}

/// `text` in double quotes, with a backslash before each quote and backslash.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
