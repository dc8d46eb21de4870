//! `lariat learn` and the teachers that reach the outside world.

#[path = "../common/mod.rs"]
mod common;
mod support;

mod arguments;
mod faults;
mod journal;
mod kinds;
mod lifetimes;
mod protocol;
mod run;
mod serial;
