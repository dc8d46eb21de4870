//! A bounded obligation of any shape, judged from the past once its horizon is over.
//!
//! A tick may have any number of steps, so steps cannot be delayed one by one; ticks can. The value
//! of a future operator at a step depends on the rest of its tick, and on one bit about the later
//! ticks, its *prophecy*. For each valuation of the prophecies, a small automaton works out whether
//! some step of the tick meets a formula. Those answers are delayed until the prophecies are known,
//! and the right one is picked. A prophecy is a window over such answers for the operands.

use std::rc::Rc;

use indexmap::IndexSet;

use super::circuit::{Circuit, Gate, NEW_GATE_STEPS, Node, Row};
use crate::graph::Numbering;
use crate::monitor::set::layout::HORIZON;
use crate::spec::rules::{Temporal, Ticks};
use crate::{Error, Result};

/// Each of these doubles the answers that are delayed. Their table fits a `u64`.
const MAX_PROPHECIES: usize = 6;
/// Each of these doubles the letters that are tried.
const MAX_OPERANDS: usize = 8;
/// The widest window of a `U` that is not an `F`. Each of its ticks takes a queue.
const MAX_UNROLLED: u32 = 16;

/// A gate whose value at the last step of a tick is a fact about the tick `delay` before.
#[derive(Clone, Copy)]
struct Late {
    gate: Gate,
    delay: u32,
}

impl Late {
    /// The same fact about the tick that is `ticks` later.
    fn ahead(self, ticks: u32) -> Self {
        Self { delay: self.delay.saturating_add(ticks), ..self }
    }
}

/// The deadline that is missed some ticks after `formula` fails at a step of `trigger`, and their
/// number.
pub(super) fn violation(
    formula: &Temporal,
    trigger: Gate,
    circuit: &mut Circuit<'_>,
) -> Result<(Gate, u32)> {
    let Late { gate, delay } = Pastifier { circuit }.at_some_step(trigger, formula, false)?;
    let missed = Node::Aged { hold: gate, goal: gate, ticks: 1, is_deadline: true };
    Ok((circuit.gate(missed), delay))
}

fn too_intricate(cause: std::fmt::Arguments<'_>) -> Error {
    Error::limit(format!(
        "an obligation with nested or alternative windows passes the limit of {cause}"
    ))
    .with_help("state the same of the past, with O, H, S or held, where that is possible")
}

struct Pastifier<'a, 'b> {
    circuit: &'a mut Circuit<'b>,
}

impl Pastifier<'_, '_> {
    /// Whether `formula` has the value `holds` at some step of the tick at which `guard` is true.
    fn at_some_step(&mut self, guard: Gate, formula: &Temporal, holds: bool) -> Result<Late> {
        let mut tick = WithinTick::default();
        tick.gather(formula, self.circuit)?;
        let prophecies = tick.operators.iter().map(|operator| self.prophecy(operator));
        let prophecies = prophecies.collect::<Result<Vec<_>>>()?;
        let (prophecies, delay) = self.align(&prophecies)?;
        let mut cases = Vec::new();
        for (valuation, gate) in
            tick.answers(guard, formula, holds, self.circuit)?.into_iter().enumerate()
        {
            let mut case = vec![self.delayed(gate, delay)];
            for (at, &prophecy) in prophecies.iter().enumerate() {
                case.push(self.circuit.literal(prophecy, valuation >> at & 1 == 1));
            }
            cases.push(self.circuit.all(case));
        }
        Ok(Late { gate: self.circuit.any(cases), delay })
    }

    fn at_first_step(&mut self, formula: &Temporal) -> Result<Late> {
        let tie = self.circuit.tie();
        let first = self.circuit.not(tie);
        self.at_some_step(first, formula, true)
    }

