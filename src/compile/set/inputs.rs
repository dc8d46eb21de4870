//! The input bits of a set: the caller's Booleans and events, the tie, comparisons, and wires.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::bands::{Band, Threshold, bands};
use super::circuit::Input;
use super::cut::Units;
use super::description::SetDescription;
use super::program::Assembler;
use crate::Result;
use crate::spec::rules::{RuleSet, SignalKind};

pub(super) struct Inputs {
    pub bits: FxHashMap<Input, u32>,
    pub bit_count: u32,
    /// One for each of the caller's words after the flags.
    pub numbers: Vec<Number>,
    pub program: Vec<u32>,
}

pub(super) struct Number {
    /// Its thresholds have the bits from here on, all in one word.
    pub first_bit: u32,
    pub thresholds: u32,
    pub bands: Vec<Band>,
}

impl Inputs {
    pub fn new(set: &RuleSet, description: &SetDescription, units: &Units) -> Result<Self> {
        let read: IndexSet<_> = units.iter().flat_map(|unit| unit.inputs()).copied().collect();
        let mut inputs =
            Self { bits: <_>::default(), bit_count: 0, numbers: Vec::new(), program: Vec::new() };
        for (at, signal) in set.signals.iter().enumerate() {
            match signal.kind {
                SignalKind::Bool => inputs.add(Input::Signal(at)),
                SignalKind::Event => inputs.add(Input::Event(at)),
                _ => {}
            }
        }
        if read.contains(&Input::Tie) {
            inputs.add(Input::Tie);
        }
        let comparisons =
            (0..set.comparisons.len()).filter(|&at| read.contains(&Input::Comparison(at)));
        let mut thresholds = vec![Vec::new(); set.signals.len()];
        let mut computed = Vec::new();
        for at in comparisons {
            match Threshold::of(&set.comparisons[at]) {
                Some(it)
                    if set.signals[it.signal].kind != SignalKind::F64
                        && thresholds[it.signal].len() < 32 =>
                {
                    thresholds[it.signal].push((at, it));
                }
                _ => computed.push(at),
            }
        }
        for (signal, thresholds) in set.signals.iter().zip(thresholds) {
            for _ in 0..signal.kind.number_words() {
                inputs.add_number(&signal.kind, &thresholds);
            }
        }
        let flag_words = description.flag_words() as u32;
        let numbers =
            description.positions().into_iter().map(|bit| (bit / 32).saturating_sub(flag_words));
        let numbers: Vec<_> = numbers.collect();
        let mut assembler =
            Assembler { signals: &set.signals, numbers: &numbers, words: Vec::new() };
        for at in computed {
            assembler.comparison(&set.comparisons[at], inputs.bit_count)?;
            inputs.add(Input::Comparison(at));
        }
        inputs.program = assembler.words;
        (0..units.wires.len()).for_each(|wire| inputs.add(Input::Wire(wire)));
        Ok(inputs)
    }

    fn add(&mut self, input: Input) {
        self.bits.insert(input, self.bit_count);
        self.bit_count += 1;
    }

    fn add_number(&mut self, kind: &SignalKind, thresholds: &[(usize, Threshold)]) {
        let count = thresholds.len() as u32;
        if self.bit_count % 32 + count > 32 {
            self.bit_count = self.bit_count.next_multiple_of(32);
        }
        let first_bit = if count == 0 { 0 } else { self.bit_count };
        thresholds.iter().for_each(|&(at, _)| self.add(Input::Comparison(at)));
        let thresholds: Vec<_> = thresholds.iter().map(|&(_, threshold)| threshold).collect();
        self.numbers.push(Number { first_bit, thresholds: count, bands: bands(kind, &thresholds) });
    }
}
