//! The exact teacher for a Mealy machine.

use crate::automata::{MealyMachine, Word};
use crate::graph::ShortestPaths;
use crate::learn::{Comparison, Evidence, Mealy, Teacher};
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
    /// Hides `target`.
    ///
    /// # Errors
    /// If it can reach a state with no reaction to some input.
    pub fn new(target: MealyMachine) -> Result<Self> {
        let successors = |state| target.row(state).iter().flatten().map(|to| ((), to.target));
        let missing = |state| target.row(state).iter().position(Option::is_none);
        let mut paths = ShortestPaths::dense(target.state_count());
        if let Some(state) = paths.search([target.initial], successors, |q| missing(q).is_some())
            && let Some(input) = missing(state)
        {
            let (state, input) = (&target.state_names[state.index()], target.inputs.name(input));
            let cause = format!("state {state} has no transition on the input {input:?}");
            return Err(Error::unsupported(cause)
                .with_help("a target must answer every input: add the transition"));
        }
        Ok(Self { target })
    }
}

impl Teacher<Mealy> for ExactMealy {
    fn ask(&mut self, word: &Word) -> Result<Vec<String>> {
        let outputs = self.target.outputs_on(word);
        if let Some(input) = word.get(outputs.len()) {
            return Err(Error::input(format!("there is no input {}", input.0)));
        }
        super::output_names(&outputs, &self.target.outputs)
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
