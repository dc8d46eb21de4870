//! Deterministic parity automata as tables. They accept every ω-regular language.

mod buchi;
mod cycles;
mod difference;
mod shrink;
mod table;

pub(crate) use buchi::NestedLoops;
pub use table::ParityBuf;
