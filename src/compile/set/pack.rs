//! Writing a set's image, in the smallest shape that holds it.

use zerocopy::{FromBytes, IntoBytes};

use super::circuit::Input;
use super::cut::{Logic, Units};
use super::description::SetDescription;
use super::inputs::Inputs;
use super::limits::{self, MAX_ITEMS};
use super::machine::Queue;
use super::records::{Link, Records, Test};
use crate::Result;
use crate::monitor::Kind;
use crate::monitor::layout::{MAGIC, VERSION_2, checksum};
use crate::monitor::set::layout::{
    self, BAND_SIZE, Counts, Header, Places, WideCounts, WidePlaces, link, node, number, queue,
    register, start, timer,
};

/// A lone requirement gets a flat table if its nodes take at most this many bytes. A judgement.
const MAX_FLAT_BYTES: usize = 12 << 10;
/// What two bytes hold: a compact image's offset, or a short entry's deadline counted from now.
const COMPACT_RANGE: u32 = 1 << 16;

/// All that goes into an image.
pub(super) struct Contents<'a> {
    pub description: &'a SetDescription,
    pub units: &'a Units,
    pub inputs: &'a Inputs,
    /// The most entries in the queue of a window.
    pub queue_limit: u32,
}

impl Contents<'_> {
    pub fn capacity(&self, queue: Queue) -> u32 {
        if queue.is_count { queue.entries } else { queue.entries.min(self.queue_limit) }
    }

    /// The first deadline is the timer's own. A count adds one before it evicts one.
    fn ring_capacity(&self, queue: Queue) -> u32 {
        self.capacity(queue) - u32::from(!queue.is_count)
    }

    fn queue_size(&self, queue: Queue, is_wide: bool) -> u32 {
        let capacity = self.ring_capacity(queue).min(layout::MAX_COUNT);
        queue::size(layout::cell_size(is_wide), capacity, timer_flags(queue))
    }

    /// The image with its names, and its records.
    pub fn pack(&self) -> Result<(Vec<u8>, Records)> {
        let (units, inputs) = (self.units, self.inputs);
        let bits = inputs.bit_count;
        let is_lone = units.iter().count() == 1 && inputs.numbers.is_empty();
        if is_lone
            && !inputs.bits.contains_key(&Input::Tie)
            && (2..=layout::MAX_WIDTH.into()).contains(&bits)
        {
            let records = Records::new(units, inputs, Some(bits as u8))?;
            let image = Image::new(self, &records, false, bits as u8)?;
            if image.is_compact()
                && (image.places.starts - image.places.nodes) as usize <= MAX_FLAT_BYTES
            {
                return Ok((image.write(), records));
            }
        }
        let records = Records::new(units, inputs, None)?;
        let compact = Image::new(self, &records, false, 1)?;
        let image =
            if compact.is_compact() { compact } else { Image::new(self, &records, true, 1)? };
        Ok((image.write(), records))
    }
}

fn timer_flags(queue: Queue) -> u32 {
    (u32::from(queue.is_obligation) * timer::IS_OBLIGATION)
        | (u32::from(queue.longest >= COMPACT_RANGE) * timer::HAS_LONG_ENTRIES)
}

/// The header of an image that [`Contents::pack`] wrote.
pub(super) fn header_of(image: &[u8]) -> Header {
    Header::read_from_prefix(image).expect("an image begins with its header").0
}

/// `tables`, which begin with a header, followed by `names` and the checksum.
pub(super) fn sealed(tables: &[u8], names: &[u8]) -> Vec<u8> {
    let length = (tables.len() + names.len() + size_of::<u32>()) as u32;
    let header = Header { length, ..header_of(tables) };
    let mut image = [header.as_bytes(), &tables[size_of::<Header>()..], names].concat();
    image.extend(checksum(&image).to_le_bytes());
    image
}

struct Image<'a> {
    contents: &'a Contents<'a>,
    records: &'a Records,
    is_wide: bool,
    width: u8,
    counts: Counts,
    places: Places,
    wide_counts: WideCounts,
    wide_places: WidePlaces,
    bytes: Vec<u8>,
}

