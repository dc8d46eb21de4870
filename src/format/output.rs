//! The text of a model file as it is written. A name is repeated on each edge, so a small model may
//! have more text than could be read back, or than there is memory for.

use std::fmt;

use super::limits::{self, MAX_BYTES};
use crate::memory::out_of_memory;
use crate::{Error, Result};

/// Takes text until it passes a limit, and then keeps the error.
#[derive(Default)]
pub(super) struct Output {
    text: String,
    failure: Option<Error>,
}

impl Output {
    /// Fails if some text was not taken, so that a long loop can stop.
    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn finish(self) -> Result<String> {
        self.failure.map_or(Ok(self.text), Err)
    }

    fn append(&mut self, more: &str) -> Result<()> {
        let length = self.text.len() + more.len();
        limits::check(length, MAX_BYTES, "bytes")?;
        self.text.try_reserve(more.len()).map_err(|_| out_of_memory(length))?;
        self.text.push_str(more);
        Ok(())
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.failure.is_none() {
            self.failure = self.append(more).err();
        }
        Ok(())
    }
}
