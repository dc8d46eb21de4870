//! The tests for a one-counter hypothesis.
//!
//! Random words seldom return to a zero counter, and seldom stay alive in a strict language. So the
//! tests start from words that the hypothesis or an earlier counterexample suggests, and pump them.

mod configurations;
mod cycles;
mod edits;
mod extremes;
mod generator;
mod guided;
mod sweep;
mod top;

pub(in crate::learn) use extremes::CounterTester;
use guided::CounterTests;
