//! Learning a Mealy machine from recorded sessions, with no system to ask.
//!
//! The sessions form a prefix tree, whose nodes are merged for as long as their outputs agree. Many
//! machines agree with a log, and the one with the shortest description tends to predict best. So
//! `merging` finds one greedily, and `search` takes parts of it apart and merges them again.

mod graph;
mod merging;
mod prior;
mod search;

use super::{Counts, Evidence, Learned};
use crate::automata::{Alphabet, AnyWord, MealyMachine};
use crate::format::word;
use crate::model::State;
use crate::trace::{Exchange, Session, Sessions};
use crate::{Error, Result};
use graph::{Conflict, Graph};

/// Learns a machine that agrees with every session. It lacks the transitions that none of them takes.
///
/// ```
/// use lariat::{learn::passive, trace::Sessions};
///
/// let mut sessions = Sessions::default();
/// sessions.read("press/on\npress/off\npress/on\npress/off\n".as_bytes(), None)?;
/// let learned = passive::learn(&sessions, 0)?;
/// assert_eq!((learned.model.state_count(), learned.evidence.name()), (2, "observed"));
/// # Ok::<(), lariat::Error>(())
/// ```
///
/// # Errors
/// If there is no step, two sessions contradict each other, or the machine passes a limit.
pub fn learn(logs: &Sessions, seed: u64) -> Result<Learned<MealyMachine>> {
    let (inputs, outputs, sessions) = (logs.inputs()?, logs.outputs()?, logs.sessions());
    if logs.step_count() == 0 {
        return Err(Error::input("the logs have no step"));
    }
    let mut tree = Graph::new(inputs.names().len());
    if let Some(conflict) = tree.rebuild(&tree.empty_skeleton(), sessions)? {
        return Err(contradiction(logs, &conflict, [&inputs, &outputs]));
    }
    let reactions = search::best_machine(tree, sessions, seed)?;
    let states = reactions.len() / inputs.names().len();
    let evidence = Evidence::Observed(format!(
        "the model agrees with every logged step, and was never tested; {} of its {} transitions \
         are unknown, and the others may be wrong after a history that no log shows",
        reactions.iter().filter(|reaction| reaction.is_none()).count(),
        reactions.len(),
    ));
    let state_names = (0..states).map(|state| format!("s{state}")).collect();
    let model = MealyMachine { inputs, outputs, state_names, initial: State(0), reactions };
    Ok(Learned { model, evidence, counts: Counts { states, ..Counts::default() } })
}

/// The error that names both places.
fn contradiction(logs: &Sessions, conflict: &Conflict, [inputs, outputs]: [&Alphabet; 2]) -> Error {
    /// The most inputs that the message shows.
    const SHOWN: usize = 20;
    let (later, step) = (&logs.sessions()[conflict.session], conflict.step);
    let history = |session: &Session| -> Vec<_> {
        session.steps.iter().take(step + 1).map(|exchange| exchange.input).collect()
    };
    let mut word = history(later);
    let earlier = logs.sessions().iter().find(|session| history(session) == word).unwrap_or(later);
    let [one, other] = [earlier, later].map(|session| {
        let Exchange { output, line, .. } = session.steps[step];
        format!("{}: {:?}", logs.place(session, line), outputs.name(output.index()))
    });
    let skipped = if word.len() > SHOWN { "…; " } else { "" };
    let word =
        word::display(&AnyWord::Finite(word.split_off(word.len().saturating_sub(SHOWN))), inputs);
    Error::input(format!(
        "the logs contradict each other on the last output of `{skipped}{word}`\n  {one}\n  {other}"
    ))
    .with_help("each session must start in the same state, and outputs must hide clocks and chance")
}
