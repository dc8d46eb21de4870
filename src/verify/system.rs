//! A model of any kind as the infinite sequences of steps that it can take.

use std::borrow::Cow;

use super::counterexample::{Counterexample, Step};
use super::counting::Counting;
use super::dead_ends::{self, DeadEnds};
use crate::automata::{
    Acceptance, Alphabet, FiniteAutomaton, LassoBuf, Marks, MealyMachine, Model,
    NondeterministicBuf, OmegaAutomaton, Property,
};
use crate::graph::Numbering;
use crate::memory::{BytesPer, Growth};
use crate::model::{Automaton, Edge, Letter, State};
use crate::{Error, Remedy, Result};

/// The memory that each different step of a Mealy machine takes: a name, and a guard in each store.
const BYTES_PER_STEP: usize = 700;

/// The automaton of a model's infinite runs.
pub(super) struct System<'a> {
    pub(super) automaton: Cow<'a, OmegaAutomaton>,
    /// For a machine or acceptor, what stands behind the automaton's letters.
    pub(super) origin: Option<Origin>,
    /// For an automaton over propositions that was made to idle, the automaton as it was.
    before_idling: Option<&'a OmegaAutomaton>,
    /// An endless counter, of whose runs the automaton has only the low ones.
    endless: Option<Counting<'a>>,
}

pub(super) struct Origin {
    /// By letter. One more letter may follow them, on which the system idles.
    pub(super) steps: Vec<Step>,
    /// Whether it can reach a state where it idles.
    pub(super) idles: bool,
}

impl<'a> System<'a> {
    pub(super) fn new(model: &'a Model, dead_ends: DeadEnds) -> Result<Self> {
        let stutter = dead_ends == DeadEnds::Idle;
        match model {
            Model::Omega(property) => Self::of_words(&property.automaton, dead_ends),
            Model::Finite(acceptor) => {
                let letters = Letter::range(acceptor.alphabet.names().len());
                let steps = letters.map(|letter| Step { letter, output: None }).collect();
                Self::of_paths(acceptor, steps, stutter)
            }
            Model::Mealy(machine) => {
                let (acceptor, steps) = steps_of(machine, dead_ends == DeadEnds::Unknown)?;
                Self::of_paths(&acceptor, steps, stutter)
            }
            Model::CounterMealy(machine) => {
                let counting = Counting::new(machine, stutter)?;
                let (automaton, idles) = counting.automaton()?;
                Ok(Self {
                    automaton: Cow::Owned(automaton),
                    origin: Some(Origin { steps: counting.steps(), idles }),
                    before_idling: None,
                    endless: counting.is_endless().then_some(counting),
                })
            }
            Model::Counter(_) => Err(Error::unsupported(
                "a one-counter automaton can be checked only against an acceptor of finite words",
            )
            .with_remedy(Remedy::Unfold, "it can be unfolded for words of up to N letters")),
        }
    }

    /// A word that `spec`, over the automaton's letters, rejects.
    pub(super) fn excluded_word(&self, spec: &Property) -> Result<Option<LassoBuf>> {
        self.or_higher(self.automaton.excluded_word(spec)?, || spec.complement())
    }

    /// What was `found` in the automaton, or else a word of `language` that the automaton lacks.
    pub(super) fn or_higher(
        &self,
        found: Option<LassoBuf>,
        language: impl FnOnce() -> Result<OmegaAutomaton>,
    ) -> Result<Option<LassoBuf>> {
        match (found, &self.endless) {
            (None, Some(counting)) => counting.run_in(&language()?),
            (found, _) => Ok(found),
        }
    }

    fn of_words(source: &'a OmegaAutomaton, dead_ends: DeadEnds) -> Result<Self> {
        let letters = &source.alphabet;
        let path =
            if dead_ends == DeadEnds::Reject { None } else { dead_ends::dead_end_of(source) };
        let Some(path) = path else {
            return Ok(Self {
                automaton: Cow::Borrowed(source),
                origin: None,
                before_idling: None,
                endless: None,
            });
        };
        if dead_ends == DeadEnds::Refuse {
            let spell = |&letter: &Letter| {
                format!("{{{}}}", Vec::from_iter(letters.names_in(letter)).join(", "))
            };
            let steps: Vec<_> = path.iter().map(spell).collect();
            return Err(dead_ends::refusal(&format!("the state after {}", steps.join(" "))));
        }
        let steps =
            Letter::range(letters.names().len()).map(|letter| Step { letter, output: None });
        Ok(Self {
            automaton: Cow::Owned(dead_ends::idling(source)?),
            origin: letters.has_events().then(|| Origin { steps: steps.collect(), idles: true }),
            before_idling: (!letters.has_events()).then_some(source),
            endless: None,
        })
    }

