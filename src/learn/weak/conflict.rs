//! Turning a component with an accepted and a rejected loop into a witness.
//!
//! A weak automaton has no such component, so somewhere in it the target leaves the hypothesis.
//! The two loops are first brought to one state, and then pumped in turn until an answer changes.

use super::loops::{Loop, path};
use crate::automata::{Components, LassoBuf};
use crate::learn::classify::{Graph, Witness};
use crate::learn::{Purpose, Session, Weak};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// Resolves the conflicts of one run.
#[derive(Default)]
pub(super) struct ConflictResolver {
    too_few: usize,
}

impl ConflictResolver {
    /// The letters that one conflict may spend for each query of the budget; a judgement.
    const SYMBOLS_PER_QUERY: u64 = 4;
    /// What it may spend however small the budget is.
    const LEAST_SYMBOLS: u64 = 100_000;

    /// No weak automaton of at most this many states gives the answers that were seen.
    pub fn too_few(&self) -> usize {
        self.too_few
    }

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
    ///
    /// A long deadline needs long blocks, and a long alternation needs many, so each level tries
    /// several ratios of the two. If the language is not weak, only the budget ends this.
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
        let shapes =
            (0..).flat_map(|level| (0..=level).map(move |i| (1 << (2 * i), 2 << (level - i))));
        for (copies, blocks) in shapes {
            let mut stem = graph.access(state).to_vec();
            for block in 0..blocks {
                let (repeated, tried) = (block % 2, 1 - block % 2);
                let length = stem.len() + copies * loops[repeated].len();
                if session.meter().counts().symbols - spent_before + length as u64 > budget {
                    return Err(Error::budget(format!(
                        "the budget of {budget} symbols for telling an accepted loop from a \
                         rejected one ran out, so the language may not be weak"
                    )));
                }
                stem.extend(loops[repeated].repeat(copies));
                let word = LassoBuf::new(&stem, loops[tried]);
                let expected = tried == 1;
                if session.ask(word.clone(), Purpose::Learning)? != expected
                    && session.confirm(&word)? != expected
                {
                    return Ok(Witness { word, length });
                }
                self.too_few = self.too_few.max(copies.min(block + 1));
            }
        }
        unreachable!("the shapes never end")
    }
}
