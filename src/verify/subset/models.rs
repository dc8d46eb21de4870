//! Searching a model that has names and symbolic labels.
//!
//! The core reads single letters. A known target tells only some classes of letters apart, so one
//! letter can stand for each class. An oracle may tell any two apart, so it gets them all.

use rustc_hash::FxHashMap;

use super::oracle::{Settings, SubsetOracle};
use super::tables::search_table;
use crate::automata::{Alphabet, AnyWord, DeterministicBuf, FiniteAutomaton, Guard, LassoBuf};
use crate::automata::{Model, NondeterministicBuf, OmegaAutomaton};
use crate::graph::Product;
use crate::memory::check_memory;
use crate::model::{Automaton, Edge, Letter, State};
use crate::search::Words;
use crate::{Error, ErrorKind, Remedy, Result};

/// The most valuations of propositions for an oracle, or classes of letters for a known target.
/// This and the next are judgements, which keep the table of edges to 32 MiB.
const MAX_LETTERS: usize = 1 << 12;

/// The most edges of a model on infinite words, once each reads one of those letters.
const MAX_EDGES: usize = 1 << 22;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Every word of the model is in the hidden language.
    Subset,
    /// This word of the model is not.
    Counterexample(AnyWord),
    /// The search was cut short, for the stated reason.
    Undecided(String),
}

/// What a search found, and what that cost.
#[derive(Clone, Debug)]
pub struct SearchReport {
    /// How it ended.
    pub finding: Finding,
    /// The names of the counterexample's letters: the model's, and any that only a target has.
    pub alphabet: Alphabet,
    /// How many queries reached the oracle.
    pub subset_queries: u64,
}

/// Looks for a word of `model` outside the language of `oracle`, whose queries are models of the
/// same kind over the same alphabet.
///
/// # Errors
/// If the model is a Mealy machine, has a counter, or has too many letters or edges, or if the
/// oracle fails or contradicts itself. A spent budget is no error, but [`Finding::Undecided`].
///
/// ```
/// use lariat::automata::{CheckOptions, Model, check};
/// use lariat::verify::subset::{Finding, Settings, against_oracle};
///
/// let model = lariat::ltl::read("G(req -> X ack)", None)?.model;
/// let secret = lariat::ltl::read("G F ack", None)?.model;
/// let mut oracle = |query: &Model| Ok(check(query, &secret, &CheckOptions::default())?.is_none());
/// let report = against_oracle(&model, Settings::default(), &mut oracle)?;
/// assert!(matches!(report.finding, Finding::Counterexample(_)));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn against_oracle(
    model: &Model,
    settings: Settings,
    oracle: &mut dyn SubsetOracle<Model>,
) -> Result<SearchReport> {
    let explicit = match model {
        Model::Finite(acceptor) => ExplicitModel::finite(acceptor),
        Model::Omega(property) => ExplicitModel::by_letter(&property.automaton.to_buchi()?)?,
        _ => return Err(unsearchable(model)),
    };
    let max_queries = settings.max_queries.or(Some(Settings::ORACLE_MAX_QUERIES));
    explicit.search(Settings { max_queries, ..settings }, oracle)
}

