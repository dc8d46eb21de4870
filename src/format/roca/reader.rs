//! Reading `.roca` files.

use std::num::NonZeroU32;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::keywords::{ENDLESS_TESTS, INSTRUCTIONS, TESTS, UNFINISHED};
use super::tokens::{ARROW, Line, Token, lines, most_tokens};
use crate::automata::{
    Alphabet, CounterAutomaton, CounterMealyMachine, Document, Model, OneCounterBuf,
};
use crate::format::limits::{self, MAX_NAMES};
use crate::memory::{check_memory, check_room_for_names};
use crate::model::{Letter, Rule, State, Zone};
use crate::{Cancellation, Error, Result};

/// The most states times letters: the table has two rules for each. A judgement: 256 MiB of rules.
const MAX_CELLS: usize = 1 << 25;
/// The memory that reading takes for each token, for each state, and for each transition.
const BYTES_PER_TOKEN: usize = 128;
const BYTES_PER_STATE: usize = 256;
const BYTES_PER_TRANSITION: usize = 200;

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
    let document = file.model()?.into();
    Ok(Document { comment, unfinished: file.unfinished, ..document })
}

/// Reads just the automaton of a `.roca` file.
///
/// # Errors
/// As for [`read`], or if the machine has outputs.
pub fn read_automaton(text: &str) -> Result<CounterAutomaton> {
    match File::parse(text)?.model()? {
        Model::Counter(automaton) => Ok(automaton),
        other => Err(Error::unsupported(format!("the file holds {}", other.description()))),
    }
}

struct Transition<'a> {
    source: Token<'a>,
    letter: Token<'a>,
    test: Token<'a>,
    target: Token<'a>,
    instruction: Token<'a>,
    output: Option<Token<'a>>,
}

/// The statements of a file, which may come in any order after its first line.
#[derive(Default)]
struct File<'a> {
    text: &'a str,
    comment: Vec<&'a str>,
    unfinished: bool,
    alphabet: Option<Vec<Token<'a>>>,
    /// Whether it may have outputs and a capacity.
    is_version_2: bool,
    outputs: Option<Vec<Token<'a>>>,
    capacity: Option<NonZeroU32>,
    initial: Option<Token<'a>>,
    finals: Vec<Token<'a>>,
    transitions: Vec<Transition<'a>>,
}

