//! Images, the four kinds of monitor, and the C interface.

#[path = "../common/mod.rs"]
mod common;

mod c_interface;
mod counter;
mod fixtures;
mod hardening;
mod machines;
mod mealy;
mod tables;
