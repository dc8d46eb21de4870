//! Images, the four kinds of monitor, and the C interface.

mod c_interface;
mod counter;
mod fixtures;
mod hardening;
mod machines;
mod mealy;
mod tables;
