//! Products, `Accepted?`, emptiness and inclusion, in memory that the caller provides.
