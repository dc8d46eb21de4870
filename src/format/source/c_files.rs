//! A monitor in C: one header that holds the image, or a header and a file that holds it once.

use super::text::{VERSION, c_comment, put_elements};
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
    pub(super) image: Elements,
}

/// An image as an array of C.
pub(super) enum Elements {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
}

impl CFiles {
    /// Whether a file with these contents was generated, and so may be replaced unasked.
    pub fn is_generated(contents: &[u8]) -> bool {
        contents.starts_with(MARK.as_bytes())
    }

    /// A header with the image in it. `source` is the text of the requirements, if there is one.
    pub fn header(&self, source: Option<&str>) -> String {
        self.header_with(|text| self.define("static ", text), source)
    }

    /// A header that only declares the image.
    pub fn interface(&self, source: Option<&str>) -> String {
        self.header_with(|text| put!(text, "extern {};", self.declarator), source)
    }

    /// The file that defines it, and includes the [`interface`](Self::interface) as `header`.
    pub fn implementation(&self, header: &str) -> Result<String> {
        // C has no escapes in the name of a header.
        if header.contains(|c: char| c.is_control() || "\"'\\?".contains(c)) {
            return Err(Error::input(format!("C cannot include a file called {header:?}")));
        }
        let mut text =
            format!("{MARK} image, with Lariat {VERSION}. */\n\n#include \"{header}\"\n\n");
        self.define("", &mut text);
        Ok(text)
    }

    fn define(&self, storage: &str, text: &mut String) {
        put!(text, "{storage}{} = {{", self.declarator);
        match &self.image {
            Elements::Bytes(bytes) => put_elements(text, bytes, 12, |byte| format!("{byte:#04x}u")),
            Elements::Words(words) => put_elements(text, words, 7, |word| format!("{word:#010x}u")),
        }
        put!(text, "}};");
    }

    fn header_with(&self, put_image: impl Fn(&mut String), source: Option<&str>) -> String {
        let Self { prefix, summary, usage, declarations, .. } = self;
        let mut text = format!("{MARK} {summary}, with Lariat {VERSION}. To run it:\n *\n");
        for line in usage.lines() {
            put!(text, "{}", format!(" *     {line}").trim_end());
        }
        put!(text, " */\n\n#ifndef {prefix}_INCLUDED\n#define {prefix}_INCLUDED\n");
        put!(text, "{declarations}");
        put_image(&mut text);
        put!(text, "");
        if let Some(source) = source {
            put!(text, "{}", c_comment("It was compiled from:", source));
        }
        text + "#endif\n"
    }
}
