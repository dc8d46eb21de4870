//! Mealy machines with one counter.

use super::automaton::OneCounterBuf;
use crate::Result;
use crate::automata::tables::check_table_size;
use crate::automata::{Alphabet, MealyMachine, Reaction, Word};
use crate::graph::{Equivalence, Numbering};
use crate::memory::check_memory;
use crate::model::{Configuration, Instruction, Letter, Rule, State, Zone};

/// A deterministic machine that answers each input with an output, and has one counter.
///
/// ```
/// use lariat::automata::Model;
/// use lariat::model::Letter;
///
/// let text = "roca v2\nalphabet put get\noutputs ok err\ncapacity 2\ninitial q
///     q put notfull -> q inc / ok
///     q put full -> q nop / err";
/// let Model::CounterMealy(queue) = lariat::format::roca::read(text)?.model else { panic!() };
/// assert_eq!(queue.outputs_on(&[Letter(0); 3]), [0, 0, 1].map(Letter));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CounterMealyMachine {
    /// The input events.
    pub inputs: Alphabet,
    /// The output events.
    pub outputs: Alphabet,
    /// A name for each control state.
    pub state_names: Vec<String>,
    /// Its rules over the inputs, and its capacity. Every state accepts, and where a rule rejects
    /// the machine has no reaction.
    pub table: OneCounterBuf,
    /// Entry `q * inputs + a` has state `q`'s output on input `a` in each [`Zone`].
    pub emitted: Vec<[Letter; 3]>,
}

/// An input, and the name of an output.
pub(crate) type Exchange = (Letter, String);

impl CounterMealyMachine {
    /// The output of `state` on `input`, which means nothing where it has no reaction.
    pub fn output(&self, state: State, input: Letter, zone: Zone) -> Letter {
        self.emitted[state.index() * self.table.letter_count() + input.index()][zone as usize]
    }

    /// The output on `input`, and the configuration that follows.
    pub fn react(&self, at: Configuration, input: Letter) -> Option<(Letter, Configuration)> {
        let table = self.table.view();
        let next = table.step(at, input).ok()??;
        Some((self.output(at.state, input, table.zone(at.counter)), next))
    }

    /// The outputs on `word`, as far as the machine can read it.
    pub fn outputs_on(&self, word: &[Letter]) -> Word {
        let react = |at: &mut Configuration, &input| {
            let (output, next) = self.react(*at, input)?;
            *at = next;
            Some(output)
        };
        word.iter().scan(self.table.view().start(), react).collect()
    }

    /// The machine with its inputs numbered as in `inputs`. It has no reaction to a new one.
    #[must_use]
    pub fn over(&self, inputs: &Alphabet) -> Self {
        let own: Vec<_> = inputs.names().map(|name| self.inputs.position(name)).collect();
        let width = self.table.letter_count();
        let row = |state: usize| {
            let cell = move |input: usize| self.emitted[state * width + input];
            own.iter().map(move |input| input.map(cell).unwrap_or_default())
        };
        let emitted = (0..self.table.state_count()).flat_map(row).collect();
        let table = self.table.with_columns(&own);
        Self { inputs: inputs.clone(), table, emitted, ..self.clone() }
    }

    /// Compares the outputs of two machines that number their inputs alike.
    pub fn compare(&self, other: &Self) -> Equivalence {
        let exchanges = Self::exchanges(&[self, other]);
        match self.language(&exchanges).compare(&other.language(&exchanges)) {
            Equivalence::Different(word) => {
                Equivalence::Different(word.iter().map(|it| exchanges[it.index()].0).collect())
            }
            same => same,
        }
    }

    /// The machine for the same outputs with as few states as [`OneCounterBuf::reduce`] finds.
    #[must_use]
    pub fn reduce(&self) -> Self {
        let exchanges = Self::exchanges(&[self]);
        let smaller =
            Self::of_language(&self.language(&exchanges).reduce(), &self.inputs, &exchanges);
        smaller.unwrap_or_else(|_| self.clone())
    }

