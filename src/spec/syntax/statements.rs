//! Sorting the lines of a file into declarations and requirements.

use rustc_hash::FxHashSet;

use super::lexer::{self, Line, Symbol, Token};
use super::parser;
use super::tree::{Definition, Expression, File, Literal, Statement};
use super::words::Vocabulary;
use crate::automata::Alphabet;
use crate::spec::rules::SignalKind;
use crate::{Error, Result};

/// In the Linux kernel's files, `RULE = …` is the requirement, and `NAME = …` defines a name.
const KERNEL_RULE: &str = "RULE";

/// The file that `text` holds. The `alphabet` helps to tell operators from names.
pub fn parse(text: &str, alphabet: Option<&Alphabet>) -> Result<File> {
    let lines = lexer::lines(text)?;
    let is_kernels = lines.iter().any(|line| assigned_name(line) == Some(KERNEL_RULE));
    let mut reader = Reader { text, is_kernels, ..Reader::default() };
    alphabet.into_iter().flat_map(Alphabet::names).for_each(|name| reader.vocabulary.declare(name));
    // A name may be declared below its use, so formulas are parsed once all are known.
    let bodies = lines.iter().map(|line| reader.head(line)).collect::<Result<Vec<_>>>()?;
    bodies.into_iter().flatten().try_for_each(|body| reader.body(body))?;
    if reader.file.statements.is_empty() {
        return Err(Error::input("there is no formula"));
    }
    Ok(reader.file)
}

/// The name in `NAME = …`, unless that is Spot's `a=0` or `a=1`.
fn assigned_name(line: &Line) -> Option<&str> {
    match line.tokens.first_chunk()?.each_ref().map(|token| &token.symbol) {
        [_, _, Symbol::Literal(Literal::Integer(0 | 1))] => None,
        [Symbol::Word(name), Symbol::Assign, _] => Some(name),
        _ => None,
    }
}

/// The first word of `line`, if what follows could not follow a name.
fn keyword(line: &Line) -> Option<&str> {
    let mut symbols = line.tokens.iter().map(|token| &token.symbol);
    let Some(Symbol::Word(first)) = symbols.next() else { return None };
    let is_keyword = match symbols.next()? {
        Symbol::Word(second) if lexer::infix(second).is_some() => {
            matches!(symbols.next(), None | Some(Symbol::Comma | Symbol::Colon | Symbol::Assign))
        }
        second => matches!(second, Symbol::Word(_) | Symbol::Name(_) | Symbol::Literal(_)),
    };
    is_keyword.then_some(first)
}

/// What is left of a line.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    tokens: &'a [Token],
    end: usize,
}

impl<'a> Cursor<'a> {
    fn offset(&self) -> usize {
        self.tokens.first().map_or(self.end, |token| token.offset)
    }

