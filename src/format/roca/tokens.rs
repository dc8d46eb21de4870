//! Cutting the text of a `.roca` file into lines of names.

use std::borrow::Cow;

use crate::{Error, Result};

pub(super) const ARROW: &str = "->";

/// A name or keyword.
#[derive(Clone)]
pub(super) struct Token<'a> {
    pub text: Cow<'a, str>,
    /// Whether it was written as a JSON string, which is always just a name.
    pub quoted: bool,
    /// Where it starts in the file.
    pub offset: usize,
}

impl Token<'_> {
    /// Whether it is `keyword`, in any letter case and with or without a colon.
    pub fn is(&self, keyword: &str) -> bool {
        !self.quoted && self.text.trim_end_matches(':').eq_ignore_ascii_case(keyword)
    }

    /// The pieces of a bare token on either side of each `separator`, and those too if `keep`.
    pub fn split(&self, separator: &str, keep: bool) -> Vec<Self> {
        if self.quoted {
            return vec![self.clone()];
        }
        let pieces = self.text.split(separator).flat_map(|piece| [separator, piece]).skip(1);
        let pieces = pieces.filter(|&piece| !piece.is_empty() && (keep || piece != separator));
        let (quoted, offset) = (false, self.offset);
        pieces.map(|piece| Token { text: piece.to_owned().into(), quoted, offset }).collect()
    }
}

/// A line's tokens, and its comment from the `#` on.
pub(super) struct Line<'a> {
    pub tokens: Vec<Token<'a>>,
    pub comment: Option<&'a str>,
}

pub(super) fn lines(file: &str) -> impl Iterator<Item = Result<Line<'_>>> {
    let body = file.trim_start_matches('\u{feff}');
    let mut end = file.len() - body.len();
    body.split_inclusive(['\n', '\r']).map(move |line| {
        end += line.len();
        tokenize(file, line, end)
    })
}

/// A bound on the number of tokens: each but the last ends at a blank, a comma, a quote or an arrow.
pub(super) fn most_tokens(file: &str) -> usize {
    1 + file.matches(|c: char| c.is_whitespace() || matches!(c, ',' | '"' | '>')).count()
}

/// Reads the line `rest`, which ends at byte `end` of `file`.
fn tokenize<'a>(file: &str, mut rest: &'a str, end: usize) -> Result<Line<'a>> {
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start();
        if rest.is_empty() || rest.starts_with('#') {
            let comment = Some(rest.trim_end()).filter(|comment| !comment.is_empty());
            return Ok(Line { tokens, comment });
        }
        let (offset, quoted) = (end - rest.len(), rest.starts_with('"'));
        let (text, length) = if quoted {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let Some(Ok(name)) = strings.next() else {
                let help =
                    r#"close it on this line, and write \" for a quote and \\ for a backslash"#;
                let error = Error::input("this quoted name is not a JSON string");
                return Err(error.with_help(help).at(file, offset));
            };
            (name.into(), strings.byte_offset())
        } else {
            let length = rest.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(rest.len());
            (rest[..length].into(), length)
        };
        tokens.push(Token { text, quoted, offset });
        rest = &rest[length..];
    }
}
