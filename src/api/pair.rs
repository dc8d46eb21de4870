//! Reading two large inputs at the same time.

use crate::memory::can_allocate;
use crate::{Cancellation, Result};

/// An input that repays a thread, and the memory that must be free besides for two readers. Both are
/// judgements.
const LARGE_BYTES: usize = 1 << 18;
const SPARE_BYTES: usize = 1 << 30;
/// That of a main thread, for which the limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

/// What `read` gives for sides 0 and 1, which have these `sizes`, or the first error.
pub(super) fn read_both<T: Send>(
    sizes: [usize; 2],
    read: impl Fn(usize) -> Result<T> + Sync,
) -> Result<[T; 2]> {
    // Each reader's checks on memory take it that nothing else is growing.
    let needed = sizes[0].saturating_add(sizes[1]).saturating_mul(64).saturating_add(SPARE_BYTES);
    if sizes.iter().any(|&size| size < LARGE_BYTES) || !can_allocate(needed) {
        return Ok([read(0)?, read(1)?]);
    }
    let cancellation = Cancellation::current();
    std::thread::scope(|scope| {
        let reader = std::thread::Builder::new().stack_size(STACK_BYTES);
        let Ok(reader) = reader.spawn_scoped(scope, || cancellation.run(|| read(1))) else {
            return Ok([read(0)?, read(1)?]);
        };
        let first = read(0);
        let second = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok([first?, second?])
    })
}
