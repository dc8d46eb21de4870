//! A table, as the kernels see it.

/// A table in which row 0 stands for the final verdicts and leads only to itself.
#[derive(Clone, Copy)]
pub(crate) struct Transitions<F> {
    pub rows: usize,
    /// At most 256.
    pub letters: usize,
    pub initial: u32,
    /// Must be called only with a row and a letter that exist.
    pub next: F,
}

impl<F> Transitions<F> {
    /// Whether a table of `entries` is worth making for `events`. The share is a judgement.
    pub fn repays(&self, entries: usize, events: &[u8]) -> bool {
        entries <= events.len() / 2
    }

    /// Whether all of `events` are letters.
    #[inline(always)]
    pub fn admits(&self, events: &[u8]) -> bool {
        usize::from(events.iter().fold(0, |largest, &event| event.max(largest))) < self.letters
    }
}
