//! Machines that judge finite traces.
//!
//! The property is made deterministic. A state that reaches no accepting cycle is *violated*, and
//! one that reaches no rejecting cycle is *satisfied*. Any other is *pending* while an obligation
//! with no deadline is waiting, and otherwise *holding*. The machine is then minimised.

use super::acceptance::Marks;
use super::automaton::{OmegaAutomaton, Property};
use super::explore::Explored;
use super::obligations::obligations;
use super::residuals::Residuals;
use crate::Result;
use crate::automata::labels::{Alphabet, Guard, Guards};
use crate::model::State;
use crate::monitor::Verdict;

/// A complete deterministic machine with a verdict in each state: a monitor before it is packed
/// into an image. State 0 is initial, and a state with a final verdict loops on every letter.
///
/// ```
/// use lariat::automata::{Alphabet, DeterministicBuf, OmegaAutomaton, VerdictMachine};
/// use lariat::{model::State, monitor::Verdict};
///
/// // In the end `done` holds.
/// let table = DeterministicBuf::from_tables(2, [0, 1, 1, 1].map(State).into(), vec![false, true])?;
/// let automaton = OmegaAutomaton::from_table(Alphabet::propositions(["done"])?, &table)?;
/// let machine = VerdictMachine::of_property(&automaton.into())?;
/// assert_eq!(machine.verdicts, [Verdict::Pending, Verdict::Satisfied]);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VerdictMachine {
    /// The events or propositions.
    pub alphabet: Alphabet,
    /// The store that the rows' guards belong to.
    pub guards: Guards,
    /// For each state, guards that partition the alphabet, and where each leads.
    pub rows: Vec<Vec<(Guard, State)>>,
    /// For each state, the verdict on the traces that end there.
    pub verdicts: Vec<Verdict>,
    /// Whether a limit cut the analysis short, so that `Pending` may stand for a better verdict.
    /// `Violated` is exact all the same.
    pub cautious: bool,
}

impl VerdictMachine {
    /// The minimal machine for a language of infinite words.
    ///
    /// `Violated` comes at the first event after which no continuation is accepted. `Satisfied`
    /// is as early, unless the machine is [`cautious`](Self::cautious).
    ///
    /// # Errors
    /// If determinising passes its limit.
    pub fn of_property(property: &Property) -> Result<Self> {
        let residuals = Residuals::of(&property.automaton, property.negation.as_ref())?;
        if let Some(minimal) = residuals.minimal_weak()? {
            return Self::of_minimal_weak(minimal);
        }
        let settled = settled_verdicts(&residuals);
        let (tracked, cautious) = obligations(&residuals, &property.automaton, &settled)?;
        let verdict = |state: State| {
            let (residual, holding) = tracked.keys[state.index()];
            settled[residual.index()].unwrap_or(open_verdict(holding))
        };
        let Explored { mut automaton, keys } = tracked.automaton.quotient(verdict)?;
        // The start may be pending only because no accepting step has come yet. If no trace returns
        // to it, and a holding state has the same transitions, that state serves as the start.
        let future = |state| automaton.transitions(state);
        let twin =
            State::range(keys.len()).skip(1).find(|&state| future(state) == future(State(0)));
        let returns = automaton.all_transitions().iter().any(|t| t.target == State(0));
        if let Some(twin) = twin.filter(|_| !returns && verdict(keys[0]) == Verdict::Pending) {
            automaton.starts = vec![twin];
        }
        let reached = automaton.mapped(Some)?;
        let verdicts = reached.keys.iter().map(|state| verdict(keys[state.index()])).collect();
        Ok(Self { cautious, ..Self::new(reached.automaton, verdicts) })
    }

    /// The verdicts determine a weak language, so its minimal automaton is the minimal machine.
    fn of_minimal_weak(minimal: OmegaAutomaton) -> Result<Self> {
        let residuals = Residuals::of_complete(minimal)?;
        let settled = settled_verdicts(&residuals);
        let Residuals { automaton, components, .. } = residuals;
        let verdicts = State::range(settled.len()).zip(settled).map(|(state, settled)| {
            let on_cycle = components.has_cycle(components.of(state));
            settled
                .unwrap_or(open_verdict(on_cycle && automaton.state_marks(state) == Marks::BUCHI))
        });
        let verdicts = verdicts.collect();
        Ok(Self::new(automaton, verdicts))
    }

    pub(in crate::automata) fn new(automaton: OmegaAutomaton, verdicts: Vec<Verdict>) -> Self {
        let row =
            |state| automaton.transitions(state).iter().map(|t| (t.guard, t.target)).collect();
        let rows = State::range(automaton.state_count()).map(row).collect();
        Self {
            alphabet: automaton.alphabet,
            guards: automaton.guards,
            rows,
            verdicts,
            cautious: false,
        }
    }
}

fn open_verdict(holding: bool) -> Verdict {
    if holding { Verdict::Holding } else { Verdict::Pending }
}

/// The verdicts that follow from the continuations alone: the final ones, and holding where each
/// rejected continuation has a prefix that is violated.
fn settled_verdicts(residuals: &Residuals) -> Vec<Option<Verdict>> {
    let rejecting = residuals.rejecting.iter().copied();
    let can_accept = residuals.automaton.can_reach(residuals.accepting.iter().copied());
    let can_reject = residuals.automaton.can_reach(rejecting.clone());
    let can_fail_unseen =
        residuals.automaton.can_reach(rejecting.filter(|state| can_accept[state.index()]));
    let verdict = |state: usize| match () {
        () if !can_accept[state] => Some(Verdict::Violated),
        () if !can_reject[state] => Some(Verdict::Satisfied),
        () => (!can_fail_unseen[state]).then_some(Verdict::Holding),
    };
    (0..can_accept.len()).map(verdict).collect()
}
