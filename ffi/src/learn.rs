//! The learners, on a host only.
