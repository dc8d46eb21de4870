//! One machine for a requirement, or several where the product of its gates is too large.
//!
//! Each of its obligations then gets a machine of its own. If that is still too large, the operands
//! of its top gate become *wires*: machines whose output is an input of later ones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::circuit::{Circuit, Gate, Input, Node};
use super::explore;
use super::limits::{self, MAX_ITEMS, MAX_TOTAL_MOVES};
use super::machine::Machine;
use super::obligations::Watched;
use crate::{ErrorKind, Result};

/// A machine of several gates is cut up above this many moves, which take some kilobytes. The
/// figure is a judgement: cutting needs a wide image, whose steps cost more.
const MAX_JOINT_MOVES: u64 = 600;
/// The most moves of a machine that cannot be cut, such as that of a large count.
const MAX_MOVES: u64 = 200_000;

/// A machine of a set, and the requirement that it serves.
pub(super) struct Unit {
    pub requirement: usize,
    pub logic: Logic,
}

pub(super) enum Logic {
    Machine(Box<Machine>),
    ShiftRegister { steps: u32, source: Input },
}

impl Unit {
    pub fn machine(&self) -> Option<&Machine> {
        if let Logic::Machine(machine) = &self.logic { Some(machine) } else { None }
    }

    pub fn inputs(&self) -> &[Input] {
        match &self.logic {
            Logic::Machine(machine) => &machine.inputs,
            Logic::ShiftRegister { source, .. } => std::slice::from_ref(source),
        }
    }
}

/// The machines of a set. A wire reads only earlier wires.
#[derive(Default)]
pub(super) struct Units {
    pub wires: Vec<Unit>,
    pub judges: Vec<Unit>,
    moves: usize,
}

impl Units {
    /// In the order in which they run.
    pub fn iter(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.wires.iter().chain(&self.judges)
    }

    pub fn add(
        &mut self,
        requirement: usize,
        watched: &Watched,
        circuit: &mut Circuit<'_>,
    ) -> Result<()> {
        let broken = circuit.any(watched.failures.iter().copied());
        let mut cutter = Cutter { units: self, requirement, circuit, wires: FxHashMap::default() };
        let mut seen = FxHashSet::default();
        for &gate in watched.waits.iter().chain([&broken]) {
            cutter.wire_delays(gate, &mut seen)?;
        }
        if let Some(whole) = cutter.joint(broken, &watched.waits)? {
            return cutter.add_judge(whole);
        }
        let failures = watched.failures.iter().map(|&gate| (gate, gate));
        for (output, top) in failures.chain(watched.waits.iter().map(|&gate| (Gate::FALSE, gate))) {
            let part = cutter.machine(output, top)?;
            cutter.add_judge(part)?;
        }
        Ok(())
    }

    /// The unit, unless the set has no room for it.
    fn admit(&mut self, requirement: usize, logic: Logic) -> Result<Unit> {
        let unit = Unit { requirement, logic };
        let states = unit.machine().into_iter().flat_map(|machine| &machine.states);
        self.moves += states.map(|it| it.steps.len() + it.expiries.len()).sum::<usize>();
        limits::check(self.moves, MAX_TOTAL_MOVES, "moves in its machines")?;
        limits::check(self.wires.len() + self.judges.len() + 1, MAX_ITEMS, "machines")?;
        Ok(unit)
    }
}

struct Cutter<'a> {
    units: &'a mut Units,
    requirement: usize,
    circuit: &'a Circuit<'a>,
    wires: FxHashMap<Gate, Input>,
}

impl Cutter<'_> {
    fn add_judge(&mut self, machine: Machine) -> Result<()> {
        let judge = self.units.admit(self.requirement, Logic::Machine(Box::new(machine)))?;
        self.units.judges.push(judge);
        Ok(())
    }

    /// One machine for all these gates, unless that is too large.
    fn joint(&self, output: Gate, kept: &[Gate]) -> Result<Option<Machine>> {
        match explore::machine(self.circuit, output, kept, &self.wires, MAX_JOINT_MOVES) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// A machine that computes `top`, with its operands cut off if they must be.
    fn machine(&mut self, output: Gate, top: Gate) -> Result<Machine> {
        if let Some(whole) = self.joint(output, &[top])? {
            return Ok(whole);
        }
        for operand in self.circuit.node(self.bare(top)).operands() {
            if self.bare(operand) != Gate::FALSE {
                self.wire(self.bare(operand))?;
            }
        }
        explore::machine(self.circuit, output, &[top], &self.wires, MAX_MOVES)
    }

    fn bare(&self, gate: Gate) -> Gate {
        if let Node::Not(inner) = *self.circuit.node(gate) { inner } else { gate }
    }

    /// The input that has the value of `gate`.
    fn wire(&mut self, gate: Gate) -> Result<Input> {
        let logic = match (self.wires.get(&gate), self.circuit.node(gate)) {
            (Some(&input), _) | (_, &Node::Input(input)) => return Ok(input),
            (_, &Node::Delay { steps, source }) => {
                Logic::ShiftRegister { steps, source: self.wire(source)? }
            }
            _ => Logic::Machine(Box::new(self.machine(gate, gate)?)),
        };
        let input = Input::Wire(self.units.wires.len());
        let wire = self.units.admit(self.requirement, logic)?;
        self.units.wires.push(wire);
        self.wires.insert(gate, input);
        Ok(input)
    }

    /// Gives each long delay below `gate` its shift register.
    fn wire_delays(&mut self, gate: Gate, seen: &mut FxHashSet<Gate>) -> Result<()> {
        if seen.insert(gate) {
            let node = self.circuit.node(gate);
            node.operands().into_iter().try_for_each(|operand| self.wire_delays(operand, seen))?;
            if matches!(node, Node::Delay { .. }) {
                self.wire(gate)?;
            }
        }
        Ok(())
    }
}
