//! From a requirement to past formulas that mean "it is broken now".
//!
//! A *trigger* is a past formula that is true at the steps where an obligation must hold. It begins
//! as "this is the first step", and is carried down the formula: under `G` it stays true from then
//! on, under `p -> f` it also needs `p`, under `X` it is delayed. A deadline is missed when a timer
//! from the oldest unanswered trigger expires. So a violation is reported at the tick that breaks an
//! obligation. What these rules cannot pass is left to `exact` or `pastify`.

use super::circuit::{Circuit, Gate, Node};
use super::{exact, pastify};
use crate::monitor::set::layout::node;
use crate::spec::rules::{Temporal, Ticks};
use crate::{Error, Result};

/// Each `<->` doubles the obligations below it. This cost is high enough to bound their memory too.
const OBLIGATION_STEPS: usize = 1000;
/// The most alternatives that narrow a trigger one after another. Later ones are joined in a tree,
/// as passes over the circuit recurse.
const MAX_CHAIN: usize = 4096;

/// What the monitor of one requirement watches.
#[derive(Default)]
pub(super) struct Watched {
    /// The requirement is broken at a step where any of these is true.
    pub failures: Vec<Gate>,
    /// While one of these is true, an obligation is waiting.
    pub waits: Vec<Gate>,
    /// The most ticks after its trigger at which a pastified obligation is judged.
    pub pastified: Option<u32>,
}

pub(super) fn watch(formula: &Temporal, circuit: &mut Circuit<'_>) -> Result<Watched> {
    let first = circuit.first();
    let mut obligations = Obligations { circuit, watched: Watched::default(), chain: 0 };
    obligations.require(formula, true, first)?;
    Ok(obligations.watched)
}

struct Obligations<'a, 'b> {
    circuit: &'a mut Circuit<'b>,
    watched: Watched,
    /// How many alternatives have narrowed the trigger at hand.
    chain: usize,
}

impl Obligations<'_, '_> {
    /// Wherever `trigger` is true, `formula` must have the value `holds`.
    fn require(&mut self, formula: &Temporal, holds: bool, trigger: Gate) -> Result<()> {
        self.circuit.work.spend(OBLIGATION_STEPS)?;
        match (formula, holds) {
            _ if formula.is_past() => self.require_any(&[(formula, holds)], trigger),
            (Temporal::Not(a), _) => self.require(a, !holds, trigger),
            (Temporal::And(parts), true) | (Temporal::Or(parts), false) => {
                parts.iter().try_for_each(|part| self.require(part, holds, trigger))
            }
            (Temporal::And(parts) | Temporal::Or(parts), _) => {
                self.require_any(&Vec::from_iter(parts.iter().map(|part| (part, holds))), trigger)
            }
            (Temporal::Implies(a, b), true) => self.require_any(&[(a, false), (b, true)], trigger),
            (Temporal::Implies(a, b), false) => {
                self.require(a, true, trigger)?;
                self.require(b, false, trigger)
            }
            (Temporal::Equivalent(a, b), _) if a.is_past() || b.is_past() => {
                self.require_any(&[(a, false), (b, holds)], trigger)?;
                self.require_any(&[(a, true), (b, !holds)], trigger)
            }
            (Temporal::Next(steps, a), _) => {
                let later = self.circuit.previous(*steps, trigger)?;
                self.require(a, holds, later)
            }
            (Temporal::Until(window, a, b) | Temporal::WeakUntil(window, a, b), true)
                if b.is_past() =>
            {
                let goal = self.circuit.past(b)?;
                self.until(*window, a, goal, matches!(formula, Temporal::Until(..)), trigger)
            }
            (Temporal::Until(window, a, b), false) if a.is_past() => {
                let hold = self.circuit.past(a)?;
                let before =
                    if hold == Gate::TRUE { hold } else { self.circuit.previous(1, hold)? };
                let exposed = self.circuit.since(*window, before, trigger);
                self.require(b, false, exposed)
            }
            (Temporal::WeakUntil(window, a, b), false) if a.is_past() => {
                self.require(&Temporal::Until(*window, a.clone(), b.clone()), false, trigger)?;
                let hold = self.circuit.past(a)?;
                let (from_now, ends) = (Ticks { low: 0, ..*window }, self.circuit.not(hold));
                self.until(from_now, &Temporal::Constant(true), ends, true, trigger)
            }
            _ => self.require_whole(&literal(formula, holds), trigger),
        }
    }

