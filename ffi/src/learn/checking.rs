//! Checking a model against a specification.

use std::ffi::{CString, c_char};

use lariat::api;
use lariat::verify::CheckOptions;

use super::boundary::{Failure, c_string, guard, text};
use super::document::lariat_document;
use crate::pointer::{array, object, output};
use crate::status::{LARIAT_VIOLATED, lariat_status};

/// How a check reads its models. A null pointer in place of these is the default: all zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_check_options {
    /// Propositions that may match nothing in the system, and then never hold.
    pub absent: *const *const c_char,
    /// The number of those.
    pub absent_count: usize,
    /// Whether the system may idle for ever in a state that has no way on.
    pub stutter: bool,
}

/// A word of a system that its specification rejects. Release it with `lariat_violation_free`.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_violation {
    /// The broken line of a specification that has several; otherwise empty.
    pub requirement: *const c_char,
    /// The stem, then the cycle. For a Mealy machine, these are the inputs that replay it.
    pub letters: *const u32,
    /// How many letters are read once.
    pub stem_length: usize,
    /// How many are then repeated for ever: 0 for a finite word, or if the system idles.
    pub cycle_length: usize,
}

/// A violation, and the memory that it points to.
#[repr(C)]
struct Owned(lariat_violation, CString, Vec<u32>);

/// Checks `system` as `lariat check` does. Returns `LARIAT_OK` if `spec` accepts all its words, or
/// `LARIAT_VIOLATED` and sets `*violation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_document_check(
    system: *const lariat_document,
    spec: *const lariat_document,
    options: *const lariat_check_options,
    violation: *mut *mut lariat_violation,
) -> lariat_status {
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let (system, spec, options, violation) = unsafe {
            (&object(system)?.contents, &object(spec)?.contents, read(options)?, output(violation)?)
        };
        let Some((found, broken)) = api::check(system, spec, &options)?.value else {
            return Ok(());
        };
        let requirement = c_string(broken.as_ref().map_or("", |requirement| &requirement.text));
        let letters: Vec<_> =
            found.stem.iter().chain(&found.cycle).map(|step| step.letter.0).collect();
        let view = lariat_violation {
            requirement: requirement.as_ptr(),
            letters: letters.as_ptr(),
            stem_length: found.stem.len(),
            cycle_length: found.cycle.len(),
        };
        violation.write(Box::into_raw(Box::new(Owned(view, requirement, letters))).cast());
        Err(Failure(LARIAT_VIOLATED, "the specification rejects a word of the system".into()))
    })
}

/// Releases a violation. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_violation_free(violation: *mut lariat_violation) {
    if !violation.is_null() {
        // SAFETY: every violation is the first field of a boxed `Owned`, which C gives back once.
        drop(unsafe { Box::from_raw(violation.cast::<Owned>()) });
    }
}

/// # Safety
/// `options` is null, or keeps the header's contract.
unsafe fn read(options: *const lariat_check_options) -> Result<CheckOptions, Failure> {
    if options.is_null() {
        return Ok(CheckOptions::default());
    }
    // SAFETY: the caller keeps the header's contract.
    unsafe {
        let &lariat_check_options { absent, absent_count, stutter } = object(options)?;
        let absent = array(absent, absent_count)?.iter().map(|&name| text(name).map(String::from));
        Ok(CheckOptions { absent: absent.collect::<Result<_, _>>()?, stutter })
    }
}
