//! Making a parity automaton smaller. The smallest is NP-hard to find, so this is a greedy search.
//!
//! It rests on *recolouring*: giving the edges of another graph priorities with which it has the
//! same language. Round i gives priority i to each edge that, among those still without one, lies
//! on no cycle whose words have the other sign. This finds priorities if any will do, and the least.

use super::ParityBuf;
use super::cycles::{Demand, Lockstep, edges_on_cycles};
use crate::Result;
use crate::automata::DeterministicBuf;
use crate::graph::Partition;
use crate::model::State;

/// The edges that the merges of one automaton may try in all: by judgement, a few seconds' worth.
const MAX_MERGING_EDGES: usize = 1 << 24;

impl ParityBuf {
    /// `graph` with priorities from `lowest` up that give it this language, if there are any.
    /// From 0, a language that has a deterministic Büchi automaton gets only 0 and 1.
    pub(crate) fn recoloured(&self, graph: &DeterministicBuf, lowest: u32) -> Result<Option<Self>> {
        let (both, letters) = (Lockstep::new(graph, self.graph())?, self.letter_count());
        let priorities = &both.priorities(self, |pair| pair.1);
        // For each edge of the product, the edge of `graph` that it follows.
        let edges =
            || both.pairs.iter().flat_map(|(state, _)| (state.index() * letters..).take(letters));
        let mut colours = vec![lowest; graph.state_count() * letters];
        for round in lowest.. {
            let open: Vec<_> = edges().map(|edge| colours[edge] == round).collect();
            let demand = Demand { priorities, accepts: !round.is_multiple_of(2) };
            let opposed = edges_on_cycles(&both.graph, open, &[demand])?;
            if !opposed.contains(&true) {
                break;
            }
            edges().zip(opposed).filter(|it| it.1).for_each(|(edge, _)| colours[edge] = round + 1);
            if round > lowest && !edges().any(|edge| colours[edge] == round) {
                return Ok(None);
            }
        }
        Ok(Some(Self::on(graph, colours)))
    }

    /// The same language with the least priorities, and without states that show the same
    /// priorities on every word.
    pub(crate) fn reduced(&self) -> Result<Self> {
        let least = self.recoloured(self.graph(), 0)?.expect("a graph carries its own language");
        let states = State::range(least.state_count());
        let mut partition = Partition::new(states.clone().map(|state| least.priority_row(state)));
        partition.refine_by_letter(states.flat_map(|source| {
            (0..).zip(least.graph().row(source)).map(move |(letter, &to)| (source, letter, to))
        }));
        least.mapped(|state| partition.representative(state))
    }

    /// The same language with few states and the fewest priorities. Only states are merged that
    /// the same state of `residuals` stands for, as others have different languages.
    pub(crate) fn shrunk(&self, residuals: &DeterministicBuf) -> Result<Self> {
        let (mut best, mut effort) = (self.reduced()?, MAX_MERGING_EDGES);
        while let Some(smaller) = best.merged(residuals, &mut effort)? {
            best = smaller;
        }
        // A language that needs no priority 0, such as `FG p`, has one priority less from 1.
        let fewer = |odd: &Self| odd.used_priorities().len() < best.used_priorities().len();
        Ok(best.recoloured(best.graph(), 1)?.filter(fewer).unwrap_or(best))
    }

    /// The same language with the edges into one state led to another, if that can be done.
    fn merged(&self, residuals: &DeterministicBuf, effort: &mut usize) -> Result<Option<Self>> {
        let mut classes = vec![State(0); self.state_count()];
        for (state, class) in Lockstep::new(self.graph(), residuals)?.pairs {
            classes[state.index()] = class;
        }
        for dropped in (0..self.state_count()).rev().map(State::at) {
            let is_alike = |kept: &State| {
                *kept != dropped && classes[kept.index()] == classes[dropped.index()]
            };
            for kept in State::range(self.state_count()).filter(is_alike) {
                let Some(left) = effort.checked_sub(self.priorities.len()) else { return Ok(None) };
                *effort = left;
                let smaller = self.mapped(|state| if state == dropped { kept } else { state })?;
                if let Some(smaller) = self.recoloured(smaller.graph(), 0)? {
                    return Ok(Some(smaller));
                }
            }
        }
        Ok(None)
    }
}
