//! Refusing work that the process has no memory for, as a failed allocation would abort it.
//!
//! The limits on sizes suit a workstation. Under a tighter cap, such as that of `ulimit -v`, a large
//! step first asks for its memory, and hands it back untouched.

use crate::{Error, Result};

/// Less than this is taken for granted.
const GRANTED: usize = 1 << 25;

/// Work that grows asks again once it needs this much more.
const INTERVAL: usize = 1 << 20;

/// The bytes that a step takes for each state and each transition, judged by measuring it.
#[derive(Clone, Copy)]
pub(crate) struct BytesPer {
    pub state: usize,
    pub transition: usize,
}

impl BytesPer {
    /// For an automaton that is being built: room to double, to number the states, and for a copy.
    pub(crate) const BUILDING: Self = Self { state: 96, transition: 48 };

    #[inline]
    pub(crate) fn of(self, states: usize, transitions: usize) -> usize {
        states
            .saturating_mul(self.state)
            .saturating_add(transitions.saturating_mul(self.transition))
    }
}

/// Whether the process can have `bytes` more.
pub(crate) fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(probe);
    is_granted
}

/// Fails unless it can.
pub(crate) fn check_memory(bytes: usize) -> Result<()> {
    if bytes < GRANTED || can_allocate(bytes) { Ok(()) } else { Err(out_of_memory(bytes)) }
}

/// Fails unless it can have `bytes` more, and then still what is taken for granted.
pub(crate) fn check_headroom(bytes: usize) -> Result<()> {
    check_memory(bytes.saturating_add(GRANTED))
}

/// Makes room in `table` for `length` items, unless there is no memory for that.
pub(crate) fn make_room<T>(table: &mut Vec<T>, length: usize) -> Result<()> {
    if length > table.capacity() {
        check_memory(length.saturating_mul(size_of::<T>()))?;
        table.reserve(length - table.len());
    }
    Ok(())
}

#[cold]
pub(crate) fn out_of_memory(bytes: usize) -> Error {
    let megabytes = bytes / 1_000_000;
    Error::limit(format!(
        "the work passes the limit of this process's memory: it needs {megabytes} MB more"
    ))
}

/// Fails unless there is room for the copies that jobs make of a model's names, `bytes` in all.
pub(crate) fn check_room_for_names(bytes: usize) -> Result<()> {
    check_memory(bytes.saturating_mul(8))
}

/// Watches work whose size is not known beforehand.
#[derive(Default)]
pub(crate) struct Growth {
    checked: usize,
}

impl Growth {
    /// As [`check_memory`], but cheap enough to call at every step.
    #[inline]
    pub(crate) fn check(&mut self, bytes: usize) -> Result<()> {
        if bytes.saturating_sub(self.checked) < INTERVAL {
            return Ok(());
        }
        self.checked = bytes;
        check_memory(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_had_is_refused() {
        assert!(check_memory(GRANTED).is_ok());
        assert_eq!(check_memory(usize::MAX / 2).unwrap_err().kind(), crate::ErrorKind::Limit);
    }
}