    /// The infinite paths of an acceptor, less those into a rejecting trap.
    fn of_paths(acceptor: &FiniteAutomaton, steps: Vec<Step>, stutter: bool) -> Result<Self> {
        let (events, table) = (&acceptor.alphabet, acceptor.table.view());
        let idle = dead_ends::idle_event(events);
        let alphabet = Alphabet::events(events.names().chain(stutter.then_some(&*idle)))?;
        let graph = OmegaAutomaton::from_letters(alphabet, &table)?;
        let states = State::range(table.state_count());
        // A state is left out only if it is a rejecting sink, or leads to nothing else. A graph
        // with no accepting state is a plain transition system and keeps all its states, and a dead
        // end is kept too. Dropping either would remove real runs, and let a check pass by
        // accident.
        let accepting = states.clone().filter(|&state| table.is_accepting(state));
        let accepts_nothing = !graph.can_reach(accepting)[table.initial().index()];
        let ends =
            states.filter(|&q| accepts_nothing || table.is_accepting(q) || table.row(q).is_empty());
        let live = graph.can_reach(ends);
        let mut idles = false;
        let paths = graph.blank(Acceptance::ALWAYS).explore([table.initial()], |source, state| {
            for t in graph.transitions(source).iter().filter(|t| live[t.target.index()]) {
                state.add(t.guard, Marks::NONE, t.target);
            }
            if state.transitions_found() == 0 {
                if !stutter {
                    let name = &acceptor.state_names[source.index()];
                    return Err(dead_ends::refusal(&format!("state {name:?}")));
                }
                let idle = state.guards.named(steps.len());
                state.add(idle, Marks::NONE, source);
                idles = true;
            }
            Ok(())
        });
        let automaton = paths?.automaton;
        Ok(Self {
            automaton: Cow::Owned(automaton),
            origin: Some(Origin { steps, idles }),
            before_idling: None,
            endless: None,
        })
    }

    /// The steps behind a word of the automaton.
    pub(super) fn counterexample(
        &self,
        stem: &[Letter],
        mut cycle: &[Letter],
    ) -> Result<Counterexample> {
        // Over propositions, idling reads a letter that a step may read too.
        if let Some(source) = self.before_idling
            && !source.accepts(&LassoBuf::new(stem, cycle))?
        {
            cycle = &[];
        }
        let [stem, cycle] = [stem, cycle]
            .map(|letters| Vec::from_iter(letters.iter().filter_map(|&letter| self.step(letter))));
        Ok(Counterexample { stem, idles: cycle.is_empty(), cycle, bad_prefix: None })
    }

    /// What a letter of the automaton stands for; `None` for idling.
    fn step(&self, letter: Letter) -> Option<Step> {
        match &self.origin {
            Some(origin) => origin.steps.get(letter.index()).copied(),
            None => Some(Step { letter, output: None }),
        }
    }
}

/// The acceptor of the sequences of steps of `machine`, and the step behind each of its events. If
/// it `has_unknowns`, then from a missing transition on any input may get any output, or one
/// without a name.
fn steps_of(machine: &MealyMachine, has_unknowns: bool) -> Result<(FiniteAutomaton, Vec<Step>)> {
    let (mut steps, anywhere) = (Numbering::new(), State::at(machine.state_count()));
    let any_output = Letter::range(machine.outputs.names().len()).map(Some).chain([None]);
    let (mut rows, mut edges, mut growth) = (Vec::new(), 0, Growth::default());
    for state in State::range(anywhere.index() + usize::from(has_unknowns)) {
        let mut row = Vec::new();
        for letter in Letter::range(machine.inputs.names().len()) {
            let mut add = |output, target| {
                row.push(Edge { letter: Letter(steps.number(Step { letter, output }).0), target });
            };
            match (state != anywhere).then(|| machine.react(state, letter)).flatten() {
                Some(reaction) => add(Some(reaction.output), reaction.target),
                None if has_unknowns => any_output.clone().for_each(|output| add(output, anywhere)),
                None => continue,
            }
            OmegaAutomaton::check_size(edges + row.len())?;
            let for_steps = steps.len().saturating_mul(BYTES_PER_STEP);
            growth.check(
                BytesPer::BUILDING.of(rows.len(), edges + row.len()).saturating_add(for_steps),
            )?;
        }
        edges += row.len();
        rows.push((true, row));
    }
    let alphabet = Alphabet::events((0..steps.len()).map(|number| number.to_string()))?;
    let state_names =
        machine.state_names.iter().cloned().chain(has_unknowns.then(String::new)).collect();
    let table = NondeterministicBuf::from_rows(steps.len(), machine.initial, rows)?;
    Ok((FiniteAutomaton { alphabet, state_names, table }, steps.into_keys()))
}
