//! Accepted words and their runs, for any acceptance condition.
//!
//! The accepting loop that is nearest to the start is turned into a Büchi automaton, in which the
//! core finds a lasso. A given word is run through the product with an automaton for that word.

use super::acceptance::{Acceptance, Marks};
use super::automaton::OmegaAutomaton;
use super::buchi::Goal;
use super::cycles::Cycles;
use super::explore::Explored;
use crate::Result;
use crate::automata::witness;
use crate::automata::word::LassoBuf;
use crate::model::{Automaton, Edge, Letter, State};

/// A transition of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunStep {
    /// The state left.
    pub source: State,
    /// The letter read.
    pub letter: Letter,
    /// The state reached.
    pub target: State,
}

/// A run that takes the steps of `stem` once, and then those of `cycle` for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LassoRun {
    /// The steps from a start state.
    pub stem: Vec<RunStep>,
    /// The steps that repeat; none if the run is finite.
    pub cycle: Vec<RunStep>,
}

impl LassoRun {
    /// The same run with each state replaced by its `image`.
    pub(super) fn mapped(mut self, image: impl Fn(State) -> State) -> Self {
        for step in self.stem.iter_mut().chain(&mut self.cycle) {
            (step.source, step.target) = (image(step.source), image(step.target));
        }
        self
    }
}

impl OmegaAutomaton {
    /// A word that it accepts, if there is one.
    ///
    /// # Errors
    /// If the search for accepting cycles passes its limit.
    pub fn accepted_lasso(&self) -> Result<Option<LassoBuf>> {
        self.mapped(Some)?.automaton.reachable_lasso()
    }

    /// Whether it accepts `word`.
    ///
    /// # Errors
    /// If the product or the search for its cycles passes a limit.
    ///
    /// ```
    /// use lariat::automata::{Alphabet, DeterministicBuf, LassoBuf, OmegaAutomaton};
    /// use lariat::model::{Letter, State};
    ///
    /// let next = [0, 1, 0, 1].map(State).to_vec();
    /// let table = DeterministicBuf::from_tables(2, next, vec![false, true])?;
    /// let often = OmegaAutomaton::from_table(Alphabet::propositions(["tick"])?, &table)?;
    /// assert!(often.accepts(&LassoBuf::new(&[], &[Letter(0), Letter(1)]))?);
    /// assert!(!often.accepts(&LassoBuf::new(&[Letter(1)], &[Letter(0)]))?);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn accepts(&self, word: &LassoBuf) -> Result<bool> {
        Ok(!self.runs_on(word)?.automaton.is_empty()?)
    }

    /// An accepting run on `word`, if there is one.
    pub(crate) fn run_on(&self, word: &LassoBuf) -> Result<Option<LassoRun>> {
        let Explored { automaton, keys } = self.runs_on(word)?;
        Ok(automaton.reachable_run()?.map(|run| run.mapped(|pair| keys[pair.index()].0)))
    }

    /// The product with the automaton that reads only `word`.
    fn runs_on(&self, word: &LassoBuf) -> Result<Explored<(State, State)>> {
        let letters = [word.stem(), word.cycle()].concat();
        let blank = Self::new(self.alphabet.clone(), Acceptance::ALWAYS);
        let reader = blank.explore([0], |at, state| {
            let guard = state.guards.letter(letters[at]);
            state.add(
                guard,
                Marks::NONE,
                if at + 1 < letters.len() { at + 1 } else { word.stem().len() },
            );
            Ok(())
        })?;
        self.product(&reader.automaton)
    }

    /// [`accepted_lasso`](Self::accepted_lasso) where every state is known to be reachable.
    pub(super) fn reachable_lasso(&self) -> Result<Option<LassoBuf>> {
        let letters = |steps: &[RunStep]| steps.iter().map(|step| step.letter).collect::<Vec<_>>();
        Ok(self
            .reachable_run()?
            .map(|run| LassoBuf::new(&letters(&run.stem), &letters(&run.cycle))))
    }

    fn reachable_run(&self) -> Result<Option<LassoRun>> {
        // States are numbered breadth first, so this loop is the nearest to the start.
        let loops = Cycles::new(self).meeting(&self.acceptance)?;
        let Some(nearest) = loops.into_iter().min_by_key(|part| part.states[0]) else {
            return Ok(None);
        };
        // Each set that the cycle need not visit can make it shorter.
        let wanted = nearest.seen.sets().fold(nearest.seen, |wanted, set| {
            let fewer = wanted.without(Marks::only(set));
            if self.acceptance.holds_given(fewer, nearest.seen) { fewer } else { wanted }
        });
        let goal = Goal { within: nearest, wanted };
        let Explored { automaton: buchi, keys } = self.buchi_through(&[goal])?;
        let path = witness::accepted_lasso(&Numbered(&buchi))?.expect("the loop is reachable");
        let steps = |numbers: &[Letter]| {
            let taken = numbers.iter().filter_map(|number| {
                let transition = buchi.all_transitions().get(number.index())?;
                let (source, target) = (buchi.source(number.index()), transition.target);
                Some(RunStep { source, letter: buchi.guards.pick(transition.guard)?, target })
            });
            taken.collect()
        };
        let run = LassoRun { stem: steps(path.stem()), cycle: steps(path.cycle()) };
        Ok(Some(run.mapped(|state| keys[state.index()].0)))
    }
}

