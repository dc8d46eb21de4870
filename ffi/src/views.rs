//! Automata and trees in the caller's memory.
