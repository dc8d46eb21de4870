//! Acceptors of finite words over named events.

use crate::Result;
use crate::automata::labels::Alphabet;
use crate::automata::omega::{Explored, MAX_SUBSETS, OmegaAutomaton, VerdictMachine};
use crate::automata::tables::{DeterministicBuf, NondeterministicBuf, check_table_size};
use crate::automata::word::Word;
use crate::graph::Numbering;
use crate::memory::{BytesPer, Growth, check_memory};
use crate::model::{Automaton, Edge, Letter, State};
use crate::monitor::Verdict;

/// To minimise a table, in which every entry is a transition.
const MINIMIZING: BytesPer = BytesPer { state: 128, transition: 40 };

/// A finite acceptor with names, which may be nondeterministic or partial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiniteAutomaton {
    /// The events.
    pub alphabet: Alphabet,
    /// A name for each state.
    pub state_names: Vec<String>,
    /// The states and edges.
    pub table: NondeterministicBuf,
}

impl FiniteAutomaton {
    /// Names the states `s0`, `s1`, ….
    pub fn new(alphabet: Alphabet, table: NondeterministicBuf) -> Self {
        let state_names = (0..table.view().state_count()).map(|q| format!("s{q}")).collect();
        Self { alphabet, state_names, table }
    }

    /// Gives names to a complete deterministic table.
    ///
    /// # Errors
    /// If `dfa` has more letters than `alphabet`.
    pub fn from_table(alphabet: Alphabet, dfa: &DeterministicBuf) -> Result<Self> {
        let view = dfa.view();
        let rows = State::range(dfa.state_count()).map(|q| (dfa.is_accepting(q), view.edges(q)));
        let table = NondeterministicBuf::from_rows(alphabet.names().len(), State(0), rows)?;
        Ok(Self::new(alphabet, table))
    }

    /// The minimal complete deterministic automaton for the same words.
    ///
    /// # Errors
    /// If the subset construction or its table passes a limit.
    ///
    /// ```
    /// use lariat::automata::{Alphabet, FiniteAutomaton, NondeterministicBuf};
    /// use lariat::model::{Edge, Letter, State};
    ///
    /// // The word ends with `b`.
    /// let edges = [(0, 0), (1, 0), (1, 1)].map(|(a, q)| Edge { letter: Letter(a), target: State(q) });
    /// let table = NondeterministicBuf::from_rows(2, State(0), [(false, edges.into()), (true, vec![])])?;
    /// let acceptor = FiniteAutomaton::new(Alphabet::events(["a", "b"])?, table);
    /// assert_eq!(acceptor.determinize()?.state_count(), 2);
    /// # Ok::<(), lariat::Error>(())
    /// ```
    pub fn determinize(&self) -> Result<DeterministicBuf> {
        let table = self.deterministic_table()?;
        let states = table.state_count();
        check_memory(MINIMIZING.of(states, states * table.letter_count()))?;
        Ok(table.minimize_finite())
    }

    /// Some complete deterministic automaton for the same words.
    fn deterministic_table(&self) -> Result<DeterministicBuf> {
        if let Some(table) = self.completed()? {
            return Ok(table);
        }
        let view = self.table.view();
        let source = OmegaAutomaton::from_letters(self.alphabet.clone(), &view)?;
        let Explored { automaton, keys } = source.subsets(|_| false, MAX_SUBSETS)?;
        automaton
            .table(|subset| keys[subset.index()].members.iter().any(|&(q, _)| view.is_accepting(q)))
    }

    /// If it is deterministic: its reachable part, with a rejecting sink for the missing edges.
    fn completed(&self) -> Result<Option<DeterministicBuf>> {
        let (view, letters) = (self.table.view(), self.alphabet.names().len());
        let (mut found, mut next, mut accepting) = (Numbering::new(), Vec::new(), Vec::new());
        let mut growth = Growth::default();
        found.number(Some(view.initial()));
        while let Some(state) = found.next_unexpanded() {
            check_table_size(accepting.len() + 1, letters as u64)?;
            growth.check(MINIMIZING.of(accepting.len(), next.len()))?;
            let mut row = vec![None; letters];
            for &Edge { letter, target } in state.iter().flat_map(|&state| view.row(state)) {
                if *row[letter.index()].get_or_insert(target) != target {
                    return Ok(None);
                }
            }
            next.extend(row.into_iter().map(|target| found.number(target)));
            accepting.push(state.is_some_and(|state| view.is_accepting(state)));
        }
        DeterministicBuf::from_tables(letters, next, accepting).map(Some)
    }

    /// Whether some run on `word` ends in an accepting state.
    pub fn accepts(&self, word: &[Letter]) -> bool {
        let view = self.table.view();
        let reached = word.iter().fold(vec![view.initial()], |states, &letter| {
            let edges = states.iter().flat_map(|&state| view.row(state));
            let mut next: Vec<_> = edges.filter(|e| e.letter == letter).map(|e| e.target).collect();
            next.sort_unstable();
            next.dedup();
            next
        });
        reached.iter().any(|&state| view.is_accepting(state))
    }

    /// The acceptor with its letters numbered as in `events`. It rejects a new event, and loses
    /// its edges on one that is not listed.
    pub(crate) fn over(&self, events: &Alphabet) -> Result<Self> {
        let renamed: Vec<_> = self.alphabet.names().map(|name| events.position(name)).collect();
        let rename =
            |edge: Edge| Some(Edge { letter: Letter::at(renamed[edge.letter.index()]?), ..edge });
        let view = self.table.view();
        let states = State::range(view.state_count());
        let rows = states.map(|q| (view.is_accepting(q), view.edges(q).filter_map(rename)));
        let table = NondeterministicBuf::from_rows(events.names().len(), view.initial(), rows)?;
        Ok(Self { alphabet: events.clone(), state_names: self.state_names.clone(), table })
    }

    /// A shortest word that this acceptor accepts and `spec` does not. Events are matched by name.
    ///
    /// # Errors
    /// If determinising either, or their product, passes a limit.
    pub fn excluded_word(&self, spec: &Self) -> Result<Option<Word>> {
        self.determinize()?.shortest_excluded(&spec.over(&self.alphabet)?.determinize()?)
    }
}

impl VerdictMachine {
    /// The minimal machine for a language of finite words: a trace is holding if it is accepted.
    ///
    /// # Errors
    /// If determinising passes its limit.
    pub fn of_finite(acceptor: &FiniteAutomaton) -> Result<Self> {
        let table = acceptor.determinize()?;
        let verdicts = State::range(table.state_count()).map(|state| {
            let sink = table.row(state).iter().all(|&next| next == state);
            match (sink, table.is_accepting(state)) {
                (true, true) => Verdict::Satisfied,
                (true, false) => Verdict::Violated,
                (false, true) => Verdict::Holding,
                (false, false) => Verdict::Pending,
            }
        });
        let automaton = OmegaAutomaton::from_table(acceptor.alphabet.clone(), &table)?;
        Ok(Self::new(automaton, verdicts.collect()))
    }
}
