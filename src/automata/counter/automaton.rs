//! How a one-counter automaton is stored, built and run.

use std::num::NonZeroU32;

use crate::Result;
use crate::automata::labels::Alphabet;
use crate::automata::tables::{DeterministicBuf, MAX_TRANSITIONS};
use crate::graph::{Product, check_transitions};
use crate::model::{Action, Configuration, Instruction, Letter, OneCounter, Rule, State, Zone};

/// Where a run stands: a configuration, or `None` once the word is rejected for ever.
pub(crate) type Position = Option<Configuration>;

/// An owned [`OneCounter`] automaton, whose counter may have a capacity.
///
/// ```
/// use lariat::automata::OneCounterBuf;
/// use lariat::model::{Instruction, Letter, Rule, State};
///
/// let (open, close) = (Letter(0), Letter(1));
/// let mut nested = OneCounterBuf::new(2, true);
/// nested.set_rule(State(0), open, false, Rule::new(State(0), Instruction::Inc));
/// nested.set_rule(State(0), open, true, Rule::new(State(0), Instruction::Inc));
/// nested.set_rule(State(0), close, true, Rule::new(State(0), Instruction::Dec));
/// assert!(nested.accepts(&[open, open, close]));
/// assert!(!nested.accepts(&[open, close, close]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OneCounterBuf {
    pub(super) letters: usize,
    pub(super) initial: State,
    pub(super) rules: Vec<Rule>,
    pub(super) accepting: Vec<bool>,
    pub(super) capacity: Option<NonZeroU32>,
    /// With a capacity, the rule there for each state and letter. None of them increments.
    pub(super) full: Vec<Rule>,
}

impl OneCounterBuf {
    /// The automaton with one state and no transitions.
    pub fn new(letters: usize, accepting: bool) -> Self {
        let mut automaton = Self::without_states(letters);
        automaton.add_state(accepting);
        automaton
    }

    /// The start of an automaton, whose first state will be the initial one.
    pub(crate) fn without_states(letters: usize) -> Self {
        let (rules, accepting, full) = (Vec::new(), Vec::new(), Vec::new());
        Self { letters, initial: State(0), rules, accepting, capacity: None, full }
    }

    /// From tables laid out as for [`OneCounter::new`].
    ///
    /// # Errors
    /// If the tables have the wrong size, or name a state or letter that does not exist.
    pub fn from_tables(
        letters: usize,
        initial: State,
        rules: Vec<Rule>,
        accepting: Vec<bool>,
    ) -> Result<Self> {
        OneCounter::new(letters, initial, &rules, &accepting)?;
        Ok(Self { initial, rules, accepting, ..Self::without_states(letters) })
    }

    /// The automaton that runs as `dfa` does and never uses its counter.
    pub fn from_dfa(dfa: &DeterministicBuf) -> Self {
        let states = State::range(dfa.state_count());
        let targets = states.clone().flat_map(|state| dfa.row(state));
        Self {
            rules: targets.flat_map(|&target| [Rule::new(target, Instruction::Nop); 2]).collect(),
            accepting: states.map(|state| dfa.is_accepting(state)).collect(),
            ..Self::without_states(dfa.letter_count())
        }
    }

    /// The words that `filter`, which has as many letters, accepts too.
    pub(crate) fn intersection(&self, filter: &DeterministicBuf) -> Result<Self> {
        let edges = |p| self.actions_of(p).map(|(letter, _, action)| (letter, action.target));
        let product = Product::new((self.initial, State(0)), self.state_count(), MAX_TRANSITIONS)
            .completed(edges, |q, letter| filter.next(q, letter))?;
        // Rules that reject have no edges, but they take room too.
        check_transitions(product.pairs().len() * 2 * self.letters, MAX_TRANSITIONS)?;
        let mut both = Self::without_states(self.letters).with_capacity(self.capacity);
        for &(p, q) in product.pairs() {
            both.add_state(self.accepting[p.index()] && filter.is_accepting(q));
        }
        for (pair, &(p, _)) in State::range(both.state_count()).zip(product.pairs()) {
            for ((letter, zone, action), &target) in self.actions_of(p).zip(product.row(pair)) {
                both.set_rule_in(pair, letter, zone, Rule::new(target, action.instruction));
            }
        }
        Ok(both)
    }

    /// Adds a state with no transitions.
    pub fn add_state(&mut self, accepting: bool) -> State {
        self.rules.extend(std::iter::repeat_n(Rule::REJECT, 2 * self.letters));
        self.accepting.push(accepting);
        self.full.extend(self.capacity.iter().flat_map(|_| vec![Rule::REJECT; self.letters]));
        State::at(self.state_count() - 1)
    }

    /// Sets what `state` does on `letter`, when the counter is zero or when it is not.
    ///
    /// # Panics
    /// If the letter or either state does not exist.
    pub fn set_rule(&mut self, state: State, letter: Letter, nonzero: bool, rule: Rule) {
        assert!(letter.index() < self.letters);
        assert!(rule.action().is_none_or(|action| action.target.index() < self.state_count()));
        let cell = state.index() * self.letters + letter.index();
        self.rules[2 * cell + usize::from(nonzero)] = rule;
    }

