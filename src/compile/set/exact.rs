//! An obligation with no windows, as the minimal machine that the tables of a plain file have.
//!
//! Its past subformulas become propositions, and `G(trigger -> obligation)` is translated as usual.
//! After a violation the machine starts afresh, so that it judges the obligations that come later.

use indexmap::IndexSet;

use super::circuit::{Circuit, Gate, Node, Row};
use crate::automata::{Alphabet, Guard, Guards, Model, VerdictMachine};
use crate::monitor::Verdict;
use crate::spec::rules::Temporal;
use crate::{Result, spec};

/// What the translation costs for each transition, in the steps of the set's budget.
const TRANSITION_STEPS: usize = 150;

/// True at each step after which `formula`, at some step of `trigger`, can no longer be met.
pub(super) fn violation(
    formula: &Temporal,
    trigger: Gate,
    circuit: &mut Circuit<'_>,
) -> Result<Gate> {
    let mut operands = IndexSet::from([trigger]);
    let text = format!("G(p0 -> {})", spell(formula, circuit, &mut operands)?);
    let names = Alphabet::propositions((0..operands.len()).map(|at| format!("p{at}")))?;
    let Model::Omega(property) = spec::read(&text, Some(&names))?.model else {
        unreachable!("a formula has infinite words");
    };
    let machine = VerdictMachine::of_property(&property)?;
    circuit.work.spend(TRANSITION_STEPS * property.automaton.all_transitions().len())?;
    let operands = Vec::from_iter(operands);
    let rows = machine.rows.iter().zip(&machine.verdicts).map(|(row, &verdict)| {
        let value = verdict == Verdict::Violated;
        let edges = if value { &machine.rows[0] } else { row }.iter().map(|&(guard, target)| {
            (condition(&machine.guards, guard, &operands, circuit), target.0)
        });
        Row { edges: edges.collect(), value, is_pending: verdict == Verdict::Pending }
    });
    let rows = rows.collect();
    Ok(circuit.gate(Node::Automaton { operands, rows }))
}

/// `formula` in LTL, with the proposition `p<i>` for the past formula that is operand `i`.
fn spell(
    formula: &Temporal,
    circuit: &mut Circuit<'_>,
    operands: &mut IndexSet<Gate>,
) -> Result<String> {
    if let Temporal::Constant(value) = formula {
        return Ok(value.to_string());
    } else if !formula.looks_ahead_at_top() {
        return Ok(format!("p{}", operands.insert_full(circuit.past(formula)?).0));
    }
    let parts = formula.operands().into_iter().map(|part| spell(part, circuit, operands));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let operator = match formula {
        Temporal::Not(_) => return Ok(format!("!{}", parts[0])),
        Temporal::Next(steps, _) => return Ok(format!("X[{steps}] {}", parts[0])),
        Temporal::And(_) => " & ",
        Temporal::Or(_) => " | ",
        Temporal::Implies(..) => " -> ",
        Temporal::Equivalent(..) => " <-> ",
        Temporal::Until(..) => " U ",
        _ => " W ",
    };
    Ok(format!("({})", parts.join(operator)))
}

/// The gate that is true on the letters of `guard`.
fn condition(guards: &Guards, guard: Guard, operands: &[Gate], circuit: &mut Circuit<'_>) -> Gate {
    let constant = |value| if value == 1 { Gate::TRUE } else { Gate::FALSE };
    let choose = |bit, [low, high]: [Gate; 2]| circuit.choose(operands[bit as usize], high, low);
    guards.diagrams().fold(guards.root(guard), constant, choose)
}
