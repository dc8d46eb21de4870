//! Telling operators from names in a word without quotes.
//!
//! Spot reads `GFa` as `G F a`, and so also `Fault` as `F ault`. A word is split here only where
//! that is plainly meant; otherwise the user is asked to choose. Words that Spot takes for names,
//! such as `O` and `until`, are operators only where a name could not stand.

use rustc_hash::FxHashSet;

use super::lexer::{Symbol, Token, infix};
use super::parser::{MAX_NESTING, too_deep};
use super::tree::{Function, Prefix};
use crate::spec::rules::Arithmetic;
use crate::{Error, Result};

/// The names that a text is known to have.
#[derive(Default)]
pub(super) struct Vocabulary {
    /// By a declaration or an alphabet.
    declared: FxHashSet<String>,
    /// By standing somewhere in quotes, or with no operator's letter in front.
    used: FxHashSet<String>,
}

impl Vocabulary {
    pub fn declare(&mut self, name: &str) {
        self.declared.insert(name.to_owned());
    }

    pub fn note_names(&mut self, tokens: &[Token]) {
        self.used.extend(tokens.iter().filter_map(|token| match &token.symbol {
            Symbol::Name(name) => Some(name.clone()),
            Symbol::Word(word) if operator_letters(word) == 0 => Some(word.clone()),
            _ => None,
        }));
    }

    /// `tokens`, with every [`Symbol::Word`] replaced by the operators and the name that it means.
    pub fn resolve(&self, text: &str, tokens: &[Token]) -> Result<Vec<Token>> {
        let mut resolved: Vec<Token> = Vec::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            let Symbol::Word(word) = &token.symbol else {
                resolved.push(token.clone());
                continue;
            };
            let before = resolved.last().map(|token| &token.symbol);
            let symbols = self.symbols(word, before, &tokens[index + 1..]);
            let symbols = symbols.map_err(|error| error.at(text, token.offset))?;
            let placed = symbols.into_iter().zip(token.offset..);
            resolved.extend(placed.map(|(symbol, offset)| Token { symbol, offset, ..*token }));
        }
        Ok(resolved)
    }

    fn symbols(&self, word: &str, before: Option<&Symbol>, after: &[Token]) -> Result<Vec<Symbol>> {
        let next = after.first().map(|token| &token.symbol);
        let is_declared = self.declared.contains(word);
        let name = || Symbol::Name(word.to_owned());
        let follows_operand = matches!(
            before,
            Some(Symbol::Name(_) | Symbol::Constant(_) | Symbol::Literal(_) | Symbol::Close)
        );
        let symbol = if follows_operand {
            infix(word).map_or_else(name, Symbol::Infix)
        } else if let (Some(function), Some(Symbol::Open)) = (Function::named(word), next) {
            Symbol::Function(function)
        } else if let Some(operator) = prefix(word) {
            let is_spots = operator_letters(word) == 1;
            let may_negate = next == Some(&Symbol::Arithmetic(Arithmetic::Subtract));
            if (is_spots && !is_declared) || begins_operand(after) {
                Symbol::Prefix(operator)
            } else if may_negate && !is_declared {
                return Err(Error::input(format!("`{word}` could be a name or an operator here"))
                    .with_help(format!("write \"{word}\" for the name, or else `{word}(…)`")));
            } else {
                name()
            }
        } else if let Some(keyword) = keyword(word).filter(|it| !is_declared || is_constant(it)) {
            keyword
        } else if before.is_some_and(needs_number) {
            name()
        } else {
            return self.split(word, next.is_some_and(needs_number));
        };
        Ok(vec![symbol])
    }

    /// A word that may have operators' letters in front.
    fn split(&self, word: &str, is_compared: bool) -> Result<Vec<Symbol>> {
        let most = operator_letters(word);
        if most > MAX_NESTING {
            return Err(too_deep());
        }
        let (operators, rest) = word.split_at(most);
        let is_known = |&at: &usize| {
            self.declared.contains(&word[at..]) || (at > 0 && self.used.contains(&word[at..]))
        };
        let is_plain = || {
            let is_variable = is_variable(rest) && word != "Go" && !is_compared;
            rest.is_empty() || is_variable || keyword(rest).as_ref().is_some_and(is_constant)
        };
        let at = match (0..=most).filter(is_known).collect::<Vec<_>>()[..] {
            _ if most == 0 => 0,
            [0] => 0,
            _ if rest.is_empty() => most,
            [only] if !self.used.contains(word) => only,
            [] if is_plain() && !self.used.contains(word) => most,
            _ => {
                let spaced: String = operators.chars().flat_map(|letter| [letter, ' ']).collect();
                return Err(Error::input(format!(
                    "`{word}` could be a name, but Spot's rules read `{spaced}{rest}`"
                ))
                .with_help(format!(
                    "for the name, write \"{word}\" or declare it; else put a blank after each operator"
                )));
            }
        };
        let operators = (0..at).filter_map(|at| prefix(&word[at..=at]).map(Symbol::Prefix));
        let rest = Some(&word[at..]).filter(|rest| !rest.is_empty());
        let name = |rest: &str| Symbol::Name(rest.to_owned());
        let last = rest.map(|rest| keyword(rest).filter(is_constant).unwrap_or_else(|| name(rest)));
        Ok(operators.chain(last).collect())
    }
}

