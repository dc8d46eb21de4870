//! The oracle protocol: how each kind's queries and answers are spelled in JSON. No I/O is here.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::spelling::{Spelled, Spelling};
use crate::automata::{
    Alphabet, CounterAutomaton, CounterMealyMachine, DeterministicBuf, FiniteAutomaton,
    MealyMachine, Model, OmegaAutomaton, OneCounterBuf, ParityBuf, Word,
};
use crate::format::{self, Format};
use crate::learn::{
    Comparison, CounterMealy, Dfa, Evidence, Kind, Mealy, Omega, Roca, Trees, Weak,
};
use crate::{Error, Result};

/// A kind of target that a process can be asked about.
pub trait Protocol:
    Kind<Query: Spelled + Sync, Answer: Serialize + DeserializeOwned + Send>
{
    /// The `ask` field of its membership queries.
    const ASK: &'static str;
    /// What the answer to one is, for messages.
    const ANSWER: &'static str = "true or false";
    /// The format in which its models are sent.
    const FORMAT: Format;

    /// A hypothesis with names for its letters.
    ///
    /// # Errors
    /// If it does not fit the alphabet.
    fn model(hypothesis: &Self::Hypothesis, alphabet: &Alphabet) -> Result<Model>;

    /// What a hypothesis is, with its article, if that says more than the name of its kind.
    fn noun(_hypothesis: &Self::Hypothesis) -> Option<&'static str> {
        None
    }

    /// Whether `answer` has the shape that `query` calls for.
    fn fits(_query: &Self::Query, _answer: &Self::Answer) -> bool {
        true
    }
}

impl Protocol for Dfa {
    const ASK: &'static str = "member";
    const FORMAT: Format = Format::Dot;

    fn model(table: &DeterministicBuf, alphabet: &Alphabet) -> Result<Model> {
        FiniteAutomaton::from_table(alphabet.clone(), table).map(Model::Finite)
    }
}

impl Protocol for Mealy {
    const ASK: &'static str = "outputs";
    const ANSWER: &'static str = "a list with one string for each input";
    const FORMAT: Format = Format::Dot;

    fn model(machine: &MealyMachine, _: &Alphabet) -> Result<Model> {
        Ok(Model::Mealy(machine.clone()))
    }

    fn fits(inputs: &Word, outputs: &Vec<String>) -> bool {
        inputs.len() == outputs.len()
    }
}

impl Protocol for CounterMealy {
    const ASK: &'static str = Mealy::ASK;
    const ANSWER: &'static str = Mealy::ANSWER;
    const FORMAT: Format = Format::Roca;

    fn model(machine: &CounterMealyMachine, _: &Alphabet) -> Result<Model> {
        Ok(Model::CounterMealy(machine.clone()))
    }

    fn fits(inputs: &Word, outputs: &Vec<String>) -> bool {
        Mealy::fits(inputs, outputs)
    }
}

impl Protocol for Weak {
    const ASK: &'static str = "member";
    const FORMAT: Format = Format::Hoa;

    fn model(table: &DeterministicBuf, alphabet: &Alphabet) -> Result<Model> {
        OmegaAutomaton::from_table(alphabet.clone(), table).map(Model::from)
    }
}

impl Protocol for Omega {
    const ASK: &'static str = Weak::ASK;
    const FORMAT: Format = Weak::FORMAT;

    fn model(table: &ParityBuf, alphabet: &Alphabet) -> Result<Model> {
        OmegaAutomaton::from_parity(alphabet.clone(), table).map(Model::from)
    }

    fn noun(table: &ParityBuf) -> Option<&'static str> {
        Some(if table.is_buchi() { "a Büchi automaton" } else { "a parity automaton" })
    }
}

impl Protocol for Trees {
    const ASK: &'static str = "tree";
    const FORMAT: Format = Weak::FORMAT;

    fn model(table: &DeterministicBuf, alphabet: &Alphabet) -> Result<Model> {
        Weak::model(table, alphabet)
    }

    fn noun(table: &DeterministicBuf) -> Option<&'static str> {
        table.is_weak().then_some("a weak automaton for every path")
    }
}

impl Protocol for Roca {
    const ASK: &'static str = "member";
    const FORMAT: Format = Format::Roca;

    fn model(table: &OneCounterBuf, alphabet: &Alphabet) -> Result<Model> {
        Ok(Model::Counter(CounterAutomaton::new(alphabet.clone(), table.clone())))
    }
}

/// Writes the requests and reads the replies of one kind over one alphabet. Clones are cheap.
///
/// ```
/// use lariat::{automata::Alphabet, learn::Mealy, model::Letter, teach::Codec};
///
/// let codec = Codec::<Mealy>::new(Alphabet::events(["SYN", "ACK"])?)?;
/// let (word, mut request) = (vec![Letter(0)], String::new());
/// codec.write_request(&word, &mut request);
/// assert_eq!(request, r#"{"ask":"outputs","word":["SYN"]}"#);
/// assert_eq!(Codec::<Mealy>::read_answer(&word, br#"["SYN+ACK"]"#)?, ["SYN+ACK"]);
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Debug)]
pub struct Codec<K> {
    spelling: Arc<Spelling>,
    kind: PhantomData<fn() -> K>,
}

