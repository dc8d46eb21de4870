//! Reading `.roca` files.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::keywords::{INSTRUCTIONS, TESTS, UNFINISHED};
use super::tokens::{ARROW, Line, Token, lines};
use crate::automata::{Alphabet, CounterAutomaton, Document, Model, OneCounterBuf};
use crate::model::{Letter, Rule, State};
use crate::{Cancellation, Error, Result};

/// The most states times letters: the table has two rules for each. A judgement: 256 MiB of rules.
const MAX_CELLS: usize = 1 << 25;

/// Whether `text` starts as a `.roca` file does, after any comments.
pub(crate) fn recognizes(text: &str) -> bool {
    let first = lines(text).map_while(Result::ok).find_map(|line| line.tokens.into_iter().next());
    first.is_some_and(|token| token.is("roca"))
}

/// Reads a `.roca` file. Its comment is the comment lines above the first declaration.
///
/// # Errors
/// If the text is malformed or nondeterministic, or its table would pass the limit on size.
pub fn read(text: &str) -> Result<Document> {
    let file = File::parse(text)?;
    let comment = Some(file.comment.join("\n")).filter(|comment| !comment.is_empty());
    let document = Model::Counter(file.automaton()?).into();
    Ok(Document { comment, unfinished: file.unfinished, ..document })
}

/// Reads just the automaton of a `.roca` file.
///
/// # Errors
/// As for [`read`].
pub fn read_automaton(text: &str) -> Result<CounterAutomaton> {
    File::parse(text)?.automaton()
}

struct Transition<'a> {
    source: Token<'a>,
    letter: Token<'a>,
    test: Token<'a>,
    target: Token<'a>,
    instruction: Token<'a>,
}

/// The statements of a file, which may come in any order after its first line.
#[derive(Default)]
struct File<'a> {
    text: &'a str,
    comment: Vec<&'a str>,
    unfinished: bool,
    alphabet: Option<Vec<Token<'a>>>,
    initial: Option<Token<'a>>,
    finals: Vec<Token<'a>>,
    transitions: Vec<Transition<'a>>,
}

