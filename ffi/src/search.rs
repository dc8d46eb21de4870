//! Counterexamples from subset queries.
