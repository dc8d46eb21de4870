//! Telling a file's format from its content.

use super::scanner::Scanner;
use super::{Format, ba, dot, hoa, roca};

/// How far into a text the searches by line go.
const OPENING_BYTES: usize = 1 << 20;

pub(super) fn format_of(text: &str) -> Format {
    let end = (0..=text.len().min(OPENING_BYTES)).rfind(|&end| text.is_char_boundary(end));
    let opening = &text[..end.unwrap_or(0)];
    // Under a title, the format's own reader says best what is wrong.
    let has_line = |start| opening.lines().any(|line| line.trim_start().starts_with(start));
    if Scanner::new(text, 0, hoa::uncomment).eat("HOA:") {
        Format::Hoa
    } else if dot::recognizes(text) {
        Format::Dot
    } else if opening.starts_with("<?xml") || opening.starts_with("<svg") {
        Format::Svg
    } else if ba::starts_with_state(opening) {
        Format::Ba
    } else if roca::recognizes(opening) || has_line("roca v") {
        Format::Roca
    } else if has_line("HOA:") {
        Format::Hoa
    } else if has_line("digraph ") {
        Format::Dot
    } else if ba::starts_with_transition(opening) {
        Format::Ba
    } else {
        Format::Ltl
    }
}