    /// Alternatives that speak only of the past narrow the trigger.
    fn require_any(&mut self, alternatives: &[(&Temporal, bool)], mut trigger: Gate) -> Result<()> {
        let (past, future): (Vec<_>, Vec<_>) =
            alternatives.iter().partition(|(it, _)| it.is_past());
        let (outer_chain, mut rest) = (self.chain, Vec::new());
        for &(formula, holds) in past {
            let gate = self.circuit.past(formula)?;
            let unmet = self.circuit.literal(gate, !holds);
            if self.chain < MAX_CHAIN {
                (trigger, self.chain) = (self.circuit.all([trigger, unmet]), self.chain + 1);
            } else {
                rest.push(unmet);
            }
        }
        let trigger = self.circuit.all(rest.into_iter().chain([trigger]));
        match future[..] {
            [] => self.watched.failures.push(trigger),
            [&(formula, holds)] => self.require(formula, holds, trigger)?,
            _ => {
                let parts = future.iter().map(|&&(formula, holds)| literal(formula, holds));
                self.require_whole(&Temporal::Or(parts.collect()), trigger)?;
            }
        }
        self.chain = outer_chain;
        Ok(())
    }

    /// `hold U goal`, or if it is not strong `hold W goal`.
    fn until(
        &mut self,
        window: Ticks,
        hold: &Temporal,
        goal: Gate,
        is_strong: bool,
        mut trigger: Gate,
    ) -> Result<()> {
        let Ticks { low, high } = window;
        if low > 0 {
            let before = Ticks { low: 0, high: Some(low - 1) };
            let waiting = self.circuit.since(before, Gate::TRUE, trigger);
            self.require(hold, true, waiting)?;
            // The window opens at the first step of its tick.
            let is_obligation = is_strong && high.is_some();
            let opens = self.circuit.once_within(low, low, trigger, is_obligation);
            if low == 1 && is_obligation {
                // There is no queue to tell that the deadline is open.
                let tie = self.circuit.tie();
                let waits = Node::Since { hold: tie, goal: trigger, flags: node::OPEN };
                self.watched.waits.push(self.circuit.gate(waits));
            }
            let tie = self.circuit.tie();
            trigger = self.circuit.unless(opens, tie);
        }
        let length = window.length();
        let (unmet, goal) = (self.circuit.not(goal), self.circuit.unless(trigger, goal));
        match length {
            _ if !is_strong => {}
            Some(length) => {
                let missed = Node::Aged { hold: unmet, goal, ticks: length + 1, is_deadline: true };
                self.watched.failures.push(self.circuit.gate(missed));
            }
            None => {
                let waits = Node::Since { hold: unmet, goal, flags: node::PENDING };
                self.watched.waits.push(self.circuit.gate(waits));
            }
        }
        // Past a missed deadline the requirement has failed anyway, so `U` needs no second timer.
        let window = if is_strong { Ticks::UNBOUNDED } else { Ticks { low: 0, high: length } };
        let waiting = self.circuit.since(window, unmet, goal);
        self.require(hold, true, waiting)
    }

    fn require_whole(&mut self, formula: &Temporal, trigger: Gate) -> Result<()> {
        let mut windows = Vec::new();
        formula.for_each(&mut |part| {
            if let Temporal::Until(window, ..) | Temporal::WeakUntil(window, ..) = part {
                windows.push(*window);
            }
        });
        let failure = if windows.iter().all(|&window| window == Ticks::UNBOUNDED) {
            exact::violation(formula, trigger, self.circuit)?
        } else if windows.iter().all(|window| window.high.is_some()) {
            let (failure, delay) = pastify::violation(formula, trigger, self.circuit)?;
            // It is open until it has been judged.
            let hold = self.circuit.since(Ticks { low: 0, high: Some(delay) }, Gate::TRUE, trigger);
            let waits = Node::Since { hold, goal: trigger, flags: node::OPEN };
            self.watched.waits.push(self.circuit.gate(waits));
            self.watched.pastified = self.watched.pastified.max(Some(delay));
            failure
        } else {
            return Err(Error::unsupported(
                "a window and an open-ended operator are nested in an alternative, or in the goal \
                 of F or U, so no fixed number of timers can follow them",
            )
            .with_help(
                "state the same of the past, with O, H, S or held, where that is possible",
            ));
        };
        self.watched.failures.push(failure);
        Ok(())
    }
}

fn literal(formula: &Temporal, holds: bool) -> Temporal {
    if holds { formula.clone() } else { !formula.clone() }
}
