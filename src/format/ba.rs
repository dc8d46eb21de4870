//! The BA format of RABIT and ROLL: start states, `letter,source->target` lines, accepting states.
//!
//! With no start state, the first source is the start. With no accepting state, all accept.

use super::limits;
use super::names::NameTable;
use super::output::Output;
use super::word::display_letter;
use crate::automata::{
    Acceptance, Alphabet, Document, Guard, Marks, Model, OmegaAutomaton, Transition,
};
use crate::memory::Growth;
use crate::model::{Letter, State};
use crate::{Cancellation, Error, Result};

/// The format has no comments, so the name of the start state marks an unfinished model.
const UNFINISHED: &str = "[lariat_unfinished]";
/// Each valuation is written as a letter of its own. 4,096 of them is a judgement.
const MAX_PROPOSITIONS: usize = 12;

/// Whether the first line is a state in brackets, as in every file that Lariat writes.
pub(super) fn starts_with_state(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty());
    let state = first.and_then(|line| line.strip_prefix('[')?.strip_suffix(']'));
    state.is_some_and(|name| name.starts_with(char::is_alphanumeric))
}

/// Whether the first arrow follows a letter.
pub(super) fn starts_with_transition(text: &str) -> bool {
    let line = text.lines().map(str::trim).find(|line| line.contains("->") && !is_comment(line));
    line.and_then(transition).is_some_and(|[letter, source, _]| {
        // A formula has commas only in a quoted name, a comment, or brackets as in `F[1,3]`.
        let in_quotes = letter.matches('"').count() % 2 == 1 && source.contains('"');
        let is_inside = |[open, close]: [char; 2]| {
            letter.len() > 1
                && letter.matches(open).count() > letter.matches(close).count()
                && source.contains(close)
        };
        let in_brackets = is_inside(['(', ')']) || is_inside(['[', ']']);
        !(in_quotes || in_brackets || letter.contains(" #") || letter.contains(" //"))
    })
}

fn transition(line: &str) -> Option<[&str; 3]> {
    let (letter, states) = line.split_once(',')?;
    let (source, target) = states.split_once("->")?;
    let parts = [letter, source, target].map(str::trim);
    (!parts.contains(&"") && !target.contains("->")).then_some(parts)
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "/*"].iter().any(|start| line.starts_with(start))
}

/// Tools write a state with no transition in brackets or as a number.
fn is_prose(line: &str) -> bool {
    !line.starts_with('[') && !line.bytes().all(|byte| byte.is_ascii_digit())
}

fn stray(sort: &str) -> Error {
    Error::input(format!("this line is read as {sort} state, but no transition has it")).with_help(
        "remove it, as BA has no titles or comments; if it is a state, put it in brackets",
    )
}

#[derive(Default)]
struct File {
    letters: NameTable,
    states: NameTable,
    /// Each start state, and its place.
    starts: Vec<(usize, usize)>,
    /// Letter, source and target.
    edges: Vec<[usize; 3]>,
    accepting: Vec<usize>,
    growth: Growth,
}

impl File {
    fn add(&mut self, line: &str, place: usize) -> Result<()> {
        if let Some([letter, source, target]) = transition(line) {
            let (source, target) = (self.states.number(source)?, self.states.number(target)?);
            self.edges.push([self.letters.number(letter)?, source, target]);
        } else if line.contains("->") {
            return Err(Error::input("expected `letter,source->target`"));
        } else if !self.edges.is_empty() && !self.states.contains(line) && is_prose(line) {
            return Err(stray("an accepting"));
        } else if self.edges.is_empty() {
            self.starts.push((self.states.number(line)?, place));
        } else {
            self.accepting.push(self.states.number(line)?);
        }
        let longest = self.edges.len().max(self.starts.len()).max(self.accepting.len());
        self.growth.check(160 * self.states.len() + 64 * longest + 240 * self.letters.len())?;
        limits::check_transitions(longest)
    }

    /// The place of a start state that no transition mentions, which is probably a title. An only
    /// start that is written as a state is let through: its automaton accepts nothing.
    fn stray_start(&self, text: &str) -> Option<usize> {
        let mut used = vec![false; self.states.len()];
        self.edges.iter().flat_map(|edge| &edge[1..]).for_each(|&state| used[state] = true);
        let unused = self.starts.iter().find(|&&(state, _)| !used[state]);
        let line =
            |place: usize| text[place..].split(['\n', '\r']).next().unwrap_or_default().trim();
        unused.map(|&(_, place)| place).filter(|&at| self.starts.len() > 1 || is_prose(line(at)))
    }
}

