//! The signals around a violation, for a timing diagram.

use super::block::History;
use super::outcome::{Moment, RequirementReport, Violation};
use super::time::{Time, duration};
use super::values::Field;
use crate::format::svg::timing::{Lane, Sample, Style, Timing};
use crate::spec::rules::SignalKind;

/// The rows shown before and after a violation where no bound suggests more: judgements.
const ROWS_BEFORE: usize = 12;
const ROWS_AFTER: usize = 4;

pub(super) struct Excerpt<'a> {
    outcome: &'a RequirementReport,
    violation: &'a Violation,
    /// Each with its place on the axis: nanoseconds if the log has stamps, and else steps.
    rows: Vec<(i64, &'a [u32])>,
    origin: Option<Time>,
    span: (i64, i64),
}

impl<'a> Excerpt<'a> {
    /// The requirement `looks_back` so far along the axis.
    pub fn new(
        history: &'a History,
        key: u32,
        (outcome, violation): (&'a RequirementReport, &'a Violation),
        looks_back: i64,
    ) -> Self {
        let steps: Vec<_> = history.steps_of(key).collect();
        let origin = violation.at.time.filter(|_| violation.at.step.is_none());
        let until = steps.partition_point(|(head, _)| Some(head.line) <= violation.at.line);
        let first = violation.at.step.unwrap_or_default() as i64 + 1 - until as i64;
        let place = |stamp, step| if origin.is_some() { stamp } else { step };
        let rows = steps
            .iter()
            .zip(first..)
            .map(|((head, words), step)| (place(head.stamp, step), *words));
        let mut excerpt = Self { outcome, violation, rows: rows.collect(), origin, span: (0, 0) };

        let at = excerpt.place(violation.at);
        let reach = violation.began.map_or(0, |began| at - excerpt.place(began)).max(looks_back);
        let row =
            |index: usize| excerpt.rows.get(index).or(excerpt.rows.last()).map_or(at, |it| it.0);
        let (start, end) = match reach {
            0 => (row(until.saturating_sub(ROWS_BEFORE)), row(until + ROWS_AFTER - 1)),
            _ => (at - reach - (reach / 4).max(2), at + (reach / 2).max(3)),
        };
        let (start, end) = (start.max(row(0)).min(at), end.min(row(usize::MAX)).max(at));
        excerpt.span = (start, end + ((end - start) / 16).max(1));
        excerpt
    }

    fn place(&self, moment: Moment) -> i64 {
        let time = moment.time.filter(|_| self.origin.is_some()).map(|time| time.nanoseconds);
        time.unwrap_or(moment.step.unwrap_or_default() as i64)
    }

    fn fraction(&self, place: i64) -> f64 {
        (place.max(self.span.0) - self.span.0) as f64 / (self.span.1 - self.span.0) as f64
    }

    /// A lane whose value at each row `read` gives.
    pub fn lane(
        &self,
        name: &str,
        style: Style,
        read: impl Fn(&[u32]) -> Option<(f64, String)>,
    ) -> Lane {
        let (start, end) = self.span;
        let first = self.rows.partition_point(|row| row.0 <= start).saturating_sub(1);
        let shown = self.rows[first..].iter().take_while(|row| row.0 < end);
        let shown = shown.filter(|row| style != Style::Pulses || row.0 >= start);
        let sample = |&(place, words): &(i64, &[u32])| {
            read(words).map(|(value, label)| Sample { at: self.fraction(place), value, label })
        };
        Lane { name: name.to_owned(), style, samples: shown.filter_map(sample).collect() }
    }

    /// `events` has the bits that are events, and `unknown` the bit that says it has no value.
    pub fn signal(&self, field: &Field, events: &[u32], unknown: Option<(usize, u32)>) -> Lane {
        let style = match field.kind {
            SignalKind::Enum(_) => Style::Names,
            _ if !field.is_boolean() => Style::Numbers,
            _ if field.number(events) != 0.0 => Style::Pulses,
            _ => Style::Levels,
        };
        self.lane(&field.name, style, |words| {
            let is_known = unknown.is_none_or(|(word, mask)| words[word] & mask == 0);
            is_known.then(|| (field.number(words), field.show(words)))
        })
    }

    pub fn draw(&self, lanes: Vec<Lane>) -> String {
        let (Violation { at, began, key, .. }, (start, end)) = (self.violation, self.span);
        let round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let stride =
            round.into_iter().find(|stride| (end - start) / stride < 9).unwrap_or(end - start);
        let zero = self.origin.map_or(0, |time| time.nanoseconds);
        let ticks =
            ((start - zero).div_euclid(stride)..=(end - zero) / stride).map(|it| it * stride);
        let label = |offset: i64| match self.origin {
            Some(_) if offset != 0 => duration(offset),
            _ => offset.to_string(),
        };
        let ticks = ticks.filter(|offset| (start..=end).contains(&(zero + offset)));
        let key = key.as_ref().map(|key| format!(", for {key}")).unwrap_or_default();
        let RequirementReport { name, text, .. } = self.outcome;
        Timing {
            title: if text.is_empty() { name.clone() } else { format!("{name}: {text}") },
            subtitle: format!("violated at {at}{key}"),
            axis: if self.origin.is_some() { "time from the violation" } else { "event" },
            ticks: ticks.map(|offset| (self.fraction(zero + offset), label(offset))).collect(),
            violated: self.fraction(self.place(*at)),
            began: began
                .map(|began| (self.fraction(self.place(began)), format!("began at {began}"))),
            lanes,
        }
        .draw()
    }
}
