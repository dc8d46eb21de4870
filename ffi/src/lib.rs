//! The C interface of Lariat.
