//! What every job gives.

use serde_json::Value;

use crate::Error;

/// What a job found: as a value for programs, as text for people, and as JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conclusion<T> {
    /// Yes, no, or `None` for undecided. Each job says what its question is.
    pub answer: Option<bool>,
    /// What was found or made.
    pub value: T,
    /// The same in plain words, with no line end after the last line.
    pub text: String,
    /// The same as one JSON object.
    pub json: Value,
    /// What the user should know before relying on it.
    pub warnings: Vec<String>,
    /// What went wrong once there was already something worth keeping, the gravest last.
    pub errors: Vec<Error>,
}

impl<T> Conclusion<T> {
    pub(super) fn new(answer: Option<bool>, value: T, text: String, json: Value) -> Self {
        Self { answer, value, text, json, warnings: Vec::new(), errors: Vec::new() }
    }
}

/// `number` of `noun`, which takes an s in the plural.
pub(super) fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
