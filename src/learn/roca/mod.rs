//! Learning real-time one-counter automata.
