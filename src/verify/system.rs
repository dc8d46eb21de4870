//! A model of any kind as the infinite sequences of steps that it can take.

use std::borrow::Cow;

use crate::automata::{
    Acceptance, Alphabet, FiniteAutomaton, Marks, MealyMachine, Model, NondeterministicBuf,
    OmegaAutomaton,
};
use crate::graph::Numbering;
use crate::model::{Automaton, Edge, Letter, State};
use crate::{Error, Remedy, Result};

/// What a model does at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// A letter of the model's alphabet: for a Mealy machine, the input.
    pub letter: Letter,
    /// The output, for a Mealy machine.
    pub output: Option<Letter>,
}

/// The automaton of a model's infinite runs.
pub(super) struct System<'a> {
    pub(super) automaton: Cow<'a, OmegaAutomaton>,
    /// For a machine or acceptor, what stands behind the automaton's letters.
    pub(super) origin: Option<Origin>,
}

pub(super) struct Origin {
    /// By letter. One more letter may follow them, on which the system idles.
    pub(super) steps: Vec<Step>,
    /// Whether it can reach a state where it idles.
    pub(super) idles: bool,
}

impl<'a> System<'a> {
    /// With `stutter`, a run that comes to a state with no way on idles there for ever.
    pub(super) fn new(model: &'a Model, stutter: bool) -> Result<Self> {
        match model {
            Model::Omega(property) => {
                Ok(Self { automaton: Cow::Borrowed(&property.automaton), origin: None })
            }
            Model::Finite(acceptor) => {
                let letters = Letter::range(acceptor.alphabet.names().len());
                let steps = letters.map(|letter| Step { letter, output: None }).collect();
                Self::of_paths(acceptor, steps, stutter)
            }
            Model::Mealy(machine) => {
                let (acceptor, steps) = machine.steps()?;
                Self::of_paths(&acceptor, steps, stutter)
            }
            Model::Counter(_) => Err(Error::unsupported(
                "a one-counter automaton can be checked only against an acceptor of finite words",
            )
            .with_remedy(Remedy::Unfold, "it can be unfolded for words of up to N letters")),
        }
    }

    /// The infinite paths of an acceptor, less those into a rejecting trap.
    fn of_paths(acceptor: &FiniteAutomaton, steps: Vec<Step>, stutter: bool) -> Result<Self> {
        let (events, table) = (&acceptor.alphabet, acceptor.table.view());
        let mut idle = "idle".to_owned();
        while events.position(&idle).is_some() {
            idle.push('\'');
        }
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
                    return Err(dead_end(&acceptor.state_names[source.index()]));
                }
                let idle = state.guards.named(steps.len());
                state.add(idle, Marks::NONE, source);
                idles = true;
            }
            Ok(())
        });
        let automaton = paths?.automaton;
        Ok(Self { automaton: Cow::Owned(automaton), origin: Some(Origin { steps, idles }) })
    }

    /// What a letter of the automaton stands for; `None` for idling.
    pub(super) fn step(&self, letter: Letter) -> Option<Step> {
        match &self.origin {
            Some(origin) => origin.steps.get(letter.index()).copied(),
            None => Some(Step { letter, output: None }),
        }
    }
}

fn dead_end(state: &str) -> Error {
    Error::input(format!(
        "the system can reach state {state:?}, which has no way on, and a check of infinite words \
         would miss every run that ends there"
    ))
    .with_remedy(Remedy::Stutter, "let it idle there, with no proposition true")
}

impl MealyMachine {
    /// The acceptor of its sequences of steps, and the step behind each of that acceptor's events.
    fn steps(&self) -> Result<(FiniteAutomaton, Vec<Step>)> {
        let mut steps = Numbering::new();
        let rows = State::range(self.state_count()).map(|state| {
            let reactions = (0..).zip(self.row(state)).filter_map(|(input, &reaction)| {
                let step = Step { letter: Letter(input), output: Some(reaction?.output) };
                Some(Edge { letter: Letter(steps.number(step).0), target: reaction?.target })
            });
            (true, reactions.collect::<Vec<_>>())
        });
        let rows: Vec<_> = rows.collect();
        let steps = steps.into_keys();
        let names = (0..steps.len()).map(|number| number.to_string());
        let table = NondeterministicBuf::from_rows(steps.len(), self.initial, rows)?;
        let (alphabet, state_names) = (Alphabet::events(names)?, self.state_names.clone());
        Ok((FiniteAutomaton { alphabet, state_names, table }, steps))
    }
}
