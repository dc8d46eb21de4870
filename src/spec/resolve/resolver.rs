//! The state of one pass over a file, and what its names stand for.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::automata::Alphabet;
use crate::budget::Budget;
use crate::spec::rules::{Comparison, Rule, RuleOptions, RuleSet, Signal, SignalKind};
use crate::spec::syntax::{Definition, Expression, File, Form, MAX_NESTING, too_deep};
use crate::{Error, Result};

/// The most operators and names in a file once every `let` and edge is written out.
const MAX_OPERATORS: u64 = 1_000_000;
/// A name counts once more for each so many bytes, as it is hashed or copied at every use.
const NAME_BYTES: usize = 64;

/// What a file is resolved for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To fill a [`Survey`]. No tick is needed, and the rules mean nothing.
    Survey,
    /// An automaton over Boolean letters, with one step a tick.
    Automaton,
    Monitor(&'a RuleOptions),
}

/// What a file uses.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// For each name that is not declared, whether it is a number, where its use shows that.
    pub(super) is_number: FxHashMap<String, bool>,
    /// Whether it needs more than future operators on Booleans, with windows on `F` and `G`.
    pub is_extended: bool,
    /// The greatest common divisor of the bounds that have a unit, if there are any.
    pub common_nanoseconds: Option<u64>,
    /// Whether some window has a bound above 0 with no unit.
    pub counts_ticks: bool,
    /// Where `true`, `false`, `0` or `1` stands for a formula.
    pub constants: std::collections::BTreeSet<usize>,
}

/// The signals that a rule reads, in the order of their first use and with its offset.
type Reads = IndexMap<usize, usize>;

#[derive(Clone, Debug)]
pub struct Resolved {
    pub set: RuleSet,
    pub reads: Vec<Reads>,
}

/// Finds the errors of `file` that do not depend on its purpose.
pub fn survey(text: &str, file: &File) -> Result<Survey> {
    let mut resolver = Resolver::new(text, file, None, Purpose::Survey, Survey::default())?;
    for (_, definition) in file.definitions.values() {
        if let Definition::Const(value) = definition {
            resolver.constant(value)?;
        }
    }
    resolver.rules()?;
    Ok(resolver.survey)
}

pub fn resolve(
    text: &str,
    file: &File,
    alphabet: Option<&Alphabet>,
    survey: &Survey,
    purpose: Purpose<'_>,
) -> Result<Resolved> {
    let mut resolver = Resolver::new(text, file, alphabet, purpose, survey.clone())?;
    let (rules, reads) = resolver.rules()?.into_iter().unzip();
    resolver.widen_signals_that_meet_decimals();
    let Resolver { signals, comparisons, tick_nanoseconds, .. } = resolver;
    let signals = signals.into_iter().map(|(name, kind)| Signal { name: name.to_owned(), kind });
    let (signals, queue_limit) = (signals.collect(), file.queue_limit);
    Ok(Resolved {
        set: RuleSet { tick_nanoseconds, queue_limit, signals, comparisons, rules },
        reads,
    })
}

pub(super) struct Resolver<'a> {
    text: &'a str,
    pub file: &'a File,
    alphabet: Option<&'a Alphabet>,
    pub purpose: Purpose<'a>,
    pub survey: Survey,
    pub tick_nanoseconds: Option<u64>,
    pub signals: IndexMap<&'a str, SignalKind>,
    pub comparisons: Vec<Comparison>,
    /// The place of each comparison, by its debug form, as floats have no hash.
    pub comparison_places: FxHashMap<String, usize>,
    /// Each value of an enum, by the signal's name and its own.
    pub values: FxHashMap<(&'a str, &'a str), i64>,
    /// For each enum, a number that it shares with those that have the same values.
    pub enum_types: FxHashMap<&'a str, usize>,
    /// An enum that has each value.
    owners: FxHashMap<&'a str, &'a str>,
    logged_events: FxHashSet<&'a str>,
    reads: Reads,
    /// That of the expression that was entered last.
    offset: usize,
    /// The definitions that are being expanded.
    expanding: Vec<&'a str>,
    depth: usize,
    budget: Budget,
}

