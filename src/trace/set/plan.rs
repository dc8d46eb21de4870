//! Requirements compiled for a host, each with the clock that it would have alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::obligation::{Obligation, bound};
use super::part::Part;
use crate::compile::set::SetDescription;
use crate::memory::check_memory;
use crate::spec::Specification;
use crate::spec::rules::{
    Arithmetic, Rule, RuleOptions, RuleSet, SignalKind, Temporal, Term, Ticks,
};
use crate::trace::outcome::RequirementReport;
use crate::trace::time::duration;
use crate::trace::vocabulary::Vocabulary;
use crate::{Error, Result};

/// The most ticks in all the bounds of one requirement under a tick that is picked.
const MAX_TICKS: u64 = 1 << 30;
/// What a part takes for each signal of the whole file, judged by measuring it.
const SIGNAL_BYTES: usize = 200;

pub(crate) struct Plan {
    pub(super) description: SetDescription,
    /// A `tick` is the clock of them all. With none, a requirement gets a fine tick that suits its
    /// own bounds, and one that has no bound goes by rows. A part computes all its comparisons
    /// once it has started, so those that can fault are with others that await the same numbers.
    pub(super) parts: Vec<Arc<Part>>,
    /// The Booleans that are declared as signals, and so are no events.
    declared: Vec<usize>,
    pub(super) is_tick_picked: bool,
    is_plain: bool,
    /// Whether a bound counts steps.
    pub(super) counts_steps: bool,
    /// What the user should know before the log is read.
    pub notes: Vec<String>,
}

impl Plan {
    pub fn of_image(bytes: &[u8]) -> Result<Self> {
        let description = SetDescription::read(bytes)?;
        let all = (0..description.requirements.len()).collect();
        Ok(Self {
            parts: vec![Part::of_image(bytes, description.tick_nanoseconds, all)?.into()],
            description,
            declared: Vec::new(),
            is_tick_picked: false,
            is_plain: false,
            counts_steps: true,
            notes: Vec::new(),
        })
    }

    pub fn new(specification: &Specification, has_keys: bool) -> Result<Self> {
        let is_tick_picked =
            specification.speaks_of_time() && specification.tick_nanoseconds().is_none();
        if is_tick_picked && specification.counts_ticks() {
            return Err(needs_tick("some bounds have a unit, and others count ticks"));
        }
        let common = is_tick_picked.then(|| specification.common_nanoseconds().unwrap_or(1));
        let rules = |events| {
            specification.rules(&RuleOptions { tick_nanoseconds: common, for_log: true, events })
        };
        let set = rules(Vec::new())?;
        let description = SetDescription::new(&set);
        let (mut clocks, mut notes) = (BTreeMap::<_, (Vec<_>, Vec<_>)>::new(), Vec::new());
        for (index, rule) in set.rules.iter().enumerate() {
            let (mut rule, mut tick) = (rule.clone(), set.tick_nanoseconds);
            if let Some(common) = common {
                tick = fine_tick(&rule.formula, common);
                rule.formula = stretched(&rule.formula, tick.map_or(1, |it| (common / it) as u32));
                notes.extend(tick.and_then(|tick| note(&rule, tick)));
            }
            let mut awaited = description.requirements[index].signals.clone();
            let can_fault = can_fault(&rule.formula, &set);
            awaited.retain(|&signal| can_fault && !set.signals[signal].kind.is_boolean());
            clocks.entry((tick, awaited)).or_default().extend([(rule, index)]);
        }
        check_memory(clocks.len() * set.signals.len() * SIGNAL_BYTES)?;
        let part = |((tick_nanoseconds, _), (rules, places))| {
            Part::new(RuleSet { tick_nanoseconds, rules, ..set.clone() }, places, has_keys)
                .map(Arc::new)
        };
        let parts = clocks.into_iter().map(part).collect::<Result<Vec<_>>>()?;
        if is_tick_picked && parts.iter().any(|part| part.never_rests) {
            return Err(needs_tick("a count of a signal that lasts counts its ticks"));
        }
        // Only a declaration keeps a name from being an event.
        let as_events = rules(set.signals.iter().map(|signal| signal.name.clone()).collect())?;
        let is_declared = |&signal: &usize| as_events.signals[signal].kind == SignalKind::Bool;
        Ok(Self {
            description,
            parts,
            declared: (0..set.signals.len()).filter(is_declared).collect(),
            is_tick_picked,
            is_plain: specification.is_plain(),
            counts_steps: specification.counts_ticks(),
            notes,
        })
    }

    /// Whether stamps decide the verdict.
    pub(super) fn is_timed(&self) -> bool {
        self.description.tick_nanoseconds.is_some()
    }

    pub(super) fn vocabulary(&self) -> Vocabulary {
        let mut vocabulary = Vocabulary::of_set(&self.description, self.is_plain);
        self.declared.iter().for_each(|&signal| vocabulary.fields[signal].may_be_event = false);
        vocabulary
    }

    /// The obligation of `requirement`, with the length of its tick.
    pub(super) fn obligation(&self, requirement: usize) -> (&Obligation, Option<i64>) {
        let mut all = self.parts.iter().filter_map(|part| {
            Some((
                &part.obligations[part.requirements.binary_search(&requirement).ok()?],
                part.tick,
            ))
        });
        all.next().expect("each requirement is in a part")
    }

