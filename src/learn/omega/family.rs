//! A leading automaton with a loop automaton for each state, and how a wrong verdict improves it.
//!
//! A cycle of the leading automaton belongs to the oldest state on it, its *root*. So a lasso is
//! judged by unrolling it until its cycle closes, and reading that from the root.

use super::build::{Colouring, build};
use super::loops::{Lassos, LoopAutomaton};
use super::saturation::{Saturation, saturation};
use super::work::Work;
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf, LassoBuf, ParityBuf, Word};
use crate::learn::classify::{ClassificationTree, Classifier, Guessing, ObservationTable, Witness};
use crate::learn::weak::Loop;
use crate::learn::{Algorithm, Options, Query, Session};
use crate::model::{Letter, State};

/// A lasso whose cycle is read from its root.
struct Rooted {
    /// The lasso, and the length of its stem up to the root.
    witness: Witness<LassoBuf>,
    root: State,
    cycle: Word,
}

/// What a step of refinement has changed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Nothing,
    Loops,
    /// The leading automaton, so that all loop automata start afresh.
    Leading,
}

pub(super) struct Family<K: Lassos> {
    leading: Box<dyn Classifier<K>>,
    /// The edges of the leading automaton when the loop automata were started.
    edges: DeterministicBuf,
    /// Each root's loop automaton, from when it is first needed.
    loops: Vec<Option<LoopAutomaton>>,
    /// The colours of those that are known to be saturated.
    colourings: Vec<Option<Colouring>>,
    /// How often each root's loop automaton has been wrong.
    faults: Vec<u32>,
    guessing: Guessing,
    work: Work,
}

impl<K: Lassos> Family<K> {
    pub fn new(letters: usize, alphabet: &Alphabet, options: &Options) -> Self {
        let guessing = Guessing::suited_to(alphabet);
        let leading: Box<dyn Classifier<K>> = match options.algorithm {
            Algorithm::Tree => Box::new(ClassificationTree::new(letters, guessing)),
            Algorithm::Table => Box::new(ObservationTable::new(letters)),
        };
        let edges = leading.graph().automaton().clone();
        let work = Work::new(&options.meter);
        let (loops, colourings, faults) = (vec![None], vec![None], vec![0]);
        Self { leading, edges, loops, colourings, faults, guessing, work }
    }

    pub fn leading(&self) -> &dyn Classifier<K> {
        &*self.leading
    }

    pub fn start(&mut self, session: &mut Session<K>) -> Result<()> {
        self.leading.start(session, Vec::new())
    }

    /// Guesses no more, and tells whether any edge was a guess.
    pub fn stop_guessing(&mut self, session: &mut Session<K>) -> Result<bool> {
        let mut any = self.leading.stop_guessing(session)?;
        self.guessing = Guessing::Nothing;
        self.follow_leading()?;
        for (automaton, colouring) in self.loops.iter_mut().zip(&mut self.colourings) {
            if let Some(automaton) = automaton
                && automaton.stop_guessing(session, &mut self.work)?
            {
                (any, *colouring) = (true, None);
            }
        }
        Ok(any)
    }

    /// Refines the family until it fits all known answers, and judges all spellings of a word
    /// alike. Gives a parity automaton for its language.
    pub fn settle(&mut self, session: &mut Session<K>) -> Result<ParityBuf> {
        loop {
            self.replay(session)?;
            if self.saturate(session)? == Change::Nothing {
                let colourings: Vec<_> = self.colourings.iter().flatten().collect();
                let loops: Vec<_> = self.loops.iter().flatten().collect();
                return build(&self.edges, &loops, &colourings, &mut self.work);
            }
        }
    }

    /// Goes round the known answers until the family is right on them all.
    fn replay(&mut self, session: &mut Session<K>) -> Result<()> {
        let (mut next, mut right) = (0, 0);
        while right < session.answers(0).len() {
            let known = session.answers(next).next().map(|(lasso, _)| self.rooted(lasso));
            let Some(rooted) = known else {
                next = 0;
                continue;
            };
            self.work.spend(32 + 2 * rooted.witness.word.symbols() + 2 * rooted.cycle.len())?;
            (next, right) = match self.improve(session, &rooted)? {
                Change::Nothing => (next + 1, right + 1),
                Change::Loops => (next, 0),
                // Early answers are about short words, which make the best experiments.
                Change::Leading => (0, 0),
            };
        }
        Ok(())
    }

