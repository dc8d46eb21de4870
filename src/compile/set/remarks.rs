//! What the author of a requirement should know about its monitor.

use super::machine::{Machine, Move};
use crate::automata::Guard;
use crate::graph::{Components, ShortestPaths, reaching};
use crate::model::State;
use crate::monitor::set::layout::{node, start};
use crate::spec::rules::{RuleSet, SignalKind, Temporal, Ticks};

pub(crate) const LACKS_ALWAYS: &str =
    "only the first steps are judged; begin it with G to judge them all";

/// Whether `formula` looks as if it were meant for every step, and speaks only of the first few.
pub(crate) fn lacks_always(formula: &Temporal) -> bool {
    let is_open_ended = |part: &Temporal| match part {
        Temporal::Until(window, ..) | Temporal::WeakUntil(window, ..) => window.high.is_none(),
        _ => false,
    };
    let is_always = |part: &Temporal| matches!(part, Temporal::Not(inner) if is_open_ended(inner));
    match formula {
        Temporal::Constant(_) => false,
        Temporal::Implies(premise, _) if premise.is_past() => !formula.has(&is_always),
        _ => !formula.has(&is_open_ended),
    }
}

/// The traps in the way that `formula` is written.
pub(super) fn of_formula(formula: &Temporal, set: &RuleSet) -> Vec<&'static str> {
    let is_event = |it: &Temporal| matches!(*it, Temporal::Signal(at) if set.signals[at].kind == SignalKind::Event);
    let awaits_event = set.tick_nanoseconds.is_some()
        && formula.has(&|part| matches!(part, Temporal::Next(_, operand) if is_event(operand)));
    let remarks = [
        (lacks_always(formula), LACKS_ALWAYS),
        (awaits_event, "X is the next step, and a tick with no event has one too"),
        (
            assumes_history(formula, true),
            "H is true at the first step if its operand is; held(...) waits for the whole time",
        ),
    ];
    remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
}

/// Whether `formula` can fail to have the value `holds` because a bounded `H` is true.
fn assumes_history(formula: &Temporal, holds: bool) -> bool {
    match formula {
        Temporal::Not(inner) => match &**inner {
            Temporal::Since(Ticks { low: 0, high: Some(1..) }, hold, goal) if !holds => {
                **hold == Temporal::Constant(true) && matches!(**goal, Temporal::Not(_))
            }
            _ => assumes_history(inner, !holds),
        },
        Temporal::Implies(a, b) => assumes_history(a, !holds) || assumes_history(b, holds),
        _ => formula.operands().into_iter().any(|part| assumes_history(part, holds)),
    }
}

/// What the `judges` of a requirement show, which are its machines that can report a failure.
pub(super) fn of_judges(judges: &[&Machine]) -> Option<&'static str> {
    let states = || judges.iter().flat_map(|machine| &machine.states);
    let mut moves =
        states().flat_map(|it| it.steps.iter().map(|(_, step)| step).chain(&it.expiries));
    if !moves.any(|it| it.output) {
        return Some(match states().any(|state| state.flags & node::PENDING != 0) {
            true => "it can never fail, as no finite trace breaks it; give it a deadline",
            false => "it can never fail",
        });
    }
    let lost: Vec<_> = judges.iter().map(|machine| lost_states(machine)).collect();
    if lost.iter().any(|lost| lost[0]) {
        Some("it can never be met")
    } else {
        let is_late = lost.iter().flatten().any(|&is_lost| is_lost);
        is_late.then_some("a violation can be reported later than it becomes certain")
    }
}

/// For each state, whether it is reached without a failure, and every way on from it has one.
fn lost_states(machine: &Machine) -> Vec<bool> {
    let count = machine.states.len();
    // Every tick has a step, so a state whose steps all fail cannot be left by an expiry alone.
    let moves = |source: State| {
        let state = &machine.states[source.index()];
        let steps = state.steps.iter().map(|(_, step)| step).filter(|step| !step.output);
        let can_step = steps.clone().next().is_some();
        steps.chain(
            state.expiries.iter().filter(move |it| can_step && !it.output && it.target != source),
        )
    };
    let targets = |source| moves(source).map(|it| it.target);
    let components = Components::new(count, targets);
    // A run cannot wait on one deadline for ever.
    let can_stay = |&state: &State| {
        let renews =
            |it: &Move| !it.starts.is_empty() && components.of(it.target) == components.of(state);
        let is_open = machine.states[state.index()].flags & node::OPEN != 0;
        components.has_cycle(components.of(state)) && (!is_open || moves(state).any(renews))
    };
    let is_live = reaching(count, targets, State::range(count).filter(can_stay));
    let mut reached = ShortestPaths::dense(count);
    reached.search([State(0)], |source| targets(source).map(|target| ((), target)), |_| false);
    State::range(count).map(|it| !is_live[it.index()] && reached.position(it).is_some()).collect()
}

/// Whether a count can take a step on every tick for as long as nothing changes.
pub(super) fn never_rests(machine: &Machine) -> bool {
    State::range(machine.states.len()).zip(&machine.states).any(|(source, state)| {
        let evicts = |step: &Move| step.starts.iter().any(|it| it.flags & start::EVICT != 0);
        let is_idle = |guard| {
            let events = machine.inputs.iter().enumerate().filter(|(_, input)| input.is_event());
            let (mut guards, care) = (machine.guards.clone(), events.map(|(at, _)| 1 << at).sum());
            let no_event = guards.cube(care, 0);
            guards.and(guard, no_event).is_ok_and(|idle| idle != Guard::NEVER)
        };
        state
            .steps
            .iter()
            .any(|(guard, step)| step.target == source && evicts(step) && is_idle(*guard))
    })
}
