//! Mealy machines: `input/output`, or LearnLib's `<input | input<br />output>`.

use super::machine::{Dialect, Machine};
use super::settings::{ALPHABET, OUTPUTS};
use super::text::{lines, list, shown, split_at_slash, unescape};
use super::token::Id;
use crate::automata::{MealyMachine, Reaction};
use crate::format::limits;
use crate::format::names::NameTable;
use crate::model::{Letter, State};
use crate::{Error, Result};

pub fn has_output(label: &Id<'_>) -> bool {
    let text = shown(label);
    text.contains('/') || label.html && text.contains('\n')
}

/// People write `a, b/x` for two edges, and a learner for one. So in a learner's file, commas
/// separate only if that fills gaps in the machine without giving it more inputs.
pub fn read(machine: &Machine<'_>) -> Result<MealyMachine> {
    let may_list = machine.setting(ALPHABET).is_none()
        && machine.labels().any(|(label, _)| label.raw.contains(','));
    if !may_list || machine.dialect != Dialect::Learner {
        return read_with(machine, may_list);
    }
    let whole = read_with(machine, false)?;
    if whole.reactions.iter().all(Option::is_some) {
        return Ok(whole);
    }
    let fits = |listed: &MealyMachine| listed.inputs.names().len() <= whole.inputs.names().len();
    Ok(read_with(machine, true).ok().filter(fits).unwrap_or(whole))
}

fn read_with(machine: &Machine<'_>, commas_separate: bool) -> Result<MealyMachine> {
    // LearnLib sets blanks around its slash, so a bare one may then be part of an input.
    let spaced = machine.setting(OUTPUTS).is_none()
        && machine.labels().all(|(label, _)| label.raw.contains(" / "));
    let mut labels = Labels {
        inputs: machine.declared(ALPHABET)?,
        outputs: machine.declared(OUTPUTS)?,
        slash: if spaced { " / " } else { "/" },
        commas_separate,
        listed: 0,
    };
    let pairs = machine.interpret(|label, _| labels.pairs(label))?;
    let (inputs, outputs) = (labels.inputs.into_events()?, labels.outputs.into_events()?);
    let width = inputs.names().len();
    let listed: usize = machine.edges.iter().map(|edge| pairs[&edge.label].len()).sum();
    let cells = machine.nodes.len().saturating_mul(width);
    limits::check_transitions(listed.max(cells))?;

    let state_names = machine.state_names()?;
    let mut reactions = vec![None; cells];
    for edge in &machine.edges {
        for &(input, output) in &pairs[&edge.label] {
            let reaction = Reaction { output, target: State::at(edge.target) };
            if *reactions[edge.source * width + input].get_or_insert(reaction) != reaction {
                let (state, input) = (&state_names[edge.source], inputs.name(input));
                let cause = format!("state {state:?} has two different reactions to {input:?}");
                let error =
                    Error::unsupported(cause).with_help("a Mealy machine must be deterministic");
                return Err(machine.graph.locate(error, edge.place));
            }
        }
    }
    Ok(MealyMachine { inputs, outputs, state_names, initial: machine.only_start()?, reactions })
}

struct Labels {
    inputs: NameTable,
    outputs: NameTable,
    slash: &'static str,
    commas_separate: bool,
    listed: usize,
}

impl Labels {
    fn pairs(&mut self, label: &Id<'_>) -> Result<Vec<(usize, Letter)>> {
        if let Some((input, output)) = split_at_slash(&label.raw).filter(|_| !label.html) {
            let (input, output) = (unescape(input), unescape(output));
            if self.inputs.contains(&input) && self.outputs.contains(&output) && self.slash == "/" {
                let output = self.outputs.number(&output)?;
                return Ok(vec![self.pair(&input, output)?]);
            }
        }
        let text = shown(label);
        if let Some((inputs, output)) = text.split_once('\n').filter(|_| label.html) {
            // Unless the break is LearnLib's own, a slash in each line makes a list of pairs.
            if !lines(&text).all(|line| line.contains('/'))
                || label.raw.matches("<br />").count() == 1
            {
                let output = self.outputs.number(output.trim())?;
                return inputs.split(" | ").map(|input| self.pair(input.trim(), output)).collect();
            }
        }
        let missing = || {
            Error::input("this edge has no output, but others have").with_help(
                "label it `input/output`; if the graph is an acceptor, \
                 add `lariat_kind=dfa` or mark a state `shape=doublecircle`",
            )
        };
        let mut pairs = Vec::new();
        for line in lines(&text) {
            let is_list = self.commas_separate && list(line).all(|part| part.contains('/'));
            let pair_count = list(line).filter(|part| part.contains('/')).count();
            if self.commas_separate && !is_list && pair_count > 1 {
                return Err(Error::input(
                    "this label could be split at its commas in several ways",
                )
                .with_help("give each `input/output` its own edge or line"));
            }
            for part in split_if(is_list, line) {
                let (inputs, output) =
                    part.split_once(self.slash).or(part.split_once('/')).ok_or_else(missing)?;
                let output = self.outputs.number(output.trim())?;
                for input in split_if(self.commas_separate && inputs.contains(','), inputs) {
                    pairs.push(self.pair(input, output)?);
                }
            }
        }
        if pairs.is_empty() { Err(missing()) } else { Ok(pairs) }
    }

    fn pair(&mut self, input: &str, output: usize) -> Result<(usize, Letter)> {
        self.listed += 1;
        limits::check_transitions(self.listed)?;
        Ok((self.inputs.number(input)?, Letter::at(output)))
    }
}

/// The parts of a list, or else all of `text` as one.
fn split_if(is_list: bool, text: &str) -> impl Iterator<Item = &str> {
    list(text).take_while(move |_| is_list).chain((!is_list).then(|| text.trim()))
}