impl<'a> File<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let (mut file, mut statements) = (Self { text, ..Self::default() }, 0);
        let cancellation = Cancellation::current();
        for line in lines(text) {
            cancellation.check()?;
            let Line { tokens, comment } = line?;
            if !tokens.is_empty() {
                if statements == 0 { file.header(&tokens) } else { file.statement(tokens) }?;
                statements += 1;
            } else if comment == Some(UNFINISHED) {
                file.unfinished = true;
            } else if let Some(comment) = comment.filter(|_| statements <= 1) {
                file.comment.push(comment.strip_prefix("# ").unwrap_or(&comment[1..]));
            }
        }
        if statements == 0 {
            return Err(Error::input("the file is empty").with_help("start it with `roca v1`"));
        }
        Ok(file)
    }

    fn error(&self, token: &Token<'_>, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.text, token.offset)
    }

    fn header(&self, tokens: &[Token<'_>]) -> Result<()> {
        match tokens {
            [roca, version] if roca.is("roca") && version.is("v1") => Ok(()),
            [roca, version] if roca.is("roca") => Err(self
                .error(version, format!("version {:?} of the format is unknown", version.text))
                .with_help("this release reads `roca v1`")),
            _ => Err(self
                .error(&tokens[0], "expected `roca v1`")
                .with_help("only comments, which start with `#`, may come before it")),
        }
    }

    fn statement(&mut self, mut tokens: Vec<Token<'a>>) -> Result<()> {
        let first = tokens[0].clone();
        let has_arrow = tokens.iter().any(|token| token.is(ARROW));
        if !has_arrow && first.is("alphabet") {
            self.alphabet.get_or_insert_default().extend(tokens.drain(1..));
        } else if !has_arrow && first.is("final") {
            self.finals.extend(tokens.drain(1..));
        } else if !has_arrow && first.is("initial") {
            if tokens.len() != 2 || self.initial.is_some() {
                return Err(self.error(&first, "there must be exactly one initial state"));
            }
            self.initial = tokens.pop();
        } else {
            if !has_arrow {
                tokens = tokens.iter().flat_map(|token| token.split(ARROW, true)).collect();
            }
            match <[_; 6]>::try_from(tokens) {
                Ok([source, letter, test, arrow, target, instruction]) if arrow.is(ARROW) => {
                    self.transitions.push(Transition { source, letter, test, target, instruction });
                }
                _ => {
                    let cause = "expected `alphabet`, `initial`, `final` or a transition";
                    let help = "a transition is STATE LETTER TEST -> STATE INSTRUCTION, \
                                such as `q0 a any -> q1 inc`";
                    return Err(self.error(&first, cause).with_help(help));
                }
            }
        }
        Ok(())
    }

    fn automaton(&self) -> Result<CounterAutomaton> {
        let alphabet = self.alphabet()?;
        let (states, accepting) = self.states()?;
        let letters = alphabet.names().len();
        if states.len().saturating_mul(letters) > MAX_CELLS {
            let size = format!("{} states times {letters} letters", states.len());
            return Err(Error::limit(format!("{size} pass the limit of {MAX_CELLS}")));
        }
        let rules = vec![Rule::REJECT; 2 * states.len() * letters];
        let mut table = OneCounterBuf::from_tables(letters, State(0), rules, accepting)?;
        let state = |token: &Token<'_>| State::at(states.get_index_of(&*token.text).unwrap_or(0));
        for Transition { source, letter, test, target, instruction } in &self.transitions {
            let (from, on) = (state(source), self.letter(letter, &alphabet)?);
            let rule = Rule::new(state(target), self.keyword(instruction, &INSTRUCTIONS)?);
            for &nonzero in self.keyword(test, &TESTS)? {
                if ![Rule::REJECT, rule].contains(&table.view().rule(from, on, nonzero)) {
                    let (state, letter) = (&source.text, &letter.text);
                    let cause = format!("{state:?} has another transition on {letter:?}");
                    let help = "keep one, or give them the tests `zero` and `nonzero`";
                    return Err(self.error(source, cause).with_help(help));
                }
                table.set_rule(from, on, nonzero, rule);
            }
        }
        Ok(CounterAutomaton { alphabet, state_names: states.into_iter().collect(), table })
    }

    fn alphabet(&self) -> Result<Alphabet> {
        let Some(listed) = &self.alphabet else {
            let help = "list the letters, as in `alphabet a b`";
            return Err(Error::input("the `alphabet` line is missing").with_help(help));
        };
        let used: FxHashSet<_> = self.transitions.iter().map(|t| &*t.letter.text).collect();
        let letters = without_commas(listed, |name| name == "," || used.contains(name));
        let mut seen = FxHashSet::default();
        if let Some(again) = letters.iter().find(|letter| !seen.insert(&letter.text)) {
            return Err(self.error(again, format!("the letter {:?} is listed twice", again.text)));
        }
        Alphabet::events(letters.into_iter().map(|letter| letter.text))
    }

    /// The states' names, the initial one first, and which are final.
    fn states(&self) -> Result<(IndexSet<String, FxBuildHasher>, Vec<bool>)> {
        let Some(initial) = &self.initial else {
            let help = "name the first state, as in `initial q0`";
            return Err(Error::input("the `initial` line is missing").with_help(help));
        };
        let sources = self.transitions.iter().map(|transition| &transition.source);
        let used = sources.chain(self.transitions.iter().map(|transition| &transition.target));
        let used: IndexSet<&str, FxBuildHasher> = used.map(|state| &*state.text).collect();
        let finals =
            without_commas(&self.finals, |name| name == initial.text || used.contains(name));

        // States are not declared, so a slip of the shift key would silently make a new one.
        let folded: FxHashMap<_, _> = used.iter().map(|name| (name.to_lowercase(), name)).collect();
        for state in finals.iter().chain([initial]) {
            let unused = !state.quoted && !used.contains(&*state.text);
            if let Some(meant) = folded.get(&state.text.to_lowercase()).filter(|_| unused) {
                let cause = format!("no transition has the state {:?}", state.text);
                return Err(self.error(state, cause).with_help(format!("did you mean {meant:?}?")));
            }
        }
        let finals: IndexSet<&str, FxBuildHasher> = finals.iter().map(|q| &*q.text).collect();
        let names = [&*initial.text].into_iter().chain(used).chain(finals.iter().copied());
        let names: IndexSet<_, _> = names.map(str::to_owned).collect();
        let accepting = names.iter().map(|name| finals.contains(name.as_str())).collect();
        Ok((names, accepting))
    }

    fn letter(&self, token: &Token<'_>, alphabet: &Alphabet) -> Result<Letter> {
        alphabet.position(&token.text).map(Letter::at).ok_or_else(|| {
            let help = alphabet.nearest(&token.text).map_or_else(
                || "add it to the `alphabet` line".to_owned(),
                |near| format!("add it to the `alphabet` line, or did you mean {near:?}?"),
            );
            self.error(token, format!("{:?} is not in the alphabet", token.text)).with_help(help)
        })
    }

    fn keyword<T: Copy>(&self, token: &Token<'_>, choices: &[(&str, T)]) -> Result<T> {
        let choice = choices.iter().find(|(keyword, _)| token.is(keyword));
        choice.map(|&(_, value)| value).ok_or_else(|| {
            let keywords: Vec<_> = choices.iter().map(|&(keyword, _)| keyword).collect();
            self.error(token, format!("expected one of {}", keywords.join(", ")))
        })
    }
}

/// A list in which commas separate names too, except inside one that `is_name` knows.
fn without_commas<'a>(list: &[Token<'a>], is_name: impl Fn(&str) -> bool) -> Vec<Token<'a>> {
    let names = |token: &Token<'a>| {
        if is_name(&token.text) { vec![token.clone()] } else { token.split(",", false) }
    };
    list.iter().flat_map(names).collect()
}
