//! The stages of compiling a set, in order.

use serde::Serialize;

use super::circuit::Circuit;
use super::cut::{Unit, Units};
use super::description::SetDescription;
use super::inputs::Inputs;
use super::limits::{self, MAX_ITEMS, Work};
use super::obligations::watch;
use super::pack::{self, Contents};
use super::records::Records;
use super::remarks;
use crate::monitor::Kind;
use crate::spec::rules::RuleSet;
use crate::{Place, Result};

/// The most entries in a window's queue unless the file says. It holds 31 separate pulses in
/// flight, in 132 bytes. A judgement.
const DEFAULT_QUEUE_LIMIT: u32 = 64;

/// The image of a set, and what is known about it.
#[derive(Clone, Debug)]
pub(crate) struct CompiledSet {
    /// The image with its names, as in a `.lar` file.
    pub bytes: Vec<u8>,
    pub fingerprint: u32,
    pub is_wide: bool,
    /// What one monitor needs, besides a pointer to the image.
    pub memory_bytes: usize,
    /// Of all its machines together.
    pub states: usize,
    pub worst_step: WorstStep,
    /// Whether a count makes it take a step on every tick while a signal stays true.
    pub never_rests: bool,
    /// For each requirement that is judged only once its horizon is over, that number of ticks.
    pub horizons: Vec<Option<u32>>,
    /// Each begins with the name of its requirement.
    pub remarks: Vec<String>,
    pub description: SetDescription,
}

/// The most work in one step and the end of its tick.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct WorstStep {
    pub machines: usize,
    /// Of single bits, in the machines' decision diagrams.
    pub tests: usize,
    pub timers: usize,
}

impl CompiledSet {
    /// The same image without its names, which a device does not need.
    pub fn without_names(&self) -> Vec<u8> {
        pack::sealed(&self.bytes[..pack::header_of(&self.bytes).places.names as usize], &[])
    }
}

/// Compiles every requirement of `set`, or names the one that cannot be monitored.
pub(crate) fn compile(set: &RuleSet) -> Result<CompiledSet> {
    limits::check(set.rules.len(), MAX_ITEMS, "requirements")?;
    let work = Work::new();
    let (mut units, mut delays) = (Units::default(), Vec::new());
    for (at, rule) in set.rules.iter().enumerate() {
        let mut circuit = Circuit::new(&set.signals, &work);
        let added = watch(&rule.formula, &mut circuit)
            .and_then(|watched| units.add(at, &watched, &mut circuit).map(|()| watched.pastified));
        let place = Place::new(&rule.text, 0, rule.line);
        delays.push(added.map_err(|error| error.at_place(place))?);
    }
    let description = SetDescription::new(set);
    let inputs = Inputs::new(set, &description, &units)?;
    let queue_limit = set.queue_limit.unwrap_or(DEFAULT_QUEUE_LIMIT).max(1);
    let contents =
        Contents { description: &description, units: &units, inputs: &inputs, queue_limit };
    let (bytes, records) = contents.pack()?;
    let header = pack::header_of(&bytes);
    let remarks =
        delays.iter().enumerate().flat_map(|(at, &delay)| remark(set, at, delay, &contents));
    Ok(CompiledSet {
        fingerprint: header.fingerprint,
        is_wide: header.kind == Kind::WideSet as u8,
        memory_bytes: header.places.memory as usize,
        states: records.states.len(),
        worst_step: worst_step(&units, &records),
        never_rests: units.iter().filter_map(Unit::machine).any(remarks::never_rests),
        remarks: remarks.collect(),
        horizons: delays,
        bytes,
        description,
    })
}

fn remark(
    set: &RuleSet,
    at: usize,
    pastified: Option<u32>,
    contents: &Contents<'_>,
) -> Vec<String> {
    let (rule, units) = (&set.rules[at], contents.units);
    let is_own = |unit: &&Unit| unit.requirement == at;
    let judges: Vec<_> = units.judges.iter().filter(is_own).filter_map(Unit::machine).collect();
    let mut all: Vec<_> =
        remarks::of_formula(&rule.formula, set).into_iter().map(String::from).collect();
    match pastified {
        Some(ticks) => all.push(format!(
            "an obligation is judged {ticks} ticks after it begins, which can be later than its \
             violation becomes certain"
        )),
        None => all.extend(remarks::of_judges(&judges).map(String::from)),
    }
    let machines = units.iter().filter(is_own).filter_map(Unit::machine);
    if machines.clone().any(remarks::never_rests) {
        all.push("a count takes a step on every tick while its operand stays true".into());
    }
    let queues = machines.flat_map(|machine| &machine.timers).filter_map(|timer| timer.queue);
    if let Some(needed) =
        queues.filter(|&it| contents.capacity(it) < it.entries).map(|it| it.entries).max()
    {
        let limit = contents.queue_limit;
        all.push(format!(
            "more than {limit} edges in flight are a fault; `queue {needed}` has room for any trace"
        ));
    }
    all.into_iter().map(|remark| format!("{}: {remark}", rule.name)).collect()
}

fn worst_step(units: &Units, records: &Records) -> WorstStep {
    let (machines, depth) = (units.iter().count(), records.depths());
    let (mut tests, mut later_states) = (0, records.states[machines..].iter());
    for (unit, initial) in units.iter().zip(&records.states) {
        let later = later_states.by_ref().take(unit.machine().map_or(0, |it| it.states.len() - 1));
        tests += later.chain([initial]).map(|state| depth(&state.test)).max().unwrap_or(0);
    }
    let timers = units.iter().filter_map(Unit::machine).map(|machine| machine.timers.len()).sum();
    WorstStep { machines, tests, timers }
}
