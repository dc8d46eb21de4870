//! From rules to automata.
//!
//! | Stage | Module |
//! |---|---|
//! | A formula and its negation, in negation normal form | `normal_form`, `dual`, `formula` |
//! | What the rest of a word must do | `choice`, `outcomes`, `implication`, `fusion` |
//! | What a formula asks of this letter and of the rest | `expansion` |
//! | What past operators remember | `past` |
//! | The automaton, a state at a time | `tableau` |
//! | All of it, or what a system reaches of the negation's | `property`, `violations` |

mod choice;
mod dual;
mod expansion;
mod formula;
mod fusion;
mod implication;
mod normal_form;
mod outcomes;
mod past;
mod property;
mod tableau;
mod violations;

pub(super) use property::property;
pub(super) use tableau::MAX_STATES;
pub(super) use violations::violations;
