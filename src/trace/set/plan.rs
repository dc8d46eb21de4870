//! Requirements compiled for a host: with a tick, long queues, and probes for their premises.

use super::obligation::{Obligation, bound, never};
use crate::compile::set::{CompiledSet, SetDescription, compile};
use crate::monitor::{ANY_ALPHABET, SetModel};
use crate::spec::Specification;
use crate::spec::rules::{Rule, RuleOptions, RuleSet, Temporal};
use crate::trace::outcome::Outcome;
use crate::trace::time::duration;
use crate::{Error, ErrorKind, Result};

/// Lengths of a queue to try, as a monitor's memory is limited: judgements. Where there is a
/// monitor for each key, only the last is.
const QUEUE_LIMITS: [u32; 4] = [1 << 14, 1 << 12, 1 << 9, 1 << 6];

/// The most ticks in all the bounds of one requirement under a tick that is picked.
const MAX_TICKS: u64 = 1 << 30;

self_cell::self_cell!(
    struct Image {
        owner: Vec<u8>,
        #[covariant]
        dependent: SetModel,
    }
);

pub(crate) struct Plan {
    image: Image,
    /// Without the probes.
    pub(super) description: SetDescription,
    pub(super) obligations: Vec<Obligation>,
    /// The image's last requirements are `G !premise`. These are the requirements that they serve.
    pub(super) probes: Vec<usize>,
    pub(super) is_tick_picked: bool,
    pub(super) is_plain: bool,
    /// Whether a bound counts steps.
    pub(super) counts_steps: bool,
    /// What the user should know before the log is read.
    pub notes: Vec<String>,
}

impl Plan {
    pub fn of_image(bytes: &[u8]) -> Result<Self> {
        let description = SetDescription::read(bytes)?;
        Ok(Self {
            image: Image::try_new(bytes.to_vec(), |bytes| SetModel::load(bytes, ANY_ALPHABET))?,
            obligations: vec![Obligation::default(); description.requirements.len()],
            description,
            probes: Vec::new(),
            is_tick_picked: false,
            is_plain: false,
            counts_steps: true,
            notes: Vec::new(),
        })
    }

    pub fn new(specification: &Specification, has_keys: bool) -> Result<Self> {
        let is_tick_picked =
            specification.speaks_of_time() && specification.tick_nanoseconds().is_none();
        let rules = |tick_nanoseconds| {
            specification.rules(&RuleOptions {
                tick_nanoseconds,
                for_log: true,
                events: Vec::new(),
            })
        };
        let tick = is_tick_picked.then(|| fine_tick(specification, rules)).transpose()?;
        let mut set = rules(tick)?;
        let count = set.rules.len();
        let (mut obligations, premises): (Vec<_>, Vec<_>) =
            set.rules.iter().map(|rule| Obligation::of(&rule.formula)).unzip();
        let mut probes = Vec::new();
        for (index, premise) in premises.into_iter().enumerate() {
            if let Some(premise) = premise {
                set.rules.push(Rule { formula: never(premise), ..set.rules[index].clone() });
                probes.push(index);
            }
        }
        let compiled = compile_for_host(&mut set, has_keys).or_else(|error| {
            if probes.is_empty() || error.kind() == ErrorKind::Budget {
                return Err(error);
            }
            // The probes may be what passes a limit, and they only serve the report.
            probes.clear();
            obligations.fill(Obligation::default());
            set.rules.truncate(count);
            compile_for_host(&mut set, has_keys)
        })?;
        if is_tick_picked && compiled.never_rests {
            return Err(needs_tick("a count of a signal that lasts counts its ticks"));
        }
        let mut plan = Self::of_image(&compiled.bytes)?;
        plan.description.requirements.truncate(count);
        let notes = set.rules[..count].iter().filter_map(|rule| note(rule, tick?)).collect();
        Ok(Self {
            obligations,
            probes,
            is_tick_picked,
            is_plain: specification.is_plain(),
            counts_steps: specification.counts_ticks(),
            notes,
            ..plan
        })
    }

    pub(super) fn model(&self) -> &SetModel<'_> {
        self.image.borrow_dependent()
    }

    /// In nanoseconds.
    pub(super) fn tick(&self) -> Option<i64> {
        self.description.tick_nanoseconds.map(|tick| tick.clamp(1, 1 << 62) as i64)
    }

    /// The requirement that one of the image's is, or is the probe of.
    pub(super) fn owner(&self, rule: usize) -> usize {
        rule.checked_sub(self.obligations.len()).map_or(rule, |probe| self.probes[probe])
    }

    pub(super) fn rule_count(&self) -> usize {
        self.obligations.len() + self.probes.len()
    }

    pub(super) fn outcomes(&self) -> Vec<Outcome> {
        let requirements = self.description.requirements.iter().zip(&self.obligations);
        let outcomes = requirements.map(|(it, obligation)| Outcome {
            name: it.name.clone(),
            line: it.line,
            text: it.text.clone(),
            triggered: obligation.has_premise.then_some(false),
            ..Outcome::default()
        });
        outcomes.collect()
    }
}

/// The finest tick that divides every bound by a power of ten and leaves it in range.
fn fine_tick(
    specification: &Specification,
    rules: impl Fn(Option<u64>) -> Result<RuleSet>,
) -> Result<u64> {
    if specification.counts_ticks() {
        return Err(needs_tick("some bounds have a unit, and others count ticks"));
    }
    let common = specification.common_nanoseconds().unwrap_or(1);
    let ticks = |rule: &Rule| {
        let mut sum = 0;
        rule.formula.for_each(&mut |part| sum += u64::from(bound(part)));
        sum
    };
    let longest = rules(Some(common))?.rules.iter().map(ticks).max().unwrap_or(0);
    let fits = |tick: &u64| {
        common.is_multiple_of(*tick) && longest.saturating_mul(common / tick) <= MAX_TICKS
    };
    Ok((0..19).map(|power| 10_u64.pow(power)).find(fits).unwrap_or(common))
}

fn compile_for_host(set: &mut RuleSet, has_keys: bool) -> Result<CompiledSet> {
    let (declared, [longer @ .., shortest]) = (set.queue_limit, QUEUE_LIMITS);
    let mut attempt = |limit: u32| {
        set.queue_limit = Some(declared.unwrap_or(0).max(limit));
        let compiled = compile(set);
        set.queue_limit = declared;
        compiled
    };
    let mut best = attempt(shortest)?;
    // The shortest is tried first, as it fails only if the requirements themselves do.
    if !has_keys && let Some(roomier) = longer.into_iter().find_map(|limit| attempt(limit).ok()) {
        best = roomier;
    }
    Ok(best)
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
