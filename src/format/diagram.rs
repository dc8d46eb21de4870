//! Any model as circles and labelled arrows: what DOT and pictures both show.

use rustc_hash::FxHashMap;

use super::hoa::acceptance::spell_marks;
use super::{cover, word};
use crate::automata::{
    Acceptance, CounterAutomaton, FiniteAutomaton, Guard, Marks, MealyMachine, Model,
    OmegaAutomaton,
};
use crate::model::{Action, Automaton, Instruction, Letter, State};
use crate::{Error, Result};

pub(super) struct Diagram {
    pub circles: Vec<Circle>,
    pub starts: Vec<State>,
    pub arrows: Vec<Arrow>,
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
        Ok(match model {
            Model::Omega(property) => Self::of_omega(&property.automaton)?,
            Model::Finite(acceptor) => Self::of_finite(acceptor),
            Model::Mealy(machine) => Self::of_mealy(machine),
            Model::Counter(automaton) => Self::of_counter(automaton),
        })
    }

    fn named(names: &[String], start: State, is_accepting: impl Fn(State) -> bool) -> Self {
        let circle = |(state, name): (_, &String)| Circle {
            name: name.clone(),
            double: is_accepting(state),
        };
        let circles = State::range(names.len()).zip(names).map(circle).collect();
        Self { circles, starts: vec![start], arrows: Vec::new() }
    }

    fn add(
        &mut self,
        [source, target]: [State; 2],
        letter: Letter,
        trigger: String,
        effect: String,
    ) {
        self.arrows.push(Arrow { source, target, trigger, effect, reads: Reads::Letter(letter) });
    }

    fn of_finite(acceptor: &FiniteAutomaton) -> Self {
        let table = acceptor.table.view();
        let mut diagram =
            Self::named(&acceptor.state_names, table.initial(), |q| table.is_accepting(q));
        for source in State::range(table.state_count()) {
            for edge in table.row(source) {
                let event = acceptor.alphabet.name(edge.letter.index()).to_owned();
                diagram.add([source, edge.target], edge.letter, event, String::new());
            }
        }
        diagram
    }

    fn of_mealy(machine: &MealyMachine) -> Self {
        let mut diagram = Self::named(&machine.state_names, machine.initial, |_| false);
        for source in State::range(machine.state_count()) {
            for (input, name) in machine.inputs.names().enumerate() {
                let Some(reaction) = machine.row(source)[input] else { continue };
                let output = format!("/{}", machine.outputs.name(reaction.output.index()));
                diagram.add([source, reaction.target], Letter::at(input), name.to_owned(), output);
            }
        }
        diagram
    }

    fn of_counter(automaton: &CounterAutomaton) -> Self {
        let table = automaton.table.view();
        let mut diagram =
            Self::named(&automaton.state_names, table.start().state, |q| table.is_accepting(q));
        for source in State::range(table.state_count()) {
            for (letter, name) in
                Letter::range(table.letter_count()).zip(automaton.alphabet.names())
            {
                let [zero, nonzero] =
                    [false, true].map(|test| table.rule(source, letter, test).action());
                let cases = [("any", zero), ("zero", zero), ("nonzero", nonzero)];
                for &(test, action) in if zero == nonzero { &cases[..1] } else { &cases[1..] } {
                    let Some(Action { target, instruction }) = action else { continue };
                    let effect = format!(" / {}", instruction_name(instruction));
                    diagram.add([source, target], letter, format!("{name} [{test}]"), effect);
                }
            }
        }
        diagram
    }

    fn of_omega(automaton: &OmegaAutomaton) -> Result<Self> {
        let relevant = automaton.acceptance.sets();
        let second_line = |marks: Marks| spell_marks(marks & relevant).replacen(' ', "\n", 1);
        let mut diagram =
            Self { circles: Vec::new(), starts: automaton.starts.clone(), arrows: Vec::new() };
        let mut formulas = FxHashMap::<_, Option<String>>::default();
        for source in State::range(automaton.state_count()) {
            let marks = automaton.state_marks(source);
            diagram.circles.push(if automaton.acceptance == Acceptance::BUCHI {
                Circle { name: source.0.to_string(), double: marks.contains(0) }
            } else {
                Circle { name: format!("{}{}", source.0, second_line(marks)), double: false }
            });
            for edge in automaton.transitions(source) {
                let formula = formulas.entry(edge.guard).or_insert_with(|| {
                    word::display_guard(&automaton.guards, edge.guard, &automaton.alphabet)
                });
                diagram.arrows.push(Arrow {
                    source,
                    target: edge.target,
                    trigger: formula.clone().ok_or_else(|| {
                        Error::limit(format!(
                            "a label passes the limit of {} terms",
                            cover::MAX_CUBES
                        ))
                        .with_help("HOA has no such limit")
                    })?,
                    effect: second_line(edge.marks),
                    reads: Reads::Guard(edge.guard),
                });
            }
        }
        Ok(diagram)
    }
}

pub(super) fn instruction_name(instruction: Instruction) -> String {
    format!("{instruction:?}").to_lowercase()
}
