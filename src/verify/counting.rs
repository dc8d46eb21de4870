//! A Mealy machine with a counter as a system, for every value of the counter.
//!
//! Its automaton has its configurations up to the capacity, which are all of them. An endless
//! counter is cut at some height, so that the automaton has only real runs and gives short
//! counterexamples. A property that holds there is then checked exactly, on all runs.

use super::counterexample::Step;
use super::dead_ends;
use crate::Result;
use crate::automata::counter::endless_run;
use crate::automata::{Acceptance, Alphabet, CounterMealyMachine, LassoBuf, Marks, OmegaAutomaton};
use crate::graph::Numbering;
use crate::memory::{BytesPer, Growth};
use crate::model::{Action, Instruction, Letter, State, Zone};

/// The least and the greatest height at which an endless counter is cut; judgements. Between them
/// it is the square of the number of states, below which each state is reached if it is at all.
const CUT: [usize; 2] = [64, 4096];

pub(super) struct Counting<'a> {
    machine: &'a CounterMealyMachine,
    /// The step behind each letter of the automaton. On the letter after them it idles.
    steps: Vec<Step>,
    /// What each state can do in each [`Zone`].
    moves: Vec<[Vec<(Letter, Action)>; 3]>,
    may_idle: bool,
}

impl<'a> Counting<'a> {
    pub fn new(machine: &'a CounterMealyMachine, may_idle: bool) -> Result<Self> {
        let (mut steps, mut moves) =
            (Numbering::new(), vec![[const { Vec::new() }; 3]; machine.table.state_count()]);
        let mut growth = Growth::default();
        for (count, (state, letter, zone, action)) in machine.table.actions().enumerate() {
            let step =
                steps.number(Step { letter, output: Some(machine.output(state, letter, zone)) });
            moves[state.index()][zone as usize].push((Letter(step.0), action));
            growth.check(BytesPer::BUILDING.of(state.index() + steps.len(), count))?;
        }
        for (target, zones) in State::range(moves.len()).zip(&mut moves).filter(|_| may_idle) {
            let idle = (Letter::at(steps.len()), Action { target, instruction: Instruction::Nop });
            zones.iter_mut().filter(|moves| moves.is_empty()).for_each(|moves| moves.push(idle));
        }
        Ok(Self { machine, steps: steps.into_keys(), moves, may_idle })
    }

    pub fn steps(&self) -> Vec<Step> {
        self.steps.clone()
    }

    /// The automaton of its runs up to the capacity or the cut, and whether it ever idles.
    pub fn automaton(&self) -> Result<(OmegaAutomaton, bool)> {
        let (table, idle) = (self.machine.table.view(), Letter::at(self.steps.len()));
        let cut = table.state_count().saturating_pow(2).saturating_add(1).clamp(CUT[0], CUT[1]);
        let top = self.machine.table.capacity().map_or(cut as u32, u32::from);
        let names = (0..self.steps.len() + usize::from(self.may_idle)).map(|it| it.to_string());
        let (blank, mut idles) =
            (OmegaAutomaton::new(Alphabet::events(names)?, Acceptance::ALWAYS), false);
        let explored = blank.explore([(table.start().state, 0)], |(source, counter), state| {
            let moves = self.moves(source, table.zone(counter));
            if moves.is_empty() {
                let name = &self.machine.state_names[source.index()];
                return Err(dead_ends::refusal(&format!("state {name:?} at a count of {counter}")));
            }
            for &(letter, Action { target, instruction }) in moves {
                idles |= letter == idle;
                if let Ok(Some(counter)) = instruction.apply(counter)
                    && counter <= top
                {
                    let guard = state.guards.letter(letter);
                    state.add(guard, Marks::NONE, (target, counter));
                }
            }
            Ok(())
        })?;
        Ok((explored.automaton, idles))
    }

    /// Whether the automaton leaves out some runs.
    pub fn is_endless(&self) -> bool {
        self.machine.table.capacity().is_none()
    }

    /// A run of an endless counter, at any height, that `language` accepts.
    pub fn run_in(&self, language: &OmegaAutomaton) -> Result<Option<LassoBuf>> {
        let moves = |state, is_above| {
            self.moves(state, if is_above { Zone::Between } else { Zone::Zero }).to_vec()
        };
        endless_run(self.machine.table.view().start().state, moves, language)
    }

    fn moves(&self, state: State, zone: Zone) -> &[(Letter, Action)] {
        &self.moves[state.index()][zone as usize]
    }
}
