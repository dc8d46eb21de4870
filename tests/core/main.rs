//! The views, builders, products and checks of the `no_std` core, against brute force.

#[path = "../common/mod.rs"]
mod common;

mod accepted;
mod inclusion;
mod model;
mod products;
mod reference;