    /// Takes the next token if `pick` makes something of it.
    fn take<T>(&mut self, wanted: &str, pick: impl Fn(&'a Symbol) -> Option<T>) -> Result<T> {
        let picked = self.tokens.first().and_then(|token| pick(&token.symbol));
        let picked = picked.ok_or_else(|| self.expected(wanted))?;
        self.tokens = &self.tokens[1..];
        Ok(picked)
    }

    fn eat(&mut self, symbol: &Symbol) -> bool {
        let found = self.tokens.first().is_some_and(|token| token.symbol == *symbol);
        self.tokens = &self.tokens[found.into()..];
        found
    }

    fn name(&mut self) -> Result<(&'a str, usize)> {
        let offset = self.offset();
        self.take("a name", |symbol| match symbol {
            Symbol::Word(name) | Symbol::Name(name) => Some((name.as_str(), offset)),
            _ => None,
        })
    }

    fn expected(&self, wanted: &str) -> Error {
        Error::input(format!("expected {wanted} here")).at(self.text, self.offset())
    }

    /// The text of the tokens, on one line and without comments.
    fn spelling(&self) -> String {
        let mut spelling = String::new();
        let mut end = self.offset();
        for token in self.tokens {
            let gap = &self.text[end..token.offset];
            spelling += if gap.contains(['\n', '\r']) { " " } else { gap };
            spelling += &self.text[token.offset..token.end];
            end = token.end;
        }
        spelling
    }
}

/// A formula or term that is yet to be parsed, and what it is for.
struct Body<'a> {
    name: Option<(&'a str, usize)>,
    line: u64,
    /// `None` for a requirement.
    define: Option<fn(Expression) -> Definition>,
    cursor: Cursor<'a>,
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    is_kernels: bool,
    file: File,
    vocabulary: Vocabulary,
    requirement_names: FxHashSet<String>,
}

impl<'a> Reader<'a> {
    /// Reads a line up to its formula or term, if it has one.
    fn head(&mut self, line: &'a Line) -> Result<Option<Body<'a>>> {
        let end = line.tokens.last().map_or(0, |token| token.end);
        let whole = Cursor { text: self.text, tokens: &line.tokens, end };
        let mut cursor = Cursor { tokens: &line.tokens[1..], ..whole };
        let mut body = Body { name: None, line: line.number, define: None, cursor: whole };
        match keyword(line) {
            Some(keyword @ ("tick" | "queue" | "event" | "signal")) => {
                return self.declaration(keyword, cursor).map(|()| None);
            }
            Some(keyword @ ("const" | "let")) => {
                body.name = Some(cursor.name()?);
                cursor.take("`=`", |symbol| (*symbol == Symbol::Assign).then_some(()))?;
                body.define =
                    Some(if keyword == "let" { Definition::Let } else { Definition::Const });
                body.cursor = cursor;
            }
            _ if cursor.eat(&Symbol::Colon) => {
                (body.name, body.cursor) = (Some({ whole }.name()?), cursor)
            }
            _ if self.is_kernels && assigned_name(line).is_some() => {
                cursor.eat(&Symbol::Assign);
                (body.name, body.cursor) = (Some({ whole }.name()?), cursor);
                body.define = (assigned_name(line) != Some(KERNEL_RULE)).then_some(Definition::Let);
            }
            _ => {}
        }
        if let (Some((name, _)), Some(_)) = (body.name, body.define) {
            self.vocabulary.declare(name);
        }
        self.vocabulary.note_names(body.cursor.tokens);
        Ok(Some(body))
    }

    fn declaration(&mut self, keyword: &str, mut cursor: Cursor<'a>) -> Result<()> {
        let offset = cursor.offset();
        let is_repeated = match keyword {
            "tick" => {
                let tick =
                    cursor.take("a time above 0, such as `10ms`,", |symbol| match symbol {
                        &Symbol::Literal(Literal::Nanoseconds(tick @ 1..)) => Some(tick),
                        _ => None,
                    })?;
                self.file.tick_nanoseconds.replace(tick).is_some_and(|earlier| earlier != tick)
            }
            "queue" => {
                let limit = cursor.take("a number of entries", |symbol| match symbol {
                    &Symbol::Literal(Literal::Integer(limit @ 1..)) => limit.try_into().ok(),
                    _ => None,
                })?;
                self.file.queue_limit.replace(limit).is_some_and(|earlier| earlier != limit)
            }
            _ => self.signals(keyword == "event", &mut cursor).map(|()| false)?,
        };
        if is_repeated {
            let cause = format!("an earlier line gives another {keyword}");
            return Err(Error::input(cause).at(self.text, offset));
        }
        if cursor.tokens.is_empty() { Ok(()) } else { Err(cursor.expected("the end of the line")) }
    }

    fn signals(&mut self, are_events: bool, cursor: &mut Cursor<'a>) -> Result<()> {
        loop {
            let (name, offset) = cursor.name()?;
            let kind = match are_events {
                true => SignalKind::Event,
                false if cursor.eat(&Symbol::Colon) => self.kind(cursor)?,
                false => SignalKind::Bool,
            };
            self.vocabulary.declare(name);
            self.define(name, offset, Definition::Signal(kind))?;
            if cursor.tokens.is_empty() {
                return Ok(());
            }
            cursor.take("a comma", |symbol| (*symbol == Symbol::Comma).then_some(()))?;
        }
    }

    fn kind(&mut self, cursor: &mut Cursor<'a>) -> Result<SignalKind> {
        if cursor.eat(&Symbol::OpenBrace) {
            return self.enumeration(cursor);
        }
        cursor.take("bool, i8, i16, i32, u8, u16, u32, f32 or `{A, B}`", |symbol| {
            let Symbol::Word(word) = symbol else { return None };
            Some(match word.as_str() {
                "bool" => SignalKind::Bool,
                "i8" => SignalKind::I8,
                "i16" => SignalKind::I16,
                "i32" => SignalKind::I32,
                "u8" => SignalKind::U8,
                "u16" => SignalKind::U16,
                "u32" => SignalKind::U32,
                "f32" => SignalKind::F32,
                _ => return None,
            })
        })
    }

    fn enumeration(&mut self, cursor: &mut Cursor<'a>) -> Result<SignalKind> {
        let mut values = indexmap::IndexSet::new();
        loop {
            let (value, offset) = cursor.name()?;
            if !values.insert(value.to_owned()) {
                return Err(
                    Error::input(format!("{value:?} is listed twice")).at(self.text, offset)
                );
            }
            self.vocabulary.declare(value);
            let goes_on = cursor.eat(&Symbol::Comma);
            if cursor.eat(&Symbol::CloseBrace) {
                return Ok(SignalKind::Enum(values.into_iter().collect()));
            } else if !goes_on {
                return Err(cursor.expected("a comma or `}`"));
            }
        }
    }

    fn define(&mut self, name: &str, offset: usize, definition: Definition) -> Result<()> {
        let Some((other, _)) = self.file.definitions.insert(name.to_owned(), (offset, definition))
        else {
            return Ok(());
        };
        Err(Error::input(format!("{name:?} is declared twice")).at(self.text, offset.max(other)))
    }

    fn body(&mut self, Body { name, line, define, cursor }: Body<'a>) -> Result<()> {
        let tokens = self.vocabulary.resolve(self.text, cursor.tokens)?;
        let formula = parser::parse(self.text, &tokens, cursor.end, define.is_some())?;
        if let (Some((name, offset)), Some(define)) = (name, define) {
            return self.define(name, offset, define(formula));
        }
        let (offset, text) = (cursor.offset(), cursor.spelling());
        let place = name.map_or(offset, |(_, offset)| offset);
        let name = name.map_or_else(|| format!("line {line}"), |(name, _)| name.to_owned());
        if !self.requirement_names.insert(name.clone()) {
            let cause = format!("two requirements are called {name:?}");
            return Err(Error::input(cause).at(self.text, place));
        }
        self.file.statements.push(Statement { name, line, offset, text, formula });
        Ok(())
    }
}
