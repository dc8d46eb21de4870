//! The exact teachers for finite acceptors and weak automata.
