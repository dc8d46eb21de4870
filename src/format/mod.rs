//! Reading and writing models and words.
//!
//! ```
//! use lariat::format::{self, Format, ReadOptions};
//!
//! let text = r#"HOA: v1 Start: 0 AP: 1 "ok" Acceptance: 0 t --BODY-- State: 0 [0] 0 --END--"#;
//! let document = format::read(text, &ReadOptions::default())?;
//! assert!(document.model.alphabet().names().eq(["ok"]));
//! assert!(format::write(&document, Format::Hoa)?.contains("States: 1"));
//! # Ok::<(), lariat::Error>(())
//! ```

/// Appends a line to a `String` or an `Output`, neither of which fails there and then.
macro_rules! put {
    ($text:expr, $($argument:tt)*) => {{
        use std::fmt::Write;
        let _ = writeln!($text, $($argument)*);
    }};
}

mod ba;
mod boolean;
mod cover;
mod diagram;
mod dot;
mod file_format;
mod hoa;
mod label;
pub(crate) mod limits;
mod names;
mod output;
mod read;
pub mod roca;
mod save;
mod scanner;
pub mod source;
mod summary;
pub mod svg;
pub mod word;
mod write;

pub use dot::dialects;
pub use file_format::Format;
pub use read::{ReadOptions, read};
pub(crate) use read::{count, read_formulas};
pub use save::save;
pub use summary::{describe, state_count};
pub use write::write;
