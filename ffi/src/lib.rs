//! The C interface of Lariat, from which cbindgen writes the headers in `include/`.
//!
//! Every function follows one convention, which `headers/preamble.h` states for C readers: the
//! object, then inputs, then outputs; the caller owns all memory; and the result is a status.

#![cfg_attr(target_os = "none", no_std)]
#![allow(non_camel_case_types, reason = "types are named as C sees them")]
#![allow(clippy::missing_safety_doc, reason = "the header's preamble has the one contract")]

pub mod pointer;
pub mod status;

pub mod monitor;

pub mod check;
pub mod product;
pub mod sample;
pub mod search;
pub mod views;

pub mod log;

/// cbindgen:ignore
#[cfg(not(target_os = "none"))]
pub mod learn;

/// cbindgen:ignore
#[cfg(target_os = "none")]
mod panic;
