//! Formulas: their syntax, their meaning, and the cookbook.

mod checking;
mod cookbook;
mod faults;
mod formulas;
mod meaning;
mod sizes;
mod spot;
mod syntax;

use lariat::automata::{Alphabet, Model, Property};

fn property(formula: &str, alphabet: Option<&Alphabet>) -> Property {
    match lariat::ltl::read(formula, alphabet).unwrap_or_else(|error| panic!("{error}")).model {
        Model::Omega(property) => *property,
        other => panic!("{formula} gave {}", other.description()),
    }
}
