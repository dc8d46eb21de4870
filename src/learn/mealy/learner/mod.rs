//! The main loop of L#.
//!
//! Queries narrow down each transition until it has one candidate state, or none and becomes a new
//! state. Then there is a hypothesis. A counterexample to it is shortened by bisection until it
//! rules out the last candidate of some transition, and the loop goes on.

mod probing;

use indexmap::IndexSet;

use super::basis::{Basis, Task, Transition};
use super::cache::MealySession;
use super::conformance::{UnderTest, first_conflict, sightings};
use super::splitting::splitting_word;
use super::tree::Node;
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf, MealyMachine, Reaction, Word};
use crate::learn::testing::{FiniteTests, Machine, Tester};
use crate::learn::{Comparison, Evidence, Purpose};
use crate::model::{Letter, State};

/// How far the search for a probe has come.
#[derive(Default)]
struct Probing {
    /// The size of the basis when a probe last failed to tell its states apart.
    failed_at: usize,
    /// So many states have been checked.
    checked: usize,
}

pub(super) struct Learner<'a> {
    session: MealySession<'a>,
    basis: Basis,
    tester: Tester<FiniteTests>,
    probing: Probing,
}

impl<'a> Learner<'a> {
    pub(super) fn new(session: MealySession<'a>, tester: Tester<FiniteTests>) -> Self {
        let basis = Basis::new(session.tree(), session.alphabet.names().len(), Word::new());
        Self { session, basis, tester, probing: Probing::default() }
    }

    /// Asks `runs`, and learns until no counterexample is found or the budget runs out.
    pub(super) fn run(&mut self, runs: &[Word]) -> Result<Evidence> {
        let outcome = runs.iter().try_for_each(|run| self.ask(run, &[]));
        let outcome = outcome.and_then(|()| self.converge());
        self.session.conclude(outcome)
    }

    /// Every step gives up as soon as a vote revises an output, as it may rest on that output.
    fn converge(&mut self) -> Result<Evidence> {
        loop {
            if self.session.revised.take().is_some() {
                self.basis.revise(self.session.tree(), Word::new());
            }
            self.session.meter().set_states(self.basis.len());
            self.session.spend_visits()?;
            match self.basis.next_task() {
                Some(Task::Promote(_)) if self.needs_probe() => self.try_probe()?,
                Some(Task::Promote(transition)) => self.promote(transition)?,
                Some(Task::Identify(transition)) => self.identify(transition)?,
                None if self.has_unchecked_state() => self.check_state()?,
                None => {
                    let hypothesis = self.hypothesis()?;
                    match self.find_counterexample(&hypothesis)? {
                        Comparison::Equal(evidence) => {
                            if self.session.is_noisy() {
                                let sightings = sightings(self.session.tree(), &hypothesis);
                                self.session.examine_dissent(&sightings)?;
                            }
                            if !self.is_revised() {
                                return Ok(evidence);
                            }
                        }
                        Comparison::Different(word) => self.process_counterexample(word)?,
                        Comparison::Unknown => {}
                    }
                }
            }
        }
    }

    /// The best model so far. It leaves out the transitions that were never asked.
    pub(super) fn model(&self) -> Result<MealyMachine> {
        let mut used = IndexSet::<&str>::new();
        let reactions = self.basis.transitions().map(|transition| {
            let Reaction { output, target } = self.reaction(transition)?;
            let (output, _) = used.insert_full(&self.session.cache.outputs[output.index()]);
            Some(Reaction { output: Letter::at(output), target })
        });
        Ok(MealyMachine {
            reactions: reactions.collect(),
            inputs: self.session.alphabet.clone(),
            outputs: Alphabet::events(used)?,
            state_names: self.basis.states().map(|state| format!("s{}", state.0)).collect(),
            initial: State(0),
        })
    }

    fn reaction(&self, transition: Transition) -> Option<Reaction> {
        let output = self.session.tree()[self.end_of(transition)?].output;
        let target = self.basis.candidates(transition).first().copied().unwrap_or(transition.0);
        Some(Reaction { output, target })
    }

    /// The model once no task is left, when every transition has one candidate.
    fn hypothesis(&self) -> Result<Machine> {
        let reactions = self.basis.transitions().filter_map(|transition| self.reaction(transition));
        let (next, outputs) = reactions.map(|reaction| (reaction.target, reaction.output)).unzip();
        let output_names = self.session.cache.outputs.iter().cloned().collect();
        let accepting = vec![false; self.basis.len()];
        let table = DeterministicBuf::from_tables(self.basis.input_count(), next, accepting)?;
        Ok(Machine { table, outputs: Some(outputs), output_names })
    }

