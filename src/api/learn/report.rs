//! What a run showed and cost, in plain words and as JSON.

use serde_json::{Value, json};

use crate::api::conclusion::counted;
use crate::learn::{Counts, Evidence};

pub(super) struct RunReport {
    /// The kind of model, with its article.
    pub model: &'static str,
    pub states: usize,
    pub evidence: Evidence,
    pub counts: Counts,
    pub seed: u64,
    /// Answers that the journal held from earlier runs.
    pub journal_answers: u64,
    /// Requests that had to be sent again.
    pub retries: u64,
}

impl RunReport {
    /// The part that the model carries, which is the same however often the run was resumed.
    pub fn comment(&self) -> String {
        let Self { model, evidence, counts, seed, .. } = self;
        let states = counted(self.states as u64, "state");
        let queries = [
            (counts.membership_queries, "membership"),
            (counts.test_queries, "test"),
            (counts.repeated_queries, "repeated"),
            (counts.equivalence_queries, "equivalence"),
        ];
        let queries = queries.iter().filter(|(number, name)| *number > 0 || *name == "membership");
        let queries: Vec<_> = queries.map(|(number, name)| format!("{number} {name}")).collect();
        let (queries, symbols) = (queries.join(", "), counted(counts.symbols, "symbol"));
        format!(
            "learned {model} with {states}\n{evidence}\nqueries: {queries}; {symbols}; seed {seed}"
        )
    }

    pub fn text(&self) -> String {
        let mut text = self.comment();
        if self.journal_answers > 0 {
            let answers = counted(self.journal_answers, "answer");
            text += &format!("\nthe journal held {answers} from before");
        }
        if self.retries > 0 {
            let requests = counted(self.retries, "request");
            let were = if self.retries == 1 { "was" } else { "were" };
            text += &format!("\n{requests} {were} sent again for want of a proper reply");
        }
        text
    }

    pub fn json(&self) -> Value {
        json!({
            "states": self.states,
            "membership_queries": self.counts.membership_queries,
            "test_queries": self.counts.test_queries,
            "repeated_queries": self.counts.repeated_queries,
            "equivalence_queries": self.counts.equivalence_queries,
            "symbols": self.counts.symbols,
            "evidence": self.evidence.name(),
            "explanation": self.evidence.to_string(),
            "seed": self.seed,
            "journal_answers": self.journal_answers,
            "retries": self.retries,
        })
    }
}
