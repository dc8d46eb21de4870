//! Products, `Accepted?` and emptiness.
