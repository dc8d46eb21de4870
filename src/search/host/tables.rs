//! Runs the core's search with a workspace that grows.

use crate::automata::{AnyWord, Components, NondeterministicBuf};
use crate::model::{Automaton, Nondeterministic, State};
use crate::search::{Method, Outcome, Progress, Search, SearchError, Words, workspace_words};
use crate::{Error, Result};

/// The largest workspace, 256 MiB.
pub const MAX_WORKSPACE_WORDS: usize = 1 << 26;

/// The length of query that the first workspace holds.
const FIRST_LENGTH: usize = 64;

/// Says whether all the words of an automaton are in a hidden language.
///
/// A closure from the automaton to its answer is one.
pub trait SubsetOracle<A = NondeterministicBuf> {
    /// A restricted subset query.
    fn is_subset(&mut self, query: &A) -> Result<bool>;

    /// The error for answers that no language fits, which may show the latest of them.
    fn blame(&self, cause: &str) -> Error {
        Error::oracle(cause)
    }
}

impl<A, F: FnMut(&A) -> Result<bool>> SubsetOracle<A> for F {
    fn is_subset(&mut self, query: &A) -> Result<bool> {
        self(query)
    }
}

/// The method and budget of a search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// How queries are chosen.
    pub method: Method,
    /// The most queries. By default only the steps bound them.
    pub max_queries: Option<u64>,
    /// The steps of [`Search::new`]. By default [`BASE_STEPS`](Self::BASE_STEPS), and
    /// [`STEPS_PER_EDGE`](Self::STEPS_PER_EDGE) for each edge of the model.
    pub max_steps: Option<u64>,
}

impl Settings {
    /// The default budget for the smallest model: a few seconds of an oracle's time.
    pub const BASE_STEPS: u64 = 20_000_000;
    /// What each edge adds: enough for a few hundred queries of ordinary length.
    pub const STEPS_PER_EDGE: u64 = 20_000;
}

/// A word of `model` outside the oracle's language, or `None` if there is none.
///
/// The oracle gets the queries that a [`Search`] with room enough would ask. Before giving up, the
/// search repeats its latest "no", since one wrong "no" would keep it going for ever.
///
/// ```
/// use lariat::automata::{AnyWord, DeterministicBuf, LassoBuf, NondeterministicBuf, witness};
/// use lariat::model::{Letter, State};
/// use lariat::search::{Words, host};
///
/// // The model has every word, and the hidden language those with infinitely many 0s.
/// let model = DeterministicBuf::new(2, true);
/// let hidden = DeterministicBuf::from_tables(2, [0, 1, 0, 1].map(State).into(), vec![true, false])?;
/// let mut oracle = |query: &NondeterministicBuf| {
///     Ok(witness::excluded_word(&query.view(), hidden.view())?.is_none())
/// };
/// let settings = host::Settings::default();
/// let word = host::counterexample(&model.view(), 2, Words::Infinite, settings, &mut oracle)?;
/// assert_eq!(word, Some(AnyWord::Infinite(LassoBuf::new(&[], &[Letter(1)]))));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn counterexample(
    model: &impl Automaton,
    letters: usize,
    words: Words,
    settings: Settings,
    oracle: &mut dyn SubsetOracle,
) -> Result<Option<AnyWord>> {
    let Some(model) = trim(model, letters, words)? else { return Ok(None) };
    let model = model.view();
    let default_steps = Settings::BASE_STEPS + Settings::STEPS_PER_EDGE * model.edges.len() as u64;
    let max_steps = settings.max_steps.unwrap_or(default_steps);
    let max_queries = settings.max_queries.unwrap_or(u64::MAX);
    let mut answers = Answers { oracle, letters, max_queries, given: Vec::new(), latest_no: None };
    let mut size = workspace_words(model.state_count(), FIRST_LENGTH);
    // The search is deterministic, so a larger one catches up from the answers already given.
    loop {
        let mut workspace = vec![0; size];
        let search = Search::new(model, words, settings.method, max_steps, &mut workspace);
        match answers.drive(search)? {
            Ok(word) => return Ok(word),
            Err(SearchError::Workspace { needed }) if needed <= MAX_WORKSPACE_WORDS => {
                size = (4 * needed).min(MAX_WORKSPACE_WORDS);
            }
            Err(SearchError::Workspace { .. }) => {
                let limit = (MAX_WORKSPACE_WORDS * size_of::<u32>()) >> 20;
                return Err(Error::budget(format!("a query passes the limit of {limit} MiB")));
            }
            Err(SearchError::Budget) => return Err(answers.give_up(max_steps)?),
            Err(error @ SearchError::Contradiction) => {
                let cause = format!("{error}: it said no to a query, and yes to all its parts");
                return Err(answers.oracle.blame(&cause));
            }
        }
    }
}

