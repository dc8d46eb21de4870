//! The run to highlight.

use rustc_hash::FxHashMap;

use crate::automata::{
    Acceptance, AnyWord, LassoBuf, LassoRun, Marks, Model, OmegaAutomaton, OneCounterBuf, RunStep,
    Transition,
};
use crate::format::diagram::{Arrow, Diagram, Reads};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// A run on `word`, which is accepting if there is such a one.
pub fn find(model: &Model, diagram: &Diagram, word: &AnyWord) -> Result<LassoRun> {
    let run = match (model, word) {
        (Model::Omega(property), AnyWord::Infinite(lasso)) => property.automaton.run_on(lasso)?,
        (Model::Counter(automaton), AnyWord::Finite(letters)) => {
            Some(counting(&automaton.table, letters))
        }
        (Model::CounterMealy(machine), AnyWord::Finite(letters)) => {
            Some(counting(&machine.table, letters))
        }
        (Model::CounterMealy(machine), AnyWord::Infinite(lasso)) => {
            let run = machine.unroll(lasso)?;
            let mut stem = counting(&machine.table, &[&run.lead[..], &run.repeated].concat()).stem;
            (!run.repeated.is_empty())
                .then(|| LassoRun { cycle: stem.split_off(run.lead.len()), stem })
        }
        (Model::Omega(_) | Model::Counter(_), _) => None,
        (_, AnyWord::Infinite(lasso)) => endless(model, diagram, lasso)?,
        (_, AnyWord::Finite(letters)) => finite(diagram, letters),
    };
    run.ok_or_else(|| Error::input("the model has no run on this word to draw"))
}

fn counting(table: &OneCounterBuf, letters: &[Letter]) -> LassoRun {
    let table = table.view();
    let moves = letters.iter().scan(table.start(), |at, &letter| {
        let source = at.state;
        *at = table.step(*at, letter).ok()??;
        Some(RunStep { source, letter, target: at.state })
    });
    LassoRun { stem: moves.collect(), cycle: Vec::new() }
}

/// Each state's moves, in a diagram whose arrows read single letters.
fn moves(diagram: &Diagram) -> Vec<Vec<RunStep>> {
    let mut rows = vec![Vec::new(); diagram.circles.len()];
    for &Arrow { source, target, reads, .. } in &diagram.arrows {
        if let Reads::Letter(letter) = reads {
            rows[source.index()].push(RunStep { source, letter, target });
        }
    }
    rows
}

/// Follows all runs at once, and then walks back from an accepting end, if there is one.
fn finite(diagram: &Diagram, letters: &[Letter]) -> Option<LassoRun> {
    let rows = moves(diagram);
    // For each letter, a move into each state that it can lead to.
    let mut arrivals: Vec<FxHashMap<State, RunStep>> = Vec::new();
    let mut reached = diagram.starts.clone();
    for &letter in letters {
        let steps = reached.iter().flat_map(|state| &rows[state.index()]);
        let steps = steps.filter(|step| step.letter == letter).map(|&step| (step.target, step));
        arrivals.push(steps.collect());
        reached = arrivals.last()?.keys().copied().collect();
    }
    let end = reached.into_iter().max_by_key(|state| diagram.circles[state.index()].double)?;
    let back = arrivals.iter().rev().scan(end, |state, arrival| {
        let step = arrival[state];
        *state = step.source;
        Some(step)
    });
    let mut stem: Vec<_> = back.collect();
    stem.reverse();
    Some(LassoRun { stem, cycle: Vec::new() })
}

/// Prefers a run that visits accepting states again and again.
fn endless(model: &Model, diagram: &Diagram, lasso: &LassoBuf) -> Result<Option<LassoRun>> {
    let mut automaton = OmegaAutomaton::new(model.alphabet().clone(), Acceptance::BUCHI);
    for (row, circle) in moves(diagram).into_iter().zip(&diagram.circles) {
        let transition = |RunStep { letter, target, .. }| Transition {
            target,
            marks: Marks::NONE,
            guard: automaton.guards.letter(letter),
        };
        let row: Vec<_> = row.into_iter().map(transition).collect();
        automaton.add_state(Marks::buchi(circle.double), row);
    }
    automaton.starts.clone_from(&diagram.starts);
    let accepting = automaton.run_on(lasso)?;
    automaton.acceptance = Acceptance::ALWAYS;
    if accepting.is_some() { Ok(accepting) } else { automaton.run_on(lasso) }
}
