//! The monitors of one part, one for each key, and the violations that they find.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::obligation::Delay;
use super::part::Part;
use super::run::{Run, Setup};
use crate::compile::set::SetDescription;
use crate::memory::make_room;
use crate::monitor::Fault;
use crate::trace::block::Head;
use crate::trace::outcome::RequirementReport;
use crate::trace::vocabulary::Vocabulary;

/// How many of the latest triggers of a requirement are kept: a judgement.
const TRIGGERS: usize = 64;

/// A tick, with the row that is on it if there is one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instant {
    pub tick: i64,
    pub row: Option<Head>,
}

pub(super) struct Failure {
    pub requirement: usize,
    pub key: u32,
    /// The length of its ticks, if they have one.
    pub tick: Option<i64>,
    pub at: Instant,
    pub began: Option<Instant>,
    pub inputs: Vec<u32>,
}

/// All that is kept for one key.
#[derive(Default)]
struct Subject {
    /// A requirement starts once every number that it reads has a value, so there may be several.
    runs: Vec<Run>,
    has_all_runs: bool,
    last: Option<Instant>,
    /// The instants at which premises became true, with their requirements.
    triggers: Vec<(u32, Instant)>,
    /// Its place in the agenda.
    due: Option<i64>,
}

pub(super) struct Judge {
    pub part: Arc<Part>,
    input_words: usize,
    declared_events: Vec<u32>,
    pulses: Vec<u32>,
    /// For each requirement, the bits that say that its numbers have no value.
    unknown_bits: Vec<Vec<(usize, u32)>>,
    /// For each requirement, the offsets of its Booleans.
    booleans: Vec<Vec<u32>>,
    subjects: Vec<Subject>,
    /// The keys on a shared clock, by the tick at which something is due for them.
    agenda: Option<BTreeSet<(i64, u32)>>,
    triggered: Vec<bool>,
    /// For each requirement, whether a step came before one of its numbers had a value.
    has_waited: Vec<bool>,
    /// Those that have begun, and not yet been taken.
    pub failures: Vec<Failure>,
}

impl Judge {
    pub fn new(part: Arc<Part>, description: &SetDescription, vocabulary: &Vocabulary) -> Self {
        let requirements =
            Vec::from_iter(part.requirements.iter().map(|&at| &description.requirements[at]));
        let bits = |signals: &[usize]| {
            signals.iter().filter_map(|&it| vocabulary.unknown_bit(it)).collect()
        };
        let booleans = |signals: &[usize]| {
            let fields = signals.iter().map(|&it| &vocabulary.fields[it]);
            fields.filter(|it| it.is_boolean()).map(|it| it.offset).collect()
        };
        Self {
            booleans: requirements.iter().map(|it| booleans(&it.signals)).collect(),
            input_words: vocabulary.input_words,
            declared_events: vocabulary.event_mask(),
            pulses: vec![0; vocabulary.input_words],
            unknown_bits: requirements.iter().map(|it| bits(&it.signals)).collect(),
            subjects: Vec::new(),
            agenda: None,
            triggered: vec![false; requirements.len()],
            has_waited: vec![false; requirements.len()],
            failures: Vec::new(),
            part,
        }
    }

    /// From now on, [`pass`](Self::pass) moves every key's time.
    pub fn share_clock(&mut self) {
        self.agenda.get_or_insert_default();
    }

    /// Takes the inputs in `events` for events, whether or not they were declared so.
    pub fn set_events(&mut self, events: &[u32]) {
        for ((pulses, events), declared) in
            self.pulses.iter_mut().zip(events).zip(&self.declared_events)
        {
            *pulses = events & !declared;
        }
    }

    /// Makes room for so many `keys`. Gives the bytes that the new ones will take besides.
    pub fn make_room(&mut self, keys: usize) -> crate::Result<usize> {
        make_room(&mut self.subjects, keys)?;
        let words = self.part.model().memory_words() + self.input_words;
        let bytes =
            4 * words + size_of::<Run>() + self.triggered.len() * size_of::<(u32, Instant)>();
        Ok(keys.saturating_sub(self.subjects.len()) * bytes)
    }

