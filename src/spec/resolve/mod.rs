//! From syntax trees to rules: what each name stands for, its type, and each bound in ticks.
//!
//! A file is resolved once when it is read, to find its errors and how it uses its names, and again
//! for each purpose. A `let` is expanded at every use, within a budget.

mod bounds;
mod comparisons;
mod formulas;
mod resolver;
mod terms;
#[cfg(test)]
mod tests;

pub(super) use resolver::{Purpose, Resolved, Survey, resolve, survey};
