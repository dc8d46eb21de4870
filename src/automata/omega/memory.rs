//! Refusing work that the process has no memory for, as a failed allocation would abort it.
//!
//! The limits on sizes suit a workstation. Under a tighter cap, such as that of `ulimit -v`, a large
//! step first asks for its memory, and hands it back untouched.

use super::automaton::OmegaAutomaton;
use crate::{Error, Result};

/// Less than this is taken for granted.
const GRANTED: usize = 1 << 25;

/// An automaton that grows asks again after this many states and transitions.
const INTERVAL: usize = 1 << 14;

/// The bytes that a step takes for each state and each transition, judged by measuring it.
#[derive(Clone, Copy)]
pub(super) struct Appetite {
    pub state: usize,
    pub transition: usize,
}

/// Room to double, to number the states, and for a copy.
const GROWTH: Appetite = Appetite { state: 96, transition: 48 };

/// Whether the process can have `bytes` more.
pub(crate) fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(probe);
    is_granted
}

/// Fails unless it can.
pub(crate) fn check_memory(bytes: usize) -> Result<()> {
    if bytes >= GRANTED && !can_allocate(bytes) {
        return Err(Error::limit(format!(
            "the work passes the limit of this process's memory: it needs {} MB more",
            bytes / 1_000_000
        )));
    }
    Ok(())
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

impl Appetite {
    pub(super) fn check(self, states: usize, transitions: usize) -> Result<()> {
        let bytes = states.saturating_mul(self.state);
        check_memory(bytes.saturating_add(transitions.saturating_mul(self.transition)))
    }
}

/// Watches an automaton that is being built.
#[derive(Default)]
pub(crate) struct Growth {
    checked: usize,
}

impl Growth {
    /// Fails unless one of this size has room to go on.
    #[inline]
    pub(crate) fn check(&mut self, states: usize, transitions: usize) -> Result<()> {
        if states + transitions < self.checked + INTERVAL {
            return Ok(());
        }
        self.checked = states + transitions;
        GROWTH.check(states, transitions)
    }
}

impl OmegaAutomaton {
    /// Fails unless there is memory for a step over all of it.
    pub(super) fn check_room(&self, appetite: Appetite) -> Result<()> {
        appetite.check(self.state_count(), self.all_transitions().len())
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
