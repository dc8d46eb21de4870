//! Telling a file's format from its content.

use super::scanner::Scanner;
use super::{Format, hoa, roca};

pub(super) fn format_of(text: &str) -> Format {
    if Scanner::new(text, 0, hoa::uncomment).eat("HOA:") {
        Format::Hoa
    } else if roca::recognizes(text) {
        Format::Roca
    } else {
        Format::Ltl
    }
}
