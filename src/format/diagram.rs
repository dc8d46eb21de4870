//! Any model as circles and labelled arrows: what DOT and pictures both show.

use rustc_hash::FxHashMap;

use super::hoa::acceptance::spell_marks;
use super::limits::{self, MAX_BYTES};
use super::roca::keywords::{self, Spelled};
use super::{cover, word};
use crate::automata::{
    Acceptance, FiniteAutomaton, Guard, Marks, MealyMachine, Model, OmegaAutomaton, OneCounterBuf,
    Reaction, Transition,
};
use crate::memory::Growth;
use crate::model::{Automaton, Edge, Letter, State};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Diagram {
    pub circles: Vec<Circle>,
    pub starts: Vec<State>,
    pub arrows: Vec<Arrow>,
    /// The length of all labels, in which a long name counts once for each use.
    pub bytes: usize,
    growth: Growth,
}

pub(super) struct Circle {
    pub name: String,
    pub double: bool,
}

/// One transition. Its label is `trigger` and then `effect`.
pub(super) struct Arrow {
    pub source: State,
    pub target: State,
    /// An event, with any test of the counter, or a formula.
    pub trigger: String,
    /// An output, an instruction or marks, with what sets it off from the trigger.
    pub effect: String,
    pub reads: Reads,
}

#[derive(Clone, Copy)]
pub(super) enum Reads {
    Letter(Letter),
    Guard(Guard),
}

impl Diagram {
    pub fn of(model: &Model) -> Result<Self> {
        match model {
            Model::Omega(property) => Self::of_omega(&property.automaton),
            Model::Finite(acceptor) => Self::of_finite(acceptor),
            Model::Mealy(machine) => Self::of_mealy(machine),
            Model::Counter(it) => Self::of_counter(model, &it.state_names, &it.table),
            Model::CounterMealy(it) => Self::of_counter(model, &it.state_names, &it.table),
        }
    }

    fn named(names: &[String], start: State, is_accepting: impl Fn(State) -> bool) -> Self {
        let circle = |(state, name): (_, &String)| Circle {
            name: name.clone(),
            double: is_accepting(state),
        };
        let circles = State::range(names.len()).zip(names).map(circle).collect();
        Self { circles, starts: vec![start], ..Self::default() }
    }

    fn add(
        &mut self,
        ends: [State; 2],
        reads: Reads,
        trigger: String,
        effect: String,
    ) -> Result<()> {
        self.bytes += trigger.len() + effect.len();
        limits::check(self.bytes, MAX_BYTES, "bytes in labels")?;
        self.growth.check(self.bytes + size_of::<Arrow>() * self.arrows.len())?;
        self.arrows.push(Arrow { source: ends[0], target: ends[1], trigger, effect, reads });
        limits::check_transitions(self.arrows.len())
    }

    fn of_finite(acceptor: &FiniteAutomaton) -> Result<Self> {
        let table = acceptor.table.view();
        let mut diagram =
            Self::named(&acceptor.state_names, table.initial(), |q| table.is_accepting(q));
        for source in State::range(table.state_count()) {
            for &Edge { letter, target } in table.row(source) {
                let event = acceptor.alphabet.name(letter.index()).to_owned();
                diagram.add([source, target], Reads::Letter(letter), event, String::new())?;
            }
        }
        Ok(diagram)
    }

    fn of_mealy(machine: &MealyMachine) -> Result<Self> {
        let mut diagram = Self::named(&machine.state_names, machine.initial, |_| false);
        for source in State::range(machine.state_count()) {
            for (input, name) in machine.inputs.names().enumerate() {
                let Some(Reaction { output, target }) = machine.row(source)[input] else {
                    continue;
                };
                let output = format!("/{}", machine.outputs.name(output.index()));
                let reads = Reads::Letter(Letter::at(input));
                diagram.add([source, target], reads, name.to_owned(), output)?;
            }
        }
        Ok(diagram)
    }

    fn of_counter(model: &Model, names: &[String], table: &OneCounterBuf) -> Result<Self> {
        let is_final = |state| model.outputs().is_none() && table.view().is_accepting(state);
        let mut diagram = Self::named(names, table.view().start().state, is_final);
        for Spelled { source, letter, test, target, instruction, output } in
            keywords::transitions(model)
        {
            let test = match (test, table.capacity()) {
                ("full", Some(capacity)) => format!("full at {capacity}"),
                ("notfull", Some(capacity)) => format!("below {capacity}"),
                ("between", Some(capacity)) => format!("between 0 and {capacity}"),
                _ => test.to_owned(),
            };
            let trigger = format!("{} [{test}]", model.alphabet().name(letter.index()));
            let output = output.map(|output| format!("{output}, ")).unwrap_or_default();
            diagram.add(
                [source, target],
                Reads::Letter(letter),
                trigger,
                format!(" / {output}{instruction}"),
            )?;
        }
        Ok(diagram)
    }

    fn of_omega(automaton: &OmegaAutomaton) -> Result<Self> {
        let OmegaAutomaton { alphabet, guards, acceptance, starts, .. } = automaton;
        let relevant = acceptance.sets();
        let second_line = |marks: Marks| spell_marks(marks & relevant).replacen(' ', "\n", 1);
        let mut diagram = Self { starts: starts.clone(), ..Self::default() };
        let mut formulas = FxHashMap::default();
        for source in State::range(automaton.state_count()) {
            let marks = automaton.state_marks(source);
            diagram.circles.push(if *acceptance == Acceptance::BUCHI {
                Circle { name: source.0.to_string(), double: marks.contains(0) }
            } else {
                Circle { name: format!("{}{}", source.0, second_line(marks)), double: false }
            });
            for &Transition { target, marks, guard } in automaton.transitions(source) {
                let spell = || word::display_guard(guards, guard, alphabet);
                let formula = formulas.entry(guard).or_insert_with(spell).clone();
                let formula = formula.ok_or_else(too_many_terms)?;
                diagram.add([source, target], Reads::Guard(guard), formula, second_line(marks))?;
            }
        }
        Ok(diagram)
    }
}

fn too_many_terms() -> Error {
    Error::limit(format!("a label passes the limit of {} terms", cover::MAX_CUBES))
        .with_help("HOA has no such limit")
}
