//! A search as its caller sees it: take the next query, give the answer.

use super::fast::Fast;
use super::finite::RStar;
use super::options::{Method, Words};
use super::paper::ROmega;
use super::query::SubsetQuery;
use super::state::{Pause, QueryPlan, Resumable, SearchError, SearchState};
use crate::log::log;
use crate::model::{Automaton, Lasso, Letter, invariant};

/// What a search found. The oracle has said no to a query that had this word and no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome<'a> {
    /// Every word of the model is in the hidden language.
    Subset,
    /// A shortest finite word of the model that is not.
    Word(&'a [Letter]),
    /// An infinite word of the model that is not, in its shortest spelling.
    Lasso(Lasso<'a>),
}

/// Where a search stands.
#[derive(Debug)]
pub enum Progress<'a, M> {
    /// It waits for [`Search::answer`].
    Ask(SubsetQuery<'a, M>),
    /// It has ended.
    Done(Outcome<'a>),
}

/// A search for a word of a model outside a hidden language, which can wait for its oracle.
///
/// ```
/// use lariat::model::{Deterministic, State};
/// use lariat::search::{Method, Outcome, Progress, Search, Words, workspace_words};
///
/// let model = Deterministic::new(2, State(0), &[State(0); 2], &[true])?;
/// let mut workspace = [0; workspace_words(1, 16)];
/// let mut search = Search::new(model, Words::Finite, Method::Fast, 10_000, &mut workspace);
/// while let Progress::Ask(_query) = search.next_query()? {
///     // Send the query, and do other work until the answer comes. This language is empty.
///     search.answer(false);
/// }
/// assert!(matches!(search.next_query()?, Progress::Done(Outcome::Word([]))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Search<'w, M> {
    state: SearchState<'w, M>,
    is_model_outside: bool,
    procedure: Procedure,
    /// What [`next_query`](Self::next_query) found, until an answer moves the search on.
    status: Option<Resumable<Option<Found>>>,
}

#[derive(Debug)]
enum Procedure {
    Finite(RStar),
    Paper(ROmega),
    Fast(Fast),
}

/// The lengths of a word at the front of the workspace. A finite word is all stem.
#[derive(Clone, Copy, Debug)]
struct Found {
    stem: usize,
    length: usize,
}

impl<'w, M: Automaton> Search<'w, M> {
    /// A search that has asked nothing yet. [`workspace_words`](super::workspace_words) sizes the
    /// workspace, which need not be cleared.
    ///
    /// A step is about one edge looked at while building a query, whether or not it turns out to
    /// be worth asking. `max_steps` therefore bounds the time taken and the size of all queries.
    pub fn new(
        model: M,
        words: Words,
        method: Method,
        max_steps: u64,
        workspace: &'w mut [u32],
    ) -> Self {
        let procedure = match (words, method) {
            (Words::Finite, _) => Procedure::Finite(RStar::new(method)),
            (Words::Infinite, Method::Paper) => Procedure::Paper(ROmega::default()),
            (Words::Infinite, Method::Fast) => Procedure::Fast(Fast::new()),
        };
        let state = SearchState::new(model, max_steps, workspace);
        Self { state, is_model_outside: false, procedure, status: None }
    }

    /// The query that waits for an answer, or the end of the search.
    ///
    /// It gives the same result until [`answer`](Self::answer) is called.
    ///
    /// # Errors
    /// If the workspace or the steps run out, or the answers contradict each other. The search is
    /// then over, and gives the same error again.
    pub fn next_query(&mut self) -> Result<Progress<'_, M>, SearchError> {
        if self.status.is_none() {
            let status = self.advance();
            if let Err(Pause::Failed(error)) = status {
                log!(warn, "search: {}", error);
            }
            self.status = Some(status);
        }
        match &self.status {
            Some(Err(Pause::Asking(plan))) => Ok(Progress::Ask(self.state.query(plan))),
            Some(Err(Pause::Failed(error))) => Err(*error),
            _ => Ok(Progress::Done(self.outcome().unwrap_or(Outcome::Subset))),
        }
    }

    /// The query that [`next_query`](Self::next_query) gave, while it waits for its answer.
    pub fn query(&self) -> Option<SubsetQuery<'_, M>> {
        let Some(Err(Pause::Asking(plan))) = &self.status else { return None };
        Some(self.state.query(plan))
    }

    /// Says whether all the words of the waiting query are in the hidden language.
    ///
    /// It does nothing if no query waits.
    pub fn answer(&mut self, is_subset: bool) {
        if self.query().is_some() {
            log!(debug, "search: subset {=bool} after {=u64} steps", is_subset, self.steps());
            invariant!(self.state.is_subset.is_none(), "the last answer was not picked up");
            (self.state.is_subset, self.status) = (Some(is_subset), None);
        }
    }

    /// What the search found, once [`next_query`](Self::next_query) has said that it is done.
    pub fn outcome(&self) -> Option<Outcome<'_>> {
        let Some(Found { stem, length }) = self.status?.ok()? else {
            return Some(Outcome::Subset);
        };
        let word = self.state.word(length);
        Some(Lasso::shortest(word, stem).map_or(Outcome::Word(word), Outcome::Lasso))
    }

    /// Runs the search to its end with an oracle that answers at once.
    ///
    /// # Errors
    /// Those of [`next_query`](Self::next_query).
    pub fn run(
        &mut self,
        mut is_subset: impl FnMut(&SubsetQuery<'_, M>) -> bool,
    ) -> Result<Outcome<'_>, SearchError> {
        while let Progress::Ask(query) = self.next_query()? {
            let answer = is_subset(&query);
            self.answer(answer);
        }
        Ok(self.outcome().unwrap_or(Outcome::Subset))
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    fn advance(&mut self) -> Resumable<Option<Found>> {
        let search = &mut self.state;
        // Every procedure assumes that there is a counterexample, and would never end if not.
        self.is_model_outside =
            self.is_model_outside || search.is_outside(QueryPlan::Model(None))?;
        if !self.is_model_outside {
            return Ok(None);
        }
        let word = match &mut self.procedure {
            Procedure::Finite(procedure) => procedure.run(search),
            Procedure::Paper(procedure) => procedure.run(search),
            Procedure::Fast(procedure) => procedure.run(search),
        }?;
        log!(info, "search: found a word of {=usize} letters", word.length());
        search.keep_letters(word.length());
        Ok(Some(Found { stem: word.stem.length, length: word.length() }))
    }
}
