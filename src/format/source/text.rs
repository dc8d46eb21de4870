//! Users' text in generated source, where it must stay text; and tables of numbers.

/// The release that writes the file.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One line, with whatever does not print as itself escaped.
fn printable(line: &str) -> String {
    let spell = |c: char| match c {
        '"' | '\'' | '\\' | '\t' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    line.chars().map(spell).collect()
}

/// One line that cannot open or close a comment of C, or form a trigraph.
pub fn c_remark(line: &str) -> String {
    let mut text = String::new();
    for c in printable(line).chars() {
        let pair = (text.chars().next_back(), c);
        if matches!(pair, (Some('*' | '/'), '/') | (Some('/'), '*') | (Some('?'), '?')) {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

/// A comment of C that quotes `source` under `title`.
pub fn c_comment(title: &str, source: &str) -> String {
    let mut text = format!("/* {title}\n *\n");
    for line in source.lines() {
        put!(text, "{}", format!(" *     {}", c_remark(line)).trim_end());
    }
    text + " */\n"
}

/// The same for Rust.
pub fn rust_comment(title: &str, source: &str) -> String {
    let mut text = format!("// {title}\n//\n");
    for line in source.lines() {
        put!(text, "{}", format!("//     {}", printable(line)).trim_end());
    }
    text
}

/// A name, to be shown in a doc comment of Rust.
pub fn rust_doc(name: &str) -> String {
    format!("`{}`", format!("{name:?}").replace('`', r"\x60"))
}

/// A string literal of C. An escape ends its piece, as MISRA C asks.
pub fn c_string(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}\" \""),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}

/// A word as Rust writes it.
pub fn rust_word(word: u32) -> String {
    format!("0x{:04x}_{:04x}", word >> 16, word & 0xffff)
}

/// The elements of an array, so many to a line.
pub fn elements<T>(items: &[T], per_line: usize, spell: impl Fn(&T) -> String) -> String {
    let mut text = String::new();
    put_elements(&mut text, items, per_line, spell);
    text
}

/// Appends them to `text`. An image may be too large for its text to be copied, or to double.
pub fn put_elements<T>(
    text: &mut String,
    items: &[T],
    per_line: usize,
    spell: impl Fn(&T) -> String,
) {
    const CHARACTERS_PER_BYTE: usize = 8;
    text.reserve_exact(CHARACTERS_PER_BYTE * size_of_val(items));
    for line in items.chunks(per_line) {
        put!(text, "    {},", line.iter().map(&spell).collect::<Vec<_>>().join(", "));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remark_has_nothing_that_c_acts_on() {
        assert_eq!(c_remark("/*/ /// ???/ \r\u{202e}"), r"/\*\/ /\/\/ ?\?\?/ \r\u{202e}");
        assert_eq!(c_string("a\"?é1"), r#""a\"\?\303" "\251" "1""#);
    }
}
