//! Accepted words and their runs, for any acceptance condition.

use super::buchi::Goal;
use super::cycles::Cycles;
use super::explore::Explored;
use super::{Acceptance, LassoBuf, Marks, OmegaAutomaton, witness};
use crate::Result;
use crate::model::{Automaton, Edge, Letter, State};

/// A transition of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The state left.
    pub source: State,
    /// The letter read.
    pub letter: Letter,
    /// The state reached.
    pub target: State,
}

/// A run that takes the moves of `stem` once, and then those of `cycle` for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// The moves from a start state.
    pub stem: Vec<Move>,
    /// The moves that repeat; none if the run is finite.
    pub cycle: Vec<Move>,
}

impl Run {
    /// The same run with each state replaced by its `image`.
    pub(crate) fn mapped(mut self, image: impl Fn(State) -> State) -> Self {
        for step in self.stem.iter_mut().chain(&mut self.cycle) {
            (step.source, step.target) = (image(step.source), image(step.target));
        }
        self
    }
}

impl OmegaAutomaton {
    /// A word that it accepts, if there is one.
    pub fn accepted_word(&self) -> Result<Option<LassoBuf>> {
        self.mapped(Some)?.automaton.reachable_word()
    }

    /// Whether it accepts `word`.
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
    pub fn run_on(&self, word: &LassoBuf) -> Result<Option<Run>> {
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

    /// [`accepted_word`](Self::accepted_word) where every state is known to be reachable.
    pub(crate) fn reachable_word(&self) -> Result<Option<LassoBuf>> {
        let letters = |moves: &[Move]| moves.iter().map(|step| step.letter).collect::<Vec<_>>();
        Ok(self
            .reachable_run()?
            .map(|run| LassoBuf::new(&letters(&run.stem), &letters(&run.cycle))))
    }

    fn reachable_run(&self) -> Result<Option<Run>> {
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
        let path = witness::accepted_word(&Numbered(&buchi))?.expect("the loop is reachable");
        let moves = |numbers: &[Letter]| {
            let taken = numbers.iter().filter_map(|number| {
                let transition = buchi.all_transitions().get(number.index())?;
                let (source, target) = (buchi.source(number.index()), transition.target);
                Some(Move { source, letter: buchi.guards.pick(transition.guard)?, target })
            });
            taken.collect()
        };
        let run = Run { stem: moves(path.stem()), cycle: moves(path.cycle()) };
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
