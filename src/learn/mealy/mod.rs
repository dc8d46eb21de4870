//! Learning Mealy machines.
