//! Maler and Pnueli's learner (1995): an observation table whose columns are lassos.
//!
//! Each cell of a state's row marks the component in which its lasso ends, without a query.

use super::conflict::{ConflictResolver, Findings};
use super::learner::WeakLearner;
use super::loops::{Loop, Marking};
use crate::Result;
use crate::automata::{DeterministicBuf, LassoBuf};
use crate::learn::classify::{Classifier, Experiment, ObservationTable, Witness};
use crate::learn::rounds::Refiner;
use crate::learn::{Session, Weak};
use crate::model::{Letter, State};

/// The loop in which a cell's lasso ends, and that lasso as a possible witness.
type Mark = (Loop, Witness<LassoBuf>);

pub(super) struct MalerPnueli {
    table: ObservationTable<Weak>,
    resolver: ConflictResolver,
}

impl MalerPnueli {
    pub fn new(letters: usize) -> Self {
        Self { table: ObservationTable::new(letters), resolver: ConflictResolver::default() }
    }

    fn mark(&self) -> Marking<Mark> {
        let graph = self.table.graph();
        let mut marking = Marking::new(graph);
        for state in State::range(graph.state_count()) {
            for (column, accepted) in self.table.cells(state) {
                let mark = Loop::of(graph, &column.after(graph.access(state)), accepted);
                marking.add(mark.0.state, accepted, mark);
            }
        }
        marking
    }

    /// A witness from the first conflict, if there is one.
    fn witness(
        &mut self,
        session: &mut Session<Weak>,
        marking: &Marking<Mark>,
    ) -> Result<Option<Witness<LassoBuf>>> {
        let Some((accepted, rejected)) = marking.conflicts().next() else { return Ok(None) };
        let graph = self.table.graph();
        for (last, witness) in [accepted, rejected] {
            if session.confirm(&last.query(graph))? != last.accepted {
                return Ok(Some(witness.clone()));
            }
        }
        self.resolver
            .witness(session, graph, &marking.components, &accepted.0, &rejected.0)
            .map(Some)
    }
}

impl Refiner<Weak> for MalerPnueli {
    fn start(&mut self, session: &mut Session<Weak>) -> Result<()> {
        let letters = Letter::range(self.hypothesis().letter_count());
        self.table.start(session, letters.map(|letter| LassoBuf::new(&[], &[letter])).collect())
    }

    fn hypothesis(&self) -> &DeterministicBuf {
        self.table.graph().automaton()
    }

    fn refine(&mut self, session: &mut Session<Weak>, lasso: &LassoBuf) -> Result<bool> {
        let accepted = self.accepts(lasso);
        let is_wrong = session.refutes(lasso, accepted)?;
        if is_wrong {
            let (_, witness) = Loop::of(self.table.graph(), lasso, !accepted);
            self.table.refine(session, &witness)?;
            self.settle(session)?;
        }
        Ok(is_wrong)
    }

    fn settle(&mut self, session: &mut Session<Weak>) -> Result<()> {
        loop {
            let marking = self.mark();
            marking.apply(self.table.graph_mut());
            let Some(witness) = self.witness(session, &marking)? else { return Ok(()) };
            self.table.refine(session, &witness)?;
        }
    }
}

impl WeakLearner for MalerPnueli {
    fn classifier(&self) -> &dyn Classifier<Weak> {
        &self.table
    }

    fn findings(&self) -> Findings {
        self.resolver.findings
    }
}
