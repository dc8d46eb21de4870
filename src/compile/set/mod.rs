//! From a set of requirements to the image of a set monitor.
//!
//! | Stage | Module |
//! |---|---|
//! | Each requirement as past formulas that mean "broken now" | `obligations`, with `exact` and `pastify` for what does not fit its rules |
//! | Past operators as bits and timers | `circuit` |
//! | A minimal Mealy machine for a circuit, or several if one is too large | `explore`, `machine`, `cut` |
//! | Signals and comparisons as input bits | `inputs`, `bands`, `program` |
//! | The image, and what its user should know | `pack`, `records`, `description`, `remarks` |
//!
//! Every stage is bounded by `limits`.

mod bands;
mod build;
mod circuit;
mod cut;
mod description;
mod exact;
mod explore;
mod inputs;
mod limits;
mod machine;
mod obligations;
mod pack;
mod pastify;
mod program;
mod records;
mod remarks;

pub(crate) use build::{CompiledSet, compile};
pub(crate) use description::SetDescription;
pub(crate) use remarks::{LACKS_ALWAYS, lacks_always};