    /// What `operator` still asks of the later ticks, when a tick has left it undecided.
    fn prophecy(&mut self, operator: &Temporal) -> Result<Late> {
        let (window, hold, goal, is_weak) = match operator {
            Temporal::Next(steps, a) => {
                return Ok(self.at_first_step(&one_step_on(*steps, a))?.ahead(1));
            }
            Temporal::Until(window, a, b) => (window, a, b, false),
            Temporal::WeakUntil(window, a, b) => (window, a, b, true),
            _ => unreachable!("only future operators are gathered"),
        };
        let (low, high) = (window.low.max(1), window.high.expect("the obligation is bounded"));
        let is_eventually = **hold == Temporal::Constant(true);
        if high == 0 || is_weak && is_eventually {
            return Ok(Late { gate: self.circuit.literal(Gate::TRUE, is_weak), delay: 0 });
        } else if is_eventually {
            let Late { gate, delay } = self.at_some_step(Gate::TRUE, goal, true)?;
            let earlier = (high - low).checked_sub(1).map(|ticks| {
                let before = self.delayed(gate, 1);
                self.circuit.since(Ticks { low: 0, high: Some(ticks) }, Gate::TRUE, before)
            });
            let gate = self.circuit.any(earlier.into_iter().chain([gate]));
            return Ok(Late { gate, delay }.ahead(high));
        } else if high > MAX_UNROLLED {
            return Err(too_intricate(format_args!("{MAX_UNROLLED} ticks in a U, W or R")));
        }
        let within_tick =
            Temporal::Until(Ticks { low: 0, high: Some(0) }, hold.clone(), goal.clone());
        let facts =
            [self.at_first_step(&within_tick)?, self.at_some_step(Gate::TRUE, hold, false)?];
        let each_tick: Vec<_> =
            (1..=high).flat_map(|tick| facts.map(|it| it.ahead(tick))).collect();
        let (gates, delay) = self.align(&each_tick)?;
        let mut gate = self.circuit.literal(Gate::TRUE, is_weak);
        for (before, facts) in gates.chunks(2).enumerate().rev() {
            let met = if before as u32 + 1 >= low { facts[0] } else { Gate::FALSE };
            let goes_on = self.circuit.unless(gate, facts[1]);
            gate = self.circuit.any([met, goes_on]);
        }
        Ok(Late { gate, delay })
    }

    /// The same facts, all with the greatest of their delays.
    fn align(&mut self, facts: &[Late]) -> Result<(Vec<Gate>, u32)> {
        let delay = facts.iter().map(|fact| fact.delay).max().unwrap_or(0);
        if delay > HORIZON {
            return Err(too_intricate(format_args!("{HORIZON} ticks in all")));
        }
        let aligned = facts.iter().map(|&Late { gate, delay: own }| match gate {
            Gate::TRUE => gate,
            _ => self.delayed(gate, delay - own),
        });
        Ok((aligned.collect(), delay))
    }

    /// The value that `gate` had at the last step of the tick `ticks` before.
    fn delayed(&mut self, gate: Gate, ticks: u32) -> Gate {
        if ticks == 0 || gate == Gate::FALSE {
            return gate;
        }
        let goal = self.circuit.as_last_tick_ended(gate);
        match ticks - 1 {
            0 => goal,
            low => self.circuit.once_within(low, low, goal, false),
        }
    }
}

/// What `X[steps] operand` asks of the next step.
fn one_step_on(steps: u32, operand: &Rc<Temporal>) -> Temporal {
    if steps == 1 { Temporal::clone(operand) } else { Temporal::Next(steps - 1, operand.clone()) }
}

/// A formula as a function of its past operands at a step, and of what its future operators hear
/// from the next step: that step's own values or, at the end of a tick, the prophecies.
#[derive(Default)]
struct WithinTick {
    operands: IndexSet<Temporal>,
    gates: Vec<Gate>,
    operators: IndexSet<Temporal>,
}

impl WithinTick {
    fn gather(&mut self, formula: &Temporal, circuit: &mut Circuit<'_>) -> Result<()> {
        let mut parts: Vec<_> = formula.operands().into_iter().cloned().collect();
        match formula {
            Temporal::Constant(_) => {}
            _ if !formula.looks_ahead_at_top() => {
                parts.clear();
                if self.operands.insert(formula.clone()) {
                    self.gates.push(circuit.past(formula)?);
                }
            }
            Temporal::Next(0, _) => {}
            Temporal::Next(steps, a) => {
                self.operators.insert(formula.clone());
                parts = vec![one_step_on(*steps, a)];
            }
            Temporal::Until(window, ..) | Temporal::WeakUntil(window, ..) => {
                self.operators.insert(formula.clone());
                parts.truncate(if window.low == 0 { 2 } else { 1 });
            }
            _ => {}
        }
        if self.operators.len() > MAX_PROPHECIES || self.operands.len() > MAX_OPERANDS {
            let (future, past) = (MAX_PROPHECIES, MAX_OPERANDS);
            return Err(too_intricate(format_args!(
                "{future} future operators and {past} operands"
            )));
        }
        parts.iter().try_for_each(|part| self.gather(part, circuit))
    }

