//! How a one-counter automaton is stored, built and run.

use crate::Result;
use crate::automata::labels::Alphabet;
use crate::automata::tables::{DeterministicBuf, MAX_TRANSITIONS};
use crate::graph::{Product, check_transitions};
use crate::model::{Action, Configuration, Instruction, Letter, OneCounter, Rule, State};

/// Where a run stands: a configuration, or `None` once the word is rejected for ever.
pub(crate) type Position = Option<Configuration>;

/// An owned [`OneCounter`] automaton.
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
        Self { letters, initial: State(0), rules: Vec::new(), accepting: Vec::new() }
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
        Ok(Self { letters, initial, rules, accepting })
    }

    /// The automaton that runs as `dfa` does and never uses its counter.
    pub fn from_dfa(dfa: &DeterministicBuf) -> Self {
        let states = State::range(dfa.state_count());
        let targets = states.clone().flat_map(|state| dfa.row(state));
        Self {
            letters: dfa.letter_count(),
            initial: State(0),
            rules: targets.flat_map(|&target| [Rule::new(target, Instruction::Nop); 2]).collect(),
            accepting: states.map(|state| dfa.is_accepting(state)).collect(),
        }
    }

    /// The words that `filter`, which has as many letters, accepts too.
    pub(crate) fn intersection(&self, filter: &DeterministicBuf) -> Result<Self> {
        let rules = |p: State| &self.rules[2 * self.letters * p.index()..][..2 * self.letters];
        let edges = |p| {
            let cells = rules(p).iter().enumerate();
            cells.filter_map(|(cell, rule)| Some((Letter::at(cell / 2), rule.action()?.target)))
        };
        let product = Product::new((self.initial, State(0)), self.state_count(), MAX_TRANSITIONS)
            .completed(edges, |q, letter| filter.next(q, letter))?;
        // Rules that reject have no edges, but they take room too.
        check_transitions(product.pairs().len() * 2 * self.letters, MAX_TRANSITIONS)?;
        let (mut both, mut targets) =
            (Self::without_states(self.letters), product.targets().iter());
        for &(p, q) in product.pairs() {
            both.accepting.push(self.accepting[p.index()] && filter.is_accepting(q));
            both.rules.extend(rules(p).iter().map(|rule| {
                let paired = |action: Action| Some(Rule::new(*targets.next()?, action.instruction));
                rule.action().and_then(paired).unwrap_or(Rule::REJECT)
            }));
        }
        Ok(both)
    }

    /// Adds a state with no transitions.
    pub fn add_state(&mut self, accepting: bool) -> State {
        self.rules.extend(std::iter::repeat_n(Rule::REJECT, 2 * self.letters));
        self.accepting.push(accepting);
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
        let Self { letters, initial, rules, accepting } = self;
        OneCounter { letters: *letters, initial: *initial, rules, accepting }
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
        let view = self.table.view();
        let cell = |state, letter: Option<usize>| {
            let rule = |nonzero| Some(view.rule(state, Letter::at(letter?), nonzero));
            [false, true].map(|nonzero| rule(nonzero).unwrap_or(Rule::REJECT))
        };
        let rules = State::range(view.state_count())
            .flat_map(|state| own.iter().flat_map(move |&letter| cell(state, letter)))
            .collect();
        OneCounterBuf { letters: own.len(), rules, ..self.table.clone() }
    }
}
