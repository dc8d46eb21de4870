//! Watching with tables, which give the earliest verdicts and know what else was allowed.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Value, json};

use super::describe::{self, Account};
use super::options::WatchOptions;
use crate::api::conclusion::counted;
use crate::api::input::read_with;
use crate::api::load::{Contents, LoadedModel};
use crate::automata::{AnyWord, Document, Model};
use crate::compile::set::SetDescription;
use crate::compile::{self, CAUTIOUS, Names};
use crate::format::word::{self, letter_to_json};
use crate::model::{Configuration, State};
use crate::monitor::{Image, Verdict};
use crate::spec::rules::{RuleOptions, RuleSet};
use crate::trace::set::{has_deadline, under_always};
use crate::trace::{Described, Job, Report, RequirementReport, Watcher};
use crate::{Error, ErrorKind, Remedy, Result};

/// The model's image, unless that is too large, and one for each of its requirements.
pub(super) struct Images {
    whole: Option<Vec<u8>>,
    parts: Vec<(RequirementReport, Vec<u8>)>,
    rules: Option<RuleSet>,
    pub notes: Vec<String>,
}

impl Images {
    /// With `goes_on`, they will be run past a violation.
    pub fn new(model: &LoadedModel, goes_on: bool) -> Result<Self> {
        let mut images = Self { whole: None, parts: Vec::new(), rules: None, notes: Vec::new() };
        let parsed = match &model.contents {
            Contents::Image(bytes) => return Ok(Self { whole: Some(bytes.clone()), ..images }),
            Contents::Formulas { parsed, .. } => Some(parsed),
            Contents::Automaton(_) => None,
        };
        let requirements =
            match (model.document().and_then(|it| Ok((images.compile(it)?, it))), parsed) {
                (Ok((whole, document)), _) => {
                    // After a violation, only the parts can go on.
                    images.whole = (document.requirements.is_empty() || !goes_on).then_some(whole);
                    document.requirements.clone()
                }
                (Err(error), Some(parsed))
                    if error.kind() == ErrorKind::Limit && parsed.requirement_count() > 1 =>
                {
                    images.notes.push(
                        "the requirements are too large together, so each is watched alone; \
                     a conflict between them shows only when one is violated"
                            .into(),
                    );
                    parsed.requirements_over_all_names()?
                }
                (Err(error), _) => return Err(error),
            };
        for part in requirements {
            let image = images.compile(&Document::from(Model::Omega(Box::new(part.property))))?;
            let blank = RequirementReport {
                name: part.name,
                line: part.line,
                text: part.text,
                ..RequirementReport::default()
            };
            images.parts.push((blank, image));
        }
        images.rules = parsed.map(|parsed| parsed.rules(&RuleOptions::default())).transpose()?;
        Ok(images)
    }

    fn compile(&mut self, document: &Document) -> Result<Vec<u8>> {
        let compiled = compile::image(document)?;
        let is_cautious = |remarks: &[String]| remarks.iter().any(|remark| remark == CAUTIOUS);
        if is_cautious(&compiled.remarks) && !is_cautious(&self.notes) {
            self.notes.push(CAUTIOUS.into());
        }
        Ok(compiled.bytes)
    }

    fn describe_requirements(&self, names: &Names) -> Vec<Described> {
        let Some(set) = &self.rules else {
            let whole = RequirementReport { name: "model".into(), ..RequirementReport::default() };
            let blanks = self.parts.iter().map(|(blank, _)| blank.clone());
            let blanks = blanks.chain(self.parts.is_empty().then_some(whole));
            return blanks.map(|blank| Described { blank, ..Described::default() }).collect();
        };
        let requirements = SetDescription::new(set).requirements.into_iter().zip(&set.rules);
        let place = |&signal: &usize| names.alphabet.position(&set.signals[signal].name);
        let described = requirements.map(|(it, rule)| Described {
            reads: Some(it.signals.iter().filter_map(place).collect()),
            blank: RequirementReport {
                name: it.name,
                line: it.line,
                text: it.text,
                ..RequirementReport::default()
            },
            has_deadline: has_deadline(&rule.formula),
            is_always: under_always(&rule.formula).is_some(),
        });
        described.collect()
    }

    pub fn watcher(&self) -> Result<Watcher<'_>> {
        let parts = self.parts.iter().map(|(_, image)| &image[..]);
        let mut watcher = Watcher::with_parts(self.whole.as_deref(), parts)?;
        watcher.requirements = self.describe_requirements(watcher.names());
        Ok(watcher)
    }

    pub fn watch(
        &self,
        model: &LoadedModel,
        trace: &Path,
        options: &WatchOptions,
        job: Job<'_>,
    ) -> Result<Account> {
        let watcher = self.watcher().map_err(|error| model.blame(error))?;
        let (report, names) = (judge(&watcher, trace, options, job)?, watcher.names());
        let conflict =
            report.failed.is_empty() && !self.parts.is_empty() && options.start.is_none();
        let mut text = describe(&report, conflict);
        if options.ignore_unknown && !self.parts.is_empty() {
            text.extend(bystanders(&report, &watcher));
        }
        if let (Some(image), Some(_)) = (&self.whole, options.step) {
            let state = describe_state(report.configuration.state, &Image::open(image)?, names);
            text.extend(state.map(|state| format!("\n  state: {state}")));
        }
        Ok(Account { text, json: to_json(&report, names), report })
    }
}

