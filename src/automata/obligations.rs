//! Whether an open-ended obligation is waiting, for a language that is not weak.
//!
//! None is waiting after an accepting step of a deterministic Büchi automaton for the language.
//! Where there is no such automaton, one always is. With several obligations, a step counts only if
//! it leaves all of them met at once; if they cannot always be, it counts when each has had a turn.

use super::cycles::Cycles;
use super::explore::Explored;
use super::residuals::{Condition, Residuals};
use super::subsets::{BREAKPOINT, LULL, MAX_SUBSETS};
use super::{Acceptance, Marks, OmegaAutomaton};
use crate::model::State;
use crate::monitor::Verdict;
use crate::{ErrorKind, Result};

/// A complete deterministic automaton whose states stand for a state of the residuals, and for
/// whether no obligation is waiting.
type Tracker = Explored<(State, bool)>;

/// `settled` has the verdicts that are known already, by state of `residuals`.
pub(super) fn obligations(
    residuals: &Residuals,
    language: &OmegaAutomaton,
    settled: &[Option<Verdict>],
) -> Result<Tracker> {
    let automaton = &residuals.automaton;
    let tracked = match &residuals.condition {
        Condition::Exact => by_acceptance(automaton, settled),
        Condition::Negation(negation) => by_negation(automaton, language, negation, settled),
        Condition::Partial => Ok(None),
    };
    match tracked {
        Ok(Some(tracker)) => Ok(tracker),
        Err(error) if error.kind() != ErrorKind::Limit => Err(error),
        // A monitor that is slow to say holding serves better than none.
        Ok(None) | Err(_) => track(automaton, |state| state, |_| false, false),
    }
}

/// For a deterministic automaton with any condition. By Landweber's theorem its language has a
/// deterministic Büchi automaton exactly when no accepting cycle lies within a rejecting one.
fn by_acceptance(
    automaton: &OmegaAutomaton,
    settled: &[Option<Verdict>],
) -> Result<Option<Tracker>> {
    let (acceptance, mut cycles) = (&automaton.acceptance, Cycles::new(automaton));
    let rejecting = cycles.meeting(&acceptance.dual())?;
    let on_rejecting = automaton.transitions_in(&rejecting);
    if !cycles.meeting_within(rejecting, acceptance)?.is_empty() {
        return Ok(None);
    }
    let accepting = |number: usize| {
        !on_rejecting[number]
            && acceptance.holds(automaton.marks_of(&automaton.all_transitions()[number]))
    };
    let first = automaton.state_marks(State(0));
    let at_start = first != Marks::NONE && acceptance.holds(first);
    let at_once = track(automaton, |state| state, accepting, at_start)?;
    if !acceptance.is_generalized_buchi() || always_recovers(&at_once, settled) {
        return Ok(Some(at_once));
    }
    let rounds = automaton.to_buchi()?.product(automaton)?;
    Ok(Some(track_mark(&rounds, 0)?))
}

/// For a formula. An obligation is a run of the negation that is committed to accepting
/// with no violation in sight. Following those runs to their breakpoints gives a deterministic
/// Büchi automaton for the language if there is any, as in Boker and Kupferman's "Co-ing Büchi
/// made tight and useful".
fn by_negation(
    residuals: &OmegaAutomaton,
    language: &OmegaAutomaton,
    negation: &OmegaAutomaton,
    settled: &[Option<Verdict>],
) -> Result<Option<Tracker>> {
    let Explored { automaton: runs, keys } = negation.product(residuals)?;
    // Runs towards a visible violation are dropped: deadlines would multiply the subsets.
    let open = |run: State| settled[keys[run.index()].1.index()].is_none().then_some(run);
    let runs = runs.mapped(open)?.automaton.trimmed()?;
    let committed = committed(&runs)?;
    let steady = |number: usize| committed[runs.all_transitions()[number].target.index()];
    let mut watcher = runs.subsets(steady, MAX_SUBSETS >> 2)?.automaton;
    if !watcher.intersection(language)?.is_empty()? {
        return Ok(None);
    }
    watcher.acceptance = Acceptance::All(vec![Acceptance::Inf(BREAKPOINT), Acceptance::Inf(LULL)]);
    let watched = watcher.product(residuals)?;
    let at_once = track_mark(&watched, LULL)?;
    if always_recovers(&at_once, settled) {
        return Ok(Some(at_once));
    }
    Ok(Some(track_mark(&watched, BREAKPOINT)?))
}

/// For each state, whether its component has an accepting cycle, or it can stay in no other kind.
fn committed(runs: &OmegaAutomaton) -> Result<Vec<bool>> {
    let (components, states) = (runs.components(), State::range(runs.state_count()));
    let mut accepting = vec![false; components.count()];
    for part in Cycles::new(runs).meeting(&runs.acceptance)? {
        accepting[components.of(part.states[0])] = true;
    }
    let accepts = |state| accepting[components.of(state)];
    let idle = states.clone().filter(|&q| components.has_cycle(components.of(q)) && !accepts(q));
    let can_idle = runs.reaching(&components, idle);
    Ok(states.map(|state| accepts(state) || !can_idle[state.index()]).collect())
}

/// Tracks the steps in `set` of a product whose second part is the residuals.
fn track_mark(product: &Explored<(State, State)>, set: u32) -> Result<Tracker> {
    let Explored { automaton, keys } = product;
    let accepting = |number: usize| automaton.all_transitions()[number].marks.contains(set);
    track(automaton, |state| keys[state.index()].1, accepting, false)
}

/// Splits each state by whether the transition that entered it is `accepting`.
fn track(
    automaton: &OmegaAutomaton,
    residual: impl Fn(State) -> State,
    accepting: impl Fn(usize) -> bool,
    at_start: bool,
) -> Result<Tracker> {
    let all = automaton.all_transitions();
    let blank = automaton.blank(Acceptance::ALWAYS);
    let split = blank.explore([(State(0), at_start)], |(source, _), state| {
        for number in automaton.numbers(source) {
            state.add(all[number].guard, Marks::NONE, (all[number].target, accepting(number)));
        }
        Ok(())
    })?;
    let keys = split.keys.iter().map(|&(state, holding)| (residual(state), holding)).collect();
    Ok(Explored { automaton: split.automaton, keys })
}

/// Whether every trace that is not violated can go on to one that is holding or satisfied.
fn always_recovers(tracker: &Tracker, settled: &[Option<Verdict>]) -> bool {
    let Explored { automaton, keys } = tracker;
    let verdict = |state: State| settled[keys[state.index()].0.index()];
    let live = State::range(keys.len()).filter(|&state| verdict(state) != Some(Verdict::Violated));
    let calm = live.clone().filter(|&state| verdict(state).is_some() || keys[state.index()].1);
    let recovers = automaton.reaching(&automaton.components(), calm);
    live.into_iter().all(|state| recovers[state.index()])
}
