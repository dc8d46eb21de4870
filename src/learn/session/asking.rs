//! Asking, paying and confirming, whatever the cache.

use super::cache::{AnswerMap, Cache};
use super::votes::{Standing, Votes};
use crate::automata::{Alphabet, AnyWord, Word};
use crate::format::word;
use crate::learn::testing::{ENDLESS, Machine, endless_counter};
use crate::learn::{Comparison, Evidence, Kind, Meter, Purpose, Query, Roca, Teacher};
use crate::{Error, ErrorKind, Result};

/// A teacher behind a [`Cache`] and a [`Meter`].
pub(crate) struct Session<'a, K: Kind, C: Cache<K> = AnswerMap<<K as Kind>::Query>> {
    pub teacher: &'a mut dyn Teacher<K>,
    /// Names the letters in messages.
    pub alphabet: &'a Alphabet,
    pub cache: C,
    /// The oldest key whose value a vote has changed, until the learner takes it.
    pub revised: Option<C::Key>,
    meter: &'a Meter,
    pub(super) votes: Votes<C::Key, C::Value>,
    /// Whether the error on its way up asks [`Session::drive`] to start again.
    pub(super) restarting: bool,
}

impl<'a, K: Kind, C: Cache<K>> Session<'a, K, C> {
    /// A session that starts with what `cache` knows.
    pub fn with_cache(
        teacher: &'a mut dyn Teacher<K>,
        alphabet: &'a Alphabet,
        meter: &'a Meter,
        cache: C,
    ) -> Self {
        let votes = Votes::new();
        Self { teacher, alphabet, cache, revised: None, meter, votes, restarting: false }
    }

    /// The running cost.
    pub fn meter(&self) -> &'a Meter {
        self.meter
    }

    /// Whether the teacher has contradicted itself.
    pub fn is_noisy(&self) -> bool {
        self.votes.is_noisy()
    }

    /// Puts `queries` to the teacher, known or not, and votes on what the replies contradict.
    pub fn send(&mut self, queries: &[K::Query], purpose: Purpose) -> Result<()> {
        self.record_replies(queries, purpose)?;
        while let Some((key, standing)) = self.votes.next_pending() {
            match standing {
                Standing::Open => {
                    self.record_replies(&[self.cache.query(key)], Purpose::Confirming)?;
                }
                Standing::Won(value) if self.cache.replace(key, value) => {
                    self.revised = Some(self.revised.map_or(key, |oldest| oldest.min(key)));
                }
                Standing::Won(_) => {}
                Standing::Split => return Err(self.not_deterministic(key)),
                Standing::Changed => return Err(self.has_changed(key)),
            }
        }
        Ok(())
    }

    /// Puts the teacher's stored answers in the cache, and gives their queries, the shortest first.
    pub fn recall(&mut self) -> Result<Vec<K::Query>> {
        let mut stored = self.teacher.stored();
        stored.sort_by_key(Query::symbols);
        self.send(&stored, Purpose::Testing).map(|()| stored)
    }

    /// Ends the run if the target counts without end, and `hypothesis` has begun to follow it.
    /// `answer` gives the confirmed value at the end of a word.
    pub fn refuse_endless_counter(
        &mut self,
        hypothesis: &Machine,
        answer: impl Fn(&mut Self, &Word) -> Result<C::Value>,
    ) -> Result<()> {
        let Some(ways) = endless_counter(hypothesis, |word| answer(self, word))? else {
            return Ok(());
        };
        let [up, down] = ways.map(|way| word::display(&AnyWord::Finite(way), self.alphabet));
        self.meter.suggest_kind(Roca::NAME);
        Err(Error::budget(format!(
            "the system keeps counting: it still matches `{up}` with `{down}` after {ENDLESS} of \
             them, so it needs a model with a counter"
        )))
    }

    /// Whether the value under `key` is sure enough to build on. That of a
    /// [reliable](Teacher::is_reliable) teacher always is.
    pub fn is_confirmed(&self, key: C::Key) -> bool {
        self.cache.replies(key) >= self.votes.quorum(C::NOISY_REPLIES) || self.teacher.is_reliable()
    }

    /// Asks again for the value under `key` until it is confirmed. It may change.
    pub fn confirm_key(&mut self, key: C::Key) -> Result<()> {
        while !self.is_confirmed(key) {
            self.send(&[self.cache.query(key)], Purpose::Confirming)?;
        }
        Ok(())
    }

    /// Confirms a value that the teacher's counterexample contradicts, as for a noisy teacher.
    pub fn dispute_key(&mut self, key: C::Key) -> Result<()> {
        while self.cache.replies(key) < C::NOISY_REPLIES && !self.teacher.is_reliable() {
            self.send(&[self.cache.query(key)], Purpose::Confirming)?;
        }
        Ok(())
    }

    /// An equivalence query. A counterexample is over the alphabet, but is not yet confirmed.
    pub fn ask_equivalence(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        self.meter.charge_equivalence()?;
        let (comparison, letters) =
            (self.teacher.compare(hypothesis)?, self.alphabet.letter_count());
        if let Comparison::Different(query) = &comparison
            && query.spelling().any(|letter| u64::from(letter.0) >= letters)
        {
            return Err(Error::oracle("a counterexample has a letter outside the alphabet"));
        }
        Ok(comparison)
    }

    /// The evidence of a run that ended with `outcome`. At the budget, or if it was cancelled,
    /// that is [`Evidence::Unfinished`].
    pub fn conclude(&self, outcome: Result<Evidence>) -> Result<Evidence> {
        self.meter.set_outvoted(self.outvoted());
        match outcome {
            Ok(evidence) => {
                self.check_for_change().map(|()| evidence.despite_noise(self.votes.outvoted()))
            }
            Err(error) if error.kind() == ErrorKind::Budget => {
                Ok(Evidence::Unfinished(error.cause().to_owned()))
            }
            Err(error) => Err(error),
        }
    }

    /// Asks as many of `queries` as the budget allows. Their answers are recorded in the order of
    /// asking, so that a run does not depend on which job was faster.
    fn record_replies(&mut self, queries: &[K::Query], purpose: Purpose) -> Result<()> {
        let mut answers = Vec::new();
        let charged = queries.iter().try_for_each(|query| {
            self.meter.charge(purpose, query.symbols()).map(|()| answers.push(None))
        });
        if !answers.is_empty() {
            self.teacher.ask_each(&queries[..answers.len()], &mut |position, answer| {
                answers[position] = Some(answer);
                Ok(())
            })?;
        }
        for (query, answer) in queries.iter().zip(answers) {
            let answer = answer.ok_or_else(|| Error::oracle("the teacher skipped a query"))?;
            self.cache.record(query, answer, self.alphabet, &mut self.votes)?;
        }
        charged
    }

    fn not_deterministic(&self, key: C::Key) -> Error {
        Error::oracle(format!("the system is not deterministic: {}", self.describe_vote(key)))
            .with_help("start every query from the same state, and hide clocks and chance")
    }
}
