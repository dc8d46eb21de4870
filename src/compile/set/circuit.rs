//! Past formulas as a circuit of gates, some of which keep a few states and a timer.

use std::rc::Rc;

use super::limits::Work;
use crate::graph::Numbering;
use crate::model::State;
use crate::spec::rules::{Signal, SignalKind, Temporal, Ticks};
use crate::{Error, Result};

/// A gate of a [`Circuit`]. Its operands have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Gate(u32);

impl Gate {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
}

/// A bit that a machine reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Signal(usize),
    Event(usize),
    Comparison(usize),
    /// The step has the stamp of the step before.
    Tie,
    /// The output of the machine with this number among the wires.
    Wire(usize),
}

impl Input {
    /// Whether it is false on an idle step.
    pub fn is_event(self) -> bool {
        matches!(self, Self::Event(_) | Self::Tie)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    False,
    Input(Input),
    Not(Gate),
    And(Vec<Gate>),
    Previous(Gate),
    /// `Y[steps]`, which is left to a shift register.
    Delay {
        steps: u32,
        source: Gate,
    },
    /// `hold S goal`. While it is true, the machine's state has these flags of `layout::node`.
    Since {
        hold: Gate,
        goal: Gate,
        flags: u32,
    },
    /// `hold S[0:ticks] goal`, timed from the latest goal. One may be assumed before the first step.
    Recent {
        hold: Gate,
        goal: Gate,
        ticks: u32,
        initially: bool,
    },
    /// `hold S[ticks:] goal`, timed from the oldest goal. For a deadline, the expiry is a failure.
    Aged {
        hold: Gate,
        goal: Gate,
        ticks: u32,
        is_deadline: bool,
    },
    /// `O[low:high] goal`, with a queue of the ticks at which its value changes.
    Window {
        goal: Gate,
        low: u32,
        high: u32,
        is_obligation: bool,
    },
    /// `count(goal, ticks) >= at_least`, with a queue of the latest steps that count.
    Count {
        goal: Gate,
        ticks: u32,
        at_least: u32,
    },
    /// A complete deterministic automaton that starts in row 0, and whose conditions are Boolean
    /// functions of the operands.
    Automaton {
        operands: Vec<Gate>,
        rows: Rc<[Row]>,
    },
}

/// A state of a [`Node::Automaton`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub edges: Vec<(Gate, u32)>,
    /// The gate's value on a step that ends here.
    pub value: bool,
    pub is_pending: bool,
}

impl Node {
    pub fn operands(&self) -> Vec<Gate> {
        match *self {
            Self::False | Self::Input(_) => Vec::new(),
            Self::And(ref operands) | Self::Automaton { ref operands, .. } => operands.clone(),
            Self::Not(goal)
            | Self::Previous(goal)
            | Self::Delay { source: goal, .. }
            | Self::Window { goal, .. }
            | Self::Count { goal, .. } => vec![goal],
            Self::Since { hold, goal, .. }
            | Self::Recent { hold, goal, .. }
            | Self::Aged { hold, goal, .. } => vec![hold, goal],
        }
    }
}

/// The most operands of one `And`, so that a machine for it never has too many inputs.
const MAX_FAN_IN: usize = 16;
/// Up to this many steps of delay are kept in a machine's state, which doubles with each.
const MAX_UNROLLED_DELAY: u32 = 3;
/// The most steps of delay, whose shift register then takes 128 KiB.
const MAX_DELAY: u32 = 1 << 20;
/// What it costs to look up or add a gate, in the steps of [`Work`].
pub(super) const NEW_GATE_STEPS: usize = 4;

/// The gates of one requirement, each stored once.
pub(super) struct Circuit<'a> {
    signals: &'a [Signal],
    nodes: Numbering<Node>,
    pub work: &'a Work,
}

impl<'a> Circuit<'a> {
    pub fn new(signals: &'a [Signal], work: &'a Work) -> Self {
        let mut nodes = Numbering::starting_at(Node::False);
        nodes.number(Node::Not(Gate::FALSE));
        Self { signals, nodes, work }
    }

