//! A compiled monitor as C or Rust source. It is data and declarations only: the image, and a name
//! for each number that goes with it.
//!
//! ```
//! use lariat::{compile, format::source, ltl};
//!
//! let compiled = compile::image(&ltl::read("G(open -> F close)", None)?)?;
//! assert!(source::c_header(&compiled, "door").contains("#define DOOR_OPEN "));
//! assert!(source::rust_module(&compiled, "door").contains("pub const DOOR_OPEN: u32"));
//! # Ok::<(), lariat::Error>(())
//! ```

mod automaton;
mod c_files;
mod constants;
mod set_c;
mod set_names;
mod set_rust;
mod text;

pub(crate) use automaton::c_files as automaton_in_c;
pub use automaton::{c_header, rust_module};
pub(crate) use c_files::CFiles;
pub(crate) use set_c::c_files as set_in_c;
pub(crate) use set_rust::rust_module as set_in_rust;
