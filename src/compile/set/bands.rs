//! Cutting a number's values into bands, within which its comparisons with constants all agree.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::spec::rules::{Comparison, Relation, SignalKind, Term};

/// The bit patterns from `low` to `low + span`, modulo 2³².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Band {
    pub low: u32,
    pub span: u32,
    /// Bit `i` says that threshold `i` is met.
    pub bits: u32,
}

/// A comparison of a signal with a constant.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub signal: usize,
    relation: Relation,
    constant: f64,
}

impl Threshold {
    pub fn of(comparison: &Comparison) -> Option<Self> {
        let (signal, constant, relation) = match (&comparison.left, &comparison.right) {
            (&Term::Signal(signal), constant) => (signal, constant, comparison.relation),
            (constant, &Term::Signal(signal)) => (signal, constant, comparison.relation.mirrored()),
            _ => return None,
        };
        let constant = match *constant {
            Term::Integer(value) => value as f64,
            Term::Decimal(value) => value,
            _ => return None,
        };
        Some(Self { signal, relation, constant })
    }

    /// How the value with this rank compares with the constant.
    fn order(&self, kind: &SignalKind, rank: i64) -> Ordering {
        let order = match kind {
            SignalKind::F32 => {
                f32::from_bits(pattern(kind, rank)).partial_cmp(&(self.constant as f32))
            }
            _ => (rank as f64).partial_cmp(&self.constant),
        };
        order.expect("neither is a NaN")
    }
}

/// The ranks of a signal's values, in order: an integer itself, or a float's place among the floats.
fn ranks(kind: &SignalKind) -> RangeInclusive<i64> {
    let infinity = i64::from(f32::INFINITY.to_bits());
    match kind {
        SignalKind::I8 => i8::MIN.into()..=i8::MAX.into(),
        SignalKind::I16 => i16::MIN.into()..=i16::MAX.into(),
        SignalKind::I32 => i32::MIN.into()..=i32::MAX.into(),
        SignalKind::U8 => 0..=u8::MAX.into(),
        SignalKind::U16 => 0..=u16::MAX.into(),
        SignalKind::F32 => !infinity..=infinity,
        SignalKind::Enum(names) => 0..=names.len() as i64 - 1,
        _ => 0..=u32::MAX.into(),
    }
}

fn pattern(kind: &SignalKind, rank: i64) -> u32 {
    if *kind == SignalKind::F32 && rank < 0 { !rank as u32 | 1 << 31 } else { rank as u32 }
}

/// The bands of a signal with at most 32 thresholds. They hold its values and no other pattern.
pub(super) fn bands(kind: &SignalKind, thresholds: &[Threshold]) -> Vec<Band> {
    let (first, end) = (*ranks(kind).start(), ranks(kind).end() + 1);
    let first_rank_with = |is_reached: &dyn Fn(i64) -> bool| {
        let (mut low, mut high) = (first, end);
        while low < high {
            let middle = low + (high - low) / 2;
            if is_reached(middle) { high = middle } else { low = middle + 1 }
        }
        low
    };
    let mut cuts = vec![first];
    for threshold in thresholds {
        cuts.push(first_rank_with(&|rank| threshold.order(kind, rank).is_ge()));
        cuts.push(first_rank_with(&|rank| threshold.order(kind, rank).is_gt()));
    }
    let bits = |rank| {
        let is_met = |it: &Threshold| it.relation.holds(it.order(kind, rank));
        thresholds.iter().enumerate().map(|(at, it)| u32::from(is_met(it)) << at).sum::<u32>()
    };
    cuts.retain(|&cut| cut < end);
    cuts.sort_unstable();
    cuts.dedup_by_key(|&mut cut| bits(cut));
    // The patterns of negative floats run the other way.
    cuts.extend((*kind == SignalKind::F32).then_some(0).into_iter().chain([end]));
    cuts.sort_unstable();
    cuts.dedup();
    let band = |ends: &[i64]| {
        let lowest = if *kind == SignalKind::F32 && ends[0] < 0 { ends[1] - 1 } else { ends[0] };
        Band {
            low: pattern(kind, lowest),
            span: (ends[1] - 1 - ends[0]) as u32,
            bits: bits(ends[0]),
        }
    };
    cuts.windows(2).map(band).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits_of(bands: &[Band], pattern: u32) -> Vec<u32> {
        bands
            .iter()
            .filter(|it| pattern.wrapping_sub(it.low) <= it.span)
            .map(|it| it.bits)
            .collect()
    }

    fn thresholds(tests: [(Relation, f64); 2]) -> [Threshold; 2] {
        tests.map(|(relation, constant)| Threshold { signal: 0, relation, constant })
    }

    #[test]
    fn each_integer_of_the_type_is_in_the_one_band_that_compares_as_it_does() {
        let bands = bands(
            &SignalKind::I8,
            &thresholds([(Relation::Equal, -3.0), (Relation::Greater, 4.5)]),
        );
        for value in -200..200_i32 {
            let bits = u32::from(value == -3) | u32::from(value > 4) << 1;
            let expected = Vec::from_iter(i8::try_from(value).map(|_| bits));
            assert_eq!(bits_of(&bands, value as u32), expected, "{value}");
        }
    }

    #[test]
    fn floats_compare_as_floats_and_a_nan_is_in_no_band() {
        let bands = bands(
            &SignalKind::F32,
            &thresholds([(Relation::AtLeast, 0.0), (Relation::Greater, 4.2)]),
        );
        let edges =
            [0.0, 4.2, f32::INFINITY].into_iter().flat_map(|it| [it, it.next_up(), it.next_down()]);
        for value in edges.flat_map(|it: f32| [it, -it]) {
            let bits = u32::from(value >= 0.0) | u32::from(value > 4.2) << 1;
            assert_eq!(bits_of(&bands, value.to_bits()), [bits], "{value}");
        }
        assert!([f32::NAN, -f32::NAN].iter().all(|nan| bits_of(&bands, nan.to_bits()).is_empty()));
    }
}