    /// Fails unless there is room for the [`language`](Self::language) of each of `machines`.
    pub(crate) fn check_languages(machines: &[&Self]) -> Result<()> {
        let states = machines.iter().map(|machine| machine.table.state_count()).sum();
        let exchanges = Self::distinct_exchanges(machines);
        check_table_size(states, exchanges.len() as u64)?;
        let names =
            exchanges.iter().map(|(_, output)| 128 + output.len()).fold(0, usize::saturating_add);
        check_memory(names.saturating_add((states * exchanges.len()).saturating_mul(32)))
    }

    /// Each exchange that one of `machines` has a rule for.
    pub(crate) fn exchanges(machines: &[&Self]) -> Vec<Exchange> {
        let found = Self::distinct_exchanges(machines).into_iter();
        found.map(|(input, output)| (input, output.to_owned())).collect()
    }

    fn distinct_exchanges<'a>(machines: &[&'a Self]) -> Vec<(Letter, &'a str)> {
        let mut found = Numbering::new();
        for machine in machines {
            for (state, input, zone, _) in machine.table.actions() {
                let output = machine.outputs.name(machine.output(state, input, zone).index());
                found.number((input, output));
            }
        }
        found.into_keys()
    }

    /// The acceptor of its runs, whose letters are these `exchanges`.
    pub(crate) fn language(&self, exchanges: &[Exchange]) -> OneCounterBuf {
        let columns: Vec<_> = exchanges.iter().map(|(input, _)| Some(input.index())).collect();
        let mut language = self.table.with_columns(&columns);
        for state in State::range(language.state_count()) {
            for (letter, zone, _) in Vec::from_iter(language.actions_of(state)) {
                let (input, output) = &exchanges[letter.index()];
                if self.outputs.name(self.output(state, *input, zone).index()) != output {
                    language.set_rule_in(state, letter, zone, Rule::REJECT);
                }
            }
        }
        language
    }

    /// The machine whose runs `language` accepts. If that allows several outputs, it has the first.
    pub(crate) fn of_language(
        language: &OneCounterBuf,
        inputs: &Alphabet,
        exchanges: &[Exchange],
    ) -> Result<Self> {
        let (view, width) = (language.view(), inputs.names().len());
        let mut found = Numbering::starting_at(view.start().state);
        let (mut table, mut outputs) = (OneCounterBuf::without_states(width), Numbering::new());
        let (mut rules, mut emitted) = (Vec::new(), Vec::new());
        while let Some(old) = found.next_unexpanded() {
            let (state, mut row) = (table.add_state(true), vec![[None; 3]; width]);
            for (letter, zone, action) in language.actions_of(old) {
                let (input, output) = &exchanges[letter.index()];
                let cell = &mut row[input.index()][zone as usize];
                if cell.is_none() && view.is_accepting(action.target) {
                    *cell = Some(Letter(outputs.number(output).0));
                    let rule = Rule::new(found.number(action.target), action.instruction);
                    rules.push((state, *input, zone, rule));
                }
            }
            emitted.extend(row.iter().map(|cell| cell.map(Option::unwrap_or_default)));
        }
        let mut table = table.with_capacity(language.capacity());
        for (state, input, zone, rule) in rules {
            table.set_rule_in(state, input, zone, rule);
        }
        Ok(Self {
            inputs: inputs.clone(),
            outputs: Alphabet::events(outputs.into_keys())?,
            state_names: (0..table.state_count()).map(|state| format!("q{state}")).collect(),
            table,
            emitted,
        })
    }
}

/// The machine never uses its counter.
impl From<&MealyMachine> for CounterMealyMachine {
    fn from(machine: &MealyMachine) -> Self {
        let rule = |reaction: &Option<Reaction>| {
            [reaction.map_or(Rule::REJECT, |it| Rule::new(it.target, Instruction::Nop)); 2]
        };
        let table = OneCounterBuf {
            initial: machine.initial,
            rules: machine.reactions.iter().flat_map(rule).collect(),
            accepting: vec![true; machine.state_count()],
            ..OneCounterBuf::without_states(machine.inputs.names().len())
        };
        let outputs = machine.reactions.iter().map(|it| it.map(|it| it.output).unwrap_or_default());
        Self {
            inputs: machine.inputs.clone(),
            outputs: machine.outputs.clone(),
            state_names: machine.state_names.clone(),
            table,
            emitted: outputs.map(|output| [output; 3]).collect(),
        }
    }
}