    /// `letter` has a bit for each operand, and `heard` one for each operator.
    fn value(&self, formula: &Temporal, letter: usize, heard: usize) -> bool {
        let value = |part| self.value(part, letter, heard);
        let own = || self.operators.get_index_of(formula).is_some_and(|at| heard >> at & 1 == 1);
        if let Some(at) = self.operands.get_index_of(formula) {
            return letter >> at & 1 == 1;
        }
        match formula {
            Temporal::Not(a) => !value(a),
            Temporal::And(parts) => parts.iter().all(value),
            Temporal::Or(parts) => parts.iter().any(value),
            Temporal::Implies(a, b) => !value(a) || value(b),
            Temporal::Equivalent(a, b) => value(a) == value(b),
            Temporal::Next(0, a) => value(a),
            Temporal::Next(..) => own(),
            Temporal::Until(window, a, b) | Temporal::WeakUntil(window, a, b) => {
                window.low == 0 && value(b) || value(a) && own()
            }
            _ => *formula == Temporal::Constant(true),
        }
    }

    /// What the operators hear at the step before one with this `letter` that has `heard`.
    fn heard_before(&self, letter: usize, heard: usize) -> usize {
        let told = self.operators.iter().map(|operator| match operator {
            Temporal::Next(steps, a) => self.value(&one_step_on(*steps, a), letter, heard),
            _ => self.value(operator, letter, heard),
        });
        told.enumerate().map(|(at, told)| usize::from(told) << at).sum()
    }

    /// For each valuation of the prophecies, a gate: if the tick ended now, would `formula` have the
    /// value `holds` at one of its steps where `guard` is true?
    fn answers(
        &self,
        guard: Gate,
        formula: &Temporal,
        holds: bool,
        circuit: &mut Circuit<'_>,
    ) -> Result<Vec<Gate>> {
        let operands = [&self.gates[..], &[guard, circuit.tie()]].concat();
        let (guard_bit, tie_bit) = (1 << self.gates.len(), 2 << self.gates.len());
        let valuations = 0..1_usize << self.operators.len();
        // Each evaluation hashes the formula's parts, also those that speak of later ticks.
        let mut size = 0;
        formula.for_each(&mut |_| size += 1);
        circuit
            .work
            .spend((size * valuations.len() * (1 + self.operators.len())) << operands.len())?;
        let letters: Vec<_> = (0..1_usize << operands.len())
            .map(|letter| {
                let is_met =
                    |heard| letter & guard_bit != 0 && self.value(formula, letter, heard) == holds;
                let effects =
                    valuations.clone().map(|it| (is_met(it), self.heard_before(letter, it)));
                Vec::from_iter(effects)
            })
            .collect();
        // A state has the answer for each valuation.
        let (mut states, mut edges) = (Numbering::starting_at(0_u64), Vec::new());
        while let Some(answers) = states.next_unexpanded() {
            let targets = letters.iter().enumerate().map(|(letter, effects)| {
                let earlier = if letter & tie_bit == 0 { 0 } else { answers };
                let met = effects.iter().map(|&(now, before)| now || earlier >> before & 1 == 1);
                states.number(met.enumerate().map(|(at, met)| u64::from(met) << at).sum()).0
            });
            let targets: Vec<_> = targets.collect();
            let distinct = IndexSet::<_>::from_iter(&targets);
            circuit
                .work
                .spend(letters.len() * (valuations.len() + distinct.len() * NEW_GATE_STEPS))?;
            let edge = |&target: &u32| (leading_to(target, &targets, &operands, circuit), target);
            edges.push(Vec::from_iter(distinct.into_iter().map(edge)));
        }
        let states = states.into_keys();
        let gate_of = |valuation: usize| {
            let row = |(answers, edges): (&u64, &Vec<_>)| Row {
                edges: edges.clone(),
                value: answers >> valuation & 1 == 1,
                is_pending: false,
            };
            let rows: Rc<[_]> = states.iter().zip(&edges).map(row).collect();
            match rows.iter().any(|row| row.value) {
                true => circuit.gate(Node::Automaton { operands: operands.clone(), rows }),
                false => Gate::FALSE,
            }
        };
        Ok(valuations.map(gate_of).collect())
    }
}

/// The gate for the letters that lead to `target`, where `targets` has one for each valuation of
/// the `operands`.
fn leading_to(target: u32, targets: &[u32], operands: &[Gate], circuit: &mut Circuit<'_>) -> Gate {
    let Some((&last, others)) = operands.split_last() else {
        return circuit.literal(Gate::TRUE, targets == [target]);
    };
    let (clear, set) = targets.split_at(targets.len() / 2);
    let [clear, set] = [clear, set].map(|half| leading_to(target, half, others, circuit));
    circuit.choose(last, set, clear)
}