    /// Sets what `state` does on `letter` in `zone`. A rule that the zone does not
    /// [allow](Zone::allows) rejects.
    ///
    /// # Panics
    /// If the letter or either state does not exist, or the zone is a capacity that it lacks.
    pub fn set_rule_in(&mut self, state: State, letter: Letter, zone: Zone, rule: Rule) {
        if zone != Zone::Full {
            return self.set_rule(state, letter, zone == Zone::Between, rule);
        }
        assert!(letter.index() < self.letters);
        assert!(rule.action().is_none_or(|action| action.target.index() < self.state_count()));
        self.full[state.index() * self.letters + letter.index()] = at_the_top(rule);
    }

    /// The greatest value of its counter, if it has one.
    pub fn capacity(&self) -> Option<NonZeroU32> {
        self.capacity
    }

    /// The same rules with this capacity. At the top they are as below it, but increments reject.
    #[must_use]
    pub fn with_capacity(self, capacity: Option<NonZeroU32>) -> Self {
        let above_zero = self.rules.iter().skip(1).step_by(2).filter(|_| capacity.is_some());
        Self { full: above_zero.copied().map(at_the_top).collect(), capacity, ..self }
    }

    /// What `state` can do on each letter in each zone.
    pub(crate) fn actions_of(&self, state: State) -> impl Iterator<Item = (Letter, Zone, Action)> {
        let cells =
            Letter::range(self.letters).flat_map(|letter| Zone::ALL.map(|zone| (letter, zone)));
        cells.filter_map(move |(letter, zone)| {
            let action = self.view().rule_in(state, letter, zone).action()?;
            zone.allows(action.instruction).then_some((letter, zone, action))
        })
    }

    /// The same for all states.
    pub(crate) fn actions(&self) -> impl Iterator<Item = (State, Letter, Zone, Action)> {
        State::range(self.state_count()).flat_map(|state| {
            self.actions_of(state).map(move |(letter, zone, action)| (state, letter, zone, action))
        })
    }

    /// The automaton whose letters act as these of its own. `None` rejects.
    pub(super) fn with_columns(&self, columns: &[Option<usize>]) -> Self {
        let cells = |zones: &[Zone]| {
            let rule = |state, letter: Option<usize>, zone| {
                letter.map_or(Rule::REJECT, |it| self.view().rule_in(state, Letter::at(it), zone))
            };
            let cells =
                State::range(self.state_count()).flat_map(|q| columns.iter().map(move |&a| (q, a)));
            cells.flat_map(|(q, a)| zones.iter().map(move |&zone| rule(q, a, zone))).collect()
        };
        let full = if self.capacity.is_some() { cells(&[Zone::Full]) } else { Vec::new() };
        Self {
            letters: columns.len(),
            rules: cells(&[Zone::Zero, Zone::Between]),
            full,
            ..self.clone()
        }
    }

    /// The size of the alphabet.
    pub fn letter_count(&self) -> usize {
        self.letters
    }

    /// The number of control states.
    pub fn state_count(&self) -> usize {
        self.accepting.len()
    }

    /// Whether `word` ends in a final state.
    ///
    /// # Panics
    /// If the counter overflows, which takes a word of 2³² letters.
    pub fn accepts(&self, word: &[Letter]) -> bool {
        self.view().accepts(word).expect("the word is shorter than 2³² letters")
    }

    /// The borrowed form.
    #[inline]
    pub fn view(&self) -> OneCounter<'_> {
        let Self { letters, initial, rules, accepting, capacity, full } = self;
        let capacity = capacity.map_or(0, NonZeroU32::get);
        OneCounter { letters: *letters, initial: *initial, rules, accepting, capacity, full }
    }

    pub(crate) fn start(&self) -> Position {
        Some(self.view().start())
    }

    /// One step of a search, whose size keeps the counter far from overflowing.
    #[inline]
    pub(crate) fn step(&self, from: Position, letter: Letter) -> Position {
        self.view().step(from?, letter).expect("a search takes fewer than 2³² steps")
    }

    #[inline]
    pub(crate) fn accepts_at(&self, position: Position) -> bool {
        position.is_some_and(|at| self.accepting[at.state.index()])
    }
}

fn at_the_top(rule: Rule) -> Rule {
    if rule.action().is_some_and(|it| Zone::Full.allows(it.instruction)) {
        rule
    } else {
        Rule::REJECT
    }
}

/// A one-counter automaton with names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CounterAutomaton {
    /// The events.
    pub alphabet: Alphabet,
    /// A name for each control state.
    pub state_names: Vec<String>,
    /// The control structure.
    pub table: OneCounterBuf,
}

impl CounterAutomaton {
    /// Names the states `q0`, `q1`, ….
    pub fn new(alphabet: Alphabet, table: OneCounterBuf) -> Self {
        let state_names = (0..table.state_count()).map(|q| format!("q{q}")).collect();
        Self { alphabet, state_names, table }
    }

    /// The control structure with its letters numbered as in `events`. An event that this
    /// automaton does not know rejects.
    pub fn over(&self, events: &Alphabet) -> OneCounterBuf {
        let own: Vec<_> = events.names().map(|name| self.alphabet.position(name)).collect();
        self.table.with_columns(&own)
    }
}
