//! `lariat learn` and the teachers that reach the outside world.

mod support;

mod api;
mod arguments;
mod faults;
mod journal;
mod kinds;
mod lifetimes;
#[cfg(target_os = "linux")]
mod memory;
mod protocol;
mod run;
mod serial;
mod trust;
