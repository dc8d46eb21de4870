//! The exact teacher for a Mealy machine.

use crate::automata::{MealyMachine, Word};
use crate::learn::{Comparison, Evidence, Mealy, Teacher};
use crate::model::Letter;
use crate::{Error, Result};

/// Hides a known Mealy machine. Its counterexamples are shortest ones.
///
/// ```
/// use lariat::automata::{Alphabet, MealyMachine, Reaction};
/// use lariat::learn::{Evidence, Options, mealy};
/// use lariat::model::{Letter, State};
/// use lariat::teach::exact::ExactMealy;
///
/// let toggle = |to| Some(Reaction { output: Letter(to), target: State(to) });
/// let inputs = Alphabet::events(["press"])?;
/// let mut teacher = ExactMealy::new(MealyMachine {
///     inputs: inputs.clone(),
///     outputs: Alphabet::events(["off", "on"])?,
///     state_names: vec!["dark".into(), "lit".into()],
///     initial: State(0),
///     reactions: vec![toggle(1), toggle(0)],
/// })?;
/// let learned = mealy::learn(&mut teacher, &inputs, &Options::default())?;
/// assert_eq!((learned.model.state_count(), learned.evidence), (2, Evidence::Proved));
/// # Ok::<(), lariat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactMealy {
    target: MealyMachine,
}

impl ExactMealy {
    /// Refuses a machine that can reach a state with no reaction to some input.
    pub fn new(target: MealyMachine) -> Result<Self> {
        let mut reached = indexmap::IndexSet::from([target.initial]);
        let mut expanded = 0;
        while let Some(&state) = reached.get_index(expanded) {
            for (input, reaction) in target.inputs.names().zip(target.row(state)) {
                let Some(reaction) = reaction else {
                    let state = &target.state_names[state.index()];
                    let cause = format!("state {state} has no transition on the input {input:?}");
                    return Err(Error::unsupported(cause)
                        .with_help("a target must answer every input: add the transition"));
                };
                reached.insert(reaction.target);
            }
            expanded += 1;
        }
        Ok(Self { target })
    }
}

impl Teacher<Mealy> for ExactMealy {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        let mut state = self.target.initial;
        let react = |&input: &Letter| {
            let reaction = self.target.row(state).get(input.index()).copied().flatten();
            let reaction =
                reaction.ok_or_else(|| Error::input(format!("there is no input {}", input.0)))?;
            state = reaction.target;
            Ok(self.target.outputs.name(reaction.output.index()).to_owned())
        };
        word.iter().map(react).collect()
    }

    fn compare(&mut self, hypothesis: &MealyMachine) -> Result<Comparison<Word>> {
        if hypothesis.inputs != self.target.inputs {
            return Err(Error::input("the hypothesis and the target have different inputs"));
        }
        let difference = self.target.shortest_difference(hypothesis);
        Ok(difference.map_or(Comparison::Equal(Evidence::Proved), Comparison::Different))
    }

    fn is_reliable(&self) -> bool {
        true
    }
}
