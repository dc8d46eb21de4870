//! Images, their monitors, and the C interface.

mod c_interface;
mod compiling;
mod counter;
mod fixtures;
mod hardening;
mod machines;
mod mealy;
mod tables;
