//! The exact teacher for a derived tree language.