    pub(super) fn outcomes(&self) -> Vec<RequirementReport> {
        let outcomes =
            self.description.requirements.iter().enumerate().map(|(at, it)| RequirementReport {
                name: it.name.clone(),
                line: it.line,
                text: it.text.clone(),
                triggered: self.obligation(at).0.has_premise.then_some(false),
                ..RequirementReport::default()
            });
        outcomes.collect()
    }
}

/// Whether the stand-in for a number that has no value yet can make its arithmetic fault.
fn can_fault(formula: &Temporal, set: &RuleSet) -> bool {
    fn in_term(term: &Term) -> bool {
        match term {
            Term::Binary(operator, a, b) => {
                let scales = matches!(
                    operator,
                    Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Remainder
                );
                scales && !matches!(**b, Term::Integer(_) | Term::Decimal(_))
                    || in_term(a)
                    || in_term(b)
            }
            Term::Abs(a) => in_term(a),
            _ => false,
        }
    }
    let mut found = false;
    formula.for_each(&mut |part| {
        if let Temporal::Comparison(at) = *part {
            found |= in_term(&set.comparisons[at].left) || in_term(&set.comparisons[at].right);
        }
    });
    found
}

/// The finest power of ten that divides the `common` tick of `formula`, and leaves its bounds in
/// range. There is none if it has no bound.
fn fine_tick(formula: &Temporal, common: u64) -> Option<u64> {
    let (mut ticks, mut has_bound) = (0, false);
    formula.for_each(&mut |part| {
        ticks += bound(part).map_or(0, u64::from);
        has_bound |= bound(part).is_some();
    });
    let fits = |tick: &u64| {
        common.is_multiple_of(*tick) && ticks.saturating_mul(common / tick) <= MAX_TICKS
    };
    has_bound.then(|| (0..19).map(|power| 10_u64.pow(power)).find(fits).unwrap_or(common))
}

/// `formula` under a tick that is shorter by `factor`.
fn stretched(formula: &Temporal, factor: u32) -> Temporal {
    let each = |parts: &[Temporal]| parts.iter().map(|part| stretched(part, factor)).collect();
    let inner = |operand: &Temporal| stretched(operand, factor).into();
    let window = |&Ticks { low, high }: &Ticks| Ticks {
        low: low * factor,
        high: high.map(|high| high * factor),
    };
    match formula {
        Temporal::Constant(_) | Temporal::Signal(_) | Temporal::Comparison(_) => formula.clone(),
        Temporal::Not(a) => Temporal::Not(inner(a)),
        Temporal::And(parts) => Temporal::And(each(parts)),
        Temporal::Or(parts) => Temporal::Or(each(parts)),
        Temporal::Implies(a, b) => Temporal::Implies(inner(a), inner(b)),
        Temporal::Equivalent(a, b) => Temporal::Equivalent(inner(a), inner(b)),
        Temporal::Next(steps, a) => Temporal::Next(*steps, inner(a)),
        Temporal::Previous(steps, a) => Temporal::Previous(*steps, inner(a)),
        Temporal::Until(ticks, a, b) => Temporal::Until(window(ticks), inner(a), inner(b)),
        Temporal::WeakUntil(ticks, a, b) => Temporal::WeakUntil(window(ticks), inner(a), inner(b)),
        Temporal::Since(ticks, a, b) => Temporal::Since(window(ticks), inner(a), inner(b)),
        Temporal::Held(ticks, a) => Temporal::Held(ticks * factor, inner(a)),
        Temporal::Count { at_least, ticks, operand } => {
            Temporal::Count { at_least: *at_least, ticks: ticks * factor, operand: inner(operand) }
        }
    }
}

fn note(rule: &Rule, picked_tick: u64) -> Option<String> {
    // An edge looks one step back too, but means the same whatever the tick is.
    let (mut has_next, mut previous, mut edges) = (false, 0, 0);
    rule.formula.for_each(&mut |part| match part {
        Temporal::Next(..) => has_next = true,
        Temporal::Previous(..) => previous += 1,
        Temporal::And(parts) => edges += parts.iter().filter(|it| is_edge(it, parts)).count(),
        _ => {}
    });
    let (name, tick) = (&rule.name, duration(picked_tick as i64));
    let looks = match (has_next, previous > edges) {
        (true, _) => format!("X looks {tick} ahead and not to the next row"),
        (false, true) => format!("Y looks {tick} back and not to the row before"),
        (false, false) => return None,
    };
    Some(format!("{name}: {looks}, as there is no `tick`"))
}

/// Whether `part` is the `!Y p` of a `rise(p)`, or the `Y p` of a `fall(p)`, among its `siblings`.
fn is_edge(part: &Temporal, siblings: &[Temporal]) -> bool {
    match part {
        Temporal::Not(inner) => {
            matches!(&**inner, Temporal::Previous(1, p) if siblings.contains(p))
        }
        Temporal::Previous(1, p) => siblings.contains(&!Temporal::clone(p)),
        _ => false,
    }
}

pub(super) fn needs_tick(cause: &str) -> Error {
    Error::input(cause).with_help("give the requirements a tick, as in `tick 10ms`")
}
