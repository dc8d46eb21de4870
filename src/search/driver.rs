//! A search as its caller sees it: take the next query, give the answer.

use super::dialogue::{Dialogue, Pause, Question, Resumable};
use super::fast::Fast;
use super::finite::RStar;
use super::paper::ROmega;
use super::{Query, SearchError};
use crate::log::log;
use crate::model::{Automaton, Lasso, Letter};

/// What the model and the hidden language are languages of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Words {
    /// A word is accepted if it can end in an accepting state.
    Finite,
    /// A word is accepted if it can visit an accepting state infinitely often.
    Infinite,
}

/// How a search chooses its queries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Method {
    /// Asks fewer queries, though its largest may be larger.
    #[default]
    Fast,
    /// R* and R^ω as Angluin, Antonopoulos and Fisman give them.
    Paper,
}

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
    Ask(Query<'a, M>),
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
    dialogue: Dialogue<'w, M>,
    is_model_outside: bool,
    procedure: Procedure,
    /// What [`next_query`](Self::next_query) found, until an answer moves the search on.
    standing: Option<Resumable<Option<Found>>>,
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
        let dialogue = Dialogue::new(model, max_steps, workspace);
        Self { dialogue, is_model_outside: false, procedure, standing: None }
    }

    /// The query that waits for an answer, or the end of the search.
    ///
    /// It gives the same result until [`answer`](Self::answer) is called. An error is final.
    pub fn next_query(&mut self) -> Result<Progress<'_, M>, SearchError> {
        if self.standing.is_none() {
            let standing = self.advance();
            if let Err(Pause::Failed(error)) = standing {
                log!(warn, "search: {}", error);
            }
            self.standing = Some(standing);
        }
        match &self.standing {
            Some(Err(Pause::Asking(question))) => Ok(Progress::Ask(self.dialogue.query(question))),
            Some(Err(Pause::Failed(error))) => Err(*error),
            _ => Ok(Progress::Done(self.outcome().unwrap_or(Outcome::Subset))),
        }
    }

    /// The query that [`next_query`](Self::next_query) gave, while it waits for its answer.
    pub fn query(&self) -> Option<Query<'_, M>> {
        let Some(Err(Pause::Asking(question))) = &self.standing else { return None };
        Some(self.dialogue.query(question))
    }

    /// Says whether all the words of the waiting query are in the hidden language.
    ///
    /// It does nothing if no query waits.
    pub fn answer(&mut self, is_subset: bool) {
        if self.query().is_some() {
            log!(debug, "search: subset {=bool} after {=u64} steps", is_subset, self.steps());
            (self.dialogue.is_subset, self.standing) = (Some(is_subset), None);
        }
    }

    /// What the search found, once [`next_query`](Self::next_query) has said that it is done.
    pub fn outcome(&self) -> Option<Outcome<'_>> {
        let Some(Found { stem, length }) = self.standing?.ok()? else {
            return Some(Outcome::Subset);
        };
        let word = self.dialogue.word(length);
        Some(Lasso::shortest(word, stem).map_or(Outcome::Word(word), Outcome::Lasso))
    }

    /// Runs the search to its end with an oracle that answers at once.
    pub fn run(
        &mut self,
        mut is_subset: impl FnMut(&Query<'_, M>) -> bool,
    ) -> Result<Outcome<'_>, SearchError> {
        while let Progress::Ask(query) = self.next_query()? {
            let answer = is_subset(&query);
            self.answer(answer);
        }
        Ok(self.outcome().unwrap_or(Outcome::Subset))
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.dialogue.steps
    }

    fn advance(&mut self) -> Resumable<Option<Found>> {
        let dialogue = &mut self.dialogue;
        // Every procedure assumes that there is a counterexample, and would never end without.
        self.is_model_outside =
            self.is_model_outside || dialogue.is_outside(Question::Model(None))?;
        if !self.is_model_outside {
            return Ok(None);
        }
        let word = match &mut self.procedure {
            Procedure::Finite(procedure) => procedure.run(dialogue),
            Procedure::Paper(procedure) => procedure.run(dialogue),
            Procedure::Fast(procedure) => procedure.run(dialogue),
        }?;
        log!(info, "search: found a word of {=usize} letters", word.length());
        dialogue.keep_letters(word.length());
        Ok(Some(Found { stem: word.stem.length, length: word.length() }))
    }
}
