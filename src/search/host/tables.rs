//! Runs the core's search with a workspace that grows.

use super::endings::{narrow, trim};
use super::interview::{Interview, Settings, SubsetOracle};
use crate::Result;
use crate::automata::{AnyWord, NondeterministicBuf};
use crate::model::{Automaton, Nondeterministic};
use crate::search::{Method, Outcome, Progress, Search, SearchError, Words, workspace_words};

/// The largest workspace, 256 MiB.
pub const MAX_WORKSPACE_WORDS: usize = 1 << 26;

/// The length of query that the first workspace holds.
const FIRST_LENGTH: usize = 64;

/// In a model of more states, the fast method first finds the component where a bad word ends.
const SMALL_MODEL: usize = 16;

const PARTS_ACCEPTED: &str = "it said no to a query, and yes to parts that have all its words";

/// A word of `model` outside the oracle's language, or `None` if there is none.
///
/// Growing the workspace costs no query. Before giving up, the search repeats its latest "no",
/// since one wrong "no" would keep it going for ever.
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
    let Some(mut model) = trim(model, letters, words)? else { return Ok(None) };
    let mut interview = Interview::new(oracle, settings.max_queries);
    if interview.is_subset(model.clone())? {
        return Ok(None);
    }
    let Settings { method, max_steps, .. } = settings;
    let max_steps =
        max_steps.unwrap_or(Settings::default_max_steps(method, model.view().edges.len()));
    if (words, method) == (Words::Infinite, Method::Fast)
        && model.view().state_count() > SMALL_MODEL
    {
        model = narrow(&model, &mut interview)?;
    }
    let mut answers = Vec::from_iter(interview.has_just_refused(&model).then_some(false));
    let mut size = workspace_words(model.view().state_count(), FIRST_LENGTH);
    loop {
        let mut workspace = vec![0; size];
        let mut search = Search::new(model.view(), words, method, max_steps, &mut workspace);
        resume(&mut search, letters, &mut answers, &mut interview)?;
        return match search.next_query() {
            Ok(Progress::Done(Outcome::Word(word))) => Ok(Some(AnyWord::Finite(word.to_vec()))),
            Ok(Progress::Done(Outcome::Lasso(word))) => Ok(Some(AnyWord::Infinite(word.into()))),
            Ok(_) | Err(SearchError::Contradiction) => Err(interview.contradiction(PARTS_ACCEPTED)),
            Err(SearchError::Budget) => Err(interview.give_up(&format!("{max_steps} steps"))),
            Err(SearchError::Workspace { needed }) if needed > MAX_WORKSPACE_WORDS => {
                let limit = (MAX_WORKSPACE_WORDS * size_of::<u32>()) >> 20;
                Err(interview.give_up(&format!("{limit} MiB of workspace")))
            }
            Err(SearchError::Workspace { needed }) => {
                size = (4 * needed).min(MAX_WORKSPACE_WORDS);
                continue;
            }
        };
    }
}

/// Runs `search` until it stops asking. It is deterministic, so the `answers` that a search with
/// less room was given answer its first queries.
fn resume(
    search: &mut Search<'_, Nondeterministic<'_>>,
    letters: usize,
    answers: &mut Vec<bool>,
    interview: &mut Interview<'_>,
) -> Result<()> {
    for number in 0.. {
        let Ok(Progress::Ask(query)) = search.next_query() else { break };
        if number == answers.len() {
            answers.push(interview.is_subset(NondeterministicBuf::reachable(letters, &query)?)?);
        }
        search.answer(answers[number]);
    }
    Ok(())
}
