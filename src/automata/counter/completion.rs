//! Filling in the missing rules of a control structure so that it accepts a given language.
//!
//! In a correct automaton each reachable configuration stands for one state of the behaviour graph
//! (the map g of Fahmy and Roos, section 3.6). Choosing a rule extends that map, and a clash
//! refutes the choice. The search backtracks, and takes the rule with the fewest choices first.

use super::automaton::{OneCounterBuf, Position};
use super::behaviour::{Behaviour, Class};
use super::effort::charge;
use crate::budget::Budget;
use crate::graph::Equivalence;
use crate::model::{Configuration, Instruction, Rule, State};

/// The counter values at which choices are checked as they are made. Only a finished automaton is
/// checked at all of them. A judgement: more levels refute a choice sooner, but slow each step.
const LEVELS: usize = 8;

/// A control structure with holes, laid out as a [`OneCounterBuf`] is.
pub(super) struct PartialAutomaton {
    pub initial: Option<State>,
    /// `None` for a spare state, all of whose rules are missing.
    pub accepting: Vec<Option<bool>>,
    pub rules: Vec<Option<Rule>>,
}

impl PartialAutomaton {
    /// An automaton that fills the holes and is proved to have `behaviour`, if one is found before
    /// `budget` runs out.
    pub fn complete(self, behaviour: &Behaviour<'_>, budget: &mut Budget) -> Option<OneCounterBuf> {
        let starts: Vec<_> = match self.initial {
            Some(initial) => vec![initial],
            None => self.targets().collect(),
        };
        let mut search = Search {
            behaviour,
            letters: behaviour.language.letters,
            holes: (0..self.rules.len()).filter(|&cell| self.rules[cell].is_none()).collect(),
            classes: vec![None; self.accepting.len() * LEVELS],
            partial: self,
            trail: Vec::new(),
            pending: Vec::new(),
            budget,
        };
        starts.into_iter().find_map(|state| {
            search.undo_to(0);
            search.partial.initial = Some(state);
            search.pending.push((Some(Configuration { state, counter: 0 }), State(0)));
            search.propagate().then(|| search.solve())?
        })
    }

    /// The states that a rule may lead to. Spare states are all alike, so one stands for all.
    fn targets(&self) -> impl Iterator<Item = State> + use<> {
        let first_spare = self.accepting.iter().position(Option::is_none);
        State::range(first_spare.map_or(self.accepting.len(), |spare| spare + 1))
    }
}

/// Something that the search has decided, and may take back.
enum Change {
    Rule(usize),
    Class(usize),
    Accepting(usize),
}

