//! From an automaton to a monitor image.
