//! Whole jobs, one call each. The command and the C interface only translate to and from these.
//!
//! | Call | Job |
//! |---|---|
//! | [`load()`], [`load_pair`] | Reads an automaton, requirements or an image, or two at once |
//! | [`learn()`] | Assembles a teacher, learns from it, and saves the model |
//! | [`check()`], [`equiv`] | Checks a system against a specification, or compares two models |
//! | [`test()`] | Tests a live system against its model |
//! | [`diff()`] | Lists the differences between two models |
//! | [`replay`] | Runs the counterexample of a check on the system itself |
//! | [`search()`] | Finds a counterexample by subset queries |
//! | [`info`], [`accepts()`], [`convert()`] | Describes a model, runs it on a word, or writes it |
//! | [`compile()`] | Writes a monitor as an image, C or a Rust module |
//! | [`watch()`] | Judges a trace |
//!
//! All but the first give a [`Conclusion`]. To stop a job from another thread, do it inside
//! [`Cancellation::run`](crate::Cancellation::run).
//!
//! ```
//! use lariat::api::{self, Input};
//!
//! let load = |text: &str| api::load(&Input::from(text), &Default::default());
//! let door = load(r#"digraph { s0 -> s0 [label="push/open"] }"#)?;
//! let checked = api::check(&door, &load("G F push\nG !open")?, &Default::default())?;
//! assert_eq!(checked.answer, Some(false));
//! assert!(checked.text.starts_with("fails: line 2: G !open"));
//! # Ok::<(), lariat::Error>(())
//! ```

mod accepts;
mod check;
mod compile;
mod conclusion;
mod convert;
mod describe;
mod diff;
mod evidence;
mod explain;
mod findings;
mod input;
mod learn;
mod load;
mod monitors;
mod observed;
mod pair;
mod search;
mod test;
mod votes;
mod watch;

pub use accepts::accepts;
pub use check::{check, draw_counterexample, equiv};
pub use compile::{MonitorFormat, compile, compile_set};
pub use conclusion::Conclusion;
pub use convert::{ConvertOptions, convert};
pub use describe::info;
pub use diff::diff;
pub use evidence::replay;
pub use explain::explain_failures;
pub use findings::RequirementVerdict;
pub use input::Input;
pub use learn::{LearnOptions, LearningTask, Source, learn};
pub use load::{LoadedModel, load, load_formulas, load_pair};
pub use search::{HiddenLanguage, search};
pub use test::{System, test};
pub use watch::{Remark, WatchOptions, watch};

pub use crate::trace::set::Stepper;
