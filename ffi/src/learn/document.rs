//! Models on the heap: reading, describing, saving and compiling them.

use std::cell::OnceCell;
use std::ffi::{CString, c_char};
use std::path::Path;

use lariat::Error;
use lariat::api::{self, Conclusion, Input, LoadedModel, MonitorFormat};
use lariat::automata::{Alphabet, Document, Model};
use lariat::format::{self, Format, ReadOptions};
use lariat::learn::{Counts, Learned};

use super::boundary::{Failure, c_string, guard, text};
use super::options::lariat_alphabet;
use crate::pointer::{object, output};
use crate::status::{LARIAT_BAD_LETTER, lariat_status};

/// A model or a specification of any kind. Release it with `lariat_document_free`.
#[derive(Debug)]
pub struct lariat_document {
    pub(super) contents: LoadedModel,
    evidence: CString,
    explanation: CString,
    counts: Counts,
    compiled: OnceCell<Compiled>,
}

#[derive(Debug)]
struct Compiled {
    /// The image, aligned as that of a set must be.
    words: Vec<u32>,
    conclusion: Conclusion<Vec<u8>>,
}

impl Compiled {
    /// For a set, the place of `name` among its "signals" or "requirements", and a signal's offset.
    fn find(&self, list: &str, name: &str) -> Result<(usize, Option<u64>), Failure> {
        let no_set = || Error::unsupported("the document does not compile to a set");
        let entries = self.conclusion.json[list].as_array().ok_or_else(no_set)?;
        let unknown = || Failure(LARIAT_BAD_LETTER, format!("{name:?} is none of the {list}"));
        let at = entries.iter().position(|entry| entry["name"] == name).ok_or_else(unknown)?;
        Ok((at, entries[at]["offset"].as_u64()))
    }
}

/// Facts about a document. Its strings last as long as the document.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_summary {
    /// The number of states.
    pub states: usize,
    /// "bounded", "tested" or "unfinished"; empty if the document was read, not learned.
    pub evidence: *const c_char,
    /// What that evidence shows, in plain words.
    pub explanation: *const c_char,
    /// How many queries the callbacks answered.
    pub queries: u64,
    /// How many letters those had.
    pub symbols: u64,
}

/// A monitor image, whose bytes last as long as the document that it was compiled from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_image {
    /// The contents of a `.lar` file.
    pub bytes: *const u8,
    /// The number of those.
    pub size: usize,
    /// The fingerprint to load it with.
    pub alphabet: u32,
}

impl lariat_document {
    fn new(contents: LoadedModel) -> Self {
        let (evidence, explanation, counts, compiled) = Default::default();
        Self { contents, evidence, explanation, counts, compiled }
    }

    pub(super) fn learned(Learned { model, evidence, counts }: Learned<Document>) -> Self {
        let (explanation, evidence) = (c_string(&evidence.to_string()), c_string(evidence.name()));
        Self { evidence, explanation, counts, ..Self::new(model.into()) }
    }

    /// An image that was handed out must stay where it is, so the first one is kept.
    fn compiled(&self) -> lariat::Result<&Compiled> {
        if let Some(compiled) = self.compiled.get() {
            return Ok(compiled);
        }
        let conclusion = api::compile(&self.contents, MonitorFormat::Image, None, None)?;
        let word = |bytes: &[u8]| std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
        let words = conclusion.value.chunks(4).map(word).map(u32::from_ne_bytes).collect();
        Ok(self.compiled.get_or_init(|| Compiled { words, conclusion }))
    }

    fn model(&self) -> lariat::Result<&Model> {
        self.contents.document().map(|document| &document.model)
    }
}

/// Reads LTL formulas, one a line, or a model in HOA, BA, DOT or `.roca`. The optional `alphabet`
/// gives formulas their letters, in place of the propositions that they mention.
///
/// Formulas are only parsed here. `lariat_document_check` translates each alone, and the other
/// calls build their conjunction, which may pass a limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_read(
    source: *const c_char,
    alphabet: *const lariat_alphabet,
    document: *mut *mut lariat_document,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (source, alphabet, document) = unsafe {
            let alphabet = (!alphabet.is_null()).then(|| object(alphabet)?.read());
            (text(source)?, alphabet.transpose()?, output(document)?)
        };
        let options = ReadOptions { alphabet: alphabet.as_ref(), ..ReadOptions::default() };
        let read = lariat_document::new(api::load(&Input::from(source), &options)?);
        document.write(Box::into_raw(Box::new(read)));
        Ok(())
    })
}

