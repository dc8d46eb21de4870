//! From a circuit to a machine, whose state is that of all the gates together.
//!
//! In each state the gates are evaluated once, on sets of letters, so the work depends on the
//! different things that a step can do and not on the number of inputs. Expiries come between
//! ticks, so a state has one move for each timer, and none for a timer and a letter together.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Gate, Input, NEW_GATE_STEPS, Node};
use super::machine::{Machine, MachineState, Move, Queue, Start, Timer};
use crate::automata::{Alphabet, Guard, Guards};
use crate::budget::Budget;
use crate::graph::Numbering;
use crate::monitor::set::layout::{node, start};
use crate::{Error, Result};

/// The expiry of a timer is told by one bit of a word.
const MAX_TIMERS: usize = 32;

/// The states of `Recent` and `Aged`.
const IDLE: u32 = 0;
const RUNNING: u32 = 1;
/// `Recent`'s goal was true at the last step, and its timer starts when that ends.
const HOLDING: u32 = 2;
/// `Aged`'s timer has expired.
const MATURE: u32 = 2;
/// The bits of `Window`'s state: its goal at the last step, and its value.
const WAS_TRUE: u32 = 1;
const INSIDE: u32 = 2;

/// What a gate does on some letters: its next state, and the duration and flags of a start.
type GateMove = (Guard, u32, Option<(u32, u32)>);

/// The next state of every gate, and the timers that start.
type Effects = (Vec<u32>, Vec<Start>);

/// The machine with this `output`, which also keeps the gates in `kept`. The gates in `wires` are
/// computed elsewhere. It is refused if it has more than `max_moves` moves before it is minimised.
pub(super) fn machine(
    circuit: &Circuit<'_>,
    output: Gate,
    kept: &[Gate],
    wires: &FxHashMap<Gate, Input>,
    max_moves: u64,
) -> Result<Machine> {
    let mut explorer = Explorer::new(circuit, [kept, &[output]].concat(), wires)?;
    let initial = explorer.gates.iter().map(|&gate| match circuit.node(gate) {
        Node::Recent { initially: true, .. } => HOLDING,
        _ => IDLE,
    });
    let (mut found, mut states) = (Numbering::starting_at(Vec::from_iter(initial)), Vec::new());
    let mut budget = Budget::new(max_moves);
    while let Some(state) = found.next_unexpanded() {
        let mut steps = Vec::new();
        for (guard, (next, starts)) in explorer.steps(&state, &mut budget)? {
            let (target, is_true) = (found.number(next), explorer.values[&output]);
            let step = |output| Move { target, output, starts: starts.clone(), is_restless: false };
            steps.push((explorer.guards.and(guard, is_true)?, step(true)));
            steps.push((explorer.guards.minus(guard, is_true)?, step(false)));
        }
        steps.retain(|&(guard, _)| guard != Guard::NEVER);
        let expiries = explorer.timed.iter().map(|&at| {
            let mut next = state.clone();
            let (own, output) = expiry(circuit.node(explorer.gates[at]), state[at]);
            next[at] = own;
            Move { target: found.number(next), output, starts: Vec::new(), is_restless: false }
        });
        let expiries = expiries.collect();
        let flags =
            explorer.gates.iter().zip(&state).map(|(&it, &own)| flags(circuit.node(it), own));
        states.push(MachineState { flags: flags.fold(0, |all, it| all | it), steps, expiries });
    }
    let timers = explorer.timed.iter().filter_map(|&at| timer(circuit.node(explorer.gates[at])));
    let timers = timers.collect();
    Machine { inputs: explorer.inputs, guards: explorer.guards, timers, states }.finished()
}

struct Explorer<'a> {
    circuit: &'a Circuit<'a>,
    inputs: Vec<Input>,
    guards: Guards,
    /// The gates that the machine computes, operands first.
    gates: Vec<Gate>,
    /// The places among those of the gates with a timer.
    timed: Vec<usize>,
    /// The letters on which each input and gate is true, in the state that is being expanded.
    values: FxHashMap<Gate, Guard>,
    /// The steps in combining guards that have been paid for.
    visited: usize,
}

