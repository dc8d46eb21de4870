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
}

impl<'a> Labels<'a> {
    pub fn new(header: &'a Header<'a>, guards: &mut Guards) -> Result<Self> {
        let mut labels =
            Self { alphabet: &header.alphabet, aliases: <_>::default(), by_text: <_>::default() };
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
    #[inline]
    pub fn read(
        &mut self,
        scanner: &mut Scanner<'a>,
        guards: &mut Guards,
    ) -> Result<Option<Guard>> {
        let rest = scanner.rest().as_bytes();
        if rest.first() != Some(&b'[') {
            return Ok(None);
        }
        let text = &rest[..rest.iter().position(|&byte| byte == b']').unwrap_or(0)];
        if let Some(&guard) = self.by_text.get(text) {
            scanner.advance(text.len() + 1);
            return Ok(Some(guard));
        }
        scanner.expect("[")?;
        let guard = self.evaluate(scanner, guards)?;
        scanner.expect("]")?;
        // A bracket in a comment would not be the end of the label.
        if !text.contains(&b'/') && self.by_text.len() < MAX_NAMES {
            self.by_text.insert(text, guard);
        }
        Ok(Some(guard))
    }

    fn evaluate(&self, scanner: &mut Scanner<'a>, guards: &mut Guards) -> Result<Guard> {
        label::read(scanner, guards, |scanner, guards| {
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
