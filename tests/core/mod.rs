//! The views, builders, products and checks of the `no_std` core, against brute force.

mod accepted;
mod inclusion;
mod model;
mod products;
pub mod reference;
mod strategies;
