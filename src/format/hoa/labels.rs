//! Labels and aliases. A large automaton repeats a few labels, so each is evaluated once.

use rustc_hash::FxHashMap;
use winnow::Parser;

use super::header::Header;
use super::token::{alias, identifier};
use crate::Result;
use crate::automata::{Alphabet, Guard, Guards};
use crate::format::label::{self, Term};
use crate::format::limits::MAX_NAMES;
use crate::format::scanner::Scanner;

pub struct Labels<'a> {
    alphabet: &'a Alphabet,
    aliases: FxHashMap<&'a str, Guard>,
    by_text: FxHashMap<&'a [u8], Guard>,
    /// The same for short texts, which are quicker to compare as numbers.
    by_number: FxHashMap<u128, Guard>,
}

impl<'a> Labels<'a> {
    pub fn new(header: &'a Header<'a>, guards: &mut Guards) -> Result<Self> {
        let (aliases, by_text, by_number) = Default::default();
        let mut labels = Self { alphabet: &header.alphabet, aliases, by_text, by_number };
        for mut scanner in header.items.aliases.iter().copied() {
            let start = scanner.offset();
            let name = scanner.take(alias).ok_or_else(|| scanner.expected("an alias, `@name`"))?;
            let guard = labels.evaluate(&mut scanner, guards)?;
            if !scanner.eat("--BODY--") && scanner.take((identifier, ':').void()).is_none() {
                return Err(scanner.expected("`&`, `|` or the next header item"));
            }
            if labels.aliases.insert(name, guard).is_some() {
                return Err(scanner.fault(start, format!("the alias {name} is defined twice")));
            }
        }
        Ok(labels)
    }

    /// Reads `[label]`, if it is next.
    #[inline(always)]
    pub fn read(
        &mut self,
        scanner: &mut Scanner<'a>,
        guards: &mut Guards,
    ) -> Result<Option<Guard>> {
        let rest = scanner.rest().as_bytes();
        if rest.first() != Some(&b'[') {
            return Ok(None);
        }
        if let Some((number, length)) = short_label(rest)
            && let Some(&guard) = self.by_number.get(&number)
        {
            scanner.advance(length);
            return Ok(Some(guard));
        }
        self.read_by_text(scanner, guards).map(Some)
    }

    #[inline(never)]
    fn read_by_text(&mut self, scanner: &mut Scanner<'a>, guards: &mut Guards) -> Result<Guard> {
        let rest = scanner.rest().as_bytes();
        let text = &rest[..memchr::memchr(b']', rest).unwrap_or(0)];
        if let Some(&guard) = self.by_text.get(text) {
            scanner.advance(text.len() + 1);
            return Ok(guard);
        }
        scanner.expect("[")?;
        let guard = self.evaluate(scanner, guards)?;
        scanner.expect("]")?;
        // A bracket in a comment would not be the end of the label.
        if !text.contains(&b'/') && self.by_text.len() < MAX_NAMES {
            self.by_text.insert(text, guard);
            self.by_number.extend(short_label(rest).map(|(number, _)| (number, guard)));
        }
        Ok(guard)
    }

    fn evaluate(&self, scanner: &mut Scanner<'a>, guards: &mut Guards) -> Result<Guard> {
        label::read(scanner, guards, |scanner, guards| {
            guards.diagrams().check_size()?;
            let (start, count) = (*scanner, self.alphabet.names().len());
            let fault = |cause| start.fault(start.offset(), cause);
            if let Some(index) = scanner.number() {
                let term = (index < count).then(|| Term::named(index, self.alphabet, guards));
                term.ok_or_else(|| fault(format!("no such proposition: `AP:` declares {count}")))
            } else if let Some(name) = scanner.take(alias) {
                let term = self.aliases.get(name).map(|&guard| Term::Guard(guard));
                term.ok_or_else(|| fault(format!("the alias {name} has not been defined")))
            } else {
                match scanner.take(identifier) {
                    Some(constant @ ("t" | "f")) => Ok(Term::constant(constant == "t")),
                    _ => Err(start.expected("the number of a proposition, an alias, `t` or `f`")),
                }
            }
        })
    }
}

/// The bytes of `text` through the first `]` as a number, and how many they are, if they fit.
#[inline]
fn short_label(text: &[u8]) -> Option<(u128, usize)> {
    const ONES: u128 = u128::MAX / 0xff;
    let bytes = u128::from_le_bytes(*text.first_chunk()?);
    // Subtracting sets the top bit of the first byte that is zero, and of none before it.
    let differing = bytes ^ (ONES * u128::from(b']'));
    let ends = differing.wrapping_sub(ONES) & !differing & ONES << 7;
    let through_end = ends ^ ends.checked_sub(1)?;
    Some((bytes & through_end, ends.trailing_zeros() as usize / 8 + 1))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_label_ends_at_its_first_bracket() {
        let expected = Some((u128::from_le_bytes(*b"[0]\0\0\0\0\0\0\0\0\0\0\0\0\0"), 3));
        assert_eq!(super::short_label(b"[0] 1 [!0] 2 [t] 3"), expected);
        assert_eq!(super::short_label(b"[0&1&2&3&4&5&6&7] 1"), None);
    }
}
