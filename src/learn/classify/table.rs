//! Angluin's observation table, with Maler and Pnueli's rule for counterexamples.
//!
//! There is a row for each state and each edge, and a column for each experiment. An edge leads to
//! the state with the same row. The columns are closed under suffixes and the states' rows differ,
//! so the table is always consistent, and only needs closing.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::Transition;
use super::{Classifier, Experiment, Graph, Language, Witness};
use crate::Result;
use crate::learn::{Purpose, Session};
use crate::model::{Letter, State};

type Row = Vec<bool>;

/// A hypothesis whose states are the distinct rows of a table of answers.
pub(crate) struct ObservationTable<K: Language> {
    graph: Graph,
    columns: IndexSet<K::Query, FxBuildHasher>,
    /// The states' rows, which hold confirmed answers.
    state_rows: Vec<Row>,
    /// The edges' rows, by source and letter.
    edge_rows: Vec<Vec<Row>>,
}

impl<K: Language> ObservationTable<K> {
    pub fn new(letters: usize) -> Self {
        Self {
            graph: Graph::new(letters),
            columns: IndexSet::default(),
            state_rows: vec![Row::new()],
            edge_rows: Vec::new(),
        }
    }

    /// Each experiment, with its answer after the access word of `state`.
    pub fn cells(&self, state: State) -> impl Iterator<Item = (&K::Query, bool)> {
        self.columns.iter().zip(self.state_rows[state.index()].iter().copied())
    }

    /// The queries for the row of `word`, from column `first` on.
    fn queries(&self, word: &[Letter], first: usize) -> impl Iterator<Item = K::Query> {
        self.columns[first..].iter().map(|column| column.after(word))
    }

    fn confirmed(&self, session: &mut Session<K>, word: &[Letter], first: usize) -> Result<Row> {
        self.queries(word, first).map(|query| session.confirm(&query)).collect()
    }

    /// Fills in the new columns, and makes a state of each row that no state has.
    fn close(&mut self, session: &mut Session<K>) -> Result<()> {
        let mut states = FxHashMap::default();
        for state in State::range(self.graph.state_count()) {
            let filled = self.state_rows[state.index()].len();
            let cells = self.confirmed(session, self.graph.access(state), filled)?;
            self.state_rows[state.index()].extend(cells);
            states.insert(self.state_rows[state.index()].clone(), state);
        }
        let mut source = State(0);
        while source.index() < self.graph.state_count() {
            self.fill_edges(session, source)?;
            for edge in self.graph.edges(source) {
                if !states.contains_key(self.row(edge)) {
                    self.confirm_row(session, edge)?;
                }
                let row = self.row(edge).clone();
                let target = *states.entry(row).or_insert_with_key(|row| {
                    self.state_rows.push(row.clone());
                    self.graph.add_state(edge)
                });
                self.graph.set_target(edge, target);
            }
            source.0 += 1;
        }
        session.meter().set_states(self.graph.state_count());
        Ok(())
    }

    fn fill_edges(&mut self, session: &mut Session<K>, source: State) -> Result<()> {
        if source.index() == self.edge_rows.len() {
            self.edge_rows.push(self.graph.edges(source).map(|_| Row::new()).collect());
        }
        let filled = self.edge_rows[source.index()][0].len();
        let words: Vec<_> = self.graph.edges(source).map(|edge| self.graph.word(edge)).collect();
        let queries = words.iter().flat_map(|word| self.queries(word, filled));
        let mut answers = session.ask_all(queries, Purpose::Learning)?.into_iter();
        for row in &mut self.edge_rows[source.index()] {
            row.extend(answers.by_ref().take(self.columns.len() - filled));
        }
        Ok(())
    }

    fn row(&self, edge: Transition) -> &Row {
        &self.edge_rows[edge.source.index()][edge.letter.index()]
    }

    /// Replaces the row of `edge` by confirmed answers.
    fn confirm_row(&mut self, session: &mut Session<K>, edge: Transition) -> Result<()> {
        let row = self.confirmed(session, &self.graph.word(edge), 0)?;
        self.edge_rows[edge.source.index()][edge.letter.index()] = row;
        Ok(())
    }
}

impl<K: Language> Classifier<K> for ObservationTable<K> {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn separator(&self, one: State, other: State) -> Option<&K::Query> {
        let mut cells = self.cells(one).zip(self.cells(other));
        cells.find(|(ours, theirs)| ours.1 != theirs.1).map(|((column, _), _)| column)
    }

    fn start(&mut self, session: &mut Session<K>, experiments: Vec<K::Query>) -> Result<()> {
        self.columns.extend(experiments);
        self.close(session)
    }

    /// Adds the suffixes of the witness as columns, the shortest first, until a row is new.
    fn refine(&mut self, session: &mut Session<K>, witness: &Witness<K::Query>) -> Result<()> {
        let states = self.graph.state_count();
        for suffixes in witness.word.suffixes() {
            let columns = self.columns.len();
            self.columns.extend(suffixes);
            if self.columns.len() > columns {
                self.close(session)?;
            }
            if self.graph.state_count() > states {
                return Ok(());
            }
        }
        // With all suffixes in place, only a wrong answer in an edge's row can hide the new state.
        if let Some(breakpoint) = witness.breakpoint(&self.graph, session)? {
            self.confirm_row(session, breakpoint.edge)?;
        }
        self.close(session)
    }
}
