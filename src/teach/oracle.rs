//! The teacher that is a running process.

use super::connection::Connection;
use super::protocol::{Codec, Protocol, model_request};
use super::shrink::shortened;
use super::spelling::Spelled;
use crate::Result;
use crate::learn::{Comparison, Teacher};

/// Puts a learner's queries to a process, in the oracle protocol.
///
/// ```
/// use lariat::automata::Alphabet;
/// use lariat::learn::{Dfa, Teacher};
/// use lariat::model::Letter;
/// use lariat::teach::{Codec, Connection, Oracle, Supervision};
///
/// let script = "while read -r request; do case $request in *stop*) echo false;; *) echo true;; esac; done";
/// let codec = Codec::<Dfa>::new(Alphabet::events(["go", "stop"])?)?;
/// let mut oracle = Oracle::new(Connection::new(script, 0, Supervision::default())?, codec);
/// assert!(oracle.ask(&vec![Letter(0)])? && !oracle.ask(&vec![Letter(0), Letter(1)])?);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct Oracle<K> {
    connection: Connection,
    codec: Codec<K>,
    ask_equal: bool,
    last_comparison: String,
}

impl<K: Protocol> Oracle<K> {
    /// An oracle that is asked membership queries only.
    pub fn new(connection: Connection, codec: Codec<K>) -> Self {
        Self { connection, codec, ask_equal: false, last_comparison: String::new() }
    }

    /// Sets whether it is also sent `equal` requests.
    #[must_use]
    pub fn ask_equal(self, ask_equal: bool) -> Self {
        Self { ask_equal, ..self }
    }

    /// The latest `equal` request and the latest of all, with their replies, as indented lines.
    /// They are the ones at fault when a learner has just found a contradiction.
    pub(crate) fn last_exchanges(&self) -> String {
        let last = self.connection.last_exchange();
        if last == self.last_comparison { last } else { format!("{}{last}", self.last_comparison) }
    }
}

impl<K: Protocol> Teacher<K> for Oracle<K> {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        let Self { connection, codec, .. } = self;
        let answer = connection.exchange(
            |request| codec.write_request(query, request),
            |reply| Codec::<K>::read_answer(query, reply),
        );
        let (Some(timeout), Some(word)) = (connection.breakdown(), query.as_word()) else {
            return answer;
        };
        let fails =
            |word: &_| connection.breaks_on(|request| codec.write_any_request(word, request)).ok();
        answer
            .map_err(|error| error.with_detail(&shortened(word, codec.alphabet(), timeout, fails)))
    }

    fn compare(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        if !self.ask_equal {
            return Ok(Comparison::Unknown);
        }
        let model = self.codec.model_text(hypothesis)?;
        let comparison = self.connection.exchange(
            |request| model_request("equal", &model, request),
            |reply| self.codec.read_comparison(reply),
        )?;
        self.last_comparison = self.connection.last_exchange();
        Ok(comparison)
    }
}
