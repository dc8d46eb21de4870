//! Whether an open-ended obligation is waiting, for a language that is not weak.
//!
//! None is waiting after an accepting step of a deterministic Büchi automaton for the language.
//! Where there is no such automaton, one always is. With several obligations, a step counts only if
//! it leaves all of them met at once; if they cannot always be, it counts when each has had a turn.

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use super::cycles::Cycles;
use super::explore::Explored;
use super::residuals::{Condition, Residuals};
use super::subsets::{MAX_SUBSETS, Subset};
use crate::model::State;
use crate::monitor::Verdict;
use crate::{ErrorKind, Result};

/// A complete deterministic automaton whose states stand for a state of the residuals, and for
/// whether no obligation is waiting.
type Tracker = Explored<(State, bool)>;

/// `settled` has the verdicts that are known already, by state of `residuals`. Also says whether a
/// limit was passed, in which case an obligation always counts as waiting: such a monitor still
/// finds every violation, and so serves better than none.
pub(super) fn obligations(
    residuals: &Residuals,
    language: &OmegaAutomaton,
    settled: &[Option<Verdict>],
) -> Result<(Tracker, bool)> {
    let automaton = &residuals.automaton;
    let always_waiting = || track(automaton, |state| state, |_| false, false);
    let tracked = match &residuals.condition {
        Condition::Exact => by_acceptance(automaton, settled),
        Condition::Negation(negation) => by_negation(automaton, language, negation, settled),
        Condition::Partial => return Ok((always_waiting()?, true)),
    };
    match tracked {
        Ok(Some(tracker)) => Ok((tracker, false)),
        Ok(None) => Ok((always_waiting()?, false)),
        Err(error) if error.kind() == ErrorKind::Limit => Ok((always_waiting()?, true)),
        Err(error) => Err(error),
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
    track_buchi(&automaton.to_buchi()?, automaton).map(Some)
}

/// For a formula. An obligation is a run of the negation that is committed to accepting,
/// although no prefix need be violated. Following those runs to their breakpoints gives a
/// deterministic Büchi automaton for the language if there is any, as in Boker and Kupferman's
/// "Co-ing Büchi made tight and useful".
fn by_negation(
    residuals: &OmegaAutomaton,
    language: &OmegaAutomaton,
    negation: &OmegaAutomaton,
    settled: &[Option<Verdict>],
) -> Result<Option<Tracker>> {
    // Runs towards a visible violation are dropped: deadlines would multiply the subsets.
    let mut refuting = RefutingRuns::new(negation.without_sinks()?)?;
    if !refuting.is_weak {
        // Beside the residuals, a component of the negation may fall into weak ones.
        let Explored { automaton: runs, keys } = refuting.runs.product(residuals)?;
        let open = |run: State| settled[keys[run.index()].1.index()].is_none().then_some(run);
        refuting = RefutingRuns::new(runs.mapped(open)?.automaton.trimmed()?)?;
    }
    if !refuting.is_weak && !refuting.breakpoints()?.intersection(language)?.is_empty()? {
        return Ok(None);
    }
    let at_once = track_buchi(&refuting.none_committed()?, residuals)?;
    if always_recovers(&at_once, settled) {
        return Ok(Some(at_once));
    }
    track_buchi(&refuting.breakpoints()?.dual(), residuals).map(Some)
}

/// The runs of the negation, which may yet refute a property.
struct RefutingRuns {
    runs: OmegaAutomaton,
    /// For each state, whether its component has an accepting cycle, or it can stay in no other.
    committed: Vec<bool>,
    /// Whether every run that stays committed does accept.
    is_weak: bool,
}

impl RefutingRuns {
    fn new(runs: OmegaAutomaton) -> Result<Self> {
        let (components, mut cycles) = (runs.components(), Cycles::new(&runs));
        let mut accepting = vec![false; components.count()];
        for part in cycles.meeting(&runs.acceptance)? {
            accepting[components.of(part.states[0])] = true;
        }
        let accepts = |state| accepting[components.of(state)];
        let rejecting = cycles.meeting(&runs.acceptance.dual())?;
        let rejecting = rejecting.iter().map(|part| part.states[0]);
        let is_weak = !rejecting.clone().any(accepts);
        let can_reject = runs.can_reach(rejecting.filter(|&state| !accepts(state)));
        let states = State::range(runs.state_count());
        let committed = states.map(|state| accepts(state) || !can_reject[state.index()]).collect();
        Ok(Self { runs, committed, is_weak })
    }

    /// A deterministic Büchi automaton that is in an accepting state while no run is committed.
    fn none_committed(&self) -> Result<OmegaAutomaton> {
        let Explored { automaton, keys } = self.subsets(|_| false)?;
        Ok(automaton.with_buchi_states(|subset| {
            keys[subset.index()].members.iter().all(|(state, _)| !self.committed[state.index()])
        }))
    }

    /// A deterministic co-Büchi automaton for the words on which some run stays committed.
    fn breakpoints(&self) -> Result<OmegaAutomaton> {
        let all = self.runs.all_transitions();
        let safe = |number: usize| self.committed[all[number].target.index()];
        Ok(self.subsets(safe)?.automaton)
    }

    /// The committed states are marked, so that only another committed one can stand for them.
    fn subsets(&self, safe: impl Fn(usize) -> bool) -> Result<Explored<Subset>> {
        let marked = self.runs.with_buchi_states(|state| self.committed[state.index()]);
        marked.pruned_subsets(safe, MAX_SUBSETS)
    }
}

/// Tracks the accepting steps of a complete deterministic Büchi automaton.
fn track_buchi(buchi: &OmegaAutomaton, residuals: &OmegaAutomaton) -> Result<Tracker> {
    let Explored { automaton, keys } = buchi.product(residuals)?;
    let accepting = |number: usize| automaton.all_transitions()[number].marks.contains(0);
    track(&automaton, |state| keys[state.index()].1, accepting, false)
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
    let goals = live.clone().filter(|&state| verdict(state).is_some() || keys[state.index()].1);
    let recovers = automaton.can_reach(goals);
    live.into_iter().all(|state| recovers[state.index()])
}
