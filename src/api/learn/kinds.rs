//! What differs between the kinds: the learner, and the teachers that can serve it.

use crate::automata::{Model, OneCounterBuf, Property};
use crate::learn::{
    self, CounterMealy, Dfa, Kind, Learned, Mealy, Omega, Options, Roca, Teacher, Trees, Weak,
};
use crate::teach::exact::{
    ExactCounterMealy, ExactDfa, ExactMealy, ExactOmega, ExactRoca, ExactTrees, ExactWeak,
};
use crate::teach::{Codec, Jobs, Runner};
use crate::{Error, Remedy, Result};

type AnyTeacher<K> = Box<dyn Teacher<K>>;

type Learner<K> =
    fn(&mut dyn Teacher<K>, &Codec<K>, &Options) -> Result<Learned<<K as Kind>::Hypothesis>>;

type Hider<K> = fn(Model, &Codec<K>, &Options) -> Result<AnyTeacher<K>>;

pub(in crate::api) struct Recipe<K: Kind> {
    /// What is learned, with its article.
    pub noun: &'static str,
    /// Whether letters may be valuations of propositions.
    pub takes_propositions: bool,
    pub learn: Learner<K>,
    /// The exact teacher for a known model.
    pub hide: Hider<K>,
    /// Set if an exit status can answer its queries.
    pub run: Option<fn(Jobs<Runner>) -> AnyTeacher<K>>,
    /// Set if a serial device can.
    #[cfg(feature = "serial")]
    pub device: Option<fn(crate::teach::SerialDevice) -> AnyTeacher<K>>,
}

pub(in crate::api) const DFA: Recipe<Dfa> = Recipe {
    noun: "a DFA",
    takes_propositions: false,
    learn: |teacher, codec, options| learn::dfa::learn(teacher, codec.alphabet(), options),
    hide: |target, _, _| match target {
        Model::Finite(acceptor) => Ok(Box::new(ExactDfa::new(acceptor.determinize()?))),
        other => Err(wrong_kind(&other)),
    },
    run: Some(|runners| Box::new(runners)),
    #[cfg(feature = "serial")]
    device: None,
};

pub(in crate::api) const MEALY: Recipe<Mealy> = Recipe {
    noun: "a Mealy machine",
    takes_propositions: false,
    learn: |teacher, codec, options| learn::mealy::learn(teacher, codec.alphabet(), options),
    hide: |target, _, _| match target {
        Model::Mealy(machine) => Ok(Box::new(ExactMealy::new(machine)?)),
        other => Err(wrong_kind(&other)),
    },
    run: None,
    #[cfg(feature = "serial")]
    device: Some(|device| Box::new(device)),
};

pub(in crate::api) const COUNTER_MEALY: Recipe<CounterMealy> = Recipe {
    noun: "a one-counter Mealy machine",
    takes_propositions: false,
    learn: |teacher, codec, options| {
        learn::mealy::learn_counter(teacher, codec.alphabet(), options)
    },
    hide: |target, codec, _| match target.as_counter_mealy(codec.alphabet()) {
        Some(machine) => Ok(Box::new(ExactCounterMealy::new(machine))),
        None => Err(wrong_kind(&target)),
    },
    run: None,
    #[cfg(feature = "serial")]
    device: Some(|device| Box::new(CountingDevice(device))),
};

/// A serial device is asked alike, whether or not its model has a counter.
#[cfg(feature = "serial")]
struct CountingDevice(crate::teach::SerialDevice);

#[cfg(feature = "serial")]
impl Teacher<CounterMealy> for CountingDevice {
    fn ask(&mut self, word: &crate::automata::Word) -> Result<Vec<String>> {
        self.0.ask(word)
    }
}

pub(in crate::api) const WEAK: Recipe<Weak> = Recipe {
    noun: "a weak automaton",
    takes_propositions: true,
    learn: |teacher, codec, options| learn::weak::learn(teacher, codec.alphabet(), options),
    hide: |target, _, _| Ok(Box::new(ExactWeak::new(property(target)?.weak_table()?)?)),
    run: None,
    #[cfg(feature = "serial")]
    device: None,
};

pub(in crate::api) const OMEGA: Recipe<Omega> = Recipe {
    noun: "an automaton on infinite words",
    takes_propositions: true,
    learn: |teacher, codec, options| learn::omega::learn(teacher, codec.alphabet(), options),
    hide: |target, _, _| Ok(Box::new(ExactOmega::new(property(target)?.parity_table()?))),
    run: None,
    #[cfg(feature = "serial")]
    device: None,
};

pub(in crate::api) const TREE: Recipe<Trees> = Recipe {
    noun: "a Büchi automaton for every path",
    takes_propositions: true,
    learn: |teacher, codec, options| {
        learn::tree::learn(teacher, codec.alphabet(), codec.arity(), options)
    },
    hide: |target, codec, options| {
        Ok(Box::new(ExactTrees::new(
            property(target)?.buchi_table()?,
            codec.arity(),
            options.seed,
        )?))
    },
    run: None,
    #[cfg(feature = "serial")]
    device: None,
};

pub(in crate::api) const ROCA: Recipe<Roca> = Recipe {
    noun: "a one-counter automaton",
    takes_propositions: false,
    learn: |teacher, codec, options| learn::roca::learn(teacher, codec.alphabet(), options),
    hide: |target, _, _| match target {
        Model::Counter(automaton) => Ok(Box::new(ExactRoca::new(automaton.table))),
        Model::Finite(acceptor) => {
            Ok(Box::new(ExactRoca::new(OneCounterBuf::from_dfa(&acceptor.determinize()?))))
        }
        other => Err(wrong_kind(&other)),
    },
    run: Some(|runners| Box::new(runners)),
    #[cfg(feature = "serial")]
    device: None,
};

fn property(target: Model) -> Result<Box<Property>> {
    match target {
        Model::Omega(property) => Ok(property),
        other => Err(wrong_kind(&other)),
    }
}

fn wrong_kind(target: &Model) -> Error {
    let kind = match target {
        Model::Omega(property) if property.minimal_weak().is_ok() => Weak::NAME,
        Model::Omega(_) => Omega::NAME,
        Model::Finite(_) => Dfa::NAME,
        Model::Mealy(_) => Mealy::NAME,
        Model::Counter(_) => Roca::NAME,
        Model::CounterMealy(_) => "mealy --counter",
    };
    Error::unsupported(format!("the target is {}", target.description()))
        .with_remedy(Remedy::Learn(kind), "use the learner for its kind")
}
