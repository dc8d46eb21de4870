//! A monitor for a whole set of requirements, with time, the past and numbers.
//!
//! Each requirement is a small Mealy machine whose edges say whether it is broken now, and can
//! start timers. A timer expires at the end of a tick, which is one more letter for its machine. So
//! no table grows with a bound. A step runs only the machines whose inputs changed, or that are
//! *restless*: those that would move even if nothing changed. Comparisons reach the machines as
//! input bits.
//!
//! | File | Job |
//! |---|---|
//! | `layout`, `load` | The image and the monitor's memory; validation |
//! | `engine`, `bits` | Reading and writing them |
//! | `clock` | The calls: steps, ticks, and the time between them |
//! | `flat` | The short cut for a lone requirement's ticks |
//! | `machines`, `timers`, `numbers`, `program` | What a step does |
//! | `status` | What a caller can ask afterwards |

mod bits;
mod clock;
mod engine;
mod flat;
pub(crate) mod layout;
mod load;
mod machines;
mod numbers;
pub(crate) mod program;
mod safe;
mod status;
mod timers;

pub use engine::{Compact, SetEngine, SetStorage, Shape, WideShape};
pub use load::SetModel;
pub use safe::SetMonitor;