    pub fn node(&self, gate: Gate) -> &Node {
        self.nodes.key(State(gate.0))
    }

    pub fn gate(&mut self, node: Node) -> Gate {
        Gate(self.nodes.number(node).0)
    }

    pub fn tie(&mut self) -> Gate {
        self.gate(Node::Input(Input::Tie))
    }

    /// True at the first step alone.
    pub fn first(&mut self) -> Gate {
        let later = self.gate(Node::Previous(Gate::TRUE));
        self.not(later)
    }

    pub fn not(&mut self, gate: Gate) -> Gate {
        match *self.node(gate) {
            Node::Not(inner) => inner,
            _ => self.gate(Node::Not(gate)),
        }
    }

    /// `gate` if `holds`, and else its negation.
    pub fn literal(&mut self, gate: Gate, holds: bool) -> Gate {
        if holds { gate } else { self.not(gate) }
    }

    pub fn all(&mut self, gates: impl IntoIterator<Item = Gate>) -> Gate {
        let mut gates: Vec<_> = gates.into_iter().filter(|&gate| gate != Gate::TRUE).collect();
        gates.sort_unstable();
        gates.dedup();
        match gates[..] {
            [] => Gate::TRUE,
            [Gate::FALSE, ..] => Gate::FALSE,
            [only] => only,
            _ if gates.len() <= MAX_FAN_IN => self.gate(Node::And(gates)),
            _ => {
                let groups = gates.chunks(MAX_FAN_IN).map(|group| self.all(group.to_vec()));
                let groups: Vec<_> = groups.collect();
                self.all(groups)
            }
        }
    }

    pub fn any(&mut self, gates: impl IntoIterator<Item = Gate>) -> Gate {
        let negated: Vec<_> = gates.into_iter().map(|gate| self.not(gate)).collect();
        let none = self.all(negated);
        self.not(none)
    }

    /// `gate & !other`.
    pub fn unless(&mut self, gate: Gate, other: Gate) -> Gate {
        let absent = self.not(other);
        self.all([gate, absent])
    }

    pub fn choose(&mut self, condition: Gate, then: Gate, otherwise: Gate) -> Gate {
        if then == otherwise {
            return then;
        }
        let cases = [self.all([condition, then]), self.unless(otherwise, condition)];
        self.any(cases)
    }

    /// `Y[steps] source`.
    pub fn previous(&mut self, steps: u32, source: Gate) -> Result<Gate> {
        match steps {
            _ if steps <= MAX_UNROLLED_DELAY => {
                Ok((0..steps).fold(source, |at, _| self.gate(Node::Previous(at))))
            }
            ..=MAX_DELAY => Ok(self.gate(Node::Delay { steps, source })),
            _ => Err(Error::limit(format!("a delay passes the limit of {MAX_DELAY} steps"))),
        }
    }

    /// `hold S[window] goal`.
    pub fn since(&mut self, window: Ticks, hold: Gate, goal: Gate) -> Gate {
        match (window.low, window.high) {
            _ if goal == Gate::FALSE => Gate::FALSE,
            (0, None) if hold == Gate::TRUE && goal == self.first() => Gate::TRUE,
            (0, _) if goal == Gate::TRUE => Gate::TRUE,
            (0, None) => self.gate(Node::Since { hold, goal, flags: 0 }),
            (0, Some(0)) => {
                let tie = self.tie();
                let hold = self.all([hold, tie]);
                self.gate(Node::Since { hold, goal, flags: 0 })
            }
            (0, Some(ticks)) => self.gate(Node::Recent { hold, goal, ticks, initially: false }),
            (ticks, None) => self.gate(Node::Aged { hold, goal, ticks, is_deadline: false }),
            (low, Some(high)) => {
                // If the oldest goal that `hold` reaches back to is too old, one in the window is
                // later, and so is reached too.
                let window = self.once_within(low, high, goal, false);
                let from_low = Ticks { low, high: None };
                let aged = if hold == Gate::TRUE { hold } else { self.since(from_low, hold, goal) };
                self.all([window, aged])
            }
        }
    }