impl<'a> Resolver<'a> {
    fn new(
        text: &'a str,
        file: &'a File,
        alphabet: Option<&'a Alphabet>,
        purpose: Purpose<'a>,
        survey: Survey,
    ) -> Result<Self> {
        let options = if let Purpose::Monitor(options) = purpose { Some(options) } else { None };
        let mut resolver = Self {
            text,
            file,
            alphabet,
            purpose,
            survey,
            tick_nanoseconds: file.tick_nanoseconds.or(options.and_then(|it| it.tick_nanoseconds)),
            signals: IndexMap::new(),
            comparisons: Vec::new(),
            comparison_places: FxHashMap::default(),
            values: FxHashMap::default(),
            enum_types: FxHashMap::default(),
            owners: FxHashMap::default(),
            logged_events: options.iter().flat_map(|it| &it.events).map(String::as_str).collect(),
            reads: Reads::new(),
            offset: 0,
            expanding: Vec::new(),
            depth: 0,
            budget: Budget::new(MAX_OPERATORS),
        };
        resolver.add_declared_signals()?;
        Ok(resolver)
    }

    fn add_declared_signals(&mut self) -> Result<()> {
        for name in self.alphabet.into_iter().flat_map(Alphabet::names) {
            self.signals.insert(name, self.undeclared_kind(name, self.is_used_as_number(name)));
        }
        let mut types = IndexSet::new();
        for (name, (offset, definition)) in &self.file.definitions {
            let Definition::Signal(kind) = definition else { continue };
            self.signals.insert(name, kind.clone());
            if let SignalKind::Enum(values) = kind {
                // The identifier of each value begins with the enum's name.
                let copies = (name.len() / NAME_BYTES * values.len()) as u64;
                self.pay(copies).map_err(|error| self.locate(error, *offset))?;
                self.enum_types.insert(name, types.insert_full(values).0);
                self.values.extend(values.iter().zip(0..).map(|(it, at)| ((&**name, &**it), at)));
                self.owners.extend(values.iter().map(|value| (&**value, &**name)));
            }
        }
        Ok(())
    }

    fn rules(&mut self) -> Result<Vec<(Rule, Reads)>> {
        let rules = self.file.statements.iter().map(|it| {
            let formula = self.formula(&it.formula)?;
            let rule =
                Rule { name: it.name.clone(), line: it.line, text: it.text.clone(), formula };
            Ok((rule, std::mem::take(&mut self.reads)))
        });
        rules.collect()
    }

    /// Resolves `expression` one level further down. An error with no place gets its place.
    pub fn descend<T>(
        &mut self,
        expression: &'a Expression,
        resolve: fn(&mut Self, &'a Expression) -> Result<T>,
    ) -> Result<T> {
        (self.depth, self.offset) = (self.depth + 1, expression.offset);
        let bytes = if let Form::Name(name) = &expression.form { name.len() } else { 0 };
        let cost = 1 + (bytes / NAME_BYTES) as u64;
        // Left-grouping operators nest a level that the parser counts for their right side only.
        let entered = if self.depth > MAX_NESTING + 2 { Err(too_deep()) } else { self.pay(cost) };
        let resolved = entered.and_then(|()| resolve(self, expression));
        self.depth -= 1;
        resolved.map_err(|error| self.locate(error, expression.offset))
    }

    pub fn locate(&self, error: Error, offset: usize) -> Error {
        if error.place().is_some() { error } else { error.at(self.text, offset) }
    }

    /// Runs `resolve`, and pays for the result as if it were written out `copies` times.
    pub fn copied<T>(
        &mut self,
        copies: u64,
        resolve: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.budget.left();
        let resolved = resolve(self)?;
        self.pay((before - self.budget.left()) * (copies - 1)).map(|()| resolved)
    }

    fn pay(&mut self, operators: u64) -> Result<()> {
        self.budget.spend(operators, || {
            Error::limit(format!(
                "written out in full, the requirements pass the limit of {MAX_OPERATORS} operators"
            ))
        })
    }

    pub fn definition(&self, name: &str) -> Option<&'a Definition> {
        self.file.definitions.get(name).map(|(_, definition)| definition)
    }

