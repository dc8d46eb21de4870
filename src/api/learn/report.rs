//! What a run showed and cost, in plain words and as JSON.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::api::conclusion::counted;
use crate::api::votes;
use crate::automata::MealyMachine;
use crate::learn::{Counts, Evidence, Outvoted};
use crate::model::{Letter, State};

/// How many inputs the text names. The JSON has them all.
const INPUTS_SHOWN: usize = 12;

pub(super) struct RunReport {
    /// The kind of model, with its article.
    pub model: &'static str,
    pub states: usize,
    pub evidence: Evidence,
    pub counts: Counts,
    pub seed: u64,
    /// Answers that the journal held from earlier runs.
    pub journal_answers: u64,
    /// Queries that reached the system in this run.
    pub live_queries: u64,
    pub outvoted: Vec<Outvoted>,
    pub idle_inputs: Vec<String>,
    /// Requests that had to be sent again.
    pub retries: u64,
}

impl RunReport {
    /// The part that the model carries. [`Evidence::of`] reads it back.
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
            text += &format!("; queries that reached the system now: {}", self.live_queries);
        }
        if self.retries > 0 {
            let requests = counted(self.retries, "request");
            let were = if self.retries == 1 { "was" } else { "were" };
            text += &format!("\n{requests} {were} sent again for want of a proper reply");
        }
        text += &votes::text(&self.outvoted);
        if !self.idle_inputs.is_empty() {
            let (shown, rest) = self.idle_inputs.split_at(self.idle_inputs.len().min(INPUTS_SHOWN));
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            text += &format!(
                "\nno effect was seen of {}{more}; if there should be one, give a trace that shows it",
                shown.join(", ")
            );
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
            "live_queries": self.live_queries,
            "retries": self.retries,
            "outvoted": votes::json(&self.outvoted),
            "idle_inputs": self.idle_inputs,
        })
    }
}

/// The inputs that never lead to another state but a sink, and whose output either never varies or
/// is always that of another such input. Tests may have missed what they are for.
pub(super) fn idle_inputs(machine: &MealyMachine) -> Vec<String> {
    let states = State::range(machine.state_count());
    let is_sink = |state| machine.row(state).iter().flatten().all(|it| it.target == state);
    let is_live: Vec<_> = states.clone().map(|q| !is_sink(q) || q == machine.initial).collect();
    let live = states.filter(|state| is_live[state.index()]);
    let outputs_if_still = |input| -> Option<Vec<Letter>> {
        let output = |state| {
            let reaction = machine.react(state, input)?;
            (reaction.target == state || !is_live[reaction.target.index()])
                .then_some(reaction.output)
        };
        live.clone().map(output).collect()
    };
    let still: Vec<_> = Letter::range(machine.inputs.names().len()).map(outputs_if_still).collect();
    let mut alike = FxHashMap::<_, usize>::default();
    still.iter().flatten().for_each(|outputs| *alike.entry(outputs).or_default() += 1);
    let is_idle = |outputs: &Vec<Letter>| {
        alike[outputs] > 1 || outputs.windows(2).all(|two| two[0] == two[1])
    };
    let idle = machine
        .inputs
        .names()
        .zip(&still)
        .filter(|(_, outputs)| outputs.as_ref().is_some_and(is_idle));
    idle.map(|(name, _)| name.to_owned()).collect()
}
