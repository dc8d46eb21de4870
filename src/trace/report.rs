//! What watching a trace found, in the model's own names.

use super::any_monitor::{AnyMonitor, Step};
use super::outcome::RequirementReport;
use crate::automata::Guards;
use crate::compile::Names;
use crate::format::word::{display_guard, display_letter};
use crate::model::{Configuration, Letter, State};
use crate::monitor::Verdict;

/// The most propositions whose valuations are all tried to say what was allowed: a judgement.
/// With more, only the letters that differ from the last in one or two propositions are tried.
const MAX_ENUMERATED: usize = 12;

/// The outcome of watching a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The judgement of the events read.
    pub verdict: Verdict,
    /// The events read until the verdict became final, that one included, or else all.
    pub events: u64,
    /// The unknown events and other lines that were passed over.
    pub ignored: u64,
    /// Where the monitor is or, after a final verdict, where it was before the last event.
    pub configuration: Configuration,
    /// The last few events, oldest first.
    pub recent: Vec<Event>,
    /// After a violation, what could have come instead of the last event.
    pub allowed: Vec<String>,
    /// After a violation, the parts that are violated on their own, in the order they were added.
    pub failed: Vec<usize>,
    /// The line of the last row that was judged.
    pub line: Option<u64>,
    /// Whether any step was understood. If not, `verdict` is that of the empty trace.
    pub is_understood: bool,
    /// Whether a model that was learned from logs met a step that none of them showed.
    pub is_unknown: bool,
    /// How each requirement fared or, with no parts, the whole model.
    pub requirements: Vec<RequirementReport>,
    /// What the user should know about how the trace was read.
    pub notes: Vec<String>,
    /// The first violation as a timing diagram in SVG, if that was asked for.
    pub picture: Option<String>,
}

impl Report {
    pub(super) fn new(verdict: Verdict, failed: Vec<usize>) -> Self {
        Self {
            verdict,
            events: 0,
            ignored: 0,
            configuration: Configuration { state: State(0), counter: 0 },
            recent: Vec::new(),
            allowed: Vec::new(),
            failed,
            line: None,
            is_understood: false,
            is_unknown: false,
            requirements: Vec::new(),
            notes: Vec::new(),
            picture: None,
        }
    }
}

/// An event of a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Its place among the events, from 1.
    pub number: u64,
    /// Its line, unless the trace is raw.
    pub line: Option<u64>,
    /// Its letter; for a Mealy machine, the input.
    pub letter: Letter,
    /// Its spelling: a name, `p&!q` or `input/output`.
    pub text: String,
}

pub(super) fn spell(step: Step, names: &Names, unknown_output: Option<&str>) -> String {
    let letter = Letter(step.letter);
    let Some(outputs) = &names.outputs else { return display_letter(letter, &names.alphabet) };
    let output = outputs.names().nth(step.output as usize).or(unknown_output);
    let number = format!("output {}", step.output);
    format!("{}/{}", names.alphabet.name(letter.index()), output.unwrap_or(&number))
}

/// What all of `monitors` would have allowed in place of `step`.
pub(super) fn alternatives(monitors: &[AnyMonitor<'_>], step: Step, names: &Names) -> Vec<String> {
    let alphabet = &names.alphabet;
    let allows = |step: &Step| monitors.iter().all(|monitor| monitor.allows(*step));
    let with_letter = |letter: u32| {
        let output = monitors.first().and_then(|monitor| monitor.expected(Letter(letter)));
        Step { letter, output: output.unwrap_or_default().0 }
    };
    let spell_allowed = |letters: &mut dyn Iterator<Item = u32>| {
        letters.map(with_letter).filter(allows).map(|step| spell(step, names, None)).collect()
    };
    let name_count = alphabet.names().len() as u32;
    if names.outputs.is_some() && allows(&with_letter(step.letter)) {
        spell_allowed(&mut [step.letter].into_iter())
    } else if alphabet.has_events() {
        spell_allowed(&mut (0..name_count))
    } else if alphabet.names().len() > MAX_ENUMERATED {
        let flips = (0..name_count).flat_map(|a| (a..name_count).map(move |b| 1 << a | 1 << b));
        let (singles, pairs): (Vec<u32>, Vec<u32>) =
            flips.partition(|flip: &u32| flip.is_power_of_two());
        let nearest = [singles, pairs]
            .map(|flips| spell_allowed(&mut flips.iter().map(|flip| step.letter ^ flip)));
        nearest.into_iter().find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default()
    } else {
        let mut guards = Guards::new(alphabet);
        let allowed = (0..1 << name_count).map(with_letter).filter(allows);
        let letters: Vec<_> = allowed.map(|step| guards.letter(Letter(step.letter))).collect();
        let any = guards.any(letters.iter().copied()).ok().filter(|_| !letters.is_empty());
        any.and_then(|guard| display_guard(&guards, guard, alphabet)).into_iter().collect()
    }
}
