//! A monitor in C: one header that holds the image, or a header and a file that holds it once.

use super::text::{VERSION, c_comment};
use crate::{Error, Result};

/// How every generated file begins.
const MARK: &str = "/* `lariat compile` wrote this";

/// The parts from which either is made.
pub struct CFiles {
    /// Starts every identifier.
    pub(super) prefix: String,
    /// Such as "7-state monitor".
    pub(super) summary: String,
    /// The calls, as lines of C.
    pub(super) usage: String,
    pub(super) declarations: String,
    /// The image's type, name and length.
    pub(super) declarator: String,
    pub(super) elements: String,
}

impl CFiles {
    /// Whether a file with these contents was generated, and so may be replaced unasked.
    pub fn is_generated(contents: &[u8]) -> bool {
        contents.starts_with(MARK.as_bytes())
    }

    /// A header with the image in it. `source` is the text of the requirements, if there is one.
    pub fn header(&self, source: Option<&str>) -> String {
        self.header_with(&format!("static {}", self.definition()), source)
    }

    /// A header that only declares the image.
    pub fn interface(&self, source: Option<&str>) -> String {
        self.header_with(&format!("extern {};\n", self.declarator), source)
    }

    /// The file that defines it, and includes the [`interface`](Self::interface) as `header`.
    pub fn implementation(&self, header: &str) -> Result<String> {
        // C has no escapes in the name of a header.
        if header.contains(|c: char| c.is_control() || "\"'\\?".contains(c)) {
            return Err(Error::input(format!("C cannot include a file called {header:?}")));
        }
        let definition = self.definition();
        Ok(format!(
            "{MARK} image, with Lariat {VERSION}. */\n\n#include \"{header}\"\n\n{definition}"
        ))
    }

    fn definition(&self) -> String {
        format!("{} = {{\n{}}};\n", self.declarator, self.elements)
    }

    fn header_with(&self, image: &str, source: Option<&str>) -> String {
        let Self { prefix, summary, usage, declarations, .. } = self;
        let mut text = format!("{MARK} {summary}, with Lariat {VERSION}. To run it:\n *\n");
        for line in usage.lines() {
            put!(text, "{}", format!(" *     {line}").trim_end());
        }
        put!(text, " */\n\n#ifndef {prefix}_INCLUDED\n#define {prefix}_INCLUDED\n");
        put!(text, "{declarations}\n{image}");
        if let Some(source) = source {
            put!(text, "{}", c_comment("It was compiled from:", source));
        }
        text + "#endif\n"
    }
}