/// Whether `tokens` go on from an operator rather than from a name.
fn begins_operand(tokens: &[Token]) -> bool {
    let is_infix =
        |token: &&Token| matches!(&token.symbol, Symbol::Word(it) if infix(it).is_some());
    let may_begin = |token: &Token| {
        use Symbol::{Bounds, Literal, Name, Open, Prefix, Word};
        matches!(token.symbol, Word(_) | Name(_) | Literal(_) | Prefix(_) | Bounds(_) | Open)
    };
    // Words such as `S` take turns as operator and as name, and the last must fit what follows.
    let turns = tokens.iter().take_while(is_infix).take(MAX_NESTING).count();
    tokens.get(turns).is_some_and(may_begin) == turns.is_multiple_of(2)
}

/// How many operator letters Spot takes off the front of `word`. One that is followed by a digit
/// belongs to a name, such as `X12`.
fn operator_letters(word: &str) -> usize {
    let length = word.len() - word.trim_start_matches(['F', 'G', 'X']).len();
    length.saturating_sub(word[length..].starts_with(|c: char| c.is_ascii_digit()).into())
}

/// One small letter, perhaps with digits.
fn is_variable(name: &str) -> bool {
    matches!(name.trim_end_matches(|c: char| c.is_ascii_digit()).as_bytes(), [b'a'..=b'z'])
}

fn is_constant(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Constant(_))
}

/// Whether only a number can stand beside `symbol`.
fn needs_number(symbol: &Symbol) -> bool {
    use Arithmetic::{Divide, Remainder, Subtract};
    matches!(symbol, Symbol::Relation(_) | Symbol::Arithmetic(Subtract | Divide | Remainder))
}

/// The words that Spot never takes for names.
fn keyword(word: &str) -> Option<Symbol> {
    match word {
        "U" | "W" | "R" | "V" | "M" | "xor" => infix(word).map(Symbol::Infix),
        _ if word.eq_ignore_ascii_case("true") => Some(Symbol::Constant(true)),
        _ if word.eq_ignore_ascii_case("false") => Some(Symbol::Constant(false)),
        _ => None,
    }
}

fn prefix(word: &str) -> Option<Prefix> {
    Some(match word {
        "not" => Prefix::Not,
        "X" | "next" => Prefix::Next,
        "F" | "eventually" => Prefix::Eventually,
        "G" | "always" => Prefix::Always,
        "Y" => Prefix::Previous,
        "O" | "once" => Prefix::Once,
        "H" | "historically" => Prefix::Historically,
        _ => return None,
    })
}
