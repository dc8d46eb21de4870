//! From rules to automata.
//!
//! | Stage | Module |
//! |---|---|
//! | A formula and its negation, in negation normal form | `normal_form`, `dual`, `formula` |
//! | What a formula asks of this letter and of the rest | `expansion`, `choice`, `implication` |
//! | What past operators remember | `past` |
//! | The automaton | `tableau` |

mod choice;
mod dual;
mod expansion;
mod formula;
mod implication;
mod normal_form;
mod past;
mod tableau;

pub(super) use tableau::{MAX_STATES, property, violations};
