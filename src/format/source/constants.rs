//! From users' names to distinct identifiers that are valid in C, C++ and Rust.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automata::Alphabet;
use crate::compile::{Compiled, Names};

/// What the generated file defines besides the constants.
const OWN: &str = "ALPHABET IMAGE INCLUDED MODEL_LOAD MODEL_LOAD_FROM MONITOR_INIT MONITOR_REPORT \
    MONITOR_RESET MONITOR_STEP MONITOR_TYPE";

pub struct Constants<'a> {
    /// Starts every identifier.
    pub prefix: String,
    /// Those of a step's arguments come first.
    pub groups: Vec<Group<'a>>,
    arguments: usize,
}

pub struct Group<'a> {
    pub meaning: &'static str,
    pub constants: Vec<Constant<'a>>,
}

impl<'a> Group<'a> {
    pub fn new(meaning: &'static str, constants: impl IntoIterator<Item = Constant<'a>>) -> Self {
        Self { meaning, constants: constants.into_iter().collect() }
    }
}

pub struct Constant<'a> {
    pub name: &'a str,
    pub identifier: String,
    pub value: u32,
}

impl<'a> Constants<'a> {
    pub fn new(compiled: &'a Compiled, file_stem: &str) -> Self {
        let prefix = prefix(file_stem);
        let group = |meaning, infix: &str, entries: Vec<(&'a str, u32)>| {
            let constant = |(name, value)| Constant {
                name,
                identifier: format!("{prefix}_{infix}{}", words(name)),
                value,
            };
            Group::new(meaning, entries.into_iter().map(constant))
        };
        let letters = |alphabet: &'a Alphabet| {
            alphabet.names().enumerate().map(|(i, name)| (name, alphabet.only(i).0)).collect()
        };
        let Names { alphabet, outputs, states } = &compiled.names;
        let (meaning, infix) = match outputs {
            Some(_) => ("Inputs.", "IN_"),
            None if alphabet.has_events() => ("Events.", ""),
            None => ("Propositions. A letter is the OR of those that hold.", ""),
        };
        let mut groups = vec![group(meaning, infix, letters(alphabet))];
        groups.extend(outputs.iter().map(|outputs| group("Outputs.", "OUT_", letters(outputs))));
        let arguments = groups.len();
        if !states.is_empty() {
            let states = states.iter().map(|(name, state)| (name.as_str(), state.0));
            groups.push(group("States, to start a monitor in.", "STATE_", states.collect()));
        }
        make_distinct(&mut groups, OWN.split(' ').map(|own| format!("{prefix}_{own}")));
        Self { prefix, groups, arguments }
    }

    /// The arguments of some step, each spelled by `letter`.
    pub fn example(&self, letter: impl Fn(&str) -> String) -> String {
        let firsts = self.groups[..self.arguments].iter().map(|group| group.constants.first());
        let firsts = firsts.map(|first| letter(first.map_or("0", |first| &first.identifier)));
        firsts.collect::<Vec<_>>().join(", ")
    }
}

/// What starts every identifier of the file `file_stem`.
pub fn prefix(file_stem: &str) -> String {
    let prefix = words(file_stem);
    let is_bad = prefix.starts_with(|c: char| c.is_ascii_digit()) || prefix.starts_with("LARIAT");
    if is_bad { format!("MODEL_{prefix}") } else { prefix }
}

/// Of several with one identifier, the one whose name is closest to it keeps it, and the others
/// get `_2`, `_3`, …. So `A_B` is always `a_b`, wherever `a-b` is listed.
pub fn make_distinct(groups: &mut [Group<'_>], own: impl Iterator<Item = String>) {
    let mut constants: Vec<_> = groups.iter_mut().flat_map(|group| &mut group.constants).collect();
    constants
        .sort_by_cached_key(|constant| !words(constant.name).eq_ignore_ascii_case(constant.name));
    let mut taken = FxHashSet::from_iter(own);
    constants.retain(|it| is_in_stdint(&it.identifier) || !taken.insert(it.identifier.clone()));
    let mut last_suffix = FxHashMap::default();
    for Constant { identifier, .. } in constants {
        let suffix = last_suffix.entry(identifier.clone()).or_insert(1_usize);
        *identifier = loop {
            *suffix += 1;
            let candidate = format!("{identifier}_{suffix}");
            if taken.insert(candidate.clone()) {
                break candidate;
            }
        };
    }
}

/// Whether C reserves it for `<stdint.h>`, as it does `SIZE_MAX`.
fn is_in_stdint(identifier: &str) -> bool {
    let Some((family, "MIN" | "MAX" | "WIDTH" | "C")) = identifier.rsplit_once('_') else {
        return false;
    };
    let integer = family.trim_start_matches('U').trim_end_matches(|c: char| c.is_ascii_digit());
    ["INT", "INT_LEAST", "INT_FAST", "INTPTR", "INTMAX"].contains(&integer)
        || ["SIZE", "PTRDIFF", "WCHAR", "WINT", "SIG_ATOMIC"].contains(&family)
}

/// The words of a name in upper case, joined by `_`. A letter outside ASCII is spelled by its
/// code, as in `UE9`, and so is each sign of a name that has only signs.
pub fn words(name: &str) -> String {
    let has_words = name.contains(char::is_alphanumeric);
    let spell = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_ascii_uppercase().to_string(),
        _ if c.is_alphanumeric() || !has_words => format!("_U{:X}_", u32::from(c)),
        _ => "_".to_owned(),
    };
    let spelled: String = name.chars().map(spell).collect();
    let words: Vec<_> = spelled.split('_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "EMPTY".to_owned() } else { words.join("_") }
}
