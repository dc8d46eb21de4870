//! The names that AALpy's and AutomataLib's readers of DOT cannot be told.
//!
//! AALpy undoes no escape, ends a label at any `"`, and splits it at the first `/`. AutomataLib
//! undoes only `\"` and `\\`, splits at every `/`, and trims the parts.

use std::fmt;

use crate::automata::Model;

/// A name that Lariat and Graphviz read back from DOT, and another learner's library does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misreading {
    /// The name.
    pub name: String,
    /// What it names.
    pub role: Role,
    /// Whether AALpy misreads it.
    pub aalpy: bool,
    /// Whether AutomataLib does.
    pub automatalib: bool,
}

/// What a name in a model stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A letter of an acceptor.
    Event,
    /// An input of a Mealy machine.
    Input,
    /// An output of a Mealy machine.
    Output,
    /// A state.
    State,
}

impl Misreading {
    fn of(name: &str, role: Role) -> Option<Self> {
        let (aalpy, automatalib) = (aalpy_misreads(name, role), automatalib_misreads(name, role));
        (aalpy || automatalib).then(|| Self { name: name.into(), role, aalpy, automatalib })
    }
}

impl fmt::Display for Misreading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let readers = match (self.aalpy, self.automatalib) {
            (true, true) => "AALpy and AutomataLib",
            (true, false) => "AALpy",
            (false, _) => "AutomataLib",
        };
        let role = match self.role {
            Role::Event => "event",
            Role::Input => "input",
            Role::Output => "output",
            Role::State => "state",
        };
        write!(f, "{readers} cannot read the {role} {:?} from DOT", self.name)
    }
}

/// For each role, the name that would be misread most widely. Those libraries read only acceptors of
/// finite words and Mealy machines, so other models have none.
pub fn misreadings(model: &Model) -> Vec<Misreading> {
    fn worst<'a>(names: impl Iterator<Item = &'a str>, role: Role) -> Option<Misreading> {
        let misread = names.filter_map(|name| Misreading::of(name, role));
        misread.min_by_key(|misreading| !(misreading.aalpy && misreading.automatalib))
    }
    let (states, outputs, role) = match model {
        Model::Finite(acceptor) => (&acceptor.state_names, None, Role::Event),
        Model::Mealy(machine) => (&machine.state_names, Some(&machine.outputs), Role::Input),
        Model::Omega(_) | Model::Counter(_) | Model::CounterMealy(_) => return Vec::new(),
    };
    let letters = worst(model.alphabet().names(), role);
    let outputs = outputs.and_then(|outputs| worst(outputs.names(), Role::Output));
    let states = worst(states.iter().map(String::as_str), Role::State);
    [letters, outputs, states].into_iter().flatten().collect()
}

fn aalpy_misreads(name: &str, role: Role) -> bool {
    let is_escaped = name.contains(['"', '\\', '\n', '\r']);
    // It drops the braces around a whole label, and makes a number of digits.
    let is_braced = name.starts_with('{') && name.ends_with('}');
    let is_padded = name.len() > 1 && name.starts_with('0') && name.parse::<u128>().is_ok();
    is_escaped
        || name.contains("__start0")
        || match role {
            Role::Event => is_padded || is_braced,
            Role::Input => is_padded || name.contains('/') || name.starts_with('{'),
            Role::Output => is_padded,
            Role::State => is_braced || name.is_empty() || name.contains("->"),
        }
}

fn automatalib_misreads(name: &str, role: Role) -> bool {
    // A final backslash takes the closing quote into the string.
    let is_unclosed = name.ends_with('\\') && role != Role::Input;
    let is_split = name.contains('/') || name.is_empty() || name.trim() != name;
    is_unclosed
        || match role {
            Role::Event => name.contains(['\n', '\r']),
            Role::Input | Role::Output => is_split || name.contains(['\n', '\r']),
            Role::State => false,
        }
}