impl<'a> Image<'a> {
    fn new(
        contents: &'a Contents<'a>,
        records: &'a Records,
        is_wide: bool,
        width: u8,
    ) -> Result<Self> {
        let Contents { description, units, inputs, .. } = *contents;
        let timers =
            units.iter().filter_map(|unit| unit.machine()).flat_map(|machine| &machine.timers);
        let queues = timers
            .clone()
            .filter_map(|timer| timer.queue)
            .map(|it| u64::from(contents.queue_size(it, is_wide)));
        let registers = units.iter().map(|unit| match unit.logic {
            Logic::ShiftRegister { steps, .. } => register::size(steps).into(),
            Logic::Machine(_) => 0,
        });
        let counts = Counts {
            numbers: inputs.numbers.len() as u32,
            machines: units.iter().count() as u32,
            timers: timers.count() as u32,
            bands: inputs.numbers.iter().map(|number| number.bands.len() as u32).sum(),
            starts: records.starts.len() as u32,
            nodes: (records.states.len() + records.tests.len()) as u32,
            queue_bytes: queues.chain(registers).sum::<u64>().try_into().unwrap_or(u32::MAX),
        };
        let wide_counts = WideCounts {
            flag_words: description.flag_words() as u32,
            bits: inputs.bit_count,
            wires: units.wires.len() as u32,
            program_words: inputs.program.len() as u32,
        };
        for (count, limit, things) in [
            (wide_counts.bits, MAX_ITEMS, "input bits: Booleans, events, comparisons and wires"),
            (counts.numbers, MAX_ITEMS, "words of numbers"),
            (counts.timers, MAX_ITEMS, "timers"),
            (counts.nodes.max(counts.starts), layout::MAX_COUNT as usize, "nodes"),
            (counts.queue_bytes, layout::MAX_COUNT as usize, "bytes of queues and delays"),
            (wide_counts.program_words, layout::MAX_COUNT as usize, "words of arithmetic"),
        ] {
            limits::check(count as usize, limit, things)?;
        }
        let (places, wide_places) = Places::of(&counts, is_wide.then_some(&wide_counts), width);
        let bytes = Vec::new();
        Ok(Self {
            contents,
            records,
            is_wide,
            width,
            counts,
            places,
            wide_counts,
            wide_places,
            bytes,
        })
    }

    /// Whether it fits the compact shape, given that it was laid out in that.
    fn is_compact(&self) -> bool {
        let Self { counts, places, wide_counts, .. } = self;
        wide_counts.bits.max(counts.machines).max(counts.timers) <= 32
            && counts.machines as usize == self.contents.description.requirements.len()
            && wide_counts.program_words == 0
            && places.names.max(places.memory) < COMPACT_RANGE
    }

    fn write(mut self) -> Vec<u8> {
        let Contents { description, inputs, .. } = *self.contents;
        let header = Header {
            magic: MAGIC,
            version: VERSION_2,
            kind: if self.is_wide { Kind::WideSet } else { Kind::Set } as u8,
            width: self.width,
            length: 0,
            fingerprint: description.fingerprint(),
            counts: self.counts,
            places: self.places,
            wide_counts: self.wide_counts,
            wide_places: self.wide_places,
        };
        self.bytes.extend(&header.as_bytes()[..layout::masks_at(self.is_wide) as usize]);
        self.masks_and_fan_out();
        let roles = self.timers_and_roles();
        self.numbers_and_bands();
        self.words(roles.into_iter().filter(|_| header.kind == Kind::WideSet as u8));
        self.words(inputs.program.iter().copied());
        self.nodes_and_starts();
        debug_assert_eq!(self.bytes.len(), self.places.names as usize);
        sealed(&self.bytes, &serde_json::to_vec(description).expect("its keys are strings"))
    }

    fn masks_and_fan_out(&mut self) {
        let Contents { units, inputs, .. } = *self.contents;
        let mut masks = vec![[0; 3]; self.wide_places.words as usize];
        for (input, &bit) in &inputs.bits {
            let is_in = match input {
                Input::Signal(_) => [true, false, false],
                Input::Event(_) => [true, true, false],
                Input::Tie => [false, true, true],
                Input::Comparison(_) | Input::Wire(_) => continue,
            };
            for (mask, is_in) in masks[bit as usize / 32].iter_mut().zip(is_in) {
                *mask |= u32::from(is_in) << (bit % 32);
            }
        }
        self.words(masks.into_iter().flatten());
        let row = self.wide_places.machine_words as usize;
        let first_step = layout::first_step_row(self.wide_places.words);
        let mut fan_out = vec![0; (first_step as usize + 1) * row];
        for (machine, unit) in units.iter().enumerate() {
            let moves_first = unit.machine().is_some_and(|it| !it.rests_at_first());
            let read = unit.inputs().iter().map(|input| inputs.bits[input]);
            for bit in read.chain(moves_first.then_some(first_step)) {
                fan_out[bit as usize * row + machine / 32] |= 1 << (machine % 32);
            }
        }
        self.words(fan_out);
    }

