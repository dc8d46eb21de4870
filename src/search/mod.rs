//! Counterexamples from yes/no subset queries (Angluin, Antonopoulos and Fisman, section 6).
//!
//! An oracle hides a language L, and only says whether an automaton's words all lie in L. A
//! [`Search`] turns its "no" for a model into a word of the model outside L. It ends whenever L is
//! regular, for finite words, or has a deterministic Büchi automaton, for infinite ones.
//!
//! Every [`SubsetQuery`] is an unrolling of the model, computed as it is walked, so it is
//! deterministic if the model is and has no greater out-degree. [`tree_of_paths`] turns one into a
//! tree.
//!
//! ```
//! use lariat::model::{Automaton, Deterministic, Letter, State};
//! use lariat::search::{Method, Outcome, Search, Words, workspace_words};
//!
//! // The model has every infinite word over two letters. The oracle forbids letter 1.
//! let model = Deterministic::new(2, State(0), &[State(0); 2], &[true])?;
//! let mut workspace = [0; workspace_words(1, 16)];
//! let mut search = Search::new(model, Words::Infinite, Method::Fast, 10_000, &mut workspace);
//! let outcome = search.run(|query| {
//!     let mut edges = State::range(query.state_count()).flat_map(|state| query.edges(state));
//!     edges.all(|edge| edge.letter == Letter(0))
//! })?;
//! assert!(matches!(outcome, Outcome::Lasso(word) if word.stem() == [Letter(1)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod driver;
mod fast;
mod finite;
mod options;
mod paper;
mod paths;
mod pinning;
mod query;
mod shape;
mod state;
mod trees;
mod unrolling;

pub use driver::{Outcome, Progress, Search};
pub use options::{Method, Words};
pub use query::SubsetQuery;
pub use state::{SearchError, workspace_words};
pub use trees::{TreeAcceptor, TreeError, tree_of_paths};

#[cfg(feature = "std")]
pub use crate::verify::subset as host;
