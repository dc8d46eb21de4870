//! The classification-tree learner, after Alluwaym, Li, Schewe and Tang (2025).
//!
//! It departs from theirs in three ways. One loop marks a whole component, since a counterexample
//! that is no witness conflicts with that loop. Some edges are guessed. And components are marked
//! once for a batch of counterexamples: in between, a new state accepts as the one it split from.

use super::conflict::{ConflictResolver, Findings};
use super::learner::WeakLearner;
use super::loops::{Loop, Marking, path};
use crate::Result;
use crate::automata::{Alphabet, DeterministicBuf, LassoBuf};
use crate::learn::classify::{ClassificationTree, Classifier, Graph, Guessing};
use crate::learn::rounds::Refiner;
use crate::learn::{Session, Weak};

pub(super) struct TreeLearner {
    tree: ClassificationTree<Weak>,
    /// Loops with confirmed answers. A change of the graph may have broken some.
    loops: Vec<Loop>,
    resolver: ConflictResolver,
}

impl TreeLearner {
    pub fn new(letters: usize, alphabet: &Alphabet) -> Self {
        let tree = ClassificationTree::new(letters, Guessing::suited_to(alphabet));
        Self { tree, loops: Vec::new(), resolver: ConflictResolver::default() }
    }

    fn graph(&self) -> &Graph {
        self.tree.graph()
    }

    /// Marks each component with the loops known in it, or else with a new one.
    fn mark(&mut self, session: &mut Session<Weak>) -> Result<Marking<Loop>> {
        let graph = self.tree.graph();
        let mut marking = Marking::new(graph);
        for known in self.loops.drain(..) {
            if graph.automaton().run(known.state, &known.word) == known.state {
                marking.add(known.state, known.accepted, known);
            }
        }
        for component in marking.unmarked() {
            let state = marking.components.members(component)[0];
            let word = path(graph, &marking.components, state, state);
            let accepted = session.confirm(&LassoBuf::new(graph.access(state), &word))?;
            marking.add(state, accepted, Loop { state, word, accepted });
        }
        Ok(marking)
    }
}

impl Refiner<Weak> for TreeLearner {
    fn start(&mut self, session: &mut Session<Weak>) -> Result<()> {
        self.tree.start(session, Vec::new())
    }

    fn hypothesis(&self) -> &DeterministicBuf {
        self.graph().automaton()
    }

    fn refine(&mut self, session: &mut Session<Weak>, lasso: &LassoBuf) -> Result<bool> {
        let mut was_wrong = false;
        while session.refutes(lasso, self.accepts(lasso))? {
            was_wrong = true;
            let (last, witness) = Loop::of(self.graph(), lasso, !self.accepts(lasso));
            if session.confirm(&last.query(self.graph()))? == last.accepted {
                self.loops.push(last);
                break;
            }
            self.tree.refine(session, &witness)?;
        }
        Ok(was_wrong)
    }

    fn settle(&mut self, session: &mut Session<Weak>) -> Result<()> {
        loop {
            let marking = self.mark(session)?;
            marking.apply(self.tree.graph_mut());
            let (graph, components) = (self.tree.graph(), &marking.components);
            let witnesses = marking.conflicts().map(|(accepted, rejected)| {
                self.resolver.witness(session, graph, components, accepted, rejected)
            });
            let witnesses = witnesses.collect::<Result<Vec<_>>>()?;
            self.loops = marking.into_marks();
            if witnesses.is_empty() {
                return Ok(());
            }
            for witness in &witnesses {
                self.tree.refine(session, witness)?;
            }
        }
    }

    fn stop_guessing(&mut self, session: &mut Session<Weak>) -> Result<bool> {
        self.tree.stop_guessing(session)
    }
}

impl WeakLearner for TreeLearner {
    fn classifier(&self) -> &dyn Classifier<Weak> {
        &self.tree
    }

    fn findings(&self) -> Findings {
        self.resolver.findings
    }
}
