//! Traces: their formats, the `monitor` command, and long buffers.

#[path = "../common/mod.rs"]
mod common;

mod buffers;
mod command;
mod formats;
