//! The changes in a VCD file, as rows.

use std::io::{Read, Write};

use rustc_hash::FxHashMap;
use vcd::{Command, IdCode, ParseErrorKind, Parser, VarType};

use super::probe::{Probe, Reading, four_valued};
use super::variables::{Definitions, malformed, parse_error};
use crate::spec::rules::SignalKind;
use crate::trace::options::LogOptions;
use crate::trace::record::{ABSENT, Cell, Record, Syntax};
use crate::trace::records::Records;
use crate::trace::vocabulary::Vocabulary;
use crate::{Error, Result};

/// The header's name for the stamps. No variable's name has a blank.
const TIME: &str = "time [ns]";

const FEMTOSECONDS: u128 = 1_000_000;

/// A new value, as each probe of its variable reads it.
type Change<'a> = &'a dyn Fn(&Probe) -> Result<Reading>;

pub(in crate::trace) struct Waveform {
    probes: Vec<Probe>,
    clock: Option<Probe>,
    /// The probes of each variable. The clock counts as the one after the last.
    readers: FxHashMap<IdCode, Vec<usize>>,
    timescale: Option<u128>,
    time: u64,
    /// Where the present time began.
    line: u64,
    has_started: bool,
    /// Whether a step was passed over before the start.
    has_skipped_step: bool,
    first_judged_line: u64,
    has_rounded_time: bool,
    in_comment: bool,
    text: Vec<u8>,
    cells: Vec<Cell>,
}

impl Waveform {
    /// Reads the definitions. Also gives the header of the rows.
    pub fn open(
        records: &mut Records<impl Read>,
        vocabulary: &Vocabulary,
        options: &LogOptions,
    ) -> Result<(Self, Vec<String>)> {
        let definitions = Definitions::read(records)?;
        let mut wanted: Vec<_> =
            vocabulary.signals().map(|it| (&it.column, Some(&it.kind))).collect();
        let others = vocabulary.name_columns().into_iter().filter(|_| !vocabulary.has_signals());
        wanted.extend(others.map(|(column, _)| column).chain(&options.per).map(|it| (it, None)));
        let mut header: Vec<_> = wanted.iter().map(|&(name, _)| name.clone()).collect();
        // With no timescale, the times are bare numbers, whose unit the user may give.
        let (name, timescale) = match definitions.timescale {
            None => ("time", options.time_unit.map(|_| FEMTOSECONDS)),
            timescale => (TIME, timescale),
        };
        header.extend(timescale.map(|_| name.to_owned()));
        wanted.extend(options.clock.iter().map(|clock| (clock, None)));

        let (mut probes, mut readers) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (name, kind) in wanted {
            let (variable, bit) = definitions.find(name)?;
            if variable.kind == VarType::Event {
                return Err(Error::unsupported(format!(
                    "{name:?} is an event, which has no value"
                )));
            }
            readers.entry(variable.code).or_default().push(probes.len());
            let is_signed = match kind {
                Some(SignalKind::I8 | SignalKind::I16 | SignalKind::I32) => variable.width > 1,
                Some(SignalKind::F32 | SignalKind::F64) => variable.kind == VarType::Integer,
                _ => false,
            };
            let (name, width, [now, before]) =
                (name.clone(), variable.width, [const { Reading::Unknown }; 2]);
            probes.push(Probe { name, width, bit, is_signed, now, before, lines: [0; 2] });
        }
        let clock = options.clock.as_ref().and_then(|_| probes.pop());
        if let Some(Probe { name, width: 2.., bit: None, .. }) = &clock {
            return Err(Error::input(format!("the clock {name:?} has more than one bit")));
        }
        let waveform = Self {
            probes,
            clock,
            readers,
            timescale,
            time: 0,
            line: 1,
            has_started: false,
            has_skipped_step: false,
            first_judged_line: 0,
            has_rounded_time: false,
            in_comment: false,
            text: Vec::new(),
            cells: Vec::new(),
        };
        Ok((waveform, header))
    }

