//! Shortening a word on which a black box crashes or hangs.

use std::time::{Duration, Instant};

use crate::automata::{Alphabet, AnyWord, Word};
use crate::format::word;
use crate::model::Letter;

/// How long shortening may take: so many timeouts, and a few seconds; a judgement.
const TIMEOUTS: u32 = 6;
const ALLOWANCE: Duration = Duration::from_secs(10);

/// An indented line that shows a short part of `word` that `fails` too, by delta debugging. It is
/// empty unless some part does not fail, as the word may then be innocent.
pub(super) fn shortened(
    word: &[Letter],
    alphabet: &Alphabet,
    timeout: Duration,
    mut fails: impl FnMut(&Word) -> Option<bool>,
) -> String {
    let (start, limit) =
        (Instant::now(), timeout.saturating_mul(TIMEOUTS).saturating_add(ALLOWANCE));
    let (mut word, mut matters) = (word.to_vec(), false);
    let mut cut = word.len().div_ceil(2);
    'cuts: while cut > 0 {
        let (length, mut end) = (word.len(), word.len());
        while end > 0 {
            let from = end.saturating_sub(cut);
            let shorter = [&word[..from], &word[end..]].concat();
            match (start.elapsed() < limit).then(|| fails(&shorter)).flatten() {
                Some(true) => word = shorter,
                Some(false) => matters = true,
                None => break 'cuts,
            }
            end = from;
        }
        cut = if cut == 1 { usize::from(word.len() < length) } else { cut.div_ceil(2) };
    }
    if !matters {
        return String::new();
    }
    format!("\n  shortened: {}", word::display(&AnyWord::Finite(word), alphabet))
}