    /// Resolves the definition of `name`.
    pub fn expand<T>(
        &mut self,
        name: &'a str,
        resolve: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.expanding.contains(&name) {
            return Err(Error::input(format!("{name:?} is defined in terms of itself")));
        }
        self.expanding.push(name);
        let resolved = resolve(self);
        self.expanding.pop();
        resolved
    }

    /// What `expression` stands for, if it is the name of a `let`; else itself.
    pub fn unfold(&self, expression: &'a Expression) -> &'a Expression {
        let body = |expression: &&'a Expression| match &expression.form {
            Form::Name(name) => match self.definition(name)? {
                Definition::Let(body) => Some(body),
                _ => None,
            },
            _ => None,
        };
        std::iter::successors(Some(expression), body).take(MAX_NESTING).last().unwrap_or(expression)
    }

    /// Whether the signal `name` is a number or an enum, if a declaration or a use says.
    pub fn is_number(&self, name: &str) -> Option<bool> {
        match self.definition(name) {
            Some(Definition::Signal(kind)) => Some(!kind.is_boolean()),
            _ if self.is_event(name) => Some(false),
            _ => self.survey.is_number.get(name).copied(),
        }
    }

    fn is_used_as_number(&self, name: &str) -> bool {
        self.survey.is_number.get(name) == Some(&true)
    }

    fn is_event(&self, name: &str) -> bool {
        self.alphabet.is_some_and(Alphabet::has_events)
            || (self.logged_events.contains(name) && !self.is_used_as_number(name))
    }

    fn undeclared_kind(&self, name: &str, is_number: bool) -> SignalKind {
        match self.purpose {
            _ if self.is_event(name) => SignalKind::Event,
            _ if !is_number => SignalKind::Bool,
            Purpose::Monitor(options) if options.for_log => SignalKind::F64,
            _ => SignalKind::I32,
        }
    }

    /// The place of the signal `name`, which is used as a number or else as a Boolean.
    pub fn signal(&mut self, name: &'a str, as_number: bool) -> Result<usize> {
        let is_declared = self.definition(name).is_some();
        if let (false, Some(owner)) = (is_declared, self.owners.get(name)) {
            return Err(Error::input(format!("{name:?} is a value of {owner:?}, not a signal"))
                .with_help(format!("write `{owner} == {name}`")));
        }
        if self.is_number(name) == Some(!as_number) {
            return Err(misused(name, is_declared || self.is_event(name), as_number));
        }
        let is_letter = !is_declared || matches!(self.purpose, Purpose::Automaton);
        if let Some(alphabet) = self.alphabet.filter(|it| is_letter && it.position(name).is_none())
        {
            let error = Error::input(format!("{name:?} is not in the alphabet"));
            return Err(match alphabet.nearest(name) {
                Some(nearest) => error.with_help(format!("the nearest name is {nearest:?}")),
                None => error,
            });
        }
        if !is_declared {
            self.survey.is_number.insert(name.to_owned(), as_number);
            self.signals.insert(name, self.undeclared_kind(name, as_number));
        }
        let place = self.signals.get_index_of(name).expect("declared signals come first");
        self.reads.entry(place).or_insert(self.offset);
        Ok(place)
    }
}

fn misused(name: &str, is_declared: bool, as_number: bool) -> Error {
    match (is_declared, as_number) {
        (false, _) => Error::input(format!("{name:?} is used both as a number and as a Boolean"))
            .with_help(format!("if it is a number, write `{name} != 0` for its truth")),
        (true, true) => {
            Error::input(format!("{name:?} is true or false, but a number is needed here"))
                .with_help("give each number its own type, as in `signal x: i16, y: i16`")
        }
        (true, false) => Error::input(format!("{name:?} is not true or false"))
            .with_help("compare it with a value"),
    }
}