impl<K> Clone for Codec<K> {
    fn clone(&self) -> Self {
        Self { spelling: Arc::clone(&self.spelling), kind: PhantomData }
    }
}

impl<K: Protocol> Codec<K> {
    /// For words, lassos, or trees with one child a node.
    ///
    /// # Errors
    /// If the alphabet has too many letters to learn over.
    pub fn new(alphabet: Alphabet) -> Result<Self> {
        Self::with_arity(alphabet, 1)
    }

    /// For trees with `arity` children a node.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_arity(alphabet: Alphabet, arity: usize) -> Result<Self> {
        Ok(Self { spelling: Arc::new(Spelling::new(alphabet, arity)?), kind: PhantomData })
    }

    /// The letters.
    pub fn alphabet(&self) -> &Alphabet {
        &self.spelling.alphabet
    }

    /// The number of children of a tree's node.
    pub fn arity(&self) -> usize {
        self.spelling.arity
    }

    /// Appends the request for a membership query to `line`.
    pub fn write_request(&self, query: &K::Query, line: &mut String) {
        self.write_any_request(query, line);
    }

    pub(super) fn write_any_request(&self, query: &impl Spelled, line: &mut String) {
        line.extend([r#"{"ask":""#, K::ASK, r#"","#]);
        query.write_fields(&self.spelling, line);
        line.push('}');
    }

    /// Appends the reply to an `equal` request that found `counterexample`, or none, to `line`.
    pub fn write_comparison(&self, counterexample: Option<&K::Query>, line: &mut String) {
        let Some(query) = counterexample else { return line.push_str("true") };
        line.push('{');
        query.write_fields(&self.spelling, line);
        line.push('}');
    }

    /// The answer that `reply` gives to `query`.
    ///
    /// # Errors
    /// If it reports an error, or is not JSON of the right shape.
    pub fn read_answer(query: &K::Query, reply: &[u8]) -> Result<K::Answer> {
        let answer = read_reply(reply, K::ANSWER)?;
        if K::fits(query, &answer) { Ok(answer) } else { Err(unexpected(K::ANSWER)) }
    }

    /// What `reply` says to an `equal` request.
    ///
    /// # Errors
    /// If it is neither `true` nor a counterexample over this alphabet.
    pub fn read_comparison(&self, reply: &[u8]) -> Result<Comparison<K::Query>> {
        let expected = format!("true, or a counterexample {}", K::Query::SHAPE);
        match read_reply(reply, &expected)? {
            Value::Bool(true) => Ok(Comparison::Equal(Evidence::Proved)),
            Value::Object(fields) if fields.contains_key("error") => Err(refusal(&fields["error"])),
            fields @ Value::Object(_) => match self.read_query(&fields) {
                Ok(query) => Ok(Comparison::Different(query)),
                Err(error) => {
                    Err(Error::oracle(format!("the oracle's counterexample is wrong: {error}")))
                }
            },
            _ => Err(unexpected(&expected)),
        }
    }

    /// The query that the fields of a request or a counterexample spell.
    ///
    /// # Errors
    /// If they spell no query of this kind over this alphabet.
    pub fn read_query(&self, fields: &Value) -> Result<K::Query> {
        K::Query::read_fields(&self.spelling, fields)
    }

    /// A hypothesis as an `equal` request carries it.
    pub(super) fn model_text(&self, hypothesis: &K::Hypothesis) -> Result<String> {
        format::write(&K::model(hypothesis, self.alphabet())?.into(), K::FORMAT)
    }
}

/// A model as a `subset` request carries it.
pub(super) fn subset_text(model: Model) -> Result<String> {
    let format = if matches!(model, Model::Omega(_)) { Format::Hoa } else { Format::Dot };
    format::write(&model.into(), format)
}

/// Appends an `equal` or `subset` request to `line`.
pub(super) fn model_request(ask: &str, model: &str, line: &mut String) {
    line.push_str(&json!({ "ask": ask, "model": model }).to_string());
}

/// Reads a reply that should be a `T`, which `expected` describes.
pub(super) fn read_reply<T: DeserializeOwned>(reply: &[u8], expected: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Refusal {
        error: Value,
    }
    serde_json::from_slice(reply).map_err(|_| match serde_json::from_slice(reply) {
        // A list of one item would also fill the one field.
        Ok(Refusal { error }) if reply.trim_ascii().starts_with(b"{") => refusal(&error),
        _ => unexpected(expected),
    })
}

fn refusal(reason: &Value) -> Error {
    let reason = reason.as_str().map_or_else(|| reason.to_string(), String::from);
    Error::oracle(format!("the oracle reports an error: {}", excerpt(reason.as_bytes())))
}

fn unexpected(expected: &str) -> Error {
    Error::oracle(format!("the oracle's reply should be JSON for {expected}"))
}

/// The start of a black box's text, on one line that is safe to print.
pub(super) fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 1000;
    let text = text.trim_ascii();
    let mut shown = String::new();
    for c in String::from_utf8_lossy(&text[..text.len().min(SHOWN)]).chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    if text.len() > SHOWN { format!("{shown}… ({} bytes)", text.len()) } else { shown }
}
