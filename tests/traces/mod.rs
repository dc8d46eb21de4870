//! Traces: their formats, the `monitor` command, and long buffers.

mod buffers;
mod command;
mod formats;
mod logs;
mod misreading;
mod reports;
