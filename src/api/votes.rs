//! The replies that were taken for noise, in plain words and as JSON.

use serde_json::{Value, json};

use super::conclusion::counted;
use crate::learn::Outvoted;

/// How many votes the text names. The JSON has them all.
const SHOWN: usize = 3;

/// Lines to add to a report, each after a line end.
pub(super) fn text(outvoted: &[Outvoted]) -> String {
    let mut text = String::new();
    for Outvoted { question, kept, dropped, votes: [won, lost], .. } in outvoted.iter().take(SHOWN)
    {
        text += &format!(
            "\noutvoted: {dropped} lost to {kept} by {lost} to {won}, as the answer about {question}"
        );
    }
    if let more @ 1.. = outvoted.len().saturating_sub(SHOWN) {
        text += &format!("\noutvoted: replies in {}", counted(more as u64, "more vote"));
    }
    text
}

pub(super) fn json(outvoted: &[Outvoted]) -> Value {
    let entry = |Outvoted { query, kept, dropped, votes, .. }: &Outvoted| {
        let mut entry = query.clone();
        (entry["kept"], entry["dropped"]) = (kept.clone(), dropped.clone());
        entry["votes"] = json!(votes);
        entry
    };
    outvoted.iter().map(entry).collect()
}
