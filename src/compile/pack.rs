//! Writes tables out as an image.

use zerocopy::{FromBytes, IntoBytes};

use super::explain::total_states;
use super::names::Names;
use crate::model::State;
use crate::monitor::layout::{self, CHECKSUM_SIZE, COUNTER_LEVELS, Header};
use crate::monitor::{Image, Kind, Verdict};

/// An image, and what is known about it.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The image with its names, as in a `.lar` file.
    pub bytes: Vec<u8>,
    /// Which model and monitor it needs.
    pub kind: Kind,
    /// The fingerprint of its letters' names and order, to load it with.
    pub fingerprint: u32,
    /// The names of its letters and states.
    pub names: Names,
    /// What its user should know, such as that it can never be violated.
    pub remarks: Vec<String>,
}

impl Compiled {
    /// The [`total_states`] of the image.
    pub fn total_states(&self) -> usize {
        total_states(&Image::view(&self.bytes))
    }

    /// The same image without its names, which a device does not need.
    pub fn without_names(&self) -> Vec<u8> {
        seal(self.bytes[..Image::view(&self.bytes).header.names_at()].to_vec())
    }
}

/// The transitions, in bytes.
#[derive(Default)]
pub(super) struct Rows {
    pub width: usize,
    /// For each letter, where its entry lies in a row.
    pub columns: Vec<usize>,
    pub stride: usize,
    /// A row for each state.
    pub cells: Vec<u8>,
    pub diagram: Vec<u8>,
}

/// The fewest bytes that hold `value`.
pub(super) fn width_of(value: u32) -> usize {
    (value | 1).ilog2() as usize / 8 + 1
}

pub(super) struct Tables {
    pub kind: Kind,
    pub initial: State,
    pub rows: Rows,
    pub verdicts: Vec<[Verdict; COUNTER_LEVELS]>,
}

impl Tables {
    pub fn pack(self, names: Names) -> Compiled {
        let Self { kind, initial, rows, verdicts } = self;
        let fingerprint = names.fingerprint();
        let short = |value: usize| u16::try_from(value).expect("the limit on events bounds a row");
        let header = Header {
            magic: layout::MAGIC,
            version: if kind == Kind::Machine { layout::VERSION_2 } else { layout::VERSION }.into(),
            kind: kind as u8,
            width: rows.width as u8,
            length: 0.into(),
            fingerprint: fingerprint.into(),
            states: (verdicts.len() as u32).into(),
            initial: initial.0.into(),
            diagram: (rows.diagram.len() as u32).into(),
            row_mask: layout::row_mask(rows.width as u8).into(),
            letters: short(rows.columns.len()).into(),
            stride: short(rows.stride).into(),
        };
        let row_zero = header.rows_at() - layout::BODY;
        let mut bytes = header.as_bytes().to_vec();
        bytes.extend(rows.columns.iter().flat_map(|column| short(row_zero + column).to_le_bytes()));
        bytes.resize(header.row_at(1), 0);
        bytes.extend(rows.cells);
        bytes.extend(verdicts.iter().map(|levels| {
            levels.iter().rfold(0, |higher: u8, &verdict| higher << 2 | verdict as u8)
        }));
        bytes.extend(rows.diagram);
        bytes.extend(names.encode());
        Compiled { bytes: seal(bytes), kind, fingerprint, names, remarks: Vec::new() }
    }
}

/// Fills in the length and appends the checksum.
fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = (bytes.len() + CHECKSUM_SIZE) as u32;
    let (header, _) = Header::mut_from_prefix(&mut bytes).expect("an image has a header");
    header.length = length.into();
    bytes.extend(layout::checksum(&bytes).to_le_bytes());
    bytes
}