impl<'a> Explorer<'a> {
    fn new(
        circuit: &'a Circuit<'a>,
        mut open: Vec<Gate>,
        wires: &FxHashMap<Gate, Input>,
    ) -> Result<Self> {
        let input_of = |gate| match *circuit.node(gate) {
            Node::Input(input) => Some(input),
            _ => wires.get(&gate).copied(),
        };
        let mut cone = BTreeSet::new();
        while let Some(gate) = open.pop() {
            if cone.insert(gate) && input_of(gate).is_none() {
                open.extend(circuit.node(gate).operands());
                if let Node::Automaton { rows, .. } = circuit.node(gate) {
                    open.extend(
                        rows.iter().flat_map(|row| &row.edges).map(|&(condition, _)| condition),
                    );
                }
            }
        }
        circuit.work.spend(cone.len() * NEW_GATE_STEPS)?;
        let (read, gates): (Vec<_>, Vec<_>) =
            cone.into_iter().partition(|&it| input_of(it).is_some());
        let timed = (0..gates.len()).filter(|&at| timer(circuit.node(gates[at])).is_some());
        let timed: Vec<_> = timed.collect();
        if timed.len() > MAX_TIMERS {
            return Err(Error::limit(format!(
                "an operator passes the limit of {MAX_TIMERS} timers"
            )));
        }
        let mut guards =
            Guards::new(&Alphabet::propositions((0..read.len()).map(|at| at.to_string()))?);
        let values = read.iter().enumerate().map(|(at, &gate)| (gate, guards.named(at))).collect();
        let inputs = read.into_iter().filter_map(input_of).collect();
        Ok(Self { circuit, inputs, guards, gates, timed, values, visited: 0 })
    }

    /// The different next states and starts, each with its letters.
    fn steps(&mut self, state: &[u32], budget: &mut Budget) -> Result<Vec<(Guard, Effects)>> {
        let mut steps = vec![(Guard::ALWAYS, (state.to_vec(), Vec::new()))];
        for (at, &own) in state.iter().enumerate() {
            let gate = self.gates[at];
            let (value, moves) = self.evaluate(gate, own)?;
            let copies = steps.len() * moves.len() * (1 + state.len() / 64);
            let visited = self.guards.diagrams().steps();
            self.circuit.work.spend(1 + 2 * copies + visited - self.visited)?;
            self.visited = visited;
            self.values.insert(gate, value);
            if moves.is_empty() {
                continue;
            }
            let timer = self.timed.partition_point(|&earlier| earlier < at) as u32;
            for (guard, effects) in std::mem::take(&mut steps) {
                for &(letters, next, start) in &moves {
                    let both = self.guards.and(guard, letters)?;
                    if both != Guard::NEVER {
                        let (mut state, mut starts) = effects.clone();
                        state[at] = next;
                        starts.extend(start.map(|(duration, flags)| Start {
                            timer,
                            duration,
                            flags,
                        }));
                        steps.push((both, (state, starts)));
                    }
                }
            }
            if steps.len() as u64 > budget.left() {
                break;
            }
        }
        let too_large = || Error::limit("an operator passes the limit on the states of a machine");
        budget.spend(steps.len() as u64, too_large)?;
        Ok(steps)
    }

