//! Whether every infinite word of a system has a property.
//!
//! Against a deterministic Büchi automaton, both are turned into tables and the core walks their
//! product in place. Otherwise the product with the complement is built and searched.

use rustc_hash::FxHashMap;

use super::acceptance::{Acceptance, Marks};
use super::automaton::{OmegaAutomaton, Property};
use super::cycles::Cycles;
use super::residuals::{Condition, Residuals};
use super::safra::cannot_determinize;
use crate::Result;
use crate::automata::labels::Guard;
use crate::automata::tables::{DeterministicBuf, NondeterministicBuf};
use crate::automata::witness;
use crate::automata::word::LassoBuf;
use crate::graph::Numbering;
use crate::model::{Edge, Letter, State};

/// Tables pay off only while the property tells few classes of letters apart. A judgement.
const MAX_CLASSES: usize = 64;

impl Property {
    /// An automaton for all other words.
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if there is no negation and the
    /// automaton cannot be determinised.
    pub fn complement(&self) -> Result<OmegaAutomaton> {
        match &self.negation {
            Some(negation) => Ok(negation.clone()),
            None => Ok(self.automaton.determinized()?.dual()),
        }
    }
}

impl OmegaAutomaton {
    /// A word that this automaton accepts and `spec` does not, if there is one.
    ///
    /// # Errors
    /// As [`Property::complement`], or if the product passes its limit.
    ///
    /// # Panics
    /// If the alphabets differ: [`check`](crate::verify::check) matches them by name.
    pub fn excluded_word(&self, spec: &Property) -> Result<Option<LassoBuf>> {
        assert_eq!(self.alphabet, spec.automaton.alphabet, "the alphabets differ");
        let complete = match &spec.negation {
            None => spec.automaton.determinized()?,
            Some(negation) => match spec.automaton.completed()? {
                Some(complete) => complete,
                None => return self.intersection(negation)?.reachable_lasso(),
            },
        };
        if let Some(buchi) = complete.deterministic_buchi()?
            && let Some(tables) = Tables::new(self.to_buchi()?, &buchi)?
        {
            return tables.excluded_word();
        }
        self.intersection(&complete.dual())?.reachable_lasso()
    }

    /// This automaton, which has Büchi marks on states, with `width` letters.
    ///
    /// An edge for each transition and column that it reads. Unless there is exactly one start, an
    /// added initial state has the edges of them all.
    pub(crate) fn edge_table(
        &self,
        width: usize,
        columns: &FxHashMap<Guard, Vec<Letter>>,
    ) -> Result<NondeterministicBuf> {
        let edges = |state: State| {
            self.transitions(state).iter().flat_map(|t| {
                columns[&t.guard].iter().map(|&letter| Edge { letter, target: t.target })
            })
        };
        let states = State::range(self.state_count());
        let mut rows: Vec<(bool, Vec<_>)> =
            states.map(|q| (self.state_marks(q) == Marks::BUCHI, edges(q).collect())).collect();
        let initial = match self.starts[..] {
            [only] => only,
            _ => {
                rows.push((true, self.starts.iter().flat_map(|&start| edges(start)).collect()));
                State::at(self.state_count())
            }
        };
        NondeterministicBuf::from_rows(width, initial, rows)
    }

    /// A complete deterministic automaton for the same language.
    fn determinized(&self) -> Result<Self> {
        if let Some(complete) = self.completed()? {
            return Ok(complete);
        }
        let residuals = Residuals::of(self, None)?;
        match residuals.minimal_weak()? {
            Some(minimal) => Ok(minimal),
            None if matches!(residuals.condition, Condition::Exact) => Ok(residuals.automaton),
            None => Err(cannot_determinize()),
        }
    }

    /// This complete deterministic automaton with Büchi marks on states, where that is easy: the
    /// transitions on no rejecting cycle serve as marks if every accepting cycle has one.
    fn deterministic_buchi(&self) -> Result<Option<Self>> {
        if self.acceptance.is_generalized_buchi() {
            return self.to_buchi().map(Some);
        }
        let rejecting = Cycles::new(self).meeting(&self.acceptance.dual())?;
        let on_rejecting = self.transitions_in(&rejecting);
        let marked = self.blank(Acceptance::BUCHI).explore([State(0)], |source, state| {
            for (number, t) in self.numbers(source).zip(self.transitions(source)) {
                state.add(t.guard, Marks::buchi(!on_rejecting[number]), t.target);
            }
            Ok(())
        })?;
        let marked = marked.automaton;
        let unmarked = self.intersection(&marked.clone().dual())?;
        if unmarked.is_empty()? { marked.to_buchi().map(Some) } else { Ok(None) }
    }
}

/// A system and a property over enough letters to show every way in which their guards meet.
struct Tables {
    system: NondeterministicBuf,
    spec: DeterministicBuf,
    /// The letter behind each column.
    letters: Vec<Letter>,
}

impl Tables {
    /// Both have Büchi marks on states. `None` if the tables would dwarf the automata.
    fn new(mut system: OmegaAutomaton, spec: &OmegaAutomaton) -> Result<Option<Self>> {
        let (read, tested) = (system.used_guards(), spec.used_guards());
        let room = (1 << 20) + 16 * (system.all_transitions().len() + spec.all_transitions().len());
        let guards = &mut system.guards;
        let imported: Vec<_> =
            tested.iter().map(|&guard| guards.import(&spec.guards, guard)).collect();
        let most = MAX_CLASSES.min(room / (read.len() + tested.len()).max(1));
        let Some(classes) = guards.partition(&imported, most)? else { return Ok(None) };

        let (mut letters, mut columns_read) = (Numbering::new(), FxHashMap::default());
        for &guard in &read {
            let mut columns = Vec::new();
            for class in &classes {
                let both = guards.and(guard, class.guard)?;
                columns.extend(guards.pick(both).map(|letter| Letter(letters.number(letter).0)));
            }
            columns_read.insert(guard, columns);
        }
        let letters = letters.into_keys();
        if letters.len() * spec.state_count().max(tested.len()) > room {
            return Ok(None);
        }
        let spec = spec.table_of(
            letters.len(),
            |guard| {
                let columns = Letter::range(letters.len());
                columns
                    .filter(|column| spec.guards.contains(guard, letters[column.index()]))
                    .collect()
            },
            |state| spec.state_marks(state) == Marks::BUCHI,
        )?;
        let system = system.edge_table(letters.len(), &columns_read)?;
        Ok(Some(Self { system, spec, letters }))
    }

    fn excluded_word(&self) -> Result<Option<LassoBuf>> {
        let spell = |columns: &[Letter]| -> Vec<_> {
            columns.iter().map(|column| self.letters[column.index()]).collect()
        };
        let word = witness::excluded_word(&self.system.view(), self.spec.view())?;
        Ok(word.map(|word| LassoBuf::new(&spell(word.stem()), &spell(word.cycle()))))
    }
}
