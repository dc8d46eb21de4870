//! Traces: their formats, the `monitor` command, and long buffers.

mod buffers;
mod command;
mod formats;
mod logs;
#[cfg(target_os = "linux")]
mod memory;
mod misreading;
mod reports;
