//! An earlier model as a source of tests.
//!
//! The hypothesis and the earlier model read each word side by side. If two words lead to one state
//! of the hypothesis but to two of the earlier model, then whatever told those apart is tried after
//! both words. No answer of the earlier model is believed, so a wrong one costs only queries.

use std::sync::Arc;

use super::hints::{Hints, TestSource, Tests};
use super::machine::Machine;
use crate::automata::{Alphabet, MealyMachine, Model, Reaction, Word};
use crate::graph::{ShortestPaths, shortest_difference, unlinked_nodes};
use crate::learn::{Dfa, Kind, Mealy};
use crate::model::{Letter, State};
use crate::{Error, Result};

/// The pairs that are tried for each state of the two machines; a judgement. Related machines have
/// few, and this keeps the price of an unrelated one linear.
const PAIRS_PER_STATE: usize = 4;

impl Hints {
    /// Adds the tests of an earlier `model`, for learning a `K` over `alphabet`.
    pub(crate) fn add_previous<K: Kind>(
        &mut self,
        model: &Model,
        alphabet: &Alphabet,
    ) -> Result<()> {
        if ![Mealy::NAME, Dfa::NAME].contains(&K::NAME) {
            return Err(Error::unsupported(
                "an earlier model helps only with Mealy machines and DFAs",
            ));
        }
        self.sources.push(Arc::new(Previous::new(model, alphabet, K::NAME == Mealy::NAME)?));
        Ok(())
    }
}

/// An earlier model over today's letters.
#[derive(Debug)]
struct Previous {
    /// Its transitions. An acceptor's all have one output.
    machine: MealyMachine,
    accepting: Vec<bool>,
}

impl Previous {
    /// Matches the letters of `model` with those of `alphabet` by name. It must have outputs
    /// exactly if the system `has_outputs`.
    fn new(model: &Model, alphabet: &Alphabet, has_outputs: bool) -> Result<Self> {
        if !alphabet.names().any(|name| model.alphabet().position(name).is_some()) {
            return Err(Error::input("the earlier model has none of the letters being learned"));
        }
        let (machine, accepting) = match model {
            Model::Mealy(machine) if has_outputs => {
                (machine.over(alphabet), vec![false; machine.state_count()])
            }
            Model::Finite(acceptor) if !has_outputs => {
                let table = acceptor.determinize()?;
                let states = State::range(table.state_count());
                let targets = states.clone().flat_map(|state| table.row(state));
                let machine = MealyMachine {
                    inputs: acceptor.alphabet.clone(),
                    outputs: Alphabet::events([""])?,
                    state_names: vec![String::new(); table.state_count()],
                    initial: State(0),
                    reactions: targets
                        .map(|&target| Some(Reaction { output: Letter(0), target }))
                        .collect(),
                };
                (machine.over(alphabet), states.map(|state| table.is_accepting(state)).collect())
            }
            _ => {
                let cause = format!("the earlier model is {}", model.description());
                return Err(
                    Error::unsupported(cause).with_help("give one of the kind being learned")
                );
            }
        };
        Ok(Self { machine, accepting })
    }

    /// A shortest word that tells two states apart.
    fn separator(&self, pair: [State; 2]) -> Option<Word> {
        let alike = |pair: [State; 2]| {
            (self.accepting[pair[0].index()] == self.accepting[pair[1].index()]).then_some(pair)
        };
        let step = |pair: [State; 2], input| match pair.map(|it| self.machine.react(it, input)) {
            [Some(a), Some(b)] if a.output == b.output => alike([a.target, b.target]),
            [Some(_), Some(_)] => None,
            _ => Some(pair),
        };
        let letters = self.machine.inputs.names().len();
        shortest_difference(alike(pair), letters, step, unlinked_nodes(), |_| false).witness()
    }
}

impl TestSource for Previous {
    fn tests<'a>(&'a self, hypothesis: &'a Machine) -> Result<Tests<'a, Word>> {
        let (table, old) = (&hypothesis.table, &self.machine);
        let successors = |(new, state): (State, State)| {
            let row = Letter::range(table.letter_count()).zip(old.row(state));
            row.filter_map(move |(input, it)| {
                Some((input, (table.next(new, input), (*it)?.target)))
            })
        };
        let mut room = PAIRS_PER_STATE * (table.state_count() + old.state_count());
        let mut pairs = ShortestPaths::hashed();
        pairs.search([(State(0), old.initial)], successors, |_| {
            room -= 1;
            room == 0
        });
        let mut firsts = vec![None; table.state_count()];
        let tests = pairs.reached().collect::<Vec<_>>().into_iter().filter_map(move |pair| {
            let first: (State, State) = *firsts[pair.0.index()].get_or_insert(pair);
            let ending = (first != pair).then(|| self.separator([first.1, pair.1]))??;
            let ways = [pairs.path_to(pair)?, pairs.path_to(first)?];
            Some(ways.map(|way| [way, ending.clone()].concat()))
        });
        Ok(Box::new(tests.flatten()))
    }
}
