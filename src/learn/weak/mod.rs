//! Learning weak regular ω-languages.