    /// The tick after the last step of `key`.
    pub fn next_tick(&self, key: u32) -> i64 {
        self.subjects.get(key as usize).and_then(|it| it.last).map_or(0, |last| last.tick + 1)
    }

    /// Judges the ticks before `end`, for `key` and for all that share its clock.
    #[inline]
    pub fn pass(&mut self, key: u32, end: i64) -> Result<(), Fault> {
        while let Some(&(due, other)) = self.agenda.as_ref().and_then(BTreeSet::first)
            && due < end
        {
            self.drive(other, end, None)?;
        }
        if (key as usize) < self.subjects.len() { self.drive(key, end, None) } else { Ok(()) }
    }

    /// Judges a step, up to whose tick time must have passed.
    #[inline]
    pub fn step(&mut self, row: Head, tick: i64, words: &[u32]) -> Result<(), Fault> {
        if row.key as usize >= self.subjects.len() {
            self.subjects.resize_with(row.key as usize + 1, Subject::default);
        }
        if !self.subjects[row.key as usize].has_all_runs {
            self.start_runs(row.key, tick, words)?;
        }
        self.subjects[row.key as usize].last = Some(Instant { tick, row: Some(row) });
        self.drive(row.key, tick, Some(&words[..self.input_words]))
    }

    #[cold]
    fn start_runs(&mut self, key: u32, tick: i64, words: &[u32]) -> Result<(), Fault> {
        let setup = setup(&self.part, &self.pulses);
        let subject = &mut self.subjects[key as usize];
        let mut own = vec![0; setup.masks];
        subject.has_all_runs = true;
        for rule in 0..self.part.rule_count() {
            let bits = &self.unknown_bits[self.part.owner(rule)];
            if bits.iter().any(|&(word, mask)| words[word] & mask != 0) {
                (subject.has_all_runs, self.has_waited[self.part.owner(rule)]) = (false, true);
            } else if !subject.runs.iter().any(|run| run.owns(setup, rule)) {
                own[rule / 32] |= 1 << (rule % 32);
            }
        }
        if own.iter().any(|&word| word != 0) {
            subject.runs.reserve_exact(1);
            subject.runs.push(Run::new(setup, &own, tick)?);
        }
        Ok(())
    }

    /// Takes a step at `tick` if there are `inputs`, and else passes the time before it.
    #[inline]
    fn drive(&mut self, key: u32, tick: i64, inputs: Option<&[u32]>) -> Result<(), Fault> {
        let (part, setup) = (&self.part, setup(&self.part, &self.pulses));
        let Subject { runs, last, triggers, due, .. } = &mut self.subjects[key as usize];
        let first_new = self.failures.len();
        let mut began = |rule: usize, tick: i64, inputs: &[u32]| {
            let at = last.filter(|last| last.tick == tick).unwrap_or(Instant { tick, row: None });
            let requirement = part.owner(rule);
            if rule == requirement {
                let kept = |(word, events): (&u32, &u32)| {
                    if at.row.is_some() { *word } else { word & !events }
                };
                let inputs = inputs.iter().zip(&self.declared_events).map(kept).collect();
                self.failures.push(Failure {
                    requirement,
                    key,
                    tick: part.tick,
                    at,
                    began: None,
                    inputs,
                });
                return;
            }
            self.triggered[requirement] = true;
            if part.obligations[requirement].delay != Delay::None {
                remember(triggers, (requirement as u32, at), self.triggered.len());
            }
        };
        for run in runs.iter_mut() {
            match inputs {
                Some(inputs) => run.step(setup, inputs, tick, &mut began)?,
                None => run.pass(setup, tick, &mut began)?,
            }
        }
        for failure in &mut self.failures[first_new..] {
            failure.began = origin(part, failure, triggers);
            failure.requirement = part.requirements[failure.requirement];
        }
        if let Some(agenda) = &mut self.agenda {
            due.take().map(|due| agenda.remove(&(due, key)));
            for run in runs {
                *due = run.due(setup)?.into_iter().chain(*due).min();
            }
            agenda.extend(due.map(|due| (due, key)));
        }
        Ok(())
    }

