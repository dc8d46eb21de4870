//! The searches of the core, with a workspace that is sized here.
