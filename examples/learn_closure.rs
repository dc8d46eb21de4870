//! Learns the rule of a door from a closure, and prints the automaton.
//!
//!     cargo run --example learn_closure

use lariat::automata::{Alphabet, FiniteAutomaton, Model, Word};
use lariat::format::{self, Format};
use lariat::learn::{Options, dfa};

fn main() -> lariat::Result<()> {
    let events = Alphabet::events(["unlock", "open", "close", "lock"])?;

    // The black box: does this sequence of events leave the door locked, without a jam?
    let mut ends_locked = |word: &Word| {
        let step = |door, event| match (door, event) {
            ("locked", "unlock") | ("open", "close") => Some("closed"),
            ("closed", "open") => Some("open"),
            ("closed", "lock") => Some("locked"),
            _ => None,
        };
        word.iter().map(|event| events.name(event.index())).try_fold("locked", step)
            == Some("locked")
    };

    let learned = dfa::learn(&mut ends_locked, &events, &Options::default())?;
    eprintln!("{} states, {}", learned.model.state_count(), learned.evidence);

    let model = Model::Finite(FiniteAutomaton::from_table(events, &learned.model)?);
    print!("{}", format::write(&model.into(), Format::Dot)?);
    Ok(())
}
