//! A monitor's storage that turns a read out of bounds into a failure.

use lariat::monitor::Storage;

/// Reads where the C interface does, but panics where that would leave the image.
#[derive(Clone, Copy)]
pub struct Fenced<'a>(pub &'a [u8]);

impl<F> Storage<F> for Fenced<'_> {
    fn bytes(&self) -> &[u8] {
        self.0
    }

    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        *self.0[at..].first_chunk().expect("the read is inside the image")
    }
}