fn judge(
    watcher: &Watcher<'_>,
    trace: &Path,
    options: &WatchOptions,
    mut job: Job<'_>,
) -> Result<Report> {
    let names = watcher.names();
    if let Some((ref name, counter)) = options.start {
        job.options.start = Some(Configuration { state: state_called(name, names)?, counter });
    }
    if let Some((letter, output)) = options.step {
        if output.is_some() != names.outputs.is_some() {
            return Err(Error::input("a step has an output for a Mealy machine, and only then")
                .with_remedy(Remedy::StepOutput, "give the output, or leave it out"));
        }
        return watcher.explain(job.options.start, letter, output.unwrap_or_default());
    }
    read_with(trace, |reader, _| watcher.run(reader, job))
}

/// Says which recent events were steps only because another requirement names them.
fn bystanders(report: &Report, watcher: &Watcher<'_>) -> Option<String> {
    let mut failed = report.failed.iter().map(|&part| &watcher.requirements[part]);
    let (reads, alphabet) =
        (failed.find(|it| it.has_deadline)?.reads.as_ref()?, &watcher.names().alphabet);
    let is_read = |name: &str| alphabet.position(name).is_some_and(|at| reads.contains(&at));
    let mut names = indexmap::IndexSet::new();
    for event in &report.recent {
        if let [name] = alphabet.names_in(event.letter).collect::<Vec<_>>()[..] {
            names.extend((!is_read(name)).then_some(name));
        }
    }
    let names = Vec::from_iter(names).join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "\n  counted as steps: {names}, which only another requirement names; \
             a bound in time, such as F[0:5ms], counts no events"
        )
    })
}

/// A number wins over a name, as a number is what a device reports.
fn state_called(name: &str, names: &Names) -> Result<State> {
    let named = || names.states.iter().find(|(known, _)| known == name).map(|&(_, state)| state);
    name.parse()
        .ok()
        .map(State)
        .or_else(named)
        .ok_or_else(|| Error::input(format!("no state is called {name:?}")))
}

/// Its name, or else a shortest trace that leads to it.
fn describe_state(state: State, image: &Image<'_>, names: &Names) -> Option<String> {
    if let Some((name, _)) = names.states.iter().find(|&&(_, known)| known == state) {
        return Some(name.clone());
    }
    Some(match compile::trace_to(image, state)? {
        trace if trace.is_empty() => "as at the start".to_owned(),
        trace => format!("as after {}", word::display(&AnyWord::Finite(trace), &names.alphabet)),
    })
}

fn describe(report: &Report, conflict: bool) -> String {
    let Report { verdict, events, recent, allowed, .. } = report;
    let mut text = match recent.last() {
        _ if !verdict.is_final() => {
            format!("{} after {}", verdict.name(), counted(*events, "event"))
        }
        None => format!("{} before any event", verdict.name()),
        Some(last) => {
            let line = last.line.map(|line| format!(", line {line}")).unwrap_or_default();
            format!("{} at event {events}{line}: {}", verdict.name(), last.text)
        }
    };
    let failed = report.requirements.iter().filter(|it| it.violations > 0);
    let first = failed.clone().find_map(|it| it.first.as_ref());
    // A lone formula with no name needs no introduction.
    let is_lone = |it: &RequirementReport| {
        report.requirements.len() == 1 && it.name == format!("line {}", it.line)
    };
    text.extend(failed.filter(|it| !it.text.is_empty() && !is_lone(it)).map(describe::failed));
    let mut add =
        |label: &str, value: &dyn std::fmt::Display| _ = write!(text, "\n  {label}: {value}");
    if conflict && *verdict == Verdict::Violated {
        add("failed", &"no one requirement yet, but they can no longer all be met");
    }
    if let Some(first) = first {
        first.at.time.iter().for_each(|time| add("time", time));
        first.began.iter().for_each(|began| add("obligation began", began));
        first.key.iter().for_each(|key| add("for", &key.escape_debug()));
    }
    if *verdict == Verdict::Violated && recent.len() > 1 {
        add("last events", &recent.iter().map(|event| &*event.text).collect::<Vec<_>>().join("; "));
    }
    if !allowed.is_empty() {
        add("allowed instead", &allowed.join(", "));
    }
    text
}

fn to_json(report: &Report, names: &Names) -> Value {
    let recent = report.recent.iter().map(|event| {
        let letter = letter_to_json(event.letter, &names.alphabet);
        json!({"event": event.number, "line": event.line, "letter": letter, "text": event.text})
    });
    let mut json = describe::json(report);
    json["state"] = report.configuration.state.0.into();
    json["counter"] = report.configuration.counter.into();
    json["recent"] = recent.collect();
    json["allowed"] = report.allowed.clone().into();
    json
}
