//! Words as Spot spells them, `a; b; cycle{c; d}` or `p&!q; cycle{!p&q}`, and as JSON.
//!
//! ```
//! use lariat::{automata::Alphabet, format::word};
//!
//! let alphabet = Alphabet::propositions(["req", "ack"])?;
//! let lasso = word::parse("req; cycle{ack}", &alphabet)?;
//! assert_eq!(word::display(&lasso, &alphabet), "req&!ack; cycle{!req&ack}");
//! assert_eq!(word::to_json(&lasso, &alphabet)["cycle"].to_string(), r#"[["ack"]]"#);
//! # Ok::<(), lariat::Error>(())
//! ```

use serde_json::{Value, json};
use winnow::ascii::multispace0;
use winnow::token::take_till;

use super::cover::{self, Cube};
use super::scanner::{Scanner, quote};
use crate::automata::{Alphabet, AnyWord, Guard, Guards, LassoBuf, Word};
use crate::model::Letter;
use crate::{Error, Result};

const EMPTY_WORD: &str = "ε";

/// Reads a word. A proposition that a letter does not mention is false in it.
///
/// # Errors
/// If the text is no word, or uses a name that is not in `alphabet`.
pub fn parse(text: &str, alphabet: &Alphabet) -> Result<AnyWord> {
    if text.trim() == EMPTY_WORD && alphabet.position(EMPTY_WORD).is_none() {
        return Ok(AnyWord::Finite(Word::new()));
    }
    let mut scanner = Scanner::plain(text);
    let mut letters = Word::new();
    while !scanner.rest().is_empty() {
        if scanner.take(("cycle", multispace0, '{')).is_some() {
            let stem_length = letters.len();
            letters.push(read_letter(&mut scanner, alphabet, &[';', '}'])?);
            while scanner.eat(";") && scanner.peek() != Some(b'}') {
                letters.push(read_letter(&mut scanner, alphabet, &[';', '}'])?);
            }
            scanner.expect("}")?;
            if !scanner.rest().is_empty() {
                return Err(scanner.expected("nothing after the cycle"));
            }
            return Ok(AnyWord::Infinite(LassoBuf::from_letters(letters, stem_length)));
        }
        letters.push(read_letter(&mut scanner, alphabet, &[';'])?);
        if !scanner.rest().is_empty() {
            scanner.expect(";")?;
        }
    }
    Ok(AnyWord::Finite(letters))
}

/// The texts that [`parse`] looks up as events, for a caller whose events are too many to list.
pub(crate) fn typed_events(text: &str) -> Vec<String> {
    let (mut scanner, mut ends, mut typed) = (Scanner::plain(text), &[';'][..], Vec::new());
    while !scanner.rest().is_empty() {
        if scanner.take(("cycle", multispace0, '{')).is_some() {
            ends = &[';', '}'];
        }
        let quoted = scanner.string();
        let bare = scanner.rest().split(ends).next().unwrap_or_default();
        typed.push(quoted.unwrap_or_else(|| bare.trim_end().to_owned()));
        scanner.advance(scanner.rest().len().min(bare.len() + 1));
    }
    typed
}

/// An event may be typed bare, whatever it contains, or as the literals of its HOA label.
fn read_letter(scanner: &mut Scanner<'_>, alphabet: &Alphabet, ends: &[char]) -> Result<Letter> {
    let start = scanner.offset();
    let whole = scanner.rest().split(ends).next().unwrap_or_default();
    if let Some(index) = alphabet.position(whole.trim_end())
        && !whole.is_empty()
        && !whole.starts_with('"')
    {
        scanner.advance(whole.len());
        return Ok(alphabet.only(index));
    }
    if matches!(whole.trim_end(), "1" | "true") && !alphabet.has_events() {
        scanner.advance(whole.len());
        return Ok(Letter(0));
    }
    let (mut holding, mut failing) = (Vec::new(), Vec::new());
    loop {
        let side = if scanner.eat("!") { &mut failing } else { &mut holding };
        side.push(read_name(scanner, alphabet)?);
        if scanner.take(("&", winnow::combinator::opt("&"))).is_none() {
            break;
        }
    }
    if scanner.peek() == Some(b'|') {
        let error = scanner.fault(scanner.offset(), "`|` leaves a choice of letters");
        return Err(error.with_help("write one letter, such as `p&!q`"));
    }
    holding.sort_unstable();
    holding.dedup();
    if let Some(&index) = failing.iter().find(|index| holding.binary_search(index).is_ok()) {
        let name = alphabet.name(index);
        return Err(scanner.fault(start, format!("{name:?} is both true and false here")));
    }
    if alphabet.has_events() && holding.len() != 1 {
        return Err(scanner.fault(start, "exactly one event happens at each step"));
    }
    Ok(Letter(holding.iter().map(|&index| alphabet.only(index).0).sum()))
}

/// Reads a name of `alphabet`, bare or in quotes.
pub(super) fn read_name(scanner: &mut Scanner<'_>, alphabet: &Alphabet) -> Result<usize> {
    let start = scanner.offset();
    let name = if scanner.peek() == Some(b'"') {
        scanner.string()
    } else {
        scanner.take(take_till(1.., [';', '}', '&', '|'])).map(|name| name.trim_end().to_owned())
    };
    let name = name.ok_or_else(|| scanner.expected("a letter"))?;
    position(&name, alphabet).map_err(|error| scanner.locate(error, start))
}

