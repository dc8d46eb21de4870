//! The machines' states, tests and starts as the records of an image, before they have offsets.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::cut::{Logic, Units};
use super::inputs::Inputs;
use super::machine::{Machine, MachineState, Move, Start, Timer};
use crate::Result;
use crate::compile::decision::Diagram;
use crate::model::{Letter, State};
use crate::monitor::set::layout;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Link {
    Edge { state: usize, output: bool, is_restless: bool },
    Test(usize),
    Start(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub bit: u32,
    pub branches: Vec<Link>,
}

pub(super) struct StateRecord {
    pub test: Test,
    pub expiry: Link,
    pub flags: u32,
}

/// A test or start comes after those that it links to. Timers are numbered through the whole set.
#[derive(Default)]
pub(super) struct Records {
    /// The initial states come first, in the order of their machines.
    pub states: Vec<StateRecord>,
    pub tests: IndexSet<Test>,
    pub starts: IndexSet<(Start, Link)>,
}

impl Records {
    /// With a `flat_width`, a state has a branch for each value of that many bits, which are all.
    pub fn new(units: &Units, inputs: &Inputs, flat_width: Option<u8>) -> Result<Self> {
        let (mut records, mut later_states) = (Self::default(), Vec::new());
        let (machines, mut first_timer) = (units.iter().count(), 0);
        for (initial, unit) in units.iter().enumerate() {
            let Logic::Machine(machine) = &unit.logic else {
                let stays = Link::Edge { state: initial, output: false, is_restless: false };
                let test = Test { bit: 0, branches: vec![stays; 2] };
                records.states.push(StateRecord { test, expiry: stays, flags: 0 });
                continue;
            };
            let bits = machine.inputs.iter().map(|input| inputs.bits[input]).collect();
            let second = machines + later_states.len();
            let mut writer =
                Writer { records: &mut records, machine, bits, initial, second, first_timer };
            let states = writer.states(flat_width)?;
            later_states.extend(states);
            records.states.push(later_states.remove(second - machines));
            first_timer += machine.timers.len() as u32;
        }
        records.states.extend(later_states);
        Ok(records)
    }

    /// For a test, the most tests that a step makes from there on, that one included.
    pub fn depths(&self) -> impl Fn(&Test) -> usize {
        let depth = |test: &Test, known: &[usize]| {
            let below = |link: &Link| if let Link::Test(at) = *link { known[at] } else { 0 };
            1 + test.branches.iter().map(below).max().unwrap_or(0)
        };
        let mut known = Vec::new();
        self.tests.iter().for_each(|test| known.push(depth(test, &known)));
        move |test| depth(test, &known)
    }
}

struct Writer<'a> {
    records: &'a mut Records,
    machine: &'a Machine,
    /// By input of the machine.
    bits: Vec<u32>,
    /// The places of the machine's first and second state. The others follow the second.
    initial: usize,
    second: usize,
    first_timer: u32,
}

impl Writer<'_> {
    fn states(&mut self, flat_width: Option<u8>) -> Result<Vec<StateRecord>> {
        let steps = self.machine.states.iter().flat_map(|state| &state.steps);
        let moves: IndexSet<_> = steps.map(|(_, step)| step).collect();
        let leaves: Vec<_> = moves.iter().map(|step| self.link(step)).collect();
        let mut diagram = Diagram::new(&self.machine.guards, leaves.len() as u32);
        let mut known: FxHashMap<_, _> = (0..).zip(leaves.iter().copied()).collect();
        let mut records = Vec::new();
        for state in &self.machine.states {
            let leaf = |step| moves.get_index_of(step).expect("every move is listed");
            let test = match flat_width {
                Some(width) => self.flat_row(state, width),
                None => {
                    let root = diagram
                        .root(state.steps.iter().map(|(guard, it)| (*guard, leaf(it) as u32)))?;
                    self.test(&diagram, root, &mut known)
                }
            };
            let expiry = self.expiries(state, test.branches.len());
            records.push(StateRecord { test, expiry, flags: state.flags });
        }
        Ok(records)
    }

    /// A state needs a test even where its diagram is a leaf.
    fn test(
        &mut self,
        diagram: &Diagram<'_>,
        branch: u32,
        known: &mut FxHashMap<u32, Link>,
    ) -> Test {
        let (bit, branches) = match diagram.node(branch) {
            Some((input, branches)) => (self.bits[usize::from(input)], branches),
            None => (0, [branch; 2]),
        };
        let branches = branches.map(|branch| {
            known.get(&branch).copied().unwrap_or_else(|| {
                let test = self.test(diagram, branch, known);
                *known.entry(branch).or_insert(Link::Test(self.records.tests.insert_full(test).0))
            })
        });
        Test { bit, branches: branches.into() }
    }

    fn flat_row(&mut self, state: &MachineState, width: u8) -> Test {
        let branches = (0..1_u32 << width).map(|flags| {
            let letter =
                self.bits.iter().enumerate().map(|(at, bit)| (flags >> bit & 1) << at).sum();
            self.link(self.machine.step(state, Letter(letter)))
        });
        Test { bit: 0, branches: branches.collect() }
    }

    /// A chain of tests on the word in which just the expired timer's bit is set.
    fn expiries(&mut self, state: &MachineState, branches: usize) -> Link {
        let Some((last, earlier)) = state.expiries.split_last() else {
            return self.edge(State(0), false, false);
        };
        let mut chain = self.link(last);
        for (timer, expiry) in (self.first_timer..).zip(earlier) {
            let choices = [chain, self.link(expiry)];
            if choices[0] != choices[1] {
                let test = Test { bit: timer % 32, branches: choices.repeat(branches / 2) };
                chain = Link::Test(self.records.tests.insert_full(test).0);
            }
        }
        chain
    }

    fn link(&mut self, step: &Move) -> Link {
        let edge = self.edge(step.target, step.output, step.is_restless);
        step.starts.iter().fold(edge, |next, start| {
            let is_sole = matches!(self.machine.timers[..], [Timer { queue: None }]);
            let flags = start.flags | (u32::from(is_sole) * layout::start::SOLE);
            let timer = self.first_timer + start.timer;
            let start = Start { timer, flags, ..*start };
            Link::Start(self.records.starts.insert_full((start, next)).0)
        })
    }

    fn edge(&self, target: State, output: bool, is_restless: bool) -> Link {
        let state = target.index().checked_sub(1).map_or(self.initial, |later| self.second + later);
        Link::Edge { state, output, is_restless }
    }
}
