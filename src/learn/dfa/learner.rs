//! The incremental DFA learner, which the one-counter learner also builds on.

use crate::Result;
use crate::automata::{DeterministicBuf, Word};
use crate::learn::classify::{
    ClassificationTree, Classifier, Guessing, Language, ObservationTable, Witness,
};
use crate::learn::rounds::Refiner;
use crate::learn::testing::Machine;
use crate::learn::{Algorithm, Session};
use crate::model::State;

/// A DFA that grows by counterexamples. Its states keep their numbers, and are known to differ.
pub(crate) struct DfaLearner<K: Language> {
    classifier: Box<dyn Classifier<K>>,
    /// How many states have been asked whether they accept.
    labelled: usize,
    /// Whether a target that keeps counting ends the run.
    refuses_counters: bool,
}

impl<K: Language<Query = Word>> DfaLearner<K> {
    /// One rejecting state. Nothing is asked before [`Refiner::start`].
    pub fn new(letters: usize, algorithm: Algorithm) -> Self {
        let classifier: Box<dyn Classifier<K>> = match algorithm {
            Algorithm::Tree => Box::new(ClassificationTree::new(letters, Guessing::Nothing)),
            Algorithm::Table => Box::new(ObservationTable::new(letters)),
        };
        Self { classifier, labelled: 0, refuses_counters: false }
    }

    /// Sets whether a target that keeps counting ends the run.
    pub(super) fn refuse_counters(self, refuses_counters: bool) -> Self {
        Self { refuses_counters, ..self }
    }

    fn label(&mut self, session: &mut Session<K>) -> Result<()> {
        let graph = self.classifier.graph_mut();
        for state in (self.labelled..graph.state_count()).map(State::at) {
            let accepting = session.confirm(&graph.access(state).to_vec())?;
            graph.set_accepting(state, accepting);
        }
        self.labelled = graph.state_count();
        Ok(())
    }
}

impl<K: Language<Query = Word>> Refiner<K> for DfaLearner<K> {
    fn start(&mut self, session: &mut Session<K>) -> Result<()> {
        self.classifier.start(session, vec![Word::new()])?;
        self.label(session)
    }

    fn hypothesis(&self) -> &DeterministicBuf {
        self.classifier.graph().automaton()
    }

    fn check_class(&self, session: &mut Session<K>) -> Result<()> {
        if !self.refuses_counters {
            return Ok(());
        }
        session
            .refuse_endless_counter(&Machine::acceptor(self.hypothesis().clone()), Session::confirm)
    }

    /// Adds states until the DFA is right on `word`.
    fn refine(&mut self, session: &mut Session<K>, word: &Word) -> Result<bool> {
        let was_wrong = session.refutes(word, self.accepts(word))?;
        let witness = Witness { word: word.clone(), length: word.len() };
        while session.refutes(word, self.accepts(word))? {
            self.classifier.refine(session, &witness)?;
            self.label(session)?;
        }
        Ok(was_wrong)
    }
}
