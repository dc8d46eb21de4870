//! Teachers: a known model, a process, a serial device, and the journal that records them.

pub mod exact;
