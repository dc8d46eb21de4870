//! The names in a set's image, which a device does not need. They are stored as JSON.

use serde::{Deserialize, Serialize};
use zerocopy::FromBytes;

use crate::monitor::layout::{CHECKSUM_SIZE, checksum};
use crate::monitor::set::layout::Header;
use crate::monitor::{ANY_ALPHABET, LoadError, SetModel};
use crate::spec::rules::{Rule, RuleSet, Signal, SignalKind, Temporal, Term};
use crate::{Error, Remedy, Result};

/// The signals and requirements of a set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SetDescription {
    pub tick_nanoseconds: Option<u64>,
    pub signals: Vec<Signal>,
    pub requirements: Vec<RequirementDescription>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RequirementDescription {
    pub name: String,
    pub line: u64,
    pub text: String,
    /// The places of the signals that it reads, in order.
    pub signals: Vec<usize>,
}

impl SignalKind {
    /// The whole words that it takes among the inputs. A Boolean or an event takes one bit.
    pub(super) fn number_words(&self) -> usize {
        match self {
            Self::Bool | Self::Event => 0,
            Self::F64 => 2,
            _ => 1,
        }
    }
}

impl SetDescription {
    pub fn new(set: &RuleSet) -> Self {
        let describe = |rule: &Rule| RequirementDescription {
            name: rule.name.clone(),
            line: rule.line,
            text: rule.text.clone(),
            signals: signals_of(&rule.formula, set),
        };
        let requirements = set.rules.iter().map(describe).collect();
        Self { tick_nanoseconds: set.tick_nanoseconds, signals: set.signals.clone(), requirements }
    }

    /// The names that are stored in `image`.
    pub fn read(image: &[u8]) -> Result<Self> {
        SetModel::load(image, ANY_ALPHABET)?;
        let (header, _) = Header::read_from_prefix(image).map_err(|_| LoadError::Inconsistent)?;
        let names = &image[header.places.names as usize..image.len() - CHECKSUM_SIZE];
        if names.is_empty() {
            return Err(Error::unsupported("this image was made for a device, and has no names")
                .with_remedy(Remedy::Compile, "compile its requirements to a .lar file"));
        }
        let fits = |it: &Self| {
            let mut read = it.requirements.iter().flat_map(|requirement| &requirement.signals);
            it.fingerprint() == header.fingerprint && read.all(|&signal| signal < it.signals.len())
        };
        Ok(serde_json::from_slice(names).ok().filter(fits).ok_or(LoadError::Inconsistent)?)
    }

    /// Stands for all that a program's constants depend on: the tick, the signals with their order
    /// and types, and the order of the requirements.
    pub(super) fn fingerprint(&self) -> u32 {
        let names: Vec<_> = self.requirements.iter().map(|requirement| &requirement.name).collect();
        let facts = serde_json::json!([self.tick_nanoseconds, self.signals, names]);
        checksum(facts.to_string().as_bytes()).min(ANY_ALPHABET - 1)
    }

    /// The words of Booleans and events that begin the inputs. There is at least one.
    pub fn flag_words(&self) -> usize {
        self.signals.iter().filter(|it| it.kind.number_words() == 0).count().div_ceil(32).max(1)
    }

    /// The words of one step's inputs.
    pub fn input_words(&self) -> usize {
        self.flag_words() + self.signals.iter().map(|it| it.kind.number_words()).sum::<usize>()
    }

    /// For each signal, its offset in the inputs, in bits.
    pub fn positions(&self) -> Vec<u32> {
        let (mut next_flag, mut next_number) = (0, 32 * self.flag_words() as u32);
        let position = |signal: &Signal| {
            let (next, size) = match signal.kind.number_words() {
                0 => (&mut next_flag, 1),
                words => (&mut next_number, 32 * words as u32),
            };
            std::mem::replace(next, *next + size)
        };
        self.signals.iter().map(position).collect()
    }
}

fn signals_of(formula: &Temporal, set: &RuleSet) -> Vec<usize> {
    let mut signals = Vec::new();
    formula.for_each(&mut |part| match *part {
        Temporal::Signal(at) => signals.push(at),
        Temporal::Comparison(at) => set.comparisons[at].for_each_leaf(&mut |leaf| {
            if let Term::Signal(at) | Term::Previous(at) = *leaf {
                signals.push(at);
            }
        }),
        _ => {}
    });
    signals.sort_unstable();
    signals.dedup();
    signals
}