impl<'a> File<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        check_memory(most_tokens(text).saturating_mul(BYTES_PER_TOKEN))?;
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

    fn header(&mut self, tokens: &[Token<'_>]) -> Result<()> {
        match tokens {
            [roca, version] if roca.is("roca") && version.is("v1") => Ok(()),
            [roca, version] if roca.is("roca") && version.is("v2") => {
                self.is_version_2 = true;
                Ok(())
            }
            [roca, version] if roca.is("roca") => Err(self
                .error(version, format!("version {:?} of the format is unknown", version.text))
                .with_help("this release reads `roca v1` and `roca v2`")),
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
        } else if !has_arrow && (first.is("outputs") || first.is("capacity")) && !self.is_version_2
        {
            let error = self.error(&first, format!("version 1 has no `{}` line", first.text));
            return Err(error.with_help("start the file with `roca v2`"));
        } else if !has_arrow && first.is("outputs") {
            self.outputs.get_or_insert_default().extend(tokens.drain(1..));
        } else if !has_arrow && first.is("capacity") {
            let ([_, number], None) = (&tokens[..], self.capacity) else {
                return Err(self.error(&first, "there may be one capacity, which is one number"));
            };
            let range = || self.error(number, format!("expected a number from 1 to {}", u32::MAX));
            self.capacity = Some(number.text.parse().map_err(|_| range())?);
        } else if !has_arrow && first.is("initial") {
            if tokens.len() != 2 || self.initial.is_some() {
                return Err(self.error(&first, "there must be exactly one initial state"));
            }
            self.initial = tokens.pop();
        } else {
            if !has_arrow {
                tokens = tokens.iter().flat_map(|token| token.split(ARROW, true)).collect();
            }
            let has_output = self.is_version_2 && tokens.len() == 8 && tokens[6].is("/");
            let output = if has_output { tokens.split_off(6).pop() } else { None };
            match <[_; 6]>::try_from(tokens) {
                Ok([source, letter, test, arrow, target, instruction]) if arrow.is(ARROW) => {
                    self.transitions.push(Transition {
                        source,
                        letter,
                        test,
                        target,
                        instruction,
                        output,
                    });
                }
                _ => {
                    let cause = "expected `alphabet`, `initial`, `final` or a transition";
                    let help = "a transition is STATE LETTER TEST -> STATE INSTRUCTION, \
                                such as `q0 a any -> q1 inc`; with outputs, ` / OUTPUT` follows";
                    return Err(self.error(&first, cause).with_help(help));
                }
            }
        }
        Ok(())
    }

    fn model(&self) -> Result<Model> {
        let (alphabet, outputs) = (self.alphabet()?, self.outputs()?);
        let (states, mut accepting) = self.states()?;
        if outputs.is_some() {
            accepting.fill(true);
        }
        let letters = alphabet.names().len();
        if states.len().saturating_mul(letters) > MAX_CELLS {
            let size = format!("{} states times {letters} letters", states.len());
            return Err(Error::limit(format!("{size} pass the limit of {MAX_CELLS}")));
        }
        // A cell has up to three rules and three outputs, and some jobs copy the model.
        let cell = if outputs.is_some() { 48 } else { 24 };
        let for_transitions = self.transitions.len().saturating_mul(BYTES_PER_TRANSITION);
        check_memory((cell * states.len() * letters).saturating_add(for_transitions))?;
        let rules = vec![Rule::REJECT; 2 * states.len() * letters];
        let table = OneCounterBuf::from_tables(letters, State(0), rules, accepting)?;
        let mut table = table.with_capacity(self.capacity);
        // What each cell was given, as the table drops an increment at the top.
        let mut given = FxHashMap::default();
        let state = |token: &Token<'_>| State::at(states.get_index_of(&*token.text).unwrap_or(0));
        for transition @ Transition { source, letter, test, target, instruction, .. } in
            &self.transitions
        {
            let (from, on) = (state(source), self.letter(letter, &alphabet, "alphabet")?);
            let rule = Rule::new(state(target), self.keyword(instruction, &INSTRUCTIONS)?);
            let output = self.output(transition, outputs.as_ref())?;
            for zone in self.zones(test)? {
                if *given.entry((from, on, zone)).or_insert((rule, output)) != (rule, output) {
                    let (state, letter) = (&source.text, &letter.text);
                    let cause = format!("{state:?} has another transition on {letter:?}");
                    let help = match self.capacity {
                        None => "keep one, or give them the tests `zero` and `nonzero`",
                        Some(_) => {
                            "keep one, or give them tests that do not overlap: `zero`, `between`, `full`"
                        }
                    };
                    return Err(self.error(source, cause).with_help(help));
                }
                table.set_rule_in(from, on, zone, rule);
            }
        }
        let state_names: Vec<_> = states.into_iter().collect();
        let Some(outputs) = outputs else {
            return Ok(Model::Counter(CounterAutomaton { alphabet, state_names, table }));
        };
        let mut emitted = vec![[Letter(0); 3]; state_names.len() * letters];
        for ((state, input, zone), (_, output)) in given {
            emitted[state.index() * letters + input.index()][zone as usize] = output;
        }
        Ok(Model::CounterMealy(CounterMealyMachine {
            inputs: alphabet,
            outputs,
            state_names,
            table,
            emitted,
        }))
    }

    /// The zones of this counter that pass `test`.
    fn zones(&self, test: &Token<'_>) -> Result<impl Iterator<Item = Zone>> {
        let is_bounded = self.capacity.is_some();
        let zones = self.keyword(test, if is_bounded { &TESTS } else { ENDLESS_TESTS }).map_err(
            |error| {
                let is_known = TESTS.iter().any(|(name, _)| test.is(name));
                if is_known {
                    error.with_help("this test needs `roca v2` and a `capacity` line")
                } else {
                    error
                }
            },
        )?;
        Ok(zones.iter().copied().filter(move |&zone| is_bounded || zone != Zone::Full))
    }

    /// The output of `transition`, which is the first letter if the file has none.
    fn output(&self, transition: &Transition<'_>, outputs: Option<&Alphabet>) -> Result<Letter> {
        match (&transition.output, outputs) {
            (Some(output), Some(outputs)) => self.letter(output, outputs, "outputs"),
            (Some(output), None) => Err(self
                .error(output, "the `outputs` line is missing")
                .with_help("list the outputs, as in `outputs ok error`")),
            (None, Some(_)) => {
                Err(self.error(&transition.instruction, "expected ` / OUTPUT` after this"))
            }
            (None, None) => Ok(Letter(0)),
        }
    }

    fn outputs(&self) -> Result<Option<Alphabet>> {
        let Some(listed) = &self.outputs else { return Ok(None) };
        if let Some(state) = self.finals.first() {
            return Err(self.error(state, "a machine with outputs has no final states"));
        }
        self.events(listed, self.transitions.iter().filter_map(|it| it.output.as_ref())).map(Some)
    }

    fn alphabet(&self) -> Result<Alphabet> {
        let Some(listed) = &self.alphabet else {
            let help = "list the letters, as in `alphabet a b`";
            return Err(Error::input("the `alphabet` line is missing").with_help(help));
        };
        self.events(listed, self.transitions.iter().map(|transition| &transition.letter))
    }

    fn events<'t>(
        &self,
        listed: &[Token<'a>],
        used: impl Iterator<Item = &'t Token<'t>>,
    ) -> Result<Alphabet> {
        let used: FxHashSet<_> = used.map(|token| &*token.text).collect();
        let letters = without_commas(listed, |name| name == "," || used.contains(name));
        limits::check(letters.len(), MAX_NAMES, "events")?;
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

        check_memory((used.len() + finals.len()).saturating_mul(BYTES_PER_STATE))?;
        check_room_for_names(
            used.iter().map(|name| name.len()).chain(finals.iter().map(|it| it.text.len())).sum(),
        )?;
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

    fn letter(&self, token: &Token<'_>, alphabet: &Alphabet, line: &str) -> Result<Letter> {
        alphabet.position(&token.text).map(Letter::at).ok_or_else(|| {
            let help = alphabet.nearest(&token.text).map_or_else(
                || format!("add it to the `{line}` line"),
                |near| format!("add it to the `{line}` line, or did you mean {near:?}?"),
            );
            self.error(token, format!("{:?} is not in the {line}", token.text)).with_help(help)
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