    /// `O[low:high] goal`, where `low` is above 0. From 1 it needs no queue.
    pub fn once_within(&mut self, low: u32, high: u32, goal: Gate, is_obligation: bool) -> Gate {
        if low > 1 {
            return self.gate(Node::Window { goal, low, high, is_obligation });
        }
        let recent = self.since(Ticks { low: 0, high: Some(high - 1) }, Gate::TRUE, goal);
        self.as_last_tick_ended(recent)
    }

    /// The value that `gate` had at the last step of the tick before.
    pub fn as_last_tick_ended(&mut self, gate: Gate) -> Gate {
        let (tie, before) = (self.tie(), self.gate(Node::Previous(gate)));
        let goal = self.unless(before, tie);
        self.gate(Node::Since { hold: tie, goal, flags: 0 })
    }

    /// The gate of a formula that speaks only of the present and the past.
    pub fn past(&mut self, formula: &Temporal) -> Result<Gate> {
        self.work.spend(NEW_GATE_STEPS)?;
        let mut operands = Vec::new();
        for operand in formula.operands() {
            operands.push(self.past(operand)?);
        }
        Ok(match (formula, &operands[..]) {
            (&Temporal::Constant(value), _) => self.literal(Gate::TRUE, value),
            (&Temporal::Signal(at), _) => {
                let is_event = self.signals[at].kind == SignalKind::Event;
                self.gate(Node::Input(if is_event { Input::Event(at) } else { Input::Signal(at) }))
            }
            (&Temporal::Comparison(at), _) => self.gate(Node::Input(Input::Comparison(at))),
            (Temporal::Not(_), &[a]) => self.not(a),
            (Temporal::And(_), _) => self.all(operands),
            (Temporal::Or(_), _) => self.any(operands),
            (Temporal::Implies(..), &[a, b]) => {
                let broken = self.unless(a, b);
                self.not(broken)
            }
            (Temporal::Equivalent(..), &[a, b]) => {
                let negated = self.not(b);
                self.choose(a, b, negated)
            }
            (&Temporal::Previous(steps, _), &[a]) => self.previous(steps, a)?,
            (&Temporal::Since(window, ..), &[hold, goal]) => self.since(window, hold, goal),
            (&Temporal::Held(ticks, _), &[a]) => {
                let (hold, goal) = (Gate::TRUE, self.not(a));
                let interrupted = match ticks {
                    0 => self.since(Ticks { low: 0, high: Some(0) }, hold, goal),
                    _ => self.gate(Node::Recent { hold, goal, ticks, initially: true }),
                };
                self.not(interrupted)
            }
            (&Temporal::Count { at_least, ticks, .. }, &[goal]) => {
                self.gate(Node::Count { goal, ticks, at_least })
            }
            _ => {
                return Err(Error::unsupported(
                    "a past operator has a future one inside it, which a monitor cannot look back on",
                ));
            }
        })
    }

    /// Whether `gate` plainly cannot stay true while nothing happens, as an event or an edge cannot.
    pub fn is_momentary(&self, gate: Gate) -> bool {
        let negation_of =
            |gate| if let Node::Not(inner) = *self.node(gate) { Some(inner) } else { None };
        let is_edge = |now: Gate, before: Gate| match (negation_of(now), negation_of(before)) {
            (None, Some(before)) => *self.node(before) == Node::Previous(now),
            (Some(now), None) => *self.node(before) == Node::Previous(now),
            _ => false,
        };
        match self.node(gate) {
            Node::Input(input) => input.is_event(),
            Node::And(parts) => parts.iter().any(|&part| {
                self.is_momentary(part) || parts.iter().any(|&other| is_edge(part, other))
            }),
            &Node::Not(none) => matches!(self.node(none), Node::And(parts)
                if parts.iter().all(|&part| negation_of(part).is_some_and(|it| self.is_momentary(it)))),
            _ => false,
        }
    }
}
