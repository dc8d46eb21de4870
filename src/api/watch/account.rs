//! A report with its text and its JSON.

use crate::trace::Report;

/// What is said of a [`Report`].
pub(super) struct Account {
    pub report: Report,
    pub text: String,
    pub json: serde_json::Value,
}