    /// Colours each loop automaton, or mends the first that judges two spellings differently.
    fn saturate(&mut self, session: &mut Session<K>) -> Result<Change> {
        let known = session.answers(0).len();
        for root in State::range(self.loops.len()) {
            if self.colourings[root.index()].is_some() {
                continue;
            }
            self.open(session, root)?;
            let automaton = self.loops[root.index()].as_ref().expect("it was just opened");
            let (cycle, other, offset) = match saturation(automaton, &mut self.work)? {
                Saturation::Saturated(idempotent) => {
                    let colouring = Colouring::new(automaton, &idempotent, &mut self.work)?;
                    self.colourings[root.index()] = Some(colouring);
                    continue;
                }
                Saturation::Power(cycle, exponent) => (cycle.clone(), cycle.repeat(exponent), 0),
                Saturation::Rotation(x, y) => {
                    ([&x[..], &y].concat(), [&y[..], &x].concat(), x.len())
                }
            };
            // One word, spelled twice: the family is wrong on one of the spellings.
            let stem = self.leading.graph().access(root).to_vec();
            for (cycle_read, skipped) in [(cycle.clone(), 0), (other, offset)] {
                let word = LassoBuf::new(&stem, &cycle);
                let witness = Witness { word, length: stem.len() + skipped };
                let change = self.improve(session, &Rooted { witness, root, cycle: cycle_read })?;
                if change != Change::Nothing {
                    return Ok(change);
                }
            }
            // A vote has changed the answer between the two.
            return Ok(Change::Loops);
        }
        Ok(if session.answers(0).len() > known { Change::Loops } else { Change::Nothing })
    }

    fn rooted(&self, lasso: &LassoBuf) -> Rooted {
        let (Loop { mut state, word: mut cycle, .. }, mut witness) =
            Loop::of(self.leading.graph(), lasso, false);
        let (mut root, mut offset) = (state, 0);
        for (read, &letter) in cycle.iter().enumerate() {
            if state < root {
                (root, offset) = (state, read);
            }
            state = self.edges.next(state, letter);
        }
        cycle.rotate_left(offset);
        witness.length += offset;
        Rooted { witness, root, cycle }
    }

    /// The loop automaton of `root`.
    fn open(&mut self, session: &mut Session<K>, root: State) -> Result<&LoopAutomaton> {
        let (graph, work) = (self.leading.graph(), &mut self.work);
        Ok(match &mut self.loops[root.index()] {
            Some(automaton) => automaton,
            none => none.insert(LoopAutomaton::new(session, graph, root, self.guessing, work)?),
        })
    }

    /// Takes one step towards the right verdict on `lasso`, if the present one is wrong.
    fn improve(&mut self, session: &mut Session<K>, lasso: &Rooted) -> Result<Change> {
        let Rooted { witness, root, cycle } = lasso;
        let automaton = self.open(session, *root)?;
        let reached = automaton.run(cycle);
        let verdict = automaton.is_accepting(reached);
        if !session.refutes(&witness.word, verdict)? {
            return Ok(Change::Nothing);
        }
        // The loop automaton takes the cycle for this one, on which its verdict is right.
        let model = automaton.access(reached).to_vec();
        let stem = self.leading.graph().access(*root).to_vec();
        if session.confirm(&LassoBuf::new(&stem, cycle))? == verdict {
            return self.refine_leading(session, witness);
        }
        // A wrong guess of the leading automaton would cost the loop automaton many states.
        self.leading.check_guesses(session, *root, &[&cycle[..], &model].concat())?;
        if self.follow_leading()? == Change::Leading {
            return Ok(Change::Leading);
        }
        // So would a missing state. Looking for one seldom succeeds, so it is done ever more rarely.
        self.faults[root.index()] += 1;
        if self.faults[root.index()].is_power_of_two() {
            for (first, then, expected) in [(&model, cycle, !verdict), (cycle, &model, verdict)] {
                let word = LassoBuf::new(&[&stem[..], first].concat(), then);
                if session.confirm(&word)? != expected {
                    let length = stem.len() + first.len();
                    return self.refine_leading(session, &Witness { word, length });
                }
            }
        }
        self.refine_loops(session, *root, cycle)
    }

    fn refine_loops(
        &mut self,
        session: &mut Session<K>,
        root: State,
        cycle: &[Letter],
    ) -> Result<Change> {
        self.colourings[root.index()] = None;
        if let Some(automaton) = &mut self.loops[root.index()] {
            automaton.refine(session, cycle, &mut self.work)?;
        }
        Ok(Change::Loops)
    }

    fn refine_leading(
        &mut self,
        session: &mut Session<K>,
        witness: &Witness<LassoBuf>,
    ) -> Result<Change> {
        self.leading.refine(session, witness)?;
        Ok(self.follow_leading()?.max(Change::Loops))
    }

    /// Drops the loop automata if the leading automaton has changed.
    fn follow_leading(&mut self) -> Result<Change> {
        let edges = self.leading.graph().automaton();
        self.work.spend(edges.state_count() * edges.letter_count())?;
        if *edges == self.edges {
            return Ok(Change::Nothing);
        }
        self.edges = edges.clone();
        let states = State::range(edges.state_count());
        self.loops = states.clone().map(|_| None).collect();
        self.colourings = states.map(|_| None).collect();
        self.faults.resize(edges.state_count(), 0);
        Ok(Change::Leading)
    }
}