    /// The requirements that failed at the last step of the only key.
    pub fn failing(&self) -> impl Iterator<Item = usize> {
        let (setup, runs) =
            (setup(&self.part, &self.pulses), self.subjects.iter().flat_map(|it| &it.runs));
        let rules = runs.flat_map(move |run| run.failing(setup));
        // The probes come after the requirements.
        rules.filter_map(|rule| self.part.requirements.get(rule).copied())
    }

    /// The requirements that missed some steps, as one of their numbers had no value yet.
    pub fn late_starters(&self) -> impl Iterator<Item = usize> {
        self.part.requirements.iter().zip(&self.has_waited).filter(|it| *it.1).map(|it| *it.0)
    }

    /// The requirements that are judged only at a horizon which has not come, and may be lost.
    pub fn in_doubt(&mut self) -> Result<Vec<usize>, Fault> {
        let (setup, mut found) = (setup(&self.part, &self.pulses), Vec::new());
        for (index, &place) in self.part.requirements.iter().enumerate() {
            let Some(horizon) = self.part.horizons[index] else { continue };
            for run in self.subjects.iter_mut().flat_map(|subject| &mut subject.runs) {
                if run.owns(setup, index)
                    && run.monitor(setup)?.is_open(index as u32)
                    && !run.can_last(setup, index, horizon, &self.booleans[index])
                {
                    found.push(place);
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Notes in `outcomes` what is still waiting, and what was triggered.
    pub fn conclude(&mut self, outcomes: &mut [RequirementReport]) -> Result<(), Fault> {
        let setup = setup(&self.part, &self.pulses);
        for (index, &place) in self.part.requirements.iter().enumerate() {
            let outcome = &mut outcomes[place];
            outcome.triggered = outcome.triggered.map(|_| self.triggered[index]);
            for run in self.subjects.iter_mut().flat_map(|subject| &mut subject.runs) {
                if run.owns(setup, index) {
                    let monitor = run.monitor(setup)?;
                    outcome.open |= monitor.is_open(index as u32);
                    outcome.pending |= monitor.is_pending(index as u32);
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn setup<'a>(part: &'a Part, pulses: &'a [u32]) -> Setup<'a> {
    Setup {
        model: part.model(),
        inputs: pulses.len(),
        masks: part.rule_count().div_ceil(32),
        pulses,
    }
}

fn remember(triggers: &mut Vec<(u32, Instant)>, trigger: (u32, Instant), requirements: usize) {
    if triggers.len() >= 2 * TRIGGERS * requirements {
        let mut left = vec![0; requirements];
        triggers.iter().for_each(|&(requirement, _)| left[requirement as usize] += 1);
        triggers.retain(|&(requirement, _)| {
            left[requirement as usize] -= 1;
            left[requirement as usize] < TRIGGERS
        });
    }
    if triggers.is_empty() {
        // Most of a million keys have just one.
        triggers.reserve_exact(1);
    }
    triggers.push(trigger);
}

/// When the obligation that `failure` breaks began.
fn origin(part: &Part, failure: &Failure, triggers: &[(u32, Instant)]) -> Option<Instant> {
    let own = triggers.iter().rev().filter(|it| it.0 as usize == failure.requirement);
    let mut own = own.map(|it| it.1).filter(|it| it.tick <= failure.at.tick);
    let before = |ticks: u32| failure.at.tick - i64::from(ticks);
    let exactly = |ticks| {
        own.clone()
            .find(|it| it.tick == before(ticks))
            .unwrap_or(Instant { tick: before(ticks), row: None })
    };
    let line = |instant: &Instant| instant.row.map(|row| row.line);
    match part.obligations[failure.requirement].delay {
        Delay::None => None,
        Delay::Exactly(ticks) => Some(exactly(ticks)),
        Delay::OneStep => {
            let is_tied = |it: &Instant| it.tick == failure.at.tick && line(it) < line(&failure.at);
            Some(own.clone().find(is_tied).unwrap_or_else(|| exactly(1)))
        }
        Delay::AtMost(ticks) => own.clone().find(|it| it.tick == before(ticks)).or(own.next()),
        Delay::AtLeast(ticks) => own.find(|it| it.tick <= before(ticks)),
        Delay::Any => own.next().filter(|_| own.next().is_none()),
    }
}
