//! Counterexamples from an oracle that only says whether a language is a subset of its own.
