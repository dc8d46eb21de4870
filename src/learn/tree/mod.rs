//! Learning derived ω-tree languages.
