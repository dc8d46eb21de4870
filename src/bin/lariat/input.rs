//! The flags that say which models a command loads, and over which letters.

use std::path::{Path, PathBuf};

use lariat::api::{self, Input, LoadedModel};
use lariat::automata::Alphabet;
use lariat::format::ReadOptions;
use lariat::{Error, Result};

/// The flags that name letters.
#[derive(clap::Args, Default)]
#[group(multiple = false)]
pub struct Letters {
    /// The letters are these events, in this order
    #[arg(long, value_name = "A,B,C")]
    alphabet: Option<String>,
    /// The letters are the events in this file, one a line
    #[arg(long, value_name = "FILE")]
    alphabet_file: Option<PathBuf>,
    /// The letters are valuations of these propositions, the first being bit 0
    #[arg(long, value_name = "P,Q")]
    ap: Option<String>,
}

impl Letters {
    pub fn get(&self) -> Result<Option<Alphabet>> {
        let listed = |list: &str, flag: &str| {
            let names: Vec<_> = list.split(',').map(|name| name.trim().to_owned()).collect();
            if names.iter().any(String::is_empty) {
                return Err(Error::input(format!("{flag} lists an empty name"))
                    .with_help("an event with a comma in it needs --alphabet-file"));
            }
            Ok(names)
        };
        if let Some(list) = &self.alphabet {
            Alphabet::events(listed(list, "--alphabet")?).map(Some)
        } else if let Some(list) = &self.ap {
            Alphabet::propositions(listed(list, "--ap")?).map(Some)
        } else {
            self.alphabet_file.as_deref().map(|path| Input::read(path)?.events()).transpose()
        }
    }
}

/// The flags that say how a command's models are loaded.
#[derive(clap::Args, Default)]
pub struct ModelFlags {
    /// A formula that stands for a model; several must all hold
    #[arg(long, value_name = "FORMULA")]
    ltl: Vec<String>,
    /// Which automaton of a file that holds several, from 0; N,M picks one of each of two files
    #[arg(long, value_name = "N", value_delimiter = ',')]
    index: Vec<usize>,
    #[command(flatten)]
    pub letters: Letters,
}

impl ModelFlags {
    /// Loads a command's one model: the file, or else `--ltl`.
    pub fn load(&self, path: Option<&Path>) -> Result<LoadedModel> {
        let input = self.input(path)?;
        if self.index.len() > 1 {
            return Err(Error::input("--index takes one number here, as there is one model"));
        }
        let (index, alphabet) = (self.index.first().copied(), self.letters.get()?);
        load(&input, &ReadOptions { index, alphabet: alphabet.as_ref() })
    }

    pub fn has_formulas(&self) -> bool {
        !self.ltl.is_empty()
    }

    fn input(&self, path: Option<&Path>) -> Result<Input> {
        match (path, self.ltl.is_empty()) {
            (Some(path), true) => Input::read(path),
            (None, false) => Ok(formulas(&self.ltl)),
            (None, true) => Err(Error::input("no model is given")
                .with_help("name a file, or `-` for standard input, or give --ltl 'FORMULA'")),
            (Some(path), false) => {
                Err(Error::input(format!("both {} and --ltl give the model", path.display())))
            }
        }
    }

    /// Sorts the operands of `COMMAND MODEL OTHER`: under `--ltl`, the first is OTHER.
    pub fn shift<'a>(
        &self,
        first: Option<&'a Path>,
        second: Option<&'a Path>,
    ) -> (Option<&'a Path>, Option<&'a Path>) {
        if self.ltl.is_empty() || second.is_some() { (first, second) } else { (None, first) }
    }

    /// Loads two models. `--ltl` stands for the second, or for both if it is given twice.
    pub fn load_pair(
        &self,
        first: Option<&Path>,
        second: Option<&Path>,
    ) -> Result<[LoadedModel; 2]> {
        if first == Some(Path::new("-")) && second == first {
            return Err(Error::input("standard input can give only one of the two models"));
        }
        let inputs = match (first, second, &self.ltl[..]) {
            (None, _, [one, other]) => [one, other].map(std::slice::from_ref).map(formulas),
            (Some(first), Some(second), []) => Input::read_pair([first, second])?,
            (Some(first), ..) => [Input::read(first)?, self.input(second)?],
            (None, ..) => {
                let help = "name a file first, or give `--ltl` exactly twice";
                return Err(Error::input("two models are needed").with_help(help));
            }
        };
        let indices = match self.index[..] {
            [] => [None, None],
            [one, other] => [Some(one), Some(other)],
            // One index is for the files that need it.
            [index] => match [inputs[0].model_count()? > 1, inputs[1].model_count()? > 1] {
                [false, false] => [Some(index); 2],
                several => several.map(|several| several.then_some(index)),
            },
            _ => return Err(Error::input("--index takes at most two numbers")),
        };
        let alphabet = self.letters.get()?;
        // Two automata are matched by name, so only a formula needs to be told its letters.
        let [first, second] = [0, 1].map(|side| {
            let (input, index) = (&inputs[side], indices[side]);
            let is_formula = || is_typed(input) || input.holds_formulas();
            (input, ReadOptions { index, alphabet: alphabet.as_ref().filter(|_| is_formula()) })
        });
        if inputs.iter().any(is_typed) {
            return Ok([load(first.0, &first.1)?, load(second.0, &second.1)?]);
        }
        api::load_pair([first, second])
    }
}

/// What messages call the formulas of the command line.
const TYPED: &str = "--ltl";

fn is_typed(input: &Input) -> bool {
    input.name.as_deref() == Some(TYPED)
}

fn load(input: &Input, options: &ReadOptions<'_>) -> Result<LoadedModel> {
    if is_typed(input) { api::load_formulas(input, options) } else { api::load(input, options) }
}

fn formulas(formulas: &[String]) -> Input {
    Input { name: Some(TYPED.into()), bytes: formulas.join("\n").into() }
}
