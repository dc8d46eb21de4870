//! Turning a component with an accepted and a rejected loop into a witness.
//!
//! A weak automaton has no such component, so somewhere in it the target leaves the hypothesis.
//! The two loops are first brought to one state, and then pumped in turn until an answer changes.

use super::loops::{Loop, path};
use crate::automata::{Components, LassoBuf};
use crate::learn::classify::{Graph, Witness};
use crate::learn::{Meter, Purpose, Session, Weak};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// How to pump two loops: the copies of a loop in a block, and the number of blocks.
///
/// A long deadline needs long blocks, and a long alternation needs many, so each level tries
/// several ratios of the two. They end where the budget could not pay for so long a chain of
/// states anyway.
pub(in crate::learn) fn pumping_shapes(
    meter: &Meter,
) -> impl Iterator<Item = (usize, usize)> + use<> {
    /// The most copies in all blocks, for the default budget; a judgement.
    const REACH: u64 = 1 << 13;
    /// The same for any budget, which keeps a query within memory.
    const MAX_REACH: u64 = 1 << 22;
    let reach = (meter.scale() / (Meter::DEFAULT_MAX_QUERIES / REACH)).min(MAX_REACH).ilog2();
    let exponents = (0..reach).flat_map(|level| (0..=level).map(move |i| (2 * i, 1 + level - i)));
    let within = exponents.filter(move |(copies, blocks)| copies + blocks <= reach);
    within.map(|(copies, blocks)| (1 << copies, 1 << blocks))
}

/// What the conflicts of a run have shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Findings {
    /// No weak automaton of at most this many states gives the answers that were seen.
    pub too_few: usize,
    /// Whether a conflict has withstood all pumping, so that the language does not look weak.
    pub is_unresolved: bool,
}

/// Resolves the conflicts of one run.
#[derive(Default)]
pub(super) struct ConflictResolver {
    pub findings: Findings,
}

impl ConflictResolver {
    /// The letters that one conflict may spend for each query of the budget; a judgement.
    const SYMBOLS_PER_QUERY: u64 = 4;
    /// What it may spend however small the budget is.
    const LEAST_SYMBOLS: u64 = 100_000;
    /// The first blocks are each tried. Of the later ones the last two show nearly as much.
    const EARLY_BLOCKS: usize = 8;

    /// A witness from two loops in one component, whose answers the target has confirmed.
    pub fn witness(
        &mut self,
        session: &mut Session<Weak>,
        graph: &Graph,
        components: &Components,
        accepted: &Loop,
        rejected: &Loop,
    ) -> Result<Witness<LassoBuf>> {
        let (here, there) = (accepted.state, rejected.state);
        if here == there {
            return self.pump(session, graph, here, [&rejected.word, &accepted.word]);
        }
        let (out, back) =
            (path(graph, components, here, there), path(graph, components, there, here));
        let (from_here, from_there) = ([&out[..], &back].concat(), [&back[..], &out].concat());
        let round_trip = LassoBuf::new(graph.access(here), &from_here);
        if !session.confirm(&round_trip)? {
            self.pump(session, graph, here, [&from_here, &accepted.word])
        } else if session.confirm(&LassoBuf::new(graph.access(there), &from_there))? {
            self.pump(session, graph, there, [&rejected.word, &from_there])
        } else {
            Ok(Witness { word: round_trip, length: graph.access(here).len() + out.len() })
        }
    }

    /// A witness from a rejected and an accepted loop of `state`.
    ///
    /// The stem is extended by blocks, each of which repeats one loop, and then the other loop is
    /// tried after it. A target of at most as many states as a block has copies ends each block on
    /// that loop's cycle. So while no answer changes, each block takes it to another component.
    /// And after as many pairs of blocks as it has states, it stays in one component.
    fn pump(
        &mut self,
        session: &mut Session<Weak>,
        graph: &Graph,
        state: State,
        loops: [&[Letter]; 2],
    ) -> Result<Witness<LassoBuf>> {
        let budget = session.meter().max_queries().saturating_mul(Self::SYMBOLS_PER_QUERY);
        let budget = budget.max(Self::LEAST_SYMBOLS);
        let spent_before = session.meter().counts().symbols;
        'shapes: for (copies, blocks) in pumping_shapes(session.meter()) {
            let mut stem = graph.access(state).to_vec();
            for block in 0..blocks {
                let (repeated, tried) = (block % 2, 1 - block % 2);
                let length = stem.len() + copies * loops[repeated].len();
                if session.meter().counts().symbols - spent_before + length as u64 > budget {
                    break 'shapes;
                }
                stem.extend(loops[repeated].repeat(copies));
                if (Self::EARLY_BLOCKS..blocks - 2).contains(&block) {
                    continue;
                }
                let word = LassoBuf::new(&stem, loops[tried]);
                let expected = tried == 1;
                if session.ask(word.clone(), Purpose::Learning)? != expected
                    && session.confirm(&word)? != expected
                {
                    return Ok(Witness { word, length });
                }
                let components =
                    if block < Self::EARLY_BLOCKS { block + 1 } else { block.div_ceil(2) };
                let is_shown = block < Self::EARLY_BLOCKS || block + 1 == blocks;
                if is_shown {
                    self.findings.too_few = self.findings.too_few.max(copies.min(components));
                }
            }
        }
        self.findings.is_unresolved = true;
        Err(Error::budget(
            "an accepted and a rejected loop took turns for as long as the budget allows, so the \
             language may not be weak",
        ))
    }
}
