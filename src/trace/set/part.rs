//! Requirements that share a clock, compiled for a host: with long queues, and probes for their
//! premises.

use super::obligation::{Obligation, never};
use crate::compile::set::{CompiledSet, compile};
use crate::monitor::{ANY_ALPHABET, SetModel};
use crate::spec::rules::{Rule, RuleSet};
use crate::{ErrorKind, Result};

/// Lengths of a queue to try, as a monitor's memory is limited: judgements. Where there is a
/// monitor for each key, only the last is.
const QUEUE_LIMITS: [u32; 4] = [1 << 14, 1 << 12, 1 << 9, 1 << 6];

self_cell::self_cell!(
    struct Image {
        owner: Vec<u8>,
        #[covariant]
        dependent: SetModel,
    }
);

pub(super) struct Part {
    image: Image,
    /// In nanoseconds. With none, each step is a tick.
    pub tick: Option<i64>,
    /// The places of its requirements among them all.
    pub requirements: Vec<usize>,
    pub obligations: Vec<Obligation>,
    /// The image's last requirements are `G !premise`. These are the requirements that they serve.
    probes: Vec<usize>,
    /// As [`CompiledSet::horizons`], where that is known.
    pub horizons: Vec<Option<u32>>,
    /// Whether a count takes a step on every tick while a signal stays true.
    pub never_rests: bool,
}

impl Part {
    pub fn of_image(bytes: &[u8], tick: Option<u64>, requirements: Vec<usize>) -> Result<Self> {
        Ok(Self {
            image: Image::try_new(bytes.to_vec(), |bytes| SetModel::load(bytes, ANY_ALPHABET))?,
            tick: tick.map(|tick| tick.clamp(1, 1 << 62) as i64),
            obligations: vec![Obligation::default(); requirements.len()],
            horizons: vec![None; requirements.len()],
            requirements,
            probes: Vec::new(),
            never_rests: false,
        })
    }

    /// The rules of `set`, whose places among them all are `requirements`.
    pub fn new(mut set: RuleSet, requirements: Vec<usize>, has_keys: bool) -> Result<Self> {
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
            set.rules.truncate(requirements.len());
            compile_for_host(&mut set, has_keys)
        })?;
        let part = Self::of_image(&compiled.bytes, set.tick_nanoseconds, requirements)?;
        let CompiledSet { horizons, never_rests, .. } = compiled;
        Ok(Self { obligations, probes, horizons, never_rests, ..part })
    }

    pub fn model(&self) -> &SetModel<'_> {
        self.image.borrow_dependent()
    }

    /// The requirement that one of the image's is, or is the probe of.
    pub fn owner(&self, rule: usize) -> usize {
        rule.checked_sub(self.obligations.len()).map_or(rule, |probe| self.probes[probe])
    }

    pub fn rule_count(&self) -> usize {
        self.obligations.len() + self.probes.len()
    }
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
