//! Builds a controller and a rule at run time, and checks one against the other with no heap.

use lariat::check::{OwnedWitness, accepted, rejected_path, verdict_words, witness_words};
use lariat::model::{DeterministicBuilder, Edge, Letter, ShapeError, State, TreeBuilder};

use crate::door::{DOOR_CLOSE, DOOR_MOVE, DOOR_OPEN, DOOR_STOP};

const ACTIONS: usize = 5;
/// A call from this floor, or from another.
const INPUTS: usize = 2;
const NODES: usize = 2;
const RULE_STATES: usize = 3;
const PAIRS: usize = NODES * RULE_STATES;

/// A tree whose directions are the controller's inputs, and whose labels are its actions.
pub type Controller = TreeBuilder<{ NODES * INPUTS }>;

/// A controller that, called away while the door is open, closes it only if it is `careful`.
pub fn build(careful: bool) -> Result<Controller, ShapeError> {
    let [shut, open] = [State(0), State(1)];
    let act = |action, target| Edge { letter: Letter(action), target };
    let leave = if careful { DOOR_CLOSE } else { DOOR_MOVE };
    let mut controller = Controller::new(ACTIONS, INPUTS);
    controller.add_node(&[act(DOOR_OPEN, open), act(DOOR_MOVE, shut)])?;
    controller.add_node(&[act(DOOR_STOP, open), act(leave, shut)])?;
    Ok(controller)
}

/// The lift never moves while its door is open.
fn rule() -> Result<DeterministicBuilder<RULE_STATES, { RULE_STATES * ACTIONS }>, ShapeError> {
    let [shut, open, broken] = [State(0), State(1), State(2)];
    let mut rule = DeterministicBuilder::new(ACTIONS);
    // The columns are calibrate, open, close, move and stop.
    rule.add_state(true, &[shut, open, shut, shut, shut])?;
    rule.add_state(true, &[open, open, shut, broken, open])?;
    rule.add_state(false, &[broken; ACTIONS])?;
    Ok(rule)
}

/// A run of `controller` that breaks the rule, if there is one.
pub fn flaw(controller: &Controller) -> Option<OwnedWitness<PAIRS>> {
    let rule = rule().expect("the rule fits");
    let rule = rule.view(State(0)).expect("the rule is complete");
    let tree = controller.view().expect("the controller is complete");
    if accepted(tree, rule, &mut [0; verdict_words(PAIRS)]).expect("the workspace fits") {
        return None;
    }
    let mut workspace = [0; witness_words(PAIRS)];
    let path = rejected_path(tree, rule, &mut workspace).expect("the workspace fits")?;
    Some(path.try_into().expect("a witness visits no pair twice"))
}
