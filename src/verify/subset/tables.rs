//! Runs the core's search with a workspace that grows.

use super::chains::Chains;
use super::endings::{narrow, trim};
use super::interview::{Interview, Settings, SubsetOracle};
use super::pruning::prune;
use crate::Result;
use crate::automata::{AnyWord, NondeterministicBuf};
use crate::model::{Automaton, Nondeterministic};
use crate::search::{Method, Outcome, Progress, Search, SearchError, Words, workspace_words};

/// The largest workspace, 256 MiB.
pub const MAX_WORKSPACE_WORDS: usize = 1 << 26;

/// The length of query that the first workspace holds.
const FIRST_LENGTH: usize = 64;

/// The fast method cuts down a model of more states.
const SMALL_MODEL: usize = 16;

/// The queries, and the share of the steps, after which such a model is pruned.
const TRIAL_QUERIES: usize = 100;
const TRIAL_SHARE: u64 = 8;

const PARTS_ACCEPTED: &str = "it said no to a query, and yes to parts that have all its words";

/// A word of `model` outside the oracle's language, or `None` if there is none.
///
/// Growing the workspace costs no query. After a long run of yeses, and before giving up, the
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
    let mut interview = Interview::new(oracle, settings, model.view().edges.len());
    if interview.is_subset(model.clone())? {
        return Ok(None);
    }
    let (method, is_large) = (settings.method, model.view().state_count() > SMALL_MODEL);
    if (words, method) == (Words::Infinite, Method::Fast) && is_large {
        return search_large(&model, &mut interview).map(Some);
    }
    Run::new(&model, words, method).complete(&mut interview).map(Some)
}

/// The fast method on a large model of infinite words. Where bad words are common, a brief trial
/// finds one in fewer queries than pruning would take.
fn search_large(model: &NondeterministicBuf, interview: &mut Interview<'_>) -> Result<AnyWord> {
    let model = narrow(model, interview)?;
    let mut trial = Run::new(&model, Words::Infinite, Method::Fast);
    if !interview.has_just_refused(&model) {
        trial.answers.clear();
    }
    let steps = interview.steps_left() / TRIAL_SHARE;
    if let Ok(word) = trial.attempt(steps, TRIAL_QUERIES, interview)? {
        return Ok(word);
    }
    let chains = Chains::new(&prune(&model, interview)?)?;
    let run = Run::new(&chains.model, Words::Infinite, Method::Fast);
    Run { chains: Some(&chains), ..run }.complete(interview)
}

/// What an attempt ran out of.
enum Shortage {
    Budget,
    Workspace,
}

/// The core's search of one model.
struct Run<'a> {
    model: Nondeterministic<'a>,
    words: Words,
    method: Method,
    /// What the model's letters stand for, if it was contracted.
    chains: Option<&'a Chains>,
    /// The search is deterministic, so these serve again when it restarts with more room.
    answers: Vec<bool>,
}

impl<'a> Run<'a> {
    /// For a `model` that the oracle has refused, which answers the first query.
    fn new(model: &'a NondeterministicBuf, words: Words, method: Method) -> Self {
        Self { model: model.view(), words, method, chains: None, answers: vec![false] }
    }

    fn complete(mut self, interview: &mut Interview<'_>) -> Result<AnyWord> {
        let ending = self.attempt(interview.steps_left(), usize::MAX, interview)?;
        ending.map_err(|shortage| match shortage {
            Shortage::Budget => interview.out_of_steps(),
            Shortage::Workspace => {
                let limit = (MAX_WORKSPACE_WORDS * size_of::<u32>()) >> 20;
                interview.give_up(&format!("{limit} MiB of workspace"))
            }
        })
    }

    fn attempt(
        &mut self,
        max_steps: u64,
        max_queries: usize,
        interview: &mut Interview<'_>,
    ) -> Result<core::result::Result<AnyWord, Shortage>> {
        let mut size = workspace_words(self.model.state_count(), FIRST_LENGTH);
        loop {
            let mut workspace = vec![0; size];
            let mut search =
                Search::new(self.model, self.words, self.method, max_steps, &mut workspace);
            for number in 0..max_queries {
                let Ok(Progress::Ask(query)) = search.next_query() else { break };
                if number == self.answers.len() {
                    self.answers.push(self.ask(&query, interview)?);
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
                Ok(Progress::Done(Outcome::Subset)) | Err(SearchError::Contradiction) => {
                    return Err(interview.contradiction(PARTS_ACCEPTED));
                }
                Ok(Progress::Ask(_)) | Err(SearchError::Budget) => Err(Shortage::Budget),
                Err(SearchError::Workspace { needed }) if needed > MAX_WORKSPACE_WORDS => {
                    Err(Shortage::Workspace)
                }
                Err(SearchError::Workspace { needed }) => {
                    size = (4 * needed).min(MAX_WORKSPACE_WORDS);
                    continue;
                }
            });
        }
    }

    fn ask(&self, query: &impl Automaton, interview: &mut Interview<'_>) -> Result<bool> {
        let query = NondeterministicBuf::reachable(self.model.letter_count(), query)?;
        match self.chains {
            Some(chains) => interview.is_expansion_subset(chains, &query),
            None => interview.is_subset(query),
        }
    }
}