/// A Büchi automaton as the core sees it: each transition reads its own number, and an added
/// initial state leads to each start on a number that no transition has.
struct Numbered<'a>(&'a OmegaAutomaton);

impl Automaton for Numbered<'_> {
    fn state_count(&self) -> usize {
        self.0.state_count() + 1
    }

    fn initial(&self) -> State {
        State::at(self.0.state_count())
    }

    fn is_accepting(&self, state: State) -> bool {
        state != self.initial() && self.0.state_marks(state) == Marks::BUCHI
    }

    fn slot_count(&self, state: State) -> usize {
        if state == self.initial() { self.0.starts.len() } else { self.0.numbers(state).len() }
    }

    fn edge(&self, state: State, slot: usize) -> Option<Edge> {
        let all = self.0.all_transitions();
        if state == self.initial() {
            return Some(Edge { letter: Letter::at(all.len()), target: *self.0.starts.get(slot)? });
        }
        let number = self.0.numbers(state).nth(slot)?;
        Some(Edge { letter: Letter::at(number), target: all[number].target })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::labels::Alphabet;
    use crate::automata::omega::automaton::Transition;

    /// Two states and two letters. Bit `4 * source + 2 * target + letter` of `edges` is a
    /// transition, which is in the set of its letter.
    fn automaton(edges: u32, acceptance: Acceptance) -> OmegaAutomaton {
        let mut automaton = OmegaAutomaton::new(Alphabet::events(["a", "b"]).unwrap(), acceptance);
        let guards = [0, 1].map(|event| automaton.guards.named(event));
        for source in 0..2 {
            let row = (0..4).filter(|bit| edges >> (4 * source + bit) & 1 == 1).map(|bit| {
                let (marks, guard) = (Marks::only(bit % 2), guards[bit as usize % 2]);
                Transition { target: State(bit / 2), marks, guard }
            });
            automaton.add_state(Marks::NONE, row);
        }
        automaton.starts.push(State(1));
        automaton
    }

    #[test]
    fn a_run_follows_transitions_and_spells_its_word() {
        let both = Acceptance::All(vec![Acceptance::Inf(0), Acceptance::Inf(1)]);
        let cases =
            (0..256).flat_map(|e| [both.clone(), Acceptance::Fin(0)].map(|a| automaton(e, a)));
        for automaton in cases.filter(|automaton| !automaton.is_empty().unwrap()) {
            let word = automaton.accepted_lasso().unwrap().unwrap();
            let run = automaton.run_on(&word).unwrap().unwrap();
            let steps = [&run.stem[..], &run.cycle, &run.cycle[..1]].concat();
            assert_eq!(steps[0].source, State(1));
            assert!(steps.windows(2).all(|pair| pair[0].target == pair[1].source));
            for RunStep { source, letter, target } in steps {
                let mut row = automaton.transitions(source).iter();
                assert!(
                    row.any(|t| t.target == target && automaton.guards.contains(t.guard, letter))
                );
            }
            let letters = |steps: &[RunStep]| steps.iter().map(|s| s.letter).collect::<Vec<_>>();
            assert_eq!(LassoBuf::new(&letters(&run.stem), &letters(&run.cycle)), word);
        }
    }
}