    /// The letters on which `gate`, in its state `own`, is true; and its moves, if it has a state.
    fn evaluate(&mut self, gate: Gate, own: u32) -> Result<(Guard, Vec<GateMove>)> {
        let (guards, of) = (&mut self.guards, |gate: Gate| self.values[&gate]);
        let only_if = |holds: bool, guard| if holds { guard } else { Guard::NEVER };
        let (value, moves) = match *self.circuit.node(gate) {
            Node::False => (Guard::NEVER, vec![]),
            Node::Not(a) => (guards.not(of(a))?, vec![]),
            Node::And(ref parts) => (
                parts.iter().try_fold(Guard::ALWAYS, |all, &part| guards.and(all, of(part)))?,
                vec![],
            ),
            Node::Previous(a) => {
                (only_if(own == 1, Guard::ALWAYS), vec![(of(a), 1, None), OTHERWISE_IDLE])
            }
            Node::Since { hold, goal, .. } => {
                let value = guards.or(of(goal), only_if(own == 1, of(hold)))?;
                (value, vec![(value, 1, None), OTHERWISE_IDLE])
            }
            Node::Recent { hold, goal, ticks, .. } => {
                let goes_on = only_if(own != IDLE, of(hold));
                let on_goal = match self.circuit.is_momentary(goal) {
                    true => (of(goal), RUNNING, Some((ticks, 0))),
                    false => (of(goal), HOLDING, None),
                };
                let start = (own == HOLDING).then_some((ticks, start::FROM_PREVIOUS));
                (
                    guards.or(of(goal), goes_on)?,
                    vec![on_goal, (goes_on, RUNNING, start), OTHERWISE_IDLE],
                )
            }
            Node::Aged { hold, goal, ticks, .. } => {
                let goes_on = (only_if(own != IDLE, of(hold)), own, None);
                let begins = (of(goal), RUNNING, Some((ticks - 1, 0)));
                (only_if(own == MATURE, of(hold)), vec![goes_on, begins, OTHERWISE_IDLE])
            }
            Node::Window { goal, low, high, .. } => {
                let opens = (own & WAS_TRUE == 0).then_some((low - 1, start::JOIN));
                let closes = (own & WAS_TRUE != 0).then_some((high, start::FROM_PREVIOUS));
                let moves =
                    vec![(of(goal), own | WAS_TRUE, opens), (Guard::ALWAYS, own & INSIDE, closes)];
                (only_if(own & INSIDE != 0, Guard::ALWAYS), moves)
            }
            Node::Count { goal, ticks, at_least } if own == at_least => {
                let counts = (of(goal), own, Some((ticks, start::EVICT)));
                (Guard::ALWAYS, vec![counts, (Guard::ALWAYS, own, None)])
            }
            Node::Count { goal, ticks, at_least } => {
                let counts = (of(goal), own + 1, Some((ticks, 0)));
                (only_if(own + 1 == at_least, of(goal)), vec![counts, (Guard::ALWAYS, own, None)])
            }
            Node::Automaton { ref rows, .. } => {
                let mut by_target = std::collections::BTreeMap::new();
                for &(condition, target) in &rows[own as usize].edges {
                    let letters = by_target.entry(target).or_insert(Guard::NEVER);
                    *letters = guards.or(*letters, of(condition))?;
                }
                let into_true =
                    by_target.iter().filter(|&(&target, _)| rows[target as usize].value);
                let value = guards.any(into_true.map(|(_, &letters)| letters))?;
                (
                    value,
                    by_target
                        .into_iter()
                        .map(|(target, letters)| (letters, target, None))
                        .collect(),
                )
            }
            Node::Input(_) | Node::Delay { .. } => unreachable!("the machine reads it as an input"),
        };
        Ok((value, disjoint(moves, guards)?))
    }
}

/// Gives each move only the letters that the earlier ones leave.
fn disjoint(mut moves: Vec<GateMove>, guards: &mut Guards) -> Result<Vec<GateMove>> {
    let mut left = Guard::ALWAYS;
    for (letters, ..) in &mut moves {
        (*letters, left) = (guards.and(*letters, left)?, guards.minus(left, *letters)?);
    }
    Ok(moves)
}

const OTHERWISE_IDLE: GateMove = (Guard::ALWAYS, IDLE, None);

fn timer(node: &Node) -> Option<Timer> {
    let queue = match *node {
        Node::Recent { .. } | Node::Aged { .. } => None,
        Node::Window { low, high, is_obligation, .. } => {
            // Openings lie within `low` ticks, a window and a gap apart. Each has its closing, and
            // one more closing may come first. No two entries share a tick.
            let openings = (low - 1) / (high - low + 2) + 1;
            Some(Queue {
                entries: (2 * openings + 1).min(high + 1),
                longest: high,
                is_count: false,
                is_obligation,
            })
        }
        Node::Count { at_least, ticks, .. } => {
            Some(Queue { entries: at_least, longest: ticks, is_count: true, is_obligation: false })
        }
        _ => return None,
    };
    Some(Timer { queue })
}

/// A gate's state after its timer expires, and whether that misses a deadline.
fn expiry(node: &Node, own: u32) -> (u32, bool) {
    match *node {
        Node::Recent { .. } if own == RUNNING => (IDLE, false),
        Node::Aged { is_deadline, .. } if own == RUNNING => (MATURE, is_deadline),
        Node::Window { .. } => (own ^ INSIDE, false),
        Node::Count { .. } => (own.saturating_sub(1), false),
        _ => (own, false),
    }
}

fn flags(node: &Node, own: u32) -> u32 {
    match node {
        Node::Aged { is_deadline: true, .. } if own == RUNNING => node::OPEN,
        &Node::Since { flags, .. } if own == 1 => flags,
        Node::Automaton { rows, .. } if rows[own as usize].is_pending => node::PENDING,
        _ => 0,
    }
}