/// As [`against_oracle`], where the oracle hides `target`. Letters are matched by name.
///
/// # Errors
/// As for [`against_oracle`], or if the target is of another kind or cannot be complemented.
///
/// ```
/// use lariat::verify::subset::{Finding, Settings, against_target};
///
/// let [model, target] = ["G ack", "G F ack"].map(|formula| lariat::ltl::read(formula, None));
/// let report = against_target(&model?.model, &target?.model, Settings::default())?;
/// assert_eq!((report.finding, report.subset_queries), (Finding::Subset, 1));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn against_target(model: &Model, target: &Model, settings: Settings) -> Result<SearchReport> {
    match (model, target) {
        (Model::Finite(acceptor), Model::Finite(target)) => {
            let target = target.over(&acceptor.alphabet)?.determinize()?;
            let mut oracle = |query: &Model| match query {
                Model::Finite(query) => is_within(&query.table, &target),
                _ => Ok(false),
            };
            ExplicitModel::finite(acceptor).search(settings, &mut oracle)
        }
        (Model::Omega(property), Model::Omega(target)) => {
            let alphabet = common_alphabet(model.alphabet(), &target.automaton.alphabet)?;
            let outside = target.relabel(&alphabet)?.complement()?;
            let buchi = property.automaton.relabel(&alphabet)?.to_buchi()?;
            let mut oracle = |query: &Model| match query {
                Model::Omega(query) => query.automaton.intersection(&outside)?.is_empty(),
                _ => Ok(false),
            };
            ExplicitModel::by_class(buchi, &outside)?.search(settings, &mut oracle)
        }
        (Model::Mealy(_) | Model::Counter(_) | Model::CounterMealy(_), _) => {
            Err(unsearchable(model))
        }
        _ => {
            let (model, target) = (model.description(), target.description());
            Err(Error::unsupported(format!("the model is {model}, but the target is {target}"))
                .with_remedy(Remedy::Check, "a check takes models of different kinds"))
        }
    }
}

fn unsearchable(model: &Model) -> Error {
    Error::unsupported(format!("the model is {}", model.description()))
        .with_help("the search takes an acceptor of finite words or an automaton on infinite words")
}

/// The names of both, as the model's sort of letter, so that none of its words is lost.
fn common_alphabet(model: &Alphabet, target: &Alphabet) -> Result<Alphabet> {
    if model.has_events() {
        model.shared_with(target)
    } else {
        model.shared_with(&Alphabet::propositions(target.names())?)
    }
}

/// Whether `target` accepts all the finite words of `query`, which need not be determinised.
fn is_within(query: &NondeterministicBuf, target: &DeterministicBuf) -> Result<bool> {
    let query = query.view();
    let edges = |state| query.edges(state).map(|edge| (edge.letter, edge.target));
    let is_excluded = |&(p, q): &_| query.is_accepting(p) && !target.is_accepting(q);
    let mut product = Product::new((query.initial(), State(0)), query.state_count(), usize::MAX);
    while !product.is_complete() {
        if product.pairs()[product.expanded()..].iter().any(is_excluded) {
            return Ok(false);
        }
        product.expand_level(edges, |q, letter| target.next(q, letter))?;
    }
    Ok(true)
}

/// A model with no symbolic labels. Each edge reads a *column*: an index into `letters`.
struct ExplicitModel {
    table: NondeterministicBuf,
    words: Words,
    alphabet: Alphabet,
    letters: Vec<Letter>,
}

impl ExplicitModel {
    fn finite(acceptor: &FiniteAutomaton) -> Self {
        let (table, alphabet) = (acceptor.table.clone(), acceptor.alphabet.clone());
        let letters = Letter::range(alphabet.names().len()).collect();
        Self { table, words: Words::Finite, alphabet, letters }
    }

    fn by_letter(buchi: &OmegaAutomaton) -> Result<Self> {
        let (alphabet, count) = (&buchi.alphabet, buchi.alphabet.letter_count());
        if count > MAX_LETTERS as u64 && !alphabet.has_events() {
            let (names, most) = (alphabet.names().len(), MAX_LETTERS.ilog2());
            return Err(Error::limit(format!(
                "{names} propositions pass the limit of {most} for a search with an oracle"
            ))
            .with_remedy(
                Remedy::Target,
                "name the valuations that matter as events, or search against a known model",
            ));
        }
        let letters = Letter::range(count as usize).collect();
        Self::infinite(buchi, letters, |guard| buchi.guards.letters(guard))
    }

