//! Teachers: a known model, a process, a serial device, and the journal that records them.
//!
//! | Teacher | Its answers come from |
//! |---|---|
//! | [`exact`] | A known model |
//! | [`Oracle`] | A running process that speaks JSON lines |
//! | [`Runner`] | The exit status of one process for each word |
//! | `SerialDevice` | A device on a serial port (feature `serial`) |
//! | [`Jobs`] | Several instances of another teacher, at once |
//! | [`Journal`] | A file of earlier answers, and then another teacher |

mod connection;
pub mod exact;
mod group;
mod jobs;
mod journal;
mod oracle;
mod pipe;
mod protocol;
mod recheck;
mod replay;
mod runner;
#[cfg(feature = "serial")]
mod serial;
mod shrink;
mod spelling;
mod supervision;

pub use connection::Connection;
pub use jobs::Jobs;
pub use journal::Journal;
pub use oracle::Oracle;
pub use protocol::{Codec, Protocol};
pub use replay::Replay;
pub use runner::Runner;
#[cfg(feature = "serial")]
pub use serial::{SerialDevice, SerialSettings};
pub use supervision::Supervision;
