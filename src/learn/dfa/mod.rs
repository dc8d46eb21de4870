//! Learning deterministic finite automata.
