//! The text of a label: Graphviz's escapes and its HTML-like markup.

use super::token::Id;

/// A `/` at which no reader splits a label, and which Graphviz draws as a `/`. The backslash tells
/// it from a name that holds this entity.
pub const SLASH: &str = r"\&#47;";

/// What a label shows, with a newline between its lines.
pub fn shown(label: &Id<'_>) -> String {
    if label.html { strip_markup(&label.raw) } else { unescape(&label.raw) }
}

/// A backslash that starts no escape is kept, as AALpy and LearnLib write names unchanged.
pub fn unescape(raw: &str) -> String {
    let (mut text, mut characters) = (String::with_capacity(raw.len()), raw.chars());
    while let Some(c) = characters.next() {
        match (c, if c == '\\' { characters.next() } else { None }) {
            (_, Some('n' | 'l')) => text.push('\n'),
            (_, Some('r')) => text.push('\r'),
            (_, Some(plain @ ('"' | '\\' | '/'))) => text.push(plain),
            (_, Some('&')) if characters.as_str().starts_with(&SLASH[2..]) => {
                characters = characters.as_str()[SLASH.len() - 2..].chars();
                text.push('/');
            }
            (_, next) => text.extend([c].into_iter().chain(next)),
        }
    }
    text
}

/// The inverse of [`unescape`].
pub fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r")
}

/// Splits at the first `/` that no backslash protects.
pub fn split_at_slash(raw: &str) -> Option<(&str, &str)> {
    let mut protected = false;
    let slash = raw.bytes().position(|byte| {
        let found = byte == b'/' && !protected;
        protected = byte == b'\\' && !protected;
        found
    })?;
    Some((&raw[..slash], &raw[slash + 1..]))
}

/// The lines of a label that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// The parts of `a, b(x,y), c`, on any number of lines.
pub fn list(text: &str) -> impl Iterator<Item = &str> {
    lines(text).flat_map(|line| {
        let mut depth = 0_usize;
        let parts = line.split(move |c| {
            match c {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            c == ',' && depth == 0
        });
        let is_list = parts.clone().all(|part| !part.trim().is_empty());
        parts.filter(move |_| is_list).chain((!is_list).then_some(line)).map(str::trim)
    })
}

fn strip_markup(markup: &str) -> String {
    let mut pieces = markup.split('<');
    let mut text = decode(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (tag, after) = piece.split_once('>').unwrap_or((piece, ""));
        if tag.split([' ', '/']).next().is_some_and(|name| name.eq_ignore_ascii_case("br")) {
            text.push('\n');
        }
        text.push_str(&decode(after));
    }
    text
}

/// Replaces entities. A line break in the source is only a blank.
fn decode(source: &str) -> String {
    let source = source.replace("\r\n", " ").replace('\n', " ");
    let mut pieces = source.split('&');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, after)| Some((entity(name)?, after)));
        let (c, after) = known.unwrap_or(('&', piece));
        text.push(c);
        text.push_str(after);
    }
    text
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => {
            let number = name.strip_prefix('#')?;
            let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |n| (n, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)
        }
    }
}
