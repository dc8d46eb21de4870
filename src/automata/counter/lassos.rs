//! Whether some infinite run of a machine with an endless counter is accepted by a Büchi automaton.
//!
//! In the product of the two, a *jump* is a path that counts up, stays above its start, and comes
//! back down. Whether it can be taken does not depend on the height. Once all jumps are known, every
//! infinite run is a path of jumps and of steps that never count down, for which it matters only
//! whether the counter is zero. That graph is finite.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automata::witness::accepted_lasso;
use crate::automata::{LassoBuf, Marks, NondeterministicBuf, OmegaAutomaton, Word};
use crate::budget::Budget;
use crate::graph::{Numbering, ShortestPaths};
use crate::memory::{BytesPer, Growth};
use crate::model::{Action, Automaton, Edge, Instruction, Letter, State};
use crate::{Error, Result};

/// The most edges that the search may follow: by judgement, some seconds' worth.
const MAX_STEPS: u64 = 1 << 28;
/// To store the product, with a transition for each [`Move`], and to search it.
const MOVES: BytesPer = BytesPer { state: 400, transition: 160 };

/// A step or a jump of the product.
#[derive(Clone)]
struct Move {
    word: Rc<[Letter]>,
    instruction: Instruction,
    target: State,
    /// Whether it enters an accepting state on the way.
    accepts: bool,
}

/// For each state of the product, its moves at zero and above.
type Moves = Vec<[Vec<Move>; 2]>;

/// A word of `language` that the machine can read for ever from `initial`. `steps` lists what a
/// control state can do, at zero (`false`) or above, and has no decrement at zero.
pub(crate) fn endless_run(
    initial: State,
    steps: impl Fn(State, bool) -> Vec<(Letter, Action)>,
    language: &OmegaAutomaton,
) -> Result<Option<LassoBuf>> {
    let mut budget = Budget::new(MAX_STEPS);
    let mut spend = |steps: usize| {
        budget.spend(steps as u64, || {
            Error::limit(format!("the check of the counter passes the limit of {MAX_STEPS} steps"))
        })
    };
    let mut moves = product(initial, steps, &language.to_buchi()?, &mut spend)?;
    add_jumps(&mut moves, &mut spend)?;

    // A state is one of the product, whether the counter is above zero, and whether it accepts.
    let (mut found, mut words) = (Numbering::starting_at((State(0), false, false)), Vec::new());
    let mut rows = Vec::new();
    while let Some((state, is_above, accepts)) = found.next_unexpanded() {
        let edges = moves[state.index()][usize::from(is_above)].iter().filter_map(|step| {
            let is_above = match step.instruction {
                Instruction::Nop => is_above,
                Instruction::Inc => true,
                Instruction::Reset => false,
                Instruction::Dec => return None,
            };
            words.push(&step.word);
            let target = found.number((step.target, is_above, step.accepts));
            Some(Edge { letter: Letter::at(words.len() - 1), target })
        });
        rows.push((accepts, edges.collect::<Vec<_>>()));
    }
    let graph = NondeterministicBuf::from_rows(words.len(), State(0), rows)?;
    let spell = |edges: &[Letter]| -> Word {
        edges.iter().flat_map(|edge| words[edge.index()].iter().copied()).collect()
    };
    Ok(accepted_lasso(&graph.view())?
        .map(|it| LassoBuf::new(&spell(it.stem()), &spell(it.cycle()))))
}

fn product(
    initial: State,
    steps: impl Fn(State, bool) -> Vec<(Letter, Action)>,
    buchi: &OmegaAutomaton,
    spend: &mut impl FnMut(usize) -> Result<()>,
) -> Result<Moves> {
    debug_assert!(buchi.all_transitions().iter().all(|it| it.marks == Marks::NONE));
    let columns = buchi.used_guards().into_iter().map(|it| (it, buchi.guards.letters(it)));
    let table = buchi.edge_table(buchi.alphabet.letter_count() as usize, &columns.collect())?;
    let table = table.view();
    let (mut pairs, mut moves) = (Numbering::starting_at((initial, table.initial())), Moves::new());
    let (mut count, mut growth) = (0, Growth::default());
    while let Some((control, watcher)) = pairs.next_unexpanded() {
        let mut rows = [Vec::new(), Vec::new()];
        for (row, is_above) in rows.iter_mut().zip([false, true]) {
            for (letter, Action { target, instruction }) in steps(control, is_above) {
                spend(32 * table.row(watcher).len())?;
                row.extend(table.edges(watcher).filter(|edge| edge.letter == letter).map(|edge| {
                    let (word, accepts) = ([letter].into(), table.is_accepting(edge.target));
                    Move { word, instruction, target: pairs.number((target, edge.target)), accepts }
                }));
            }
        }
        count += rows[0].len() + rows[1].len();
        growth.check(MOVES.of(pairs.len(), count))?;
        moves.push(rows);
    }
    Ok(moves)
}

/// Adds each jump as a move that leaves the counter as it is. Round i finds those that rise by i.
fn add_jumps(moves: &mut Moves, spend: &mut impl FnMut(usize) -> Result<()>) -> Result<()> {
    let mut rises = FxHashMap::<_, Vec<_>>::default();
    for (source, rows) in moves.iter().enumerate() {
        for (zone, row) in rows.iter().enumerate() {
            for rise in row.iter().filter(|step| step.instruction == Instruction::Inc) {
                rises.entry(rise.target).or_default().push((source, zone, rise.clone()));
            }
        }
    }
    let (mut known, mut growth) = (FxHashSet::default(), Growth::default());
    loop {
        let mut jumps = Vec::new();
        for (&entry, rises) in &rises {
            let above = |state: State, instruction| {
                moves[state.index()][1].iter().filter(move |step| step.instruction == instruction)
            };
            let level = |(state, accepts): (State, bool)| {
                let next = move |step: &Move| (step.target, accepts || step.accepts);
                above(state, Instruction::Nop).map(move |step| (step, next(step)))
            };
            let mut level_paths = ShortestPaths::hashed();
            level_paths.search([(entry, false)], level, |_| false);
            for (end, accepts) in level_paths.reached() {
                spend(moves[end.index()][1].len() * (1 + rises.len()))?;
                for (fall, (source, zone, rise)) in above(end, Instruction::Dec)
                    .flat_map(|fall| rises.iter().map(move |rise| (fall, rise)))
                {
                    let passes = rise.accepts || accepts || fall.accepts;
                    if known.insert((*source, *zone, fall.target, passes)) {
                        let between = level_paths.path_to((end, accepts)).unwrap_or_default();
                        let parts = [rise].into_iter().chain(between).chain([fall]);
                        let word: Rc<[_]> = parts.flat_map(|it| it.word.iter().copied()).collect();
                        spend(32 + 4 * word.len())?;
                        growth.check(MOVES.of(0, known.len()))?;
                        let (instruction, target) = (Instruction::Nop, fall.target);
                        jumps.push((
                            *source,
                            *zone,
                            Move { word, instruction, target, accepts: passes },
                        ));
                    }
                }
            }
        }
        if jumps.is_empty() {
            return Ok(());
        }
        jumps.into_iter().for_each(|(source, zone, jump)| moves[source][zone].push(jump));
    }
}