/// Releases a document, and all that points into it. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_free(document: *mut lariat_document) {
    if !document.is_null() {
        // SAFETY: every document is a box that was given to C, which gives it back once.
        drop(unsafe { Box::from_raw(document) });
    }
}

/// The size of a model, and the evidence and cost of learning it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_summary(
    document: *const lariat_document,
    summary: *mut lariat_summary,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (document, summary) = unsafe { (object(document)?, output(summary)?) };
        summary.write(lariat_summary {
            states: format::state_count(document.model()?),
            evidence: document.evidence.as_ptr(),
            explanation: document.explanation.as_ptr(),
            queries: document.counts.queries() - document.counts.equivalence_queries,
            symbols: document.counts.symbols,
        });
        Ok(())
    })
}

/// Writes a file whole or not at all, in the format that its extension names: `.dot`, `.hoa`,
/// `.ba`, `.roca`, `.svg`, or `.lar` for a monitor image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_save(
    document: *const lariat_document,
    path: *const c_char,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (loaded, path) = unsafe { (&object(document)?.contents, Path::new(text(path)?)) };
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("lar")) {
            api::compile(loaded, MonitorFormat::Image, None, Some(path))?;
            return Ok(());
        }
        let document = loaded.document()?;
        let format = Format::of_path(path).ok_or_else(|| {
            let help = format!("end it with {}", Format::native(&document.model));
            let error = Error::input("the name's extension is not that of a format");
            error.in_file(path.display()).with_help(help)
        })?;
        Ok(format::save(path, format::write(document, format)?.as_bytes())?)
    })
}

/// Compiles a model or specification to an image for the monitors of `lariat.h`. An unfinished
/// model is refused. Requirements that are more than plain LTL, or too large for a table, give a
/// set: load it with `lariat_set_model_load` or, if that gives `LARIAT_IMAGE_KIND`, its wide twin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_compile(
    document: *const lariat_document,
    image: *mut lariat_image,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (document, image) = unsafe { (object(document)?, output(image)?) };
        let Compiled { words, conclusion } = document.compiled()?;
        let alphabet = conclusion.json["fingerprint"].as_u64().unwrap_or_default() as u32;
        let (bytes, size) = (words.as_ptr().cast(), conclusion.value.len());
        image.write(lariat_image { bytes, size, alphabet });
        Ok(())
    })
}

/// For a document that compiles to a set: a signal's offset in the inputs, in bits, which is also
/// its number for `lariat_set_monitor_set`. `LARIAT_BAD_LETTER` if it has no such signal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_signal(
    document: *const lariat_document,
    name: *const c_char,
    signal: *mut u32,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (document, name, signal) = unsafe { (object(document)?, text(name)?, output(signal)?) };
        signal.write(document.compiled()?.find("signals", name)?.1.unwrap_or_default() as u32);
        Ok(())
    })
}

/// As `lariat_document_signal`, for the number of a requirement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_requirement(
    document: *const lariat_document,
    name: *const c_char,
    number: *mut u32,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (document, name, number) = unsafe { (object(document)?, text(name)?, output(number)?) };
        number.write(document.compiled()?.find("requirements", name)?.0 as u32);
        Ok(())
    })
}

/// The letter of an event or input, or the bit of a proposition, to step the document's monitor
/// with. `LARIAT_BAD_LETTER` if the document has no such name. A set has `lariat_document_signal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_letter(
    document: *const lariat_document,
    name: *const c_char,
    letter: *mut u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    guard(|| unsafe { look_up(object(document)?.model()?.alphabet(), name, letter) })
}

/// As `lariat_document_letter`, for an output of a Mealy machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_output(
    document: *const lariat_document,
    name: *const c_char,
    letter: *mut u32,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    guard(|| unsafe {
        let model = object(document)?.model()?;
        let no_outputs = || Error::unsupported(format!("{} has no outputs", model.description()));
        look_up(model.outputs().ok_or_else(no_outputs)?, name, letter)
    })
}

/// # Safety
/// `name` and `letter` keep the header's contract.
unsafe fn look_up(
    alphabet: &Alphabet,
    name: *const c_char,
    letter: *mut u32,
) -> Result<(), Failure> {
    // SAFETY: the caller keeps the header's contract.
    let (name, letter) = unsafe { (text(name)?, output(letter)?) };
    let unknown = || Failure(LARIAT_BAD_LETTER, format!("the document has no name {name:?}"));
    letter.write(alphabet.only(alphabet.position(name).ok_or_else(unknown)?).0);
    Ok(())
}
