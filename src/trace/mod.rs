//! Reading event logs as they arrive, and running monitors over them.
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
mod detect;
mod header;
mod memo;
mod options;
mod reader;
mod records;
mod report;
mod vocabulary;
mod watcher;

pub use options::{Options, TraceFormat};
pub use report::{Event, Report};
pub use watcher::Watcher;
