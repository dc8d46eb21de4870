//! The names section of an image, which only a host reads.
//!
//! It is a series of lists. Each has a tag byte, then its names, each ended by 0xFF, and then 0xFE.
//! Neither byte occurs in UTF-8.

use rustc_hash::FxHashMap;

use crate::automata::{Alphabet, FiniteAutomaton, VerdictMachine};
use crate::graph::Numbering;
use crate::model::{Automaton, Edge, State};
use crate::monitor::layout::{self, CHECKSUM_SIZE};
use crate::monitor::{ANY_ALPHABET, Image, LoadError};
use crate::{Error, Remedy, Result};

const END_OF_NAME: u8 = 0xFF;
const END_OF_LIST: u8 = 0xFE;
const EVENTS: u8 = b'E';
const PROPOSITIONS: u8 = b'P';
const OUTPUTS: u8 = b'O';
/// Each entry is a state's number, a blank and a name.
const STATES: u8 = b'S';

/// What an image's numbers stand for.
///
/// ```
/// use lariat::{compile::{Names, image}, ltl, monitor::Image};
///
/// let bytes = image(&ltl::read("G ready", None)?)?.bytes;
/// assert_eq!(Names::read(&Image::open(&bytes)?)?.alphabet.name(0), "ready");
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// The events or propositions; for a Mealy machine, the inputs.
    pub alphabet: Alphabet,
    /// A Mealy machine's outputs.
    pub outputs: Option<Alphabet>,
    /// The model's own names for the monitor's states. A state may have none, or several.
    pub states: Vec<(String, State)>,
}

pub(super) fn in_order(names: &[String]) -> Vec<(String, State)> {
    names.iter().cloned().zip(State::range(names.len())).collect()
}

/// Pairs each reachable state of `acceptor` with the state of its `machine` after the same words.
/// A nondeterministic acceptor gives no names, as the machine follows sets of its states.
pub(super) fn of_acceptor(
    acceptor: &FiniteAutomaton,
    machine: &VerdictMachine,
) -> Vec<(String, State)> {
    let table = acceptor.table.view();
    let mut reached = Numbering::starting_at(table.initial());
    let mut paired = vec![None; table.state_count()];
    paired[table.initial().index()] = Some(State(0));
    let mut targets = FxHashMap::default();
    while let Some(state) = reached.next_unexpanded() {
        let Some(own) = paired[state.index()] else { continue };
        targets.clear();
        for Edge { letter, target } in table.edges(state) {
            if *targets.entry(letter).or_insert(target) != target {
                return Vec::new();
            }
            if paired[target.index()].is_none() {
                let mut row = machine.rows[own.index()].iter();
                let taken = row.find(|&&(guard, _)| machine.guards.contains(guard, letter));
                paired[target.index()] = taken.map(|&(_, next)| next);
                reached.number(target);
            }
        }
    }
    let named = acceptor.state_names.iter().zip(paired);
    named.filter_map(|(name, state)| Some((name.clone(), state?))).collect()
}

impl Names {
    /// Recovers the names, which are known to fit the image's tables if this succeeds.
    ///
    /// # Errors
    /// If the image was compiled without its names, or they do not fit it.
    pub fn read(image: &Image<'_>) -> Result<Self> {
        let section = &image.bytes[image.header.names_at()..image.bytes.len() - CHECKSUM_SIZE];
        if section.is_empty() {
            return Err(Error::unsupported("this image was compiled without its names")
                .with_help("use the model itself, or compile it to a .lar file"));
        }
        let names = Self::decode(section).filter(|names| names.fit(image));
        Ok(names.ok_or(LoadError::Inconsistent)?)
    }

    fn decode(section: &[u8]) -> Option<Self> {
        let (mut alphabet, mut outputs, mut states) = (None, None, Vec::new());
        for list in section.strip_suffix(&[END_OF_LIST])?.split(|&byte| byte == END_OF_LIST) {
            let (&tag, list) = list.split_first()?;
            let names = list.split_inclusive(|&byte| byte == END_OF_NAME);
            let names = names.map(|name| str::from_utf8(name.strip_suffix(&[END_OF_NAME])?).ok());
            let names: Vec<_> = names.collect::<Option<_>>()?;
            match tag {
                EVENTS => alphabet = Some(Alphabet::events(names).ok()?),
                PROPOSITIONS => alphabet = Some(Alphabet::propositions(names).ok()?),
                OUTPUTS => outputs = Some(Alphabet::events(names).ok()?),
                STATES => {
                    for entry in names {
                        let (number, name) = entry.split_once(' ')?;
                        states.push((name.to_owned(), State(number.parse().ok()?)));
                    }
                }
                _ => {} // A later release may add lists.
            }
        }
        Some(Self { alphabet: alphabet?, outputs, states })
    }

    fn fit(&self, image: &Image<'_>) -> bool {
        self.fingerprint() == image.fingerprint()
            && self.alphabet.letter_count() == image.letter_count()
            && self.outputs.is_some() == image.has_outputs()
            && self.outputs.iter().all(|it| image.outputs_are_below(it.names().len()))
            && self.states.iter().all(|(_, state)| state.index() < image.state_count())
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = self.encode_letters();
        let states = self.states.iter().map(|(name, state)| format!("{} {name}", state.0));
        append(&mut bytes, STATES, states);
        bytes
    }

    pub(super) fn fingerprint(&self) -> u32 {
        layout::checksum(&self.encode_letters()).min(ANY_ALPHABET - 1)
    }

    fn encode_letters(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let tag = if self.alphabet.has_events() { EVENTS } else { PROPOSITIONS };
        append(&mut bytes, tag, self.alphabet.names());
        if let Some(outputs) = &self.outputs {
            append(&mut bytes, OUTPUTS, outputs.names());
        }
        bytes
    }
}

fn append(bytes: &mut Vec<u8>, tag: u8, names: impl Iterator<Item: AsRef<str>>) {
    bytes.push(tag);
    for name in names {
        bytes.extend(name.as_ref().bytes().chain([END_OF_NAME]));
    }
    bytes.push(END_OF_LIST);
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self::input(error.to_string()).with_remedy(Remedy::Compile, "compile it again")
    }
}