struct Search<'a> {
    behaviour: &'a Behaviour<'a>,
    letters: usize,
    partial: PartialAutomaton,
    holes: Vec<usize>,
    /// What each configuration stands for, by state and counter.
    classes: Vec<Option<Class>>,
    trail: Vec<Change>,
    /// Consequences that are yet to be checked.
    pending: Vec<(Position, Class)>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    /// Depth-first search, with the untried choices of each filled hole on a stack.
    fn solve(&mut self) -> Option<OneCounterBuf> {
        let mut stack = Vec::new();
        while self.budget.left() > 0 {
            match self.tightest_hole() {
                Some((cell, choices)) => stack.push((cell, choices.into_iter(), self.trail.len())),
                None => {
                    if let Some(automaton) = self.verified() {
                        return Some(automaton);
                    }
                }
            }
            loop {
                let (cell, choices, mark) = stack.last_mut()?;
                self.undo_to(*mark);
                if choices.next().is_some_and(|rule| self.choose(*cell, rule)) {
                    break;
                }
                stack.pop();
            }
        }
        None
    }

    /// Of the holes that runs reach, the one with the fewest choices.
    fn tightest_hole(&mut self) -> Option<(usize, Vec<Rule>)> {
        let mut tightest: Option<(usize, Vec<Rule>)> = None;
        for hole in 0..self.holes.len() {
            let cell = self.holes[hole];
            if self.partial.rules[cell].is_some() || self.users(cell).next().is_none() {
                continue;
            }
            let fewest = tightest.as_ref().map_or(usize::MAX, |(_, choices)| choices.len());
            if fewest <= 1 {
                break;
            }
            let choices = self.choices(cell, fewest);
            if choices.len() < fewest {
                tightest = Some((cell, choices));
            }
        }
        tightest
    }

    /// Up to `enough` of the rules that fit in `cell`, those that decide least first.
    fn choices(&mut self, cell: usize, enough: usize) -> Vec<Rule> {
        use Instruction::{Dec, Inc, Nop, Reset};
        let nonzero = cell % 2 == 1;
        let instructions: &[_] = if nonzero { &[Nop, Inc, Dec, Reset] } else { &[Nop, Inc] };
        let rules =
            self.partial.targets().flat_map(|q| instructions.iter().map(move |&i| Rule::new(q, i)));
        let (mark, mut choices) = (self.trail.len(), Vec::new());
        for rule in [Rule::REJECT].into_iter().chain(rules) {
            let (fits, changes) = (self.choose(cell, rule), self.trail.len() - mark);
            self.undo_to(mark);
            if fits && !nonzero && changes == 1 {
                // Only one configuration uses a zero rule, and this choice constrains no other.
                return vec![rule];
            }
            choices.extend(fits.then_some((changes, rule)));
            if choices.len() == enough {
                break;
            }
        }
        choices.sort_by_key(|&(changes, _)| changes);
        choices.into_iter().map(|(_, rule)| rule).collect()
    }

    /// The counter and class of each known configuration that uses the rule in `cell`.
    fn users(&self, cell: usize) -> impl Iterator<Item = (u32, Class)> + use<> {
        let first = cell / (2 * self.letters) * LEVELS;
        let classes: [_; LEVELS] = std::array::from_fn(|counter| self.classes[first + counter]);
        let counters = if cell % 2 == 1 { 1..LEVELS } else { 0..1 };
        counters.filter_map(move |counter| Some((counter as u32, classes[counter]?)))
    }

    /// Fills a hole, and tells whether nothing clashes.
    fn choose(&mut self, cell: usize, rule: Rule) -> bool {
        self.partial.rules[cell] = Some(rule);
        self.trail.push(Change::Rule(cell));
        for (counter, class) in self.users(cell) {
            self.follow(rule, counter, class, cell / 2 % self.letters);
        }
        self.propagate()
    }

    fn follow(&mut self, rule: Rule, counter: u32, class: Class, letter: usize) {
        let next = self.behaviour.next[class.index() * self.letters + letter];
        self.pending.extend(rule.apply(counter).ok().zip(next));
    }

    fn propagate(&mut self) -> bool {
        let mut next = 0;
        while let Some(&(position, class)) = self.pending.get(next) {
            if !position.map_or(class == self.behaviour.dead, |at| self.assign(at, class)) {
                break;
            }
            next += 1;
        }
        charge(self.budget, next + 1);
        self.pending.drain(..).len() == next
    }

    /// Lets a configuration stand for `class`, and tells whether it can.
    fn assign(&mut self, Configuration { state, counter }: Configuration, class: Class) -> bool {
        let (state, accepting) = (state.index(), self.behaviour.accepting[class.index()]);
        if self.partial.accepting[state].is_none() {
            self.partial.accepting[state] = Some(accepting);
            self.trail.push(Change::Accepting(state));
        }
        if self.partial.accepting[state] != Some(accepting) {
            return false;
        }
        if counter as usize >= LEVELS {
            return true;
        }
        let slot = state * LEVELS + counter as usize;
        if let Some(known) = self.classes[slot] {
            return known == class;
        }
        self.classes[slot] = Some(class);
        self.trail.push(Change::Class(slot));
        for letter in 0..self.letters {
            let cell = 2 * (state * self.letters + letter) + usize::from(counter != 0);
            if let Some(rule) = self.partial.rules[cell] {
                self.follow(rule, counter, class, letter);
            }
        }
        true
    }

    fn undo_to(&mut self, mark: usize) {
        for change in self.trail.drain(mark..) {
            match change {
                Change::Rule(cell) => self.partial.rules[cell] = None,
                Change::Class(slot) => self.classes[slot] = None,
                Change::Accepting(state) => self.partial.accepting[state] = None,
            }
        }
    }

    /// The partial as it stands, if it is proved to accept the language.
    fn verified(&mut self) -> Option<OneCounterBuf> {
        let PartialAutomaton { initial, accepting, rules } = &self.partial;
        let automaton = OneCounterBuf {
            letters: self.letters,
            initial: (*initial)?,
            rules: rules.iter().map(|rule| rule.unwrap_or(Rule::REJECT)).collect(),
            accepting: accepting.iter().map(|&accepting| accepting == Some(true)).collect(),
            capacity: None,
            full: Vec::new(),
        };
        charge(self.budget, 100 * rules.len());
        let outcome = automaton.compare_within(self.behaviour.language, 2);
        (outcome == Equivalence::Proved).then_some(automaton)
    }
}
