//! What the shape of a requirement tells about when a broken obligation began.

use crate::spec::rules::{Temporal, Ticks};

/// How long after its premise a requirement can fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Delay {
    /// At once, or the shape does not tell.
    #[default]
    None,
    Exactly(u32),
    /// One step later, which may be on the same tick.
    OneStep,
    /// At this deadline, or at any time before it.
    AtMost(u32),
    AtLeast(u32),
    /// Later, and no more is known.
    Any,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Obligation {
    pub has_premise: bool,
    pub delay: Delay,
    /// The longest window of its past operators.
    pub looks_back: u32,
}

impl Obligation {
    /// That of `formula`, and the `p` of `G(p -> …)` if it needs no future.
    pub fn of(formula: &Temporal) -> (Self, Option<Temporal>) {
        let mut looks_back = 0;
        formula.for_each(&mut |part| {
            if !matches!(part, Temporal::Until(..) | Temporal::WeakUntil(..) | Temporal::Next(..)) {
                looks_back = looks_back.max(bound(part).unwrap_or(0));
            }
        });
        let (premise, delay) = match under_always(formula) {
            Some(Temporal::Implies(premise, rest)) if premise.is_past() => {
                (Some((*premise).clone()), delay(&rest))
            }
            Some(body) => (None, delay(&body)),
            None => (None, Delay::None),
        };
        (Self { has_premise: premise.is_some(), delay, looks_back }, premise)
    }
}

fn delay(consequence: &Temporal) -> Delay {
    match consequence {
        _ if consequence.is_past() => Delay::None,
        Temporal::Next(1, then) if then.is_past() => Delay::OneStep,
        Temporal::Next(steps, then) if then.is_past() => Delay::Exactly(*steps),
        Temporal::Until(Ticks { high: Some(high), .. }, meanwhile, goal)
            if meanwhile.is_past() && goal.is_past() =>
        {
            let is_eventually = **meanwhile == Temporal::Constant(true);
            if is_eventually { Delay::Exactly(*high) } else { Delay::AtMost(*high) }
        }
        Temporal::Until(_, a, b) | Temporal::WeakUntil(_, a, b) if a.is_past() && b.is_past() => {
            Delay::AtLeast(0)
        }
        Temporal::Not(never) => match &**never {
            Temporal::Until(window, a, b) if a.is_past() && b.is_past() => {
                Delay::AtLeast(window.low)
            }
            _ => Delay::Any,
        },
        _ => Delay::Any,
    }
}

/// The `f` of `G f`.
pub(crate) fn under_always(formula: &Temporal) -> Option<Temporal> {
    formula.as_always().filter(|it| it.0 == Ticks::UNBOUNDED).map(|it| it.1)
}

/// `G !formula`
pub(super) fn never(formula: Temporal) -> Temporal {
    !Temporal::Until(Ticks::UNBOUNDED, Temporal::Constant(true).into(), formula.into())
}

/// The most ticks that the formula's own operator speaks of, if it has a bound.
pub(super) fn bound(formula: &Temporal) -> Option<u32> {
    match formula {
        Temporal::Until(window, ..)
        | Temporal::WeakUntil(window, ..)
        | Temporal::Since(window, ..) => window.high.or((window.low > 0).then_some(window.low)),
        Temporal::Held(ticks, _) | Temporal::Count { ticks, .. } => Some(*ticks),
        _ => None,
    }
}

/// Whether it speaks of a bounded future.
pub(crate) fn has_deadline(formula: &Temporal) -> bool {
    formula.has(&|part| matches!(part, Temporal::Next(..)) || bound(part) > Some(0))
}
