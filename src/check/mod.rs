//! Products, `Accepted?`, emptiness and inclusion, in memory that the caller provides.
//!
//! | Question | Function | Words of workspace |
//! |---|---|---|
//! | Does the automaton accept every path of the tree? | [`accepted`] | [`verdict_words`] |
//! | Which path does it reject? | [`rejected_path`] | [`witness_words`] |
//! | Which infinite word of a system does it reject? | [`Witness::excluded_lasso`] | [`witness_words`] |
//! | Which infinite word does an automaton accept? | [`Witness::accepted_lasso`] | [`witness_words`] |
//! | Which finite word does it accept? | [`accepted_word`] | [`witness_words`] |
//! | What can a product reach? | [`Product::store`] | Two a state |
//!
//! Each size is a `const fn` of the number of states searched: for two automata, the product of
//! their sizes. A workspace may hold anything on entry.

mod cycle;
mod error;
pub(crate) mod graph;
mod memory;
mod path;
mod product;
mod sieve;
mod store;
pub(crate) mod verdict;
pub(crate) mod witness;

pub use error::CheckError;
pub use product::{Accepting, Product};
pub use verdict::{accepted, verdict_words};
pub use witness::{OwnedWitness, Witness, accepted_word, rejected_path, witness_words};
