//! The exact teacher for a one-counter automaton.
