//! Stored monitor images, their validation, and stepping through them.
//!
//! The host compiles an image. A model validates it once and borrows it. Any number of monitors,
//! a few bytes each, then judge their own traces against the model.
//!
//! | Model and monitor | For | A step takes |
//! |---|---|---|
//! | [`Model`], [`Monitor`] | Named events, or up to 8 propositions | A letter |
//! | [`WideModel`], [`WideMonitor`] | 9 to 32 propositions | A letter |
//! | [`CounterModel`], [`CounterMonitor`] | One-counter automata | A letter |
//! | [`MealyModel`], [`MealyMonitor`] | Mealy machines | An input and its output |
//! | [`MachineModel`], [`MachineMonitor`] | Counters with a capacity or outputs | An input and its output |
//!
//! These are a [`Loaded`] and a [`Run`], which have the methods that they share. A whole set of
//! requirements, with time and numbers, has a [`SetModel`] and a [`SetMonitor`].
//!
//! ```
//! use lariat::model::Letter;
//! use lariat::monitor::{Model, Monitor, Verdict};
//! # let formula = lariat::ltl::read("G(req -> X ack)", None)?;
//! # let compiled = lariat::compile::image(&formula)?;
//! # let (image, alphabet) = (&compiled.bytes, compiled.fingerprint);
//! # let req = compiled.names.alphabet.only(compiled.names.alphabet.position("req").unwrap());
//!
//! // G(req -> X ack)
//! let model = Model::load(image, alphabet)?;
//! let mut monitor = Monitor::new(&model);
//! assert_eq!(monitor.step(req), Ok(Verdict::Holding));
//! assert_eq!(monitor.step(Letter(0)), Ok(Verdict::Violated));
//! assert_eq!(monitor.last_letter(), Some(Letter(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "std")]
mod bulk;
mod checksum;
mod counter;
pub(crate) mod diagram;
mod image;
pub(crate) mod layout;
mod machine;
mod mealy;
pub(crate) mod reader;
mod run;
pub(crate) mod set;
mod table;
mod verdict;
mod wide;

pub use counter::{CounterModel, CounterMonitor};
pub use image::{ANY_ALPHABET, Image, Kind, LoadError};
pub use machine::{MachineModel, MachineMonitor};
pub use mealy::{MealyModel, MealyMonitor};
pub use run::{Loaded, Run};
pub use set::{Compact, SetModel, SetMonitor, WideShape};
pub use table::{Model, Monitor};
pub use verdict::{Fault, Verdict};
pub use wide::{WideModel, WideMonitor};

// The type parameters of `Loaded` and `Run`, which only the C interface and the fuzzers name.
#[doc(hidden)]
pub use set::{SetEngine, SetStorage, Shape};
#[doc(hidden)]
pub use {
    counter::Counter, machine::Machine, mealy::Mealy, run::Form, run::Storage, table::Table,
    wide::Wide,
};