    /// Writes the timers, and gives the words of the roles. Both hand out the memory for queues.
    fn timers_and_roles(&mut self) -> Vec<u32> {
        let Contents { units, inputs, .. } = *self.contents;
        let mut free = self.places.queues;
        let mut claim = |bytes: u32| (free, free += bytes).0;
        let roles = units.iter().flat_map(|unit| match unit.logic {
            Logic::Machine(_) => [unit.requirement as u32, 0, 0, 0],
            Logic::ShiftRegister { steps, source } => {
                [unit.requirement as u32, steps, inputs.bits[&source], claim(register::size(steps))]
            }
        });
        let roles = roles.collect();
        for (machine, unit) in (0..).zip(units.iter()) {
            for timer in unit.machine().iter().flat_map(|machine| &machine.timers) {
                let [at, capacity, flags] = timer.queue.map_or([0; 3], |it| {
                    let at = claim(self.contents.queue_size(it, self.is_wide));
                    [at, self.contents.ring_capacity(it), timer_flags(it)]
                });
                self.cells([machine, at, capacity, flags]);
            }
        }
        roles
    }

    fn numbers_and_bands(&mut self) {
        let (numbers, mut first_band) = (&self.contents.inputs.numbers, self.places.bands);
        for number in numbers {
            let mask = !u32::MAX.unbounded_shl(number.thresholds) << (number.first_bit % 32);
            let end_band = first_band + BAND_SIZE * number.bands.len() as u32;
            let words = [mask, first_band, end_band, number.first_bit / 32];
            self.words(words.into_iter().take(number::size(self.is_wide) as usize / 4));
            first_band = end_band;
        }
        for number in numbers {
            let bands = number.bands.iter();
            self.words(bands.flat_map(|it| [it.low, it.span, it.bits << (number.first_bit % 32)]));
        }
    }

    /// Starts and tests are written last first, so that their links lead forwards.
    fn nodes_and_starts(&mut self) {
        let (records, cell) = (self.records, layout::cell_size(self.is_wide) as usize);
        self.bytes.resize(self.places.nodes as usize - node::EXPIRY as usize * cell, 0);
        let states = records.states.iter().map(|state| (&state.test, state.expiry, state.flags));
        let unused = Link::Edge { state: 0, output: false, is_restless: false };
        for (Test { bit, branches }, expiry, flags) in
            states.chain(records.tests.iter().rev().map(|it| (it, unused, 0)))
        {
            self.cells([self.link(expiry), bit | flags << (8 * (cell - 1))]);
            let padding = std::iter::repeat_n(&unused, branches.len() - node::EXPIRY as usize);
            branches.iter().chain(padding).for_each(|&branch| self.cells([self.link(branch)]));
        }
        for &(start, next) in records.starts.iter().rev() {
            let end = self.bytes.len() + 4 * cell;
            self.cells([self.link(next), start.timer << start::FLAG_BITS | start.flags]);
            self.words([start.duration]);
            self.bytes.resize(end, 0);
        }
    }

    fn link(&self, link: Link) -> u32 {
        let node =
            |index: u32| self.places.nodes + index * layout::node_size(self.is_wide, self.width);
        match link {
            Link::Edge { state, output, is_restless } => {
                node(state as u32)
                    | (u32::from(output) * link::OUTPUT)
                    | (u32::from(is_restless) * link::RESTLESS)
            }
            Link::Test(at) => node(self.counts.nodes - 1 - at as u32) | link::TEST,
            Link::Start(at) => {
                (self.places.names - (at as u32 + 1) * 4 * layout::cell_size(self.is_wide))
                    | link::START
            }
        }
    }

    fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        self.bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
    }

    fn cells<const N: usize>(&mut self, cells: [u32; N]) {
        let size = layout::cell_size(self.is_wide) as usize;
        self.bytes
            .extend(cells.into_iter().flat_map(|cell| cell.to_le_bytes().into_iter().take(size)));
    }
}
