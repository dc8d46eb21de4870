//! The graph attributes in which Lariat's own files say what others leave to be inferred.

pub const KIND: &str = "lariat_kind";
pub const ALPHABET: &str = "lariat_alphabet";
pub const OUTPUTS: &str = "lariat_outputs";
pub const PROPOSITIONS: &str = "lariat_propositions";
pub const ACCEPTANCE: &str = "lariat_acceptance";
pub const COMMENT: &str = "lariat_comment";
pub const UNFINISHED: &str = "lariat_unfinished";
