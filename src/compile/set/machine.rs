//! A Mealy machine with timers, as a set monitor runs it.

use std::collections::BTreeMap;

use super::circuit::Input;
use crate::Result;
use crate::automata::{Guard, Guards};
use crate::graph::{Numbering, Partition};
use crate::model::{Letter, State};

/// State 0 is initial. Proposition `i` of the guards is `inputs[i]`.
pub(super) struct Machine {
    pub inputs: Vec<Input>,
    pub guards: Guards,
    pub timers: Vec<Timer>,
    pub states: Vec<MachineState>,
}

#[derive(Clone, Copy)]
pub(super) struct Timer {
    pub queue: Option<Queue>,
}

#[derive(Clone, Copy)]
pub(super) struct Queue {
    /// The most entries that any trace can need.
    pub entries: u32,
    /// The most ticks that an entry waits.
    pub longest: u32,
    /// Whether it is often full, so that it cannot be made shorter.
    pub is_count: bool,
    pub is_obligation: bool,
}

pub(super) struct MachineState {
    /// `layout::node::{OPEN, PENDING}`.
    pub flags: u32,
    /// The guards partition the letters.
    pub steps: Vec<(Guard, Move)>,
    /// By timer.
    pub expiries: Vec<Move>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Move {
    pub target: State,
    pub output: bool,
    pub starts: Vec<Start>,
    pub is_restless: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Start {
    /// Among those of its machine.
    pub timer: u32,
    pub duration: u32,
    /// Those of `layout::start`.
    pub flags: u32,
}

/// An edge's label, in the search for equal states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Step(Guard),
    Expiry(usize),
}

/// Joins the guards of equal moves.
fn merged(
    steps: impl Iterator<Item = (Guard, Move)>,
    guards: &mut Guards,
) -> Result<Vec<(Guard, Move)>> {
    let mut by_move = BTreeMap::new();
    for (guard, step) in steps.filter(|&(guard, _)| guard != Guard::NEVER) {
        let joined = by_move.entry(step).or_insert(Guard::NEVER);
        *joined = guards.or(*joined, guard)?;
    }
    Ok(by_move.into_iter().map(|(step, guard)| (guard, step)).collect())
}

impl Machine {
    pub fn step<'a>(&self, state: &'a MachineState, letter: Letter) -> &'a Move {
        let taken = state.steps.iter().find(|(guard, _)| self.guards.contains(*guard, letter));
        &taken.expect("the guards cover every letter").1
    }

    /// Whether a first step on which all its inputs are false does nothing.
    pub fn rests_at_first(&self) -> bool {
        let step = self.step(&self.states[0], Letter(0));
        step.target == State(0) && !step.output && step.starts.is_empty()
    }

    /// The minimal machine with the same outputs, starts and flags, with its restless moves marked.
    pub fn finished(mut self) -> Result<Self> {
        let partition = self.equal_states()?;
        let mut kept = Numbering::starting_at(partition.representative(State(0)));
        let mut states = Vec::new();
        while let Some(state) = kept.next_unexpanded() {
            let MachineState { flags, steps, expiries } = &self.states[state.index()];
            let mut renumbered = |it: &Move| Move {
                target: kept.number(partition.representative(it.target)),
                ..it.clone()
            };
            let steps = steps.iter().map(|(guard, step)| (*guard, renumbered(step)));
            let steps = merged(steps, &mut self.guards)?;
            let expiries = expiries.iter().map(renumbered).collect();
            states.push(MachineState { flags: *flags, steps, expiries });
        }
        self.states = states;
        self.mark_restless()?;
        Ok(self)
    }

    fn equal_states(&mut self) -> Result<Partition> {
        let (mut colours, mut edges) = (Vec::new(), Vec::new());
        for (source, state) in State::range(self.states.len()).zip(&self.states) {
            let effects = state
                .steps
                .iter()
                .map(|(guard, it)| (*guard, Move { target: State(0), ..it.clone() }));
            let alarms: Vec<_> = state.expiries.iter().map(|expiry| expiry.output).collect();
            colours.push((state.flags, merged(effects, &mut self.guards)?, alarms));
            edges.extend(
                state.steps.iter().map(|(guard, it)| (source, Label::Step(*guard), it.target)),
            );
            let expiries = state.expiries.iter().enumerate();
            edges.extend(expiries.map(|(timer, it)| (source, Label::Expiry(timer), it.target)));
        }
        let mut partition = Partition::new(colours);
        partition.refine(edges.into_iter(), |arrivals| {
            let mut steps = BTreeMap::new();
            for (label, source) in std::mem::take(arrivals) {
                if let Label::Step(guard) = label {
                    let joined = steps.entry(source).or_insert(Guard::NEVER);
                    *joined = self.guards.or(*joined, guard)?;
                } else {
                    arrivals.push((label, source));
                }
            }
            arrivals.extend(steps.into_iter().map(|(source, guard)| (Label::Step(guard), source)));
            Ok(())
        })?;
        Ok(partition)
    }

    /// A step is restless unless the idle step after it, with the same signals and no events, is a
    /// loop that starts nothing and has the same output.
    fn mark_restless(&mut self) -> Result<()> {
        let idle_inputs =
            self.inputs.iter().enumerate().map(|(at, input)| {
                if input.is_event() { Guard::NEVER } else { self.guards.named(at) }
            });
        let (idle_inputs, old_guards) = (Vec::from_iter(idle_inputs), self.guards.clone());
        let mut rests = vec![[Guard::NEVER; 2]; self.states.len()];
        for (source, state) in State::range(self.states.len()).zip(&self.states) {
            for (guard, it) in
                state.steps.iter().filter(|(_, it)| it.target == source && it.starts.is_empty())
            {
                rests[source.index()][usize::from(it.output)] =
                    self.guards.substitute(&old_guards, *guard, &idle_inputs)?;
            }
        }
        for (source, state) in State::range(self.states.len()).zip(&mut self.states) {
            let mut steps = Vec::new();
            for (guard, step) in state.steps.drain(..) {
                let rests = rests[step.target.index()][usize::from(step.output)];
                steps.push((
                    self.guards.minus(guard, rests)?,
                    Move { is_restless: true, ..step.clone() },
                ));
                steps.push((self.guards.and(guard, rests)?, step));
            }
            state.steps = merged(steps.into_iter(), &mut self.guards)?;
            state.expiries.iter_mut().for_each(|it| it.is_restless = it.target != source);
        }
        Ok(())
    }
}
