//! From an automaton to a monitor image.

mod counter;
mod diagram;
mod explain;
mod names;
mod pack;
mod rows;

pub use explain::{total_states, trace_to};
pub use names::Names;

use crate::automata::{CounterAutomaton, Document, MealyMachine, Model, Outlook, VerdictMachine};
use crate::model::{Letter, State};
use crate::monitor::layout::{COUNTER_LEVELS, Link};
use crate::monitor::{Image, Kind, LoadError, Verdict};
use crate::{Error, Remedy, Result};
use pack::Tables;

/// The most propositions of a [`Kind::Table`] image. More make a [`Kind::Wide`] one.
pub const MAX_TABLE_PROPOSITIONS: usize = 8;
/// The most events of a counter, Mealy or table image. A table with more becomes [`Kind::Wide`].
pub const MAX_TABLE_EVENTS: usize = 6000;
/// The most bytes in an image's rows.
pub const MAX_TABLE_BYTES: usize = 1 << 27;
/// The most decision nodes in a [`Kind::Wide`] image.
pub const MAX_DIAGRAM_NODES: usize = 1 << 20;

/// An image, and what is known about it.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The image with its names, as in a `.lar` file.
    pub bytes: Vec<u8>,
    /// Which model and monitor it needs.
    pub kind: Kind,
    /// The fingerprint of its letters' names and order, to load it with.
    pub fingerprint: u32,
    /// The names of its letters and states.
    pub names: Names,
    /// What its user should know, such as that it can never be violated.
    pub remarks: Vec<String>,
}

impl Compiled {
    /// The [`total_states`] of the image.
    pub fn total_states(&self) -> usize {
        total_states(&Image::view(&self.bytes))
    }

    /// The same image without its names, which a device does not need.
    pub fn without_names(&self) -> Vec<u8> {
        pack::without_names(&self.bytes)
    }
}

/// Compiles a model of any kind. One that a learner did not finish is refused.
///
/// ```
/// let compiled = lariat::compile::image(&lariat::ltl::read("G(req -> F[0,5] ack)", None)?)?;
/// assert_eq!((compiled.kind, compiled.total_states()), (lariat::monitor::Kind::Table, 7));
/// assert!(compiled.without_names().len() < 100);
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn image(document: &Document) -> Result<Compiled> {
    if document.unfinished {
        return Err(Error::unsupported("this model comes from a learning run that was cut short")
            .with_remedy(
                Remedy::Journal,
                "finish learning it first; a journal keeps the answers between runs",
            ));
    }
    match &document.model {
        Model::Omega(property) => verdict_machine(&VerdictMachine::of_property(property)?),
        Model::Finite(acceptor) => {
            let machine = VerdictMachine::of_finite(acceptor)?;
            with_names(&machine, names::of_acceptor(acceptor, &machine))
        }
        Model::Mealy(machine) => mealy(machine),
        Model::Counter(automaton) => one_counter(automaton),
    }
}

/// Compiles a machine whose verdicts are already worked out. Its states keep their order, less
/// those with a final verdict.
pub fn verdict_machine(machine: &VerdictMachine) -> Result<Compiled> {
    with_names(machine, Vec::new())
}

/// `names` are for states of `machine`.
fn with_names(machine: &VerdictMachine, names: Vec<(String, State)>) -> Result<Compiled> {
    let live = Live::new(machine);
    let alphabet = &machine.alphabet;
    let most = if alphabet.has_events() { MAX_TABLE_EVENTS } else { MAX_TABLE_PROPOSITIONS };
    let (kind, rows) = if alphabet.names().len() > most {
        (Kind::Wide, diagram::build(machine, &live)?)
    } else {
        (Kind::Table, rows::of_verdicts(machine, &live)?)
    };
    let verdicts_of = |state: &State| [machine.verdicts[state.index()]; COUNTER_LEVELS];
    let verdicts = live.states.iter().map(verdicts_of).collect();
    let renumber = |(name, state)| Some((name, State::at(live.states.binary_search(&state).ok()?)));
    let states = names.into_iter().filter_map(renumber).collect();
    let names = Names { alphabet: alphabet.clone(), outputs: None, states };
    let remarks = [remark(machine.outlook()), machine.cautious.then_some(CAUTIOUS)];
    let remarks = remarks.into_iter().flatten().map(str::to_owned).collect();
    Ok(Compiled { remarks, ..Tables { kind, initial: State(0), rows, verdicts }.pack(names) })
}

const CAUTIOUS: &str = "this property is too large to analyse in full: violated is exact, but \
    pending may stand for holding or satisfied";

fn remark(outlook: Outlook) -> Option<&'static str> {
    Some(match outlook {
        Outlook::Impossible => "nothing can meet this property: the monitor starts as violated",
        Outlook::Trivial => "everything meets this property: the monitor starts as satisfied",
        Outlook::NoFinalVerdict => {
            "no finite trace decides this property: the monitor only ever says holding or pending"
        }
        Outlook::NeverViolated => {
            "no finite trace violates this property: watch for pending, or give it a deadline"
        }
        Outlook::Violable => return None,
    })
}

fn mealy(machine: &MealyMachine) -> Result<Compiled> {
    let states = machine.state_count();
    let rows = rows::tabulate(machine.inputs.names().len(), states, |state, entries| {
        for (entry, reaction) in entries.iter_mut().zip(machine.row(state)) {
            *entry = reaction.map_or([0, 0], |it| [it.target.0 + 1, it.output.0]);
        }
    })?;
    let names = Names {
        alphabet: machine.inputs.clone(),
        outputs: Some(machine.outputs.clone()),
        states: names::in_order(&machine.state_names),
    };
    let verdicts = vec![[Verdict::Holding; COUNTER_LEVELS]; states];
    Ok(Tables { kind: Kind::Mealy, initial: machine.initial, rows, verdicts }.pack(names))
}

fn one_counter(automaton: &CounterAutomaton) -> Result<Compiled> {
    let table = automaton.table.view();
    let rows = rows::tabulate(table.letter_count(), table.state_count(), |state, entries| {
        for (letter, entry) in entries.iter_mut().enumerate() {
            *entry = [false, true].map(|nonzero| table.rule(state, Letter::at(letter), nonzero).0);
        }
    })?;
    let names = Names {
        alphabet: automaton.alphabet.clone(),
        outputs: None,
        states: names::in_order(&automaton.state_names),
    };
    let (initial, verdicts) = (table.start().state, counter::verdicts(&table));
    Ok(Tables { kind: Kind::Counter, initial, rows, verdicts }.pack(names))
}

/// The states of a verdict machine that need a row: the undecided ones, and the initial one.
struct Live {
    states: Vec<State>,
    /// For every state of the machine, the cell of a step that leads to it.
    links: Vec<Link>,
}

impl Live {
    fn new(machine: &VerdictMachine) -> Self {
        let (mut states, mut links) = (Vec::new(), Vec::new());
        for (index, &verdict) in machine.verdicts.iter().enumerate() {
            if index == 0 || !verdict.is_final() {
                states.push(State::at(index));
            }
            links.push(Link::new(states.len() as u32, verdict));
        }
        Self { states, links }
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self::input(error.to_string()).with_remedy(Remedy::Compile, "compile it again")
    }
}
