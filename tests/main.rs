//! The tests of the library and the command, as one program so that it is linked once.

mod automata;
mod common;
mod core;
mod devices;
mod firmware;
mod formats;
mod ltl;
mod mealy;
mod omega;
mod oracle;
mod roca;
mod search;
mod sets;
mod traces;
mod weak;
