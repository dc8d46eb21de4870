//! The `.roca` format of one-counter automata.