struct Answers<'a> {
    oracle: &'a mut dyn SubsetOracle,
    letters: usize,
    max_queries: u64,
    given: Vec<bool>,
    latest_no: Option<NondeterministicBuf>,
}

impl Answers<'_> {
    /// The outer error is the oracle's, and the inner one the search's.
    fn drive(
        &mut self,
        mut search: Search<'_, Nondeterministic<'_>>,
    ) -> Result<Result<Option<AnyWord>, SearchError>> {
        for &is_subset in &self.given {
            // It cannot fail where it succeeded with less room.
            let _ = search.next_query();
            search.answer(is_subset);
        }
        loop {
            let query = match search.next_query() {
                Ok(Progress::Ask(query)) => NondeterministicBuf::reachable(self.letters, &query)?,
                Ok(Progress::Done(outcome)) => return Ok(Ok(owned(outcome))),
                Err(error) => return Ok(Err(error)),
            };
            if self.given.len() as u64 == self.max_queries {
                return Err(Error::budget(format!(
                    "the budget of {} queries ran out",
                    self.max_queries
                )));
            }
            let is_subset = self.oracle.is_subset(&query)?;
            self.given.push(is_subset);
            if !is_subset {
                self.latest_no = Some(query);
            }
            search.answer(is_subset);
        }
    }

    fn give_up(&mut self, max_steps: u64) -> Result<Error> {
        if let Some(query) = &self.latest_no
            && self.oracle.is_subset(query)?
        {
            return Ok(self
                .oracle
                .blame("the oracle contradicts itself: it said no to this before"));
        }
        Ok(Error::budget(format!(
            "the model is not a subset, but {max_steps} steps found no word that shows it"
        )))
    }
}

fn owned(outcome: Outcome<'_>) -> Option<AnyWord> {
    match outcome {
        Outcome::Subset => None,
        Outcome::Word(word) => Some(AnyWord::Finite(word.to_vec())),
        Outcome::Lasso(word) => Some(AnyWord::Infinite(word.into())),
    }
}

/// The states and different edges that lie on accepted runs, or `None` if there is no such run.
fn trim(
    model: &impl Automaton,
    letters: usize,
    words: Words,
) -> Result<Option<NondeterministicBuf>> {
    let targets = |state| model.edges(state).map(|edge| edge.target);
    let components = Components::new(model.state_count(), targets);
    let mut is_useful = vec![false; components.count()];
    for component in 0..components.count() {
        let can_end = words == Words::Finite || components.has_cycle(component);
        is_useful[component] = components.members(component).iter().any(|&state| {
            (can_end && model.is_accepting(state))
                || targets(state).any(|target| is_useful[components.of(target)])
        });
    }
    let is_useful = |state| is_useful[components.of(state)];
    if !is_useful(model.initial()) {
        return Ok(None);
    }
    let rows = State::range(model.state_count()).map(|state| {
        let mut edges: Vec<_> = model.edges(state).filter(|edge| is_useful(edge.target)).collect();
        edges.sort_unstable();
        edges.dedup();
        (model.is_accepting(state), edges)
    });
    let useful = NondeterministicBuf::from_rows(letters, model.initial(), rows)?;
    NondeterministicBuf::reachable(letters, &useful.view()).map(Some)
}
