//! Inclusion in a deterministic Büchi automaton, on tables that the core can search.

use rustc_hash::FxHashMap;

use super::acceptance::Marks;
use super::automaton::{OmegaAutomaton, Transition};
use crate::Result;
use crate::automata::labels::Guard;
use crate::automata::tables::{DeterministicBuf, NondeterministicBuf};
use crate::automata::witness::{self, MAX_PAIRS, MAX_REACHABLE};
use crate::automata::word::LassoBuf;
use crate::check::witness_words;
use crate::graph::{Components, Numbering, Product};
use crate::memory::{BytesPer, check_memory};
use crate::model::{Automaton, Edge, Letter, State};

/// Tables pay off only while the property tells few classes of letters apart. A judgement.
const MAX_CLASSES: usize = 64;

/// Of a product with more than [`MAX_PAIRS`] only the reachable part is stored, with at most this
/// many edges. A judgement.
const MAX_EDGES: usize = 1 << 28;

/// To store the reachable part, and to search it.
const PRODUCT: BytesPer = BytesPer { state: 128, transition: 20 };

/// A system and a property over enough letters to show every way in which their guards meet.
pub(super) struct Tables {
    system: NondeterministicBuf,
    spec: DeterministicBuf,
    /// The letter behind each column.
    letters: Vec<Letter>,
}

impl Tables {
    /// Both have Büchi marks on states. `None` if the tables would dwarf the automata.
    pub(super) fn new(system: &OmegaAutomaton, spec: &OmegaAutomaton) -> Result<Option<Self>> {
        let (read, tested) = (system.used_guards(), spec.used_guards());
        let room = (1 << 20) + 16 * (system.all_transitions().len() + spec.all_transitions().len());
        let mut guards = system.guards.clone();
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

    pub(super) fn excluded_word(&self) -> Result<Option<LassoBuf>> {
        let system = self.system.view();
        let pairs = system.state_count().saturating_mul(self.spec.state_count());
        if pairs <= MAX_PAIRS && check_memory(witness_words(pairs).saturating_mul(4)).is_ok() {
            let word = witness::excluded_word(&system, self.spec.view())?;
            return Ok(word.map(|word| self.spell(&word, |column| column.index())));
        }
        let product = self.reachable_product()?;
        let is_met = Vec::from_iter(product.pairs().iter().map(|it| self.spec.is_accepting(it.1)));
        if !self.has_rejected_cycle(&product, &is_met) {
            return Ok(None);
        }
        // All that is left of the property is whether the last step accepted.
        let width = 2 * self.letters.len();
        let next = (0..2 * width).map(|cell| State::at(cell % 2)).collect();
        let last_step = DeterministicBuf::from_tables(width, next, vec![false, true])?;
        let word = witness::excluded_word(&self.runs(&product, &is_met)?.view(), last_step.view())?;
        Ok(word.map(|word| self.spell(&word, |letter| letter.index() / 2)))
    }

    fn reachable_product(&self) -> Result<Product> {
        let (system, spec) = (self.system.view(), &self.spec);
        let edges = |state| system.row(state).iter().map(|edge| (edge.letter, edge.target));
        let all_pairs = system.state_count().saturating_mul(spec.state_count());
        let mut product =
            Product::new((system.initial(), State(0)), system.state_count(), MAX_EDGES);
        while !product.is_complete() {
            let (pairs, level) = (product.pairs().len(), &product.pairs()[product.expanded()..]);
            if pairs > MAX_REACHABLE {
                return Err(witness::too_many_reachable());
            }
            let added: usize = level.iter().map(|pair| system.row(pair.0).len()).sum();
            check_memory(
                PRODUCT.of(all_pairs.min(pairs + added), product.targets().len() + added),
            )?;
            product.expand_level(edges, |state, column| spec.next(state, column))?;
        }
        Ok(product)
    }

    /// Whether the system accepts on some cycle of pairs at none of which the property `is_met`.
    fn has_rejected_cycle(&self, product: &Product, is_met: &[bool]) -> bool {
        let components = Components::new(is_met.len(), |pair| {
            let row = if is_met[pair.index()] { &[] } else { product.row(pair) };
            row.iter().copied().filter(|target| !is_met[target.index()])
        });
        let cyclic = (0..components.count()).filter(|&it| components.has_cycle(it));
        let mut on_cycles = cyclic.flat_map(|component| components.members(component));
        on_cycles.any(|pair| self.system.view().is_accepting(product.pairs()[pair.index()].0))
    }

    /// The product as a system. Its letter is twice the column, and one more if the property comes
    /// to an accepting state.
    fn runs(&self, product: &Product, is_met: &[bool]) -> Result<NondeterministicBuf> {
        let system = self.system.view();
        let rows = (0..).map(State).zip(product.pairs()).map(|(pair, &(state, _))| {
            let row = system.row(state).iter().zip(product.row(pair)).map(|(edge, &target)| Edge {
                letter: Letter(2 * edge.letter.0 + u32::from(is_met[target.index()])),
                target,
            });
            (system.is_accepting(state), row)
        });
        NondeterministicBuf::from_rows(2 * self.letters.len(), State(0), rows)
    }

    fn spell(&self, word: &LassoBuf, column: fn(Letter) -> usize) -> LassoBuf {
        let spell =
            |part: &[Letter]| Vec::from_iter(part.iter().map(|&it| self.letters[column(it)]));
        LassoBuf::new(&spell(word.stem()), &spell(word.cycle()))
    }
}

impl OmegaAutomaton {
    /// This automaton, which has Büchi marks on states, with `width` letters.
    ///
    /// An edge for each transition and column that it reads. Unless there is exactly one start, an
    /// added initial state has the edges of them all.
    pub(crate) fn edge_table(
        &self,
        width: usize,
        columns: &FxHashMap<Guard, Vec<Letter>>,
    ) -> Result<NondeterministicBuf> {
        let mut by_guard = vec![&[][..]; self.guards.count()];
        columns.iter().for_each(|(guard, read)| by_guard[guard.index()] = read);
        let count = self.all_transitions().iter().map(|t| by_guard[t.guard.index()].len()).sum();
        check_memory(BytesPer { state: 10, transition: 16 }.of(self.state_count(), count))?;
        let (initial, added) = match self.starts[..] {
            [only] => (only, 0),
            _ => (State::at(self.state_count()), 1),
        };
        let from_starts = self.starts.iter().flat_map(|&start| self.transitions(start));
        let from_starts = Vec::from_iter(from_starts.copied());
        let states = State::range(self.state_count());
        let rows = states.map(|it| (self.state_marks(it) == Marks::BUCHI, self.transitions(it)));
        let rows = rows.chain([(true, &from_starts[..])].into_iter().take(added));
        let edges = |t: &Transition| {
            let target = t.target;
            by_guard[t.guard.index()].iter().map(move |&letter| Edge { letter, target })
        };
        let rows = rows.map(|(accepts, row)| (accepts, row.iter().flat_map(edges)));
        NondeterministicBuf::from_rows(width, initial, rows)
    }
}
