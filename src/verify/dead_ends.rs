//! States with no way on. No infinite word passes through one, so a check could miss a fault there.

use crate::automata::{Acceptance, Alphabet, Guard, Guards, Marks, OmegaAutomaton};
use crate::graph::ShortestPaths;
use crate::model::{Letter, State};
use crate::{Error, Remedy, Result};

/// What becomes of a run that comes to a dead end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeadEnds {
    /// It is an error.
    Refuse,
    /// It idles there for ever, with no proposition true.
    Idle,
    /// In an automaton on infinite words it is no word of the language. Elsewhere it is an error.
    Reject,
    /// In a Mealy machine anything may happen there, and after every other transition that it lacks.
    Unknown,
}

pub(super) fn refusal(state: &str) -> Error {
    Error::input(format!(
        "the system can reach {state}, which has no way on, and a check of infinite words would \
         miss every run that ends there"
    ))
    .with_remedy(Remedy::Stutter, "let it idle there, with no proposition true")
}

/// A name for the event of idling, which is none of `events`.
pub(super) fn idle_event(events: &Alphabet) -> String {
    let mut idle = "idle".to_owned();
    while events.position(&idle).is_some() {
        idle.push('\'');
    }
    idle
}

/// A shortest word of one letter or more that leads `automaton` to a dead end.
pub(crate) fn dead_end_of(automaton: &OmegaAutomaton) -> Option<Vec<Letter>> {
    let is_dead = |state| automaton.transitions(state).is_empty();
    if !State::range(automaton.state_count()).any(is_dead) {
        return None;
    }
    let starts = automaton.starts.iter().copied().filter(|&start| !is_dead(start));
    let successors = |state| automaton.transitions(state).iter().map(|t| (t.guard, t.target));
    let mut paths = ShortestPaths::dense(automaton.state_count());
    let end = paths.search(starts, successors, is_dead)?;
    paths.path_to(end)?.into_iter().map(|guard| automaton.guards.pick(guard)).collect()
}

/// Whether `automaton` is a plain transition system, in which each step that can go on accepts.
pub(crate) fn accepts_every_run(automaton: &OmegaAutomaton) -> bool {
    let going_on =
        automaton.all_transitions().iter().filter(|t| !automaton.transitions(t.target).is_empty());
    going_on
        .map(|t| t.marks | automaton.state_marks(t.target))
        .all(|marks| automaton.acceptance.holds(marks))
}

/// `automaton` with an accepting loop at each dead end. Over events, that reads one more event.
pub(super) fn idling(automaton: &OmegaAutomaton) -> Result<OmegaAutomaton> {
    let (letters, used) = (&automaton.alphabet, automaton.acceptance.sets());
    let set = used.span();
    if set == Marks::MAX_SETS {
        return Err(Error::limit(format!("idling passes the limit of {set} acceptance sets")));
    }
    let (mut source, mut idle) = (automaton.clone(), Letter(0));
    if letters.has_events() {
        let name = idle_event(letters);
        source = automaton.relabel(&Alphabet::events(letters.names().chain([&*name]))?)?;
        idle = Letter::at(letters.names().len());
    }
    let idle = source.guards.letter(idle);
    let acting = |guards: &mut Guards, guard: Guard| {
        if letters.has_events() { guards.minus(guard, idle) } else { Ok(guard) }
    };
    let acceptance = Acceptance::Any(vec![source.acceptance.clone(), Acceptance::Inf(set)]);
    let explored = source.blank(acceptance).explore(source.starts.clone(), |from, state| {
        state.marks = source.state_marks(from) & used;
        for transition in source.transitions(from) {
            let guard = acting(state.guards, transition.guard)?;
            state.add(guard, transition.marks & used, transition.target);
        }
        if state.transitions_found() == 0 {
            state.add(idle, Marks::only(set), from);
        }
        Ok(())
    });
    Ok(explored?.automaton)
}
