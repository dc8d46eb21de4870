//! Minimal machines, with their states numbered breadth first.
//!
//! A weak automaton is first put into the normal form of Löding's "Efficient minimization of
//! deterministic weak ω-automata", after which it is minimised as if it read finite words.

use std::hash::Hash;

use super::explore::Explored;
use super::{Components, DeterministicBuf, Guard, MealyMachine, OmegaAutomaton, Reaction};
use crate::Result;
use crate::graph::Numbering;
use crate::graph::Partition;
use crate::model::State;

/// For each state of a weak automaton, whether it accepts in Löding's normal form. `accepting`
/// tells that for the components that have a cycle.
pub(crate) fn normal_form<I: IntoIterator<Item = State>>(
    components: &Components,
    successors: impl Fn(State) -> I,
    accepting: impl Fn(usize) -> bool,
) -> impl Fn(State) -> bool {
    // The least ranks that never rise along an edge and are even on just the accepting cycles.
    let mut ranks = vec![0_u32; components.count()];
    for component in 0..components.count() {
        let targets = components.members(component).iter().flat_map(|&state| successors(state));
        let floor = targets.map(|target| ranks[components.of(target)]).max().unwrap_or(0);
        let misfit =
            components.has_cycle(component) && accepting(component) != floor.is_multiple_of(2);
        ranks[component] = floor + u32::from(misfit);
    }
    move |state| ranks[components.of(state)].is_multiple_of(2)
}

impl DeterministicBuf {
    /// The minimal automaton for the same finite words.
    ///
    /// ```
    /// use lariat::{automata::DeterministicBuf, model::State};
    ///
    /// let ring = [1, 2, 3, 0].map(State).to_vec();
    /// let even = DeterministicBuf::from_tables(1, ring, vec![true, false, true, false])?;
    /// assert_eq!(even.minimize_finite().state_count(), 2);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    #[must_use]
    pub fn minimize_finite(&self) -> Self {
        self.quotient(|state| self.is_accepting(state))
    }

    /// The minimal automaton for the same infinite words. This one must be weak: the states of a
    /// component all accept or all reject.
    #[must_use]
    pub fn minimize_weak(&self) -> Self {
        let successors = |state| self.row(state).iter().copied();
        let components = self.components();
        let accepting = |component| self.is_accepting(components.members(component)[0]);
        self.quotient(normal_form(&components, successors, accepting))
    }

    fn quotient(&self, accepts: impl Fn(State) -> bool) -> Self {
        let states = State::range(self.state_count());
        let mut partition = Partition::new(states.clone().map(&accepts));
        partition.refine_by_letter(states.flat_map(|source| {
            (0..).zip(self.row(source)).map(move |(letter, &target)| (source, letter, target))
        }));
        let (mut found, mut next, mut accepting) = (Numbering::new(), Vec::new(), Vec::new());
        found.number(partition.representative(State(0)));
        while let Some(state) = found.next_unexpanded() {
            next.extend(
                self.row(state).iter().map(|&to| found.number(partition.representative(to))),
            );
            accepting.push(accepts(state));
        }
        Self::from_tables(self.letter_count(), next, accepting).expect("each state has a row")
    }
}

impl MealyMachine {
    /// The minimal machine with the same outputs. A missing reaction differs from every other.
    /// States are named `s0`, `s1`, ….
    #[must_use]
    pub fn minimize(&self) -> Self {
        let states = State::range(self.state_count());
        let outputs = |state| self.row(state).iter().map(|r| r.map(|r| r.output)).collect();
        let mut partition = Partition::new(states.clone().map::<Vec<_>, _>(outputs));
        partition.refine_by_letter(states.flat_map(|source| {
            let row = (0..).zip(self.row(source));
            row.filter_map(move |(input, &reaction)| Some((source, input, reaction?.target)))
        }));
        let (mut found, mut state_names, mut reactions) =
            (Numbering::new(), Vec::new(), Vec::new());
        let initial = found.number(partition.representative(self.initial));
        while let Some(state) = found.next_unexpanded() {
            let mut merged = |Reaction { output, target }| Reaction {
                output,
                target: found.number(partition.representative(target)),
            };
            reactions.extend(self.row(state).iter().map(|reaction| reaction.map(&mut merged)));
            state_names.push(format!("s{}", state_names.len()));
        }
        let (inputs, outputs) = (self.inputs.clone(), self.outputs.clone());
        Self { inputs, outputs, state_names, initial, reactions }
    }
}

impl OmegaAutomaton {
    /// Merges the states of this deterministic automaton from which every word leads to the same
    /// `colour`. Marks on transitions are not compared.
    pub(crate) fn quotient<C: Hash + Eq>(
        mut self,
        colour: impl Fn(State) -> C,
    ) -> Result<Explored<State>> {
        let states = State::range(self.state_count());
        let mut partition = Partition::new(states.clone().map(colour));
        let edges = states.flat_map(|source| {
            self.transitions(source).iter().map(move |t| (source, t.guard, t.target))
        });
        let edges: Vec<_> = edges.collect();
        partition.refine(edges.into_iter(), |arrivals: &mut Vec<(Guard, State)>| {
            arrivals.sort_unstable_by_key(|&(_, source)| source);
            let merged = arrivals.chunk_by(|a, b| a.1 == b.1).map(|edges| {
                Ok((self.guards.any(edges.iter().map(|&(guard, _)| guard))?, edges[0].1))
            });
            *arrivals = merged.collect::<Result<_>>()?;
            Ok(())
        })?;
        self.mapped(|state| Some(partition.representative(state)))
    }
}