    fn by_class(mut buchi: OmegaAutomaton, target: &OmegaAutomaton) -> Result<Self> {
        let mut tested = buchi.used_guards();
        let guards = &mut buchi.guards;
        tested
            .extend(target.used_guards().iter().map(|&guard| guards.import(&target.guards, guard)));
        let limit = MAX_LETTERS.max(buchi.alphabet.names().len());
        let classes = guards.partition(&tested, limit)?.ok_or_else(|| {
            Error::limit(format!("the labels pass the limit of {limit} classes of letters"))
                .with_remedy(Remedy::Check, "a check needs no classes")
        })?;
        let mut letters: Vec<_> =
            classes.iter().filter_map(|class| guards.pick(class.guard)).collect();
        letters.sort_unstable();
        let columns = |guard| {
            if buchi.alphabet.has_events() {
                // Most guards are single events, of which there may be as many as there are classes.
                let events = buchi.guards.letters(guard).into_iter();
                return events
                    .filter_map(|it| letters.binary_search(&it).ok())
                    .map(Letter::at)
                    .collect();
            }
            let columns = Letter::range(letters.len());
            columns.filter(|column| buchi.guards.contains(guard, letters[column.index()])).collect()
        };
        Self::infinite(&buchi, letters.clone(), columns)
    }

    fn infinite(
        buchi: &OmegaAutomaton,
        letters: Vec<Letter>,
        columns_of: impl Fn(Guard) -> Vec<Letter>,
    ) -> Result<Self> {
        let (mut columns, mut edges) = (FxHashMap::default(), 0);
        for transition in buchi.all_transitions() {
            edges += columns.entry(transition.guard).or_insert_with_key(|&g| columns_of(g)).len();
            if edges > MAX_EDGES {
                return Err(Error::limit(format!(
                    "with an edge for each letter, the model passes the limit of {MAX_EDGES} edges"
                )));
            }
        }
        let table = buchi.edge_table(letters.len(), &columns)?;
        Ok(Self { table, words: Words::Infinite, alphabet: buchi.alphabet.clone(), letters })
    }

    fn search(
        self,
        settings: Settings,
        oracle: &mut dyn SubsetOracle<Model>,
    ) -> Result<SearchReport> {
        let mut oracle = NamedOracle { model: &self, oracle, queries: 0 };
        let spell =
            |word: &[Letter]| Vec::from_iter(word.iter().map(|at| self.letters[at.index()]));
        let finding = match search_table(&self.table, self.words, settings, &mut oracle) {
            Ok(None) => Finding::Subset,
            Ok(Some(AnyWord::Finite(word))) => {
                Finding::Counterexample(AnyWord::Finite(spell(&word)))
            }
            Ok(Some(AnyWord::Infinite(word))) => {
                let word = LassoBuf::new(&spell(word.stem()), &spell(word.cycle()));
                Finding::Counterexample(AnyWord::Infinite(word))
            }
            Err(error) if error.kind() == ErrorKind::Budget => {
                Finding::Undecided(error.cause().into())
            }
            Err(error) => return Err(error),
        };
        if let Finding::Counterexample(word) = &finding {
            check_memory(self.alphabet.bytes_to_spell(word.letters().iter().copied()))?;
        }
        Ok(SearchReport { finding, subset_queries: oracle.queries, alphabet: self.alphabet })
    }

    /// A query with its letters and names back.
    fn name(&self, query: &NondeterministicBuf) -> Result<Model> {
        let alphabet = self.alphabet.clone();
        if self.words == Words::Finite {
            return Ok(Model::Finite(FiniteAutomaton::new(alphabet, query.clone())));
        }
        let query = &query.view();
        let spell = |edge: Edge| Edge { letter: self.letters[edge.letter.index()], ..edge };
        let rows = State::range(query.state_count())
            .map(|state| (query.is_accepting(state), query.edges(state).map(spell)));
        let table = NondeterministicBuf::from_rows(usize::MAX, query.initial(), rows)?;
        Ok(OmegaAutomaton::from_letters(alphabet, &table.view())?.into())
    }
}

/// Passes the core's queries to an oracle that reads models, and counts them.
struct NamedOracle<'a> {
    model: &'a ExplicitModel,
    oracle: &'a mut dyn SubsetOracle<Model>,
    queries: u64,
}

impl SubsetOracle for NamedOracle<'_> {
    fn is_subset(&mut self, query: &NondeterministicBuf) -> Result<bool> {
        self.queries += 1;
        self.oracle.is_subset(&self.model.name(query)?)
    }

    fn blame(&self, cause: &str) -> Error {
        self.oracle.blame(cause)
    }
}
