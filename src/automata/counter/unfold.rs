//! The initial segment Bₙ of a behaviour graph: the product of control structure and counter,
//! reduced and cut at depth n (Fahmy and Roos, sections 3.4 and 3.5).
//!
//! Configurations are grouped by the words they accept up to some length. The length doubles
//! until an invariant proves that each group agrees on all words.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::automaton::{CounterAutomaton, OneCounterBuf, Position};
use super::invariant;
use super::signatures::{MAX_SIGNATURE_STEPS, Signatures};
use crate::automata::finite::FiniteAutomaton;
use crate::automata::tables::{DeterministicBuf, NondeterministicBuf};
use crate::budget::Cancellation;
use crate::memory::{BytesPer, Growth};
use crate::model::{Automaton, Configuration, Edge, Letter, State};
use crate::{Error, Result};

/// The states of a behaviour graph that lie within some distance of its initial state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    /// The states, nearest first. The exit points lead to the dead state.
    pub graph: DeterministicBuf,
    /// The first configuration that reaches each state, or `None` for the dead state.
    pub configurations: Vec<Option<Configuration>>,
}

impl OneCounterBuf {
    /// The states of the behaviour graph that words of at most `depth` letters reach.
    ///
    /// # Errors
    /// If it has a capacity, or deciding which configurations are equivalent passes its limit.
    ///
    /// ```
    /// # let text = "roca v1\nalphabet ( )\ninitial q\nfinal q\nq ( any -> q inc\nq ) any -> q dec";
    /// # let nested = lariat::format::roca::read_automaton(text)?.table;
    /// // Depths 0 to 3, and the dead state.
    /// assert_eq!(nested.unfold(3)?.graph.state_count(), 5);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn unfold(&self, depth: usize) -> Result<Segment> {
        if self.capacity.is_some() {
            return Err(Error::unsupported("a counter with a capacity cannot be unfolded"));
        }
        for doublings in 0.. {
            let Some(signatures) = Signatures::new(self, depth, 16 << doublings) else { break };
            let (segment, merged) = self.cut(depth, &signatures)?;
            let families = (merged.len() + self.state_count()) << (4 + doublings);
            if invariant::prove([self; 2], &merged, families.min(1 << 21)) {
                return Ok(segment);
            }
        }
        Cancellation::current().check()?;
        let limit = MAX_SIGNATURE_STEPS;
        Err(Error::limit(format!(
            "deciding which configurations up to depth {depth} are equivalent passes the limit of \
             {limit} steps"
        ))
        .with_help("choose a smaller depth, unless only very long words tell them apart"))
    }

    /// The segment if positions with equal signatures are equivalent, and the pairs taken to be so.
    fn cut(&self, depth: usize, signatures: &Signatures) -> Result<(Segment, Vec<[Position; 2]>)> {
        let unless_dead = |position: Position| {
            position.filter(|_| signatures.of(position) != signatures.of(None))
        };
        let first = unless_dead(self.start());
        let mut classes = IndexMap::<_, _, FxBuildHasher>::default();
        classes.insert(signatures.of(first), (first, 0));
        let (mut next, mut merged, mut expanded) = (Vec::new(), vec![[self.start(), first]], 0);
        let mut growth = Growth::default();
        while let Some((_, &(position, distance))) = classes.get_index(expanded) {
            growth.check(BytesPer::BUILDING.of(classes.len(), next.len()))?;
            for letter in Letter::range(self.letters) {
                let successor = self.step(position, letter);
                let is_exit = distance >= depth && !classes.contains_key(&signatures.of(successor));
                let successor = successor.filter(|_| !is_exit || unless_dead(successor).is_none());
                let class = classes.entry(signatures.of(successor));
                next.push(State::at(class.index()));
                merged.push([successor, class.or_insert((unless_dead(successor), distance + 1)).0]);
            }
            expanded += 1;
        }
        let configurations: Vec<_> = classes.values().map(|&(first, _)| first).collect();
        merged.retain(|[position, first]| position != first);
        let accepting = configurations.iter().map(|&at| self.accepts_at(at)).collect();
        let graph = DeterministicBuf::from_tables(self.letters, next, accepting)?;
        Ok((Segment { graph, configurations }, merged))
    }
}

impl CounterAutomaton {
    /// [`OneCounterBuf::unfold`] as the paper draws it, without the dead state or the exit points.
    /// A state is named after its first configuration, as in `q1,3`.
    ///
    /// # Errors
    /// As [`OneCounterBuf::unfold`].
    pub fn unfold(&self, depth: usize) -> Result<FiniteAutomaton> {
        let Segment { graph, configurations } = self.table.unfold(depth)?;
        let dead = configurations.iter().position(Option::is_none).map(State::at);
        let shown = State::range(graph.state_count()).filter(|&q| q.0 == 0 || Some(q) != dead);
        let renumber = |edge: Edge| {
            let after_dead = dead.is_some_and(|dead| edge.target > dead);
            Edge { target: State(edge.target.0 - u32::from(after_dead)), ..edge }
        };
        let view = graph.view();
        let rows = shown.clone().map(|state| {
            let edges = view.edges(state).filter(|edge| Some(edge.target) != dead);
            (graph.is_accepting(state), edges.map(renumber))
        });
        let table = NondeterministicBuf::from_rows(graph.letter_count(), State(0), rows)?;
        let name = |state: State| {
            let at = configurations[state.index()].unwrap_or(self.table.view().start());
            format!("{},{}", self.state_names[at.state.index()], at.counter)
        };
        let state_names = shown.map(name).collect();
        Ok(FiniteAutomaton { alphabet: self.alphabet.clone(), state_names, table })
    }
}