fn position(name: &str, alphabet: &Alphabet) -> Result<usize> {
    alphabet.position(name).ok_or_else(|| {
        let sort = if alphabet.has_events() { "event" } else { "proposition" };
        let error = Error::input(format!("there is no {sort} called {name:?}"));
        let first = name.split([' ', ',']).next().filter(|part| alphabet.position(part).is_some());
        match (first, alphabet.nearest(name)) {
            (Some(_), _) => error.with_help("separate letters with `;`, as in `a; b; cycle{c}`"),
            (None, Some(nearest)) => error.with_help(format!("the nearest is {nearest:?}")),
            (None, None) => error,
        }
    })
}

/// Spells a word so that [`parse`] reads it back. The empty word is `ε`.
pub fn display(word: &AnyWord, alphabet: &Alphabet) -> String {
    let list = |letters: &[Letter]| {
        let letters = letters.iter().map(|&letter| display_letter(letter, alphabet));
        letters.collect::<Vec<_>>().join("; ")
    };
    match word {
        AnyWord::Finite(letters) if letters.is_empty() => {
            if alphabet.position(EMPTY_WORD).is_none() { EMPTY_WORD } else { "" }.to_owned()
        }
        AnyWord::Finite(letters) => list(letters),
        AnyWord::Infinite(lasso) if lasso.stem().is_empty() => {
            format!("cycle{{{}}}", list(lasso.cycle()))
        }
        AnyWord::Infinite(lasso) => {
            format!("{}; cycle{{{}}}", list(lasso.stem()), list(lasso.cycle()))
        }
    }
}

/// Spells one letter: an event, or a literal for each proposition.
pub(crate) fn display_letter(letter: Letter, alphabet: &Alphabet) -> String {
    if alphabet.has_events() {
        return display_name(letter.index(), alphabet);
    }
    let cube = Cube { care: (alphabet.letter_count() - 1) as u32, value: letter.0 };
    cube.spell("1", |index| display_name(index, alphabet))
}

/// Spells a set of letters as `a | b` or `p&!q | r`, unless that would take too many terms.
pub(crate) fn display_guard(guards: &Guards, guard: Guard, alphabet: &Alphabet) -> Option<String> {
    let name = |index| display_name(index, alphabet);
    if !alphabet.has_events() {
        return cover::spell(guards, guard, "1", name);
    }
    let events = guards.letters(guard).into_iter();
    Some(events.map(|event| name(event.index())).collect::<Vec<_>>().join(" | "))
}

/// A name, in quotes if it could be taken for anything else.
fn display_name(index: usize, alphabet: &Alphabet) -> String {
    let name = alphabet.name(index);
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    // Spot reads a proposition as it reads a formula.
    let is_formula = name.starts_with(|c: char| c.is_ascii_digit() || "FGX".contains(c))
        || ["U", "W", "M", "R", "V", "xor"].contains(&name)
        || ["true", "false"].iter().any(|constant| name.eq_ignore_ascii_case(constant));
    if is_word && (alphabet.has_events() || !is_formula) { name.to_owned() } else { quote(name) }
}

/// `{"word": [...]}`, with `"cycle": [...]` if it is infinite.
pub fn to_json(word: &AnyWord, alphabet: &Alphabet) -> Value {
    let list = |letters| letters_to_json(letters, alphabet);
    match word {
        AnyWord::Finite(letters) => json!({ "word": list(letters) }),
        AnyWord::Infinite(lasso) => {
            json!({ "word": list(lasso.stem()), "cycle": list(lasso.cycle()) })
        }
    }
}

/// A list of letters, each an event's name or the list of the propositions that are true.
pub fn letters_to_json(letters: &[Letter], alphabet: &Alphabet) -> Value {
    letters.iter().map(|&letter| letter_to_json(letter, alphabet)).collect()
}

/// An event's name, or the list of the propositions that are true.
pub(crate) fn letter_to_json(letter: Letter, alphabet: &Alphabet) -> Value {
    if alphabet.has_events() {
        alphabet.name(letter.index()).into()
    } else {
        alphabet.names_in(letter).collect()
    }
}

/// The inverse of [`to_json`].
///
/// # Errors
/// If the value has another shape, or uses a name that is not in `alphabet`.
pub fn from_json(value: &Value, alphabet: &Alphabet) -> Result<AnyWord> {
    let list = |key: &str| -> Result<Word> {
        let letters = value[key].as_array();
        let letters = letters.ok_or_else(|| Error::input(format!("{key:?} must be a list")))?;
        letters.iter().map(|letter| letter_from_json(letter, alphabet)).collect()
    };
    let stem = list("word")?;
    if value["cycle"].is_null() {
        return Ok(AnyWord::Finite(stem));
    }
    let cycle = list("cycle")?;
    if cycle.is_empty() {
        return Err(Error::input("\"cycle\" needs at least one letter"));
    }
    Ok(AnyWord::Infinite(LassoBuf::new(&stem, &cycle)))
}

/// The inverse of [`letter_to_json`]. Against propositions, a name sets that one alone.
pub(crate) fn letter_from_json(value: &Value, alphabet: &Alphabet) -> Result<Letter> {
    let only = |name: &Value| match name {
        Value::String(name) => Ok(alphabet.only(position(name, alphabet)?)),
        _ if alphabet.has_events() => Err(Error::input("an event must be a JSON string")),
        _ => Err(Error::input("a letter must be a list of the propositions that are true")),
    };
    match value {
        Value::Array(names) if !alphabet.has_events() => {
            names.iter().try_fold(Letter(0), |all, name| Ok(Letter(all.0 | only(name)?.0)))
        }
        _ => only(value),
    }
}
