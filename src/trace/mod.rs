//! Reading event logs as they arrive, and running monitors over them.
//!
//! | Stage | Modules |
//! |---|---|
//! | Bytes into lines and cells | `text`, `records` |
//! | Each format into rows under a header | `detect`, `header`, `json`, `extended`, `rows` |
//! | Rows into stamped steps | `vocabulary`, `values`, `columns`, `stamps`, `decoder`, `reader` |
//! | Steps into verdicts | `watcher` and `progress` for tables, `set` for sets |
//!
//! ```
//! use lariat::monitor::Verdict;
//! use lariat::trace::{Options, Watcher};
//!
//! let image = lariat::compile::image(&lariat::ltl::read("G(req -> X ack)", None)?)?.bytes;
//! let log = "time,req,ack\n0.1,1,0\n0.2,0,0\n0.3,0,1\n";
//! let report = Watcher::new(&image)?.watch(log.as_bytes(), &Options::default())?;
//! assert_eq!((report.verdict, report.events), (Verdict::Violated, 2));
//! assert_eq!(report.recent.last().unwrap().line, Some(3));
//! # Ok::<(), lariat::Error>(())
//! ```

mod any_monitor;
mod block;
mod columns;
mod decoder;
mod detect;
mod excerpt;
mod exchanges;
#[cfg_attr(not(feature = "logs"), path = "unextended.rs")]
mod extended;
mod header;
mod job;
mod json;
mod memo;
mod options;
mod outcome;
mod progress;
mod reader;
mod record;
mod records;
mod report;
mod rows;
mod sessions;
pub(crate) mod set;
mod stamps;
mod text;
mod time;
mod values;
mod vocabulary;
mod watcher;
mod watching;

pub(crate) use job::Job;
pub use options::{LogOptions, Options, TimeUnit, TraceFormat};
pub use outcome::{Moment, RequirementReport, Violation};
pub use report::{Event, Report};
pub use sessions::Sessions;
pub(crate) use sessions::{Exchange, Session};
pub use time::Time;
pub use values::SignalValue;
pub(crate) use watcher::Described;
pub use watcher::Watcher;
