//! Set monitors, against a brute-force reading of what requirements mean.

mod agreement;
mod examples;
mod formulas;
mod harness;
mod limits;
mod numbers;
mod reference;
mod remarks;
