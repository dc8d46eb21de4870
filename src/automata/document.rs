//! What a model file holds.

use super::counter::{CounterAutomaton, CounterMealyMachine, OneCounterBuf};
use super::finite::{FiniteAutomaton, MealyMachine};
use super::labels::Alphabet;
use super::omega::{OmegaAutomaton, Property};
use super::tables::check_table_size;
use super::word::Word;
use crate::memory::{BytesPer, check_memory};
use crate::model::Letter;
use crate::{Error, Result};

/// An automaton of any kind.
#[derive(Clone, Debug)]
pub enum Model {
    /// A language of infinite words: HOA, BA or LTL.
    Omega(Box<Property>),
    /// An acceptor of finite words: DOT.
    Finite(FiniteAutomaton),
    /// A Mealy machine: DOT.
    Mealy(MealyMachine),
    /// A one-counter automaton: `.roca`.
    Counter(CounterAutomaton),
    /// A Mealy machine with one counter: `.roca`.
    CounterMealy(CounterMealyMachine),
}

impl Model {
    /// The letters that it reads; for a Mealy machine, the inputs.
    pub fn alphabet(&self) -> &Alphabet {
        match self {
            Self::Omega(property) => &property.automaton.alphabet,
            Self::Finite(acceptor) => &acceptor.alphabet,
            Self::Mealy(machine) => &machine.inputs,
            Self::Counter(automaton) => &automaton.alphabet,
            Self::CounterMealy(machine) => &machine.inputs,
        }
    }

    /// The outputs of a Mealy machine, with or without a counter.
    pub fn outputs(&self) -> Option<&Alphabet> {
        match self {
            Self::Mealy(machine) => Some(&machine.outputs),
            Self::CounterMealy(machine) => Some(&machine.outputs),
            _ => None,
        }
    }

    /// The outputs of such a machine on `word`, as far as it can read it.
    pub fn outputs_on(&self, word: &[Letter]) -> Option<Word> {
        match self {
            Self::Mealy(machine) => Some(machine.outputs_on(word)),
            Self::CounterMealy(machine) => Some(machine.outputs_on(word)),
            _ => None,
        }
    }

    /// The rules of a model that has a counter.
    pub fn counter_table(&self) -> Option<&OneCounterBuf> {
        match self {
            Self::Counter(automaton) => Some(&automaton.table),
            Self::CounterMealy(machine) => Some(&machine.table),
            _ => None,
        }
    }

    /// Fails unless tables of `models` with a column for each of `letters` are within the limit, and
    /// there is room for them all. A model whose edges are listed needs none.
    pub(crate) fn check_tables(models: &[&Self], letters: &Alphabet) -> Result<()> {
        let has_counter_and_outputs =
            models.iter().any(|model| matches!(model, Self::CounterMealy(_)));
        let per = BytesPer { state: 64, transition: if has_counter_and_outputs { 96 } else { 40 } };
        let mut bytes = 0_usize;
        for model in models {
            let states = match model {
                Self::Omega(_) | Self::Finite(_) => 0,
                Self::Mealy(machine) => machine.state_count(),
                Self::Counter(automaton) => automaton.table.state_count(),
                Self::CounterMealy(machine) => machine.table.state_count(),
            };
            let columns = letters.names().len().max(model.alphabet().names().len());
            check_table_size(states, columns as u64)?;
            bytes = bytes.saturating_add(per.of(states, states * columns));
        }
        check_memory(bytes)
    }

    /// The same model with its letters numbered as in `letters`, which are events unless it reads
    /// infinite words.
    pub(crate) fn over(&self, letters: &Alphabet) -> Result<Self> {
        Self::check_tables(&[self], letters)?;
        Ok(match self {
            Self::Omega(property) => Self::Omega(Box::new(property.relabel(letters)?)),
            Self::Finite(acceptor) => Self::Finite(acceptor.over(letters)?),
            Self::Mealy(machine) => Self::Mealy(machine.over(letters)),
            Self::CounterMealy(machine) => Self::CounterMealy(machine.over(letters)),
            Self::Counter(automaton) => Self::Counter(CounterAutomaton {
                alphabet: letters.clone(),
                state_names: automaton.state_names.clone(),
                table: automaton.over(letters),
            }),
        })
    }

    /// A Mealy machine of either kind as one with a counter, whose inputs are numbered as `inputs`.
    pub(crate) fn as_counter_mealy(&self, inputs: &Alphabet) -> Option<CounterMealyMachine> {
        match self {
            Self::Mealy(machine) => Some(CounterMealyMachine::from(&machine.over(inputs))),
            Self::CounterMealy(machine) => Some(machine.over(inputs)),
            _ => None,
        }
    }

    /// Its kind with an article, for messages.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Omega(_) => "an automaton on infinite words",
            Self::Finite(_) => "an acceptor of finite words",
            Self::Mealy(_) => "a Mealy machine",
            Self::Counter(_) => "a one-counter automaton",
            Self::CounterMealy(_) => "a Mealy machine with a counter",
        }
    }
}

impl From<OmegaAutomaton> for Model {
    fn from(automaton: OmegaAutomaton) -> Self {
        Self::Omega(Box::new(automaton.into()))
    }
}

/// One line of a requirements file.
#[derive(Clone, Debug)]
pub struct Requirement {
    /// Its own name, or else one such as `line 3`.
    pub name: String,
    /// Its line, from 1.
    pub line: u64,
    /// The formula as it was typed.
    pub text: String,
    /// Its language.
    pub property: Property,
}

/// A model, and what its file says about it.
#[derive(Clone, Debug)]
pub struct Document {
    /// The automaton.
    pub model: Model,
    /// Free text kept with it, such as the evidence for a learned model.
    pub comment: Option<String>,
    /// Whether it comes from a learning run that was cut short.
    pub unfinished: bool,
    /// Whether it is a graph that marks no state as accepting, and does not say that none is.
    pub lacks_acceptance: bool,
    /// The parts of which it is the conjunction, over its alphabet, if it has several formulas.
    pub requirements: Vec<Requirement>,
}

impl Document {
    /// Whether its report says that it was learned from logs alone. What it lacks is then unknown,
    /// rather than forbidden.
    pub fn is_observed(&self) -> bool {
        let report = self.comment.as_deref().filter(|text| text.starts_with("learned "));
        report.and_then(|it| it.lines().nth(1)).is_some_and(|line| line.starts_with("observed: "))
    }

    /// Refuses a graph that could be of several kinds.
    pub(crate) fn require_acceptance(&self) -> Result<()> {
        if !self.lacks_acceptance {
            return Ok(());
        }
        Err(Error::input("the graph shows no accepting state and no output: what kind is it?").with_help(
            "mark accepting states with `shape=doublecircle`, label edges `input/output`, or add \
             `lariat_kind=dfa` if it accepts nothing; Moore machines are not supported",
        ))
    }
}

impl From<Model> for Document {
    fn from(model: Model) -> Self {
        Self {
            model,
            comment: None,
            unfinished: false,
            lacks_acceptance: false,
            requirements: Vec::new(),
        }
    }
}
