//! What differs between the five kinds: the learner, and the teachers that can serve it.

use lariat::automata::{Alphabet, DeterministicBuf, Model, OneCounterBuf, Word};
use lariat::learn::{self, Dfa, Kind, Learned, Mealy, Options, Roca, Teacher, Trees, Weak};
use lariat::teach::exact::{ExactDfa, ExactMealy, ExactRoca, ExactTrees, ExactWeak};
use lariat::teach::{Codec, Jobs, Protocol, Runner, SerialDevice, Supervision};
use lariat::{Error, Result};

use super::Arguments;

pub type AnyTeacher<K> = Box<dyn Teacher<K>>;

type Learner<K> =
    fn(&mut dyn Teacher<K>, &Codec<K>, &Options) -> Result<Learned<<K as Kind>::Hypothesis>>;

/// Starts the teacher of `--run` or `--serial`.
type Driver<K> = fn(&Arguments, &Alphabet, &Supervision) -> Result<AnyTeacher<K>>;

pub struct Recipe<K: Kind> {
    /// What is learned, with its article.
    pub noun: &'static str,
    /// Whether letters may be valuations of propositions.
    pub takes_propositions: bool,
    pub learn: Learner<K>,
    /// The exact teacher for a known model.
    pub hide: fn(Model, &Arguments) -> Result<AnyTeacher<K>>,
    pub driver: Option<Driver<K>>,
}

pub const DFA: Recipe<Dfa> = Recipe {
    noun: "a DFA",
    takes_propositions: false,
    learn: |teacher, codec, options| learn::dfa::learn(teacher, codec.alphabet(), options),
    hide: |target, _| match target {
        Model::Finite(acceptor) => Ok(Box::new(ExactDfa::new(acceptor.determinize()?))),
        other => Err(wrong_kind(&other)),
    },
    driver: Some(runners),
};

pub const MEALY: Recipe<Mealy> = Recipe {
    noun: "a Mealy machine",
    takes_propositions: false,
    learn: |teacher, codec, options| learn::mealy::learn(teacher, codec.alphabet(), options),
    hide: |target, _| match target {
        Model::Mealy(machine) => Ok(Box::new(ExactMealy::new(machine)?)),
        other => Err(wrong_kind(&other)),
    },
    driver: Some(|arguments, inputs, supervision| {
        let settings = arguments.serial_settings().expect("no other source is left");
        Ok(Box::new(SerialDevice::open(settings, inputs.clone(), supervision.clone())?))
    }),
};

pub const WEAK: Recipe<Weak> = Recipe {
    noun: "a weak automaton",
    takes_propositions: true,
    learn: |teacher, codec, options| learn::weak::learn(teacher, codec.alphabet(), options),
    hide: |target, _| Ok(Box::new(ExactWeak::new(weak_table(target)?)?)),
    driver: None,
};

pub const TREE: Recipe<Trees> = Recipe {
    noun: "a weak automaton for every path",
    takes_propositions: true,
    learn: |teacher, codec, options| {
        learn::tree::learn(teacher, codec.alphabet(), codec.arity(), options)
    },
    hide: |target, arguments| {
        Ok(Box::new(ExactTrees::new(weak_table(target)?, arguments.arity(), arguments.seed)?))
    },
    driver: None,
};

pub const ROCA: Recipe<Roca> = Recipe {
    noun: "a one-counter automaton",
    takes_propositions: false,
    learn: |teacher, codec, options| learn::roca::learn(teacher, codec.alphabet(), options),
    hide: |target, _| match target {
        Model::Counter(automaton) => Ok(Box::new(ExactRoca::new(automaton.table))),
        Model::Finite(acceptor) => {
            Ok(Box::new(ExactRoca::new(OneCounterBuf::from_dfa(&acceptor.determinize()?))))
        }
        other => Err(wrong_kind(&other)),
    },
    driver: Some(runners),
};

fn runners<K: Protocol<Query = Word, Answer = bool>>(
    arguments: &Arguments,
    alphabet: &Alphabet,
    supervision: &Supervision,
) -> Result<AnyTeacher<K>> {
    let command = arguments.run.as_deref().expect("no other source is left");
    let separator = arguments.separator.as_deref().unwrap_or("\n");
    let start = |job| Runner::new(command, job, alphabet.clone(), separator, supervision.clone());
    Ok(Box::new(Jobs::new(arguments.jobs, start)?))
}

fn weak_table(target: Model) -> Result<DeterministicBuf> {
    match target {
        Model::Omega(property) => property.weak_table(),
        other => Err(wrong_kind(&other)),
    }
}

fn wrong_kind(target: &Model) -> Error {
    let commands = match target {
        Model::Omega(_) => "`learn weak` or `learn tree`",
        Model::Finite(_) => "`learn dfa`",
        Model::Mealy(_) => "`learn mealy`",
        Model::Counter(_) => "`learn roca`",
    };
    Error::unsupported(format!("the target is {}", target.description()))
        .with_help(format!("use {commands}"))
}