    /// Takes in one line, and shows `visit` the rows that it completes.
    pub fn read(
        &mut self,
        line: Record<'_>,
        mut visit: impl FnMut(&Record<'_>) -> Result<()>,
    ) -> Result<()> {
        // The library wants the line's end after its last word.
        let mut rest = line.bytes([line.whole[0], line.whole[1] + 1]);
        let standard = four_valued(rest);
        rest = standard.as_deref().unwrap_or(rest);
        let blame = |error| line.blame(line.whole, error);
        loop {
            // A comment is the only command that spans lines, so it is passed over here.
            rest = rest.trim_ascii_start();
            if self.in_comment || rest.starts_with(b"$comment") {
                let end = memchr::memmem::find(rest, b"$end");
                self.in_comment = end.is_none();
                let Some(end) = end else { return Ok(()) };
                rest = &rest[end + 4..];
                continue;
            }
            let (code, reading): (_, Change<'_>) = match Parser::new(&mut rest).next() {
                None => return Ok(()),
                Some(Ok(Command::Timestamp(time))) if time < self.time => {
                    return Err(blame(Error::input("time goes back")));
                }
                Some(Ok(Command::Timestamp(time))) => {
                    if time > self.time {
                        self.settle(&mut visit)?;
                    }
                    (self.time, self.line) = (time, line.line);
                    continue;
                }
                Some(Ok(Command::ChangeScalar(code, bit))) => {
                    (code, &move |probe| probe.integer(&[bit]))
                }
                Some(Ok(Command::ChangeVector(code, bits))) => {
                    (code, &move |probe| probe.integer(&bits.iter().collect::<Vec<_>>()))
                }
                Some(Ok(Command::ChangeReal(code, real))) => {
                    (code, &move |_| Ok(Reading::Real(real)))
                }
                Some(Ok(Command::ChangeString(code, text))) => {
                    (code, &move |_| Ok(Reading::Text(text.clone())))
                }
                Some(Ok(Command::Begin(_) | Command::End(_))) => continue,
                Some(Ok(_)) => return Err(blame(Error::input("a definition comes too late"))),
                Some(Err(error)) => match parse_error(&error).map(|error| error.kind()) {
                    // It closes a `$dumpvars` or the like on an earlier line.
                    Some(ParseErrorKind::UnmatchedEnd) => continue,
                    _ => return Err(blame(malformed(&error))),
                },
            };
            for &index in self.readers.get(&code).into_iter().flatten() {
                if let Some(probe) = self.probes.get_mut(index).or(self.clock.as_mut()) {
                    (probe.now, probe.lines[0]) = (reading(probe).map_err(blame)?, line.line);
                }
            }
        }
    }

    /// Shows `visit` the last row. Says what was not judged, or was rounded.
    pub fn finish(&mut self, visit: impl FnMut(&Record<'_>) -> Result<()>) -> Result<Vec<String>> {
        if self.in_comment {
            return Err(Error::input("a `$comment` is never closed"));
        }
        self.settle(visit)?;
        let unknown = self.probes.iter().find(|probe| probe.now == Reading::Unknown);
        let (is_late, line) = (self.has_skipped_step, self.first_judged_line);
        let start = match (unknown, &self.clock) {
            _ if self.has_started => is_late.then(|| {
                format!("nothing was judged before line {line}, as some signals were still unknown")
            }),
            (Some(Probe { name, .. }), _) => Some(format!("{name:?} is still unknown at the end")),
            (None, clock) => clock.as_ref().map(|clock| format!("{:?} never rises", clock.name)),
        };
        let rounded =
            self.has_rounded_time.then(|| "times were cut to whole nanoseconds".to_owned());
        Ok(start.into_iter().chain(rounded).collect())
    }

    /// Ends the present time. Its row has only a stamp unless it is a step.
    fn settle(&mut self, mut visit: impl FnMut(&Record<'_>) -> Result<()>) -> Result<()> {
        let is_clocked = self.clock.is_some();
        let mut is_step = match &self.clock {
            Some(clock) if self.has_started && clock.now == Reading::Unknown => {
                return Err(clock.unknown(false));
            }
            Some(clock) => clock.before == Reading::Integer(0) && clock.now == Reading::Integer(1),
            None => self.probes.iter().any(|probe| probe.now != probe.before),
        };
        let is_unknown = |probe: &&Probe| *probe.sampled(is_clocked) == Reading::Unknown;
        if is_step && let Some(probe) = self.probes.iter().find(is_unknown) {
            if self.has_started {
                return Err(probe.unknown(is_clocked));
            }
            self.has_skipped_step |= !self.probes.iter().all(|probe| is_unknown(&probe));
            is_step = false;
        }
        if !self.has_started {
            self.first_judged_line = self.line;
        }
        if is_step || self.has_started && self.timescale.is_some() {
            self.write_row(is_step)?;
            let (buffer, cells) = (&self.text[..], &self.cells[..]);
            let whole = [0, buffer.len() as u32];
            visit(&Record { buffer, whole, cells, line: self.line, syntax: Syntax::Bare })?;
        }
        self.has_started |= is_step;
        for probe in self.probes.iter_mut().chain(&mut self.clock) {
            probe.before.clone_from(&probe.now);
            probe.lines[1] = probe.lines[0];
        }
        Ok(())
    }

    fn write_row(&mut self, is_step: bool) -> Result<()> {
        let (text, is_clocked) = (&mut self.text, self.clock.is_some());
        text.clear();
        self.cells.clear();
        for probe in &self.probes {
            // Only an edge names an event, unless a clock says when to look.
            if !is_step || !is_clocked && self.has_started && probe.is_same_bit() {
                self.cells.push(ABSENT);
                continue;
            }
            let start = text.len() as u32;
            match probe.sampled(is_clocked) {
                Reading::Integer(bit @ 0..=1) => text.push(b'0' + *bit as u8),
                Reading::Integer(number) => write!(text, "{number}")?,
                Reading::Real(number) => write!(text, "{number}")?,
                Reading::Text(name) => text.extend(name.bytes()),
                Reading::Unknown => {}
            }
            self.cells.push([start, text.len() as u32]);
            text.push(b' ');
        }
        if let Some(timescale) = self.timescale {
            let start = text.len() as u32;
            let femtoseconds = timescale.saturating_mul(self.time.into());
            let nanoseconds = femtoseconds / FEMTOSECONDS;
            self.has_rounded_time |= is_step && nanoseconds * FEMTOSECONDS != femtoseconds;
            write!(text, "{nanoseconds}")?;
            self.cells.push([start, text.len() as u32]);
        }
        Ok(())
    }
}