pub(super) fn read(text: &str) -> Result<Document> {
    let (mut file, mut place) = (File::default(), 0);
    let cancellation = Cancellation::current();
    for line in text.split_inclusive(['\n', '\r']) {
        cancellation.check()?;
        if !line.trim().is_empty() {
            file.add(line.trim(), place).map_err(|error| error.at(text, place))?;
        }
        place += line.len();
    }
    if file.edges.is_empty() {
        return Err(Error::input("the file has no transition, `letter,source->target`"));
    }
    if let Some(place) = file.stray_start(text) {
        return Err(stray("a start").at(text, place));
    }
    let (alphabet, letters) = letters(file.letters.into_events()?)?;
    let mut automaton = OmegaAutomaton::new(alphabet, Acceptance::BUCHI);
    let guards: Vec<Guard> = letters.into_iter().map(|a| automaton.guards.letter(a)).collect();
    let mut rows = vec![(file.accepting.is_empty(), Vec::new()); file.states.len()];
    file.accepting.iter().for_each(|&state| rows[state].0 = true);
    for [letter, source, target] in file.edges {
        let (target, guard) = (State::at(target), guards[letter]);
        rows[source].1.push(Transition { target, marks: Marks::NONE, guard });
    }
    for (accepts, row) in rows {
        automaton.add_state(Marks::buchi(accepts), row);
    }
    // States are numbered as they come, so the starts are the first ones.
    let last_start = file.starts.iter().map(|&(state, _)| state).max().unwrap_or(0);
    automaton.starts = State::range(last_start + 1).collect();
    Ok(Document { unfinished: file.states.contains(UNFINISHED), ..Model::from(automaton).into() })
}

/// The alphabet, and the letter of each label. Labels are valuations if they spell them all.
fn letters(labels: Alphabet) -> Result<(Alphabet, Vec<Letter>)> {
    let count = labels.names().len();
    let first = labels.names().next().unwrap_or_default().split('&').take(MAX_PROPOSITIONS + 1);
    let names = first.map(|literal| literal.trim_start_matches('!').trim_matches('"'));
    if let Ok(propositions) = Alphabet::propositions(names)
        && propositions.letter_count() == count as u64
    {
        let label_of = |letter| labels.position(&display_letter(letter, &propositions));
        if let Some(positions) = Letter::range(count).map(label_of).collect::<Option<Vec<_>>>() {
            let mut letters: Vec<_> = Letter::range(count).collect();
            letters.sort_by_key(|letter| positions[letter.index()]);
            return Ok((propositions, letters));
        }
    }
    Ok((labels, Letter::range(count).collect()))
}

pub(super) fn write(automaton: &OmegaAutomaton, unfinished: bool) -> Result<String> {
    let labels = labels(&automaton.alphabet)?;
    let buchi = automaton.to_buchi()?;
    let states = buchi.state_count();
    // Other tools take one start state, so several are joined in a new one.
    let start = if let [only] = buchi.starts[..] { only.index() } else { states };
    let name =
        |state| if unfinished && state == start { UNFINISHED.into() } else { format!("[{state}]") };
    let joined = buchi.starts.iter().filter(|_| start == states).map(|&state| (start, state));
    let mut edges = Vec::new();
    for (source, state) in State::range(states).map(|state| (state.index(), state)).chain(joined) {
        for edge in buchi.transitions(state) {
            let letters = buchi.guards.letters(edge.guard).into_iter();
            edges.extend(letters.map(|letter| (letter.index(), source, edge.target.index())));
            limits::check_transitions(edges.len())?;
        }
    }
    // A state that nothing leads to keeps the unused letters in the alphabet, and accepts if no
    // other does. It accepts no word, as it cannot be reached.
    let spare = states + 1;
    let mut used = vec![false; labels.len()];
    edges.iter().for_each(|&(letter, ..)| used[letter] = true);
    edges.extend((0..labels.len()).filter(|&a| !used[a]).map(|letter| (letter, spare, spare)));
    // Letters are numbered as they come, so this keeps their order.
    edges.sort_unstable();
    edges.dedup();
    let mut text = Output::default();
    put!(text, "{}", name(start));
    for (letter, source, target) in edges {
        put!(text, "{},{}->{}", labels[letter], name(source), name(target));
        text.check()?;
    }
    let accepting = (0..states).filter(|&state| buchi.state_marks(State::at(state)).contains(0));
    for state in accepting.clone().chain(accepting.clone().next().is_none().then_some(spare)) {
        put!(text, "{}", name(state));
    }
    text.finish()
}

/// Each letter's label, provided that they read back as the same alphabet.
fn labels(alphabet: &Alphabet) -> Result<Vec<String>> {
    let refuse = |cause: String| Err(Error::unsupported(cause).with_help("write HOA instead"));
    let labels: Vec<String> = match alphabet.names().len() {
        0 if alphabet.has_events() => return refuse("BA needs at least one letter".into()),
        _ if alphabet.has_events() => alphabet.names().map(str::to_owned).collect(),
        count @ ..=MAX_PROPOSITIONS => {
            Letter::range(1 << count).map(|letter| display_letter(letter, alphabet)).collect()
        }
        _ => {
            return refuse(format!(
                "BA lists every valuation, so it takes at most {MAX_PROPOSITIONS} propositions"
            ));
        }
    };
    let is_unfit = |name: &&str| {
        name.is_empty()
            || name.trim() != *name
            || name.contains([',', '\n', '\r'])
            || name.contains("->")
            || !alphabet.has_events() && (name.contains(['&', '"', '\\']) || name.starts_with('!'))
    };
    match alphabet.names().find(is_unfit) {
        Some(name) => refuse(format!("BA has no way to write the name {name:?}")),
        None => Ok(labels),
    }
}