    /// A wrong reply seldom contradicts anything; it just looks like a new state. So each
    /// difference from an old state must be confirmed before a new one is made.
    fn promote(&mut self, transition: Transition) -> Result<()> {
        let node = self.end_of(transition).expect("an isolated transition was asked");
        let others = if self.session.teacher.is_reliable() { 0 } else { self.basis.len() };
        for state in State::range(others) {
            let (tree, other) = (self.session.tree(), self.basis.node(state));
            let with_confirmed = |least| {
                tree.witness_where(node, other, |ends| {
                    ends.iter().filter(|&&end| self.session.is_confirmed(end)).count() >= least
                })
            };
            for end in [2, 1, 0].into_iter().find_map(with_confirmed).into_iter().flatten() {
                self.session.confirm_key(end)?;
            }
            if self.is_revised() {
                return Ok(());
            }
        }
        self.basis.promote(self.session.tree(), transition);
        Ok(())
    }

    /// Rules out at least one candidate of `transition`, or asks it for the first time.
    fn identify(&mut self, transition: Transition) -> Result<()> {
        let stem = [self.access(transition.0), vec![transition.1]].concat();
        let before = self.basis.candidates(transition).len();
        match self.basis.probe().map(<[_]>::to_vec) {
            Some(probe) if self.basis.is_unasked(transition) => return self.ask(&stem, &probe),
            // Nobody has watched what was learned about its candidates.
            Some(_) => self.basis.compare_anew(self.session.tree(), transition),
            None => {}
        }
        // A witness is far quicker to find, and is enough for two candidates.
        if self.basis.probe().is_none() || self.basis.candidates(transition).len() > 2 {
            self.ask(&stem, &splitting_word(self.session.tree(), &self.basis, transition))?;
        }
        if let candidates @ &[first, second, ..] = self.basis.candidates(transition)
            && candidates.len() == before
            && let Some(witness) = self.witness(self.basis.node(first), second)
            && !self.is_revised()
        {
            self.ask(&stem, &witness)?;
        }
        Ok(())
    }

    /// An equivalence query, unless the tree already refutes `hypothesis`. A counterexample ends
    /// with the first output that is wrong.
    fn find_counterexample(&mut self, hypothesis: &Machine) -> Result<Comparison<Word>> {
        if let Some(node) = first_conflict(self.session.tree(), hypothesis) {
            return Ok(Comparison::Different(self.session.tree().word(node)));
        }
        let model = self.model()?;
        let comparison = self.session.ask_equivalence(&model)?;
        if comparison == Comparison::Unknown && self.tester.is_guided() {
            self.session.refuse_endless_counter(hypothesis, MealySession::last_output)?;
            if let Some(node) = first_conflict(self.session.tree(), hypothesis) {
                return Ok(Comparison::Different(self.session.tree().word(node)));
            }
        }
        let mut conformance = UnderTest::new(&mut self.session, hypothesis);
        match comparison {
            Comparison::Equal(evidence) => Ok(Comparison::Equal(evidence)),
            Comparison::Unknown => self.tester.test(hypothesis, &mut conformance),
            Comparison::Different(word) => conformance.examine(word).map(Comparison::Different),
        }
    }

    /// Halves the part of `counterexample` beyond the frontier until some frontier node is apart
    /// from its candidate (L#'s ProcCounterEx). Each half costs one query.
    fn process_counterexample(&mut self, counterexample: Word) -> Result<()> {
        self.basis.absorb(self.session.tree(), &counterexample);
        // Throughout, `witness` tells the node of `word` from the hypothesis's state for it.
        let mut word = counterexample;
        let mut witness = word.split_off(word.len() - 1);
        while let Some((transition, exit)) = self.basis.exit(&word)
            && !self.is_revised()
            && self.basis.next_task().is_none()
        {
            if exit == word.len() {
                self.basis.compare_anew(self.session.tree(), transition);
                break;
            }
            let (head, tail) = word.split_at(exit.midpoint(word.len()));
            let state = self.basis.run(State(0), head);
            let shortcut = [&self.access(state), tail].concat();
            self.ask(&shortcut, &witness)?;
            (word, witness) =
                match self.session.tree().find(head).and_then(|n| self.witness(n, state)) {
                    Some(earlier) => (head.to_vec(), earlier),
                    None => (shortcut, witness),
                };
        }
        Ok(())
    }

    fn ask(&mut self, stem: &[Letter], ending: &[Letter]) -> Result<()> {
        let word = [stem, ending].concat();
        self.session.observe(std::slice::from_ref(&word), Purpose::Learning)?;
        self.basis.absorb(self.session.tree(), &word);
        Ok(())
    }

    fn is_revised(&self) -> bool {
        self.session.revised.is_some()
    }

    fn access(&self, state: State) -> Word {
        self.session.tree().word(self.basis.node(state))
    }

    fn end_of(&self, (state, input): Transition) -> Option<Node> {
        self.session.tree().child(self.basis.node(state), input)
    }

    fn witness(&self, node: Node, state: State) -> Option<Word> {
        self.session.tree().witness(node, self.basis.node(state))
    }
}
