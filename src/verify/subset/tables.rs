//! Runs the core's search on a table, with a workspace that grows.
//!
//! When the workspace is too small the search starts again in a larger one. It is deterministic,
//! so the recorded answers bring it back to the same place, and the oracle is asked nothing twice.
//! A large model is first cut down, because the core's work grows with its number of states.

use super::chains::Chains;
use super::oracle::{Settings, SubsetOracle};
use super::pruning::prune;
use super::queries::SubsetQueries;
use super::trimming::{narrow, trim};
use crate::Result;
use crate::automata::{AnyWord, NondeterministicBuf};
use crate::memory::{BytesPer, check_memory};
use crate::model::{Automaton, Nondeterministic, State};
use crate::search::{Method, Outcome, Progress, Search, SearchError, Words, workspace_words};

/// The largest workspace, 256 MiB: by judgement, what any host can spare.
const MAX_WORKSPACE_WORDS: usize = 1 << 26;

/// The length of query that the first workspace holds. It affects only how often that must grow.
const FIRST_LENGTH: usize = 64;

/// The fast method cuts down a model of more states. By judgement, it would not pay on fewer.
const SMALL_MODEL: usize = 16;

/// Such a model is pruned only after a trial of this many queries, or of this share of the steps.
/// On 40 random trees of 100 nodes a prototype never needed more than 92 queries, and pruning first
/// doubled its mean. The share is a judgement.
const TRIAL_QUERIES: usize = 100;
const TRIAL_SHARE: u64 = 8;
/// For the parts of the model that a search keeps, and a query about all of it.
const COPIES: BytesPer = BytesPer { state: 300, transition: 80 };

const PARTS_ACCEPTED: &str = "it said no to a query, and yes to parts that have all its words";

/// A word of `model` outside the oracle's language, or `None` if there is none.
///
/// Growing the workspace costs no query. After a long run of yeses, and before giving up, the
/// search repeats its latest "no", since one wrong "no" would keep it going for ever.
///
/// # Errors
/// [`Budget`](crate::ErrorKind::Budget) if the queries, steps or workspace run out, or the job is
/// cancelled. Otherwise if an edge's letter is not below `letters`, or the oracle fails or
/// contradicts itself.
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
    let rows = State::range(model.state_count()).map(|q| (model.is_accepting(q), model.edges(q)));
    let model = NondeterministicBuf::from_rows(letters, model.initial(), rows)?;
    search_table(&model, words, settings, oracle)
}

pub(super) fn search_table(
    model: &NondeterministicBuf,
    words: Words,
    settings: Settings,
    oracle: &mut dyn SubsetOracle,
) -> Result<Option<AnyWord>> {
    check_memory(COPIES.of(model.view().state_count(), model.view().edges.len()))?;
    let Some(model) = trim(model, words)? else { return Ok(None) };
    let mut queries = SubsetQueries::new(oracle, settings, model.view().edges.len());
    if queries.is_subset(model.clone())? {
        return Ok(None);
    }
    let (method, is_large) = (settings.method, model.view().state_count() > SMALL_MODEL);
    if (words, method) == (Words::Infinite, Method::Fast) && is_large {
        return search_large(&model, &mut queries).map(Some);
    }
    CoreSearch::new(&model, words, method).complete(&mut queries).map(Some)
}

/// The fast method on a large model of infinite words. Where bad words are common, a brief trial
/// finds one in fewer queries than pruning would take.
fn search_large(model: &NondeterministicBuf, queries: &mut SubsetQueries<'_>) -> Result<AnyWord> {
    let model = narrow(model, queries)?;
    let mut trial = CoreSearch::new(&model, Words::Infinite, Method::Fast);
    if !queries.has_just_refused(&model) {
        trial.answers.clear();
    }
    let steps = queries.steps_left() / TRIAL_SHARE;
    match trial.attempt(steps, TRIAL_QUERIES, queries)? {
        Ok(word) => return Ok(word),
        Err(SearchError::Contradiction) => return Err(queries.contradiction(PARTS_ACCEPTED)),
        Err(SearchError::Budget | SearchError::Workspace { .. }) => {}
    }
    let chains = Chains::new(&prune(&model, queries)?)?;
    let run = CoreSearch::new(&chains.model, Words::Infinite, Method::Fast);
    CoreSearch { chains: Some(&chains), ..run }.complete(queries)
}

/// The core's search of one model.
struct CoreSearch<'a> {
    model: Nondeterministic<'a>,
    words: Words,
    method: Method,
    /// What the model's letters stand for, if it was contracted.
    chains: Option<&'a Chains>,
    /// The oracle's answers so far.
    answers: Vec<bool>,
}

impl<'a> CoreSearch<'a> {
    /// For a `model` that the oracle has refused, which answers the first query.
    fn new(model: &'a NondeterministicBuf, words: Words, method: Method) -> Self {
        Self { model: model.view(), words, method, chains: None, answers: vec![false] }
    }

    fn complete(mut self, queries: &mut SubsetQueries<'_>) -> Result<AnyWord> {
        let ending = self.attempt(queries.steps_left(), usize::MAX, queries)?;
        ending.map_err(|error| match error {
            SearchError::Contradiction => queries.contradiction(PARTS_ACCEPTED),
            SearchError::Budget => queries.out_of_steps(),
            SearchError::Workspace { .. } => {
                let limit = (MAX_WORKSPACE_WORDS * size_of::<u32>()) >> 20;
                queries.give_up(&format!("{limit} MiB of workspace"))
            }
        })
    }

    /// The inner error says why the search ended with no word. The outer one is the oracle's.
    fn attempt(
        &mut self,
        max_steps: u64,
        max_queries: usize,
        queries: &mut SubsetQueries<'_>,
    ) -> Result<Result<AnyWord, SearchError>> {
        let mut size = workspace_words(self.model.state_count(), FIRST_LENGTH);
        loop {
            check_memory(size.saturating_mul(size_of::<u32>()))?;
            let mut workspace = vec![0; size];
            let mut search =
                Search::new(self.model, self.words, self.method, max_steps, &mut workspace);
            for number in 0..max_queries {
                let Ok(Progress::Ask(query)) = search.next_query() else { break };
                if number == self.answers.len() {
                    self.answers.push(self.ask(&query, queries)?);
                }
                search.answer(self.answers[number]);
            }
            return Ok(match search.next_query() {
                Ok(Progress::Done(Outcome::Word(word))) => Ok(AnyWord::Finite(word.to_vec())),
                Ok(Progress::Done(Outcome::Lasso(word))) => {
                    Ok(AnyWord::Infinite(match self.chains {
                        Some(chains) => chains.spell(&word.into()),
                        None => word.into(),
                    }))
                }
                Ok(Progress::Done(Outcome::Subset)) => Err(SearchError::Contradiction),
                Ok(Progress::Ask(_)) => Err(SearchError::Budget),
                Err(SearchError::Workspace { needed }) if needed <= MAX_WORKSPACE_WORDS => {
                    size = (4 * needed).min(MAX_WORKSPACE_WORDS);
                    continue;
                }
                Err(error) => Err(error),
            });
        }
    }

    fn ask(&self, query: &impl Automaton, queries: &mut SubsetQueries<'_>) -> Result<bool> {
        let query = NondeterministicBuf::reachable(self.model.letter_count(), query)?;
        match self.chains {
            Some(chains) => chains.is_subset(&query, queries),
            None => queries.is_subset(query),
        }
    }
}
