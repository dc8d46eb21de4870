//! Larger tables, by running eight stretches of the buffer side by side.
//!
//! Each stretch starts from a guess, made by running over the events just before it. The guess
//! is right if the automaton has forgotten all that came earlier, and it is always checked: a
//! stretch that started wrongly is run again, alone.

use super::Transitions;

// The values below are judgements.
/// Fewer events than this do not repay the preparation.
const MIN_EVENTS: usize = 1024;
/// As many rows as fit in registers.
const LANES: usize = 8;
/// Bounds the work that is wasted when the monitor stops early in a block.
const MAX_LANE_EVENTS: usize = 1 << 14;
const MIN_LANE_EVENTS: usize = 64;
/// The steps that a guess first runs over. They grow when guesses fail.
const FIRST_LOOK_BACK: usize = 32;
/// The entries of a table that is unpacked onto the stack: 32 KiB, a common first-level cache.
const ENTRIES: usize = 1 << 14;

/// Where the lanes look their steps up.
#[derive(PartialEq)]
enum Cells {
    Packed,
    Unpacked,
}

pub(super) fn pass<'e>(
    table: &Transitions<impl Fn(u32, u8) -> u32 + Copy>,
    row: &mut u32,
    events: &'e [u8],
) -> &'e [u8] {
    if events.len() < MIN_EVENTS {
        return events;
    }
    let (rows, letters, next) = (table.rows, table.letters, table.next);
    let fits = |entries| entries <= ENTRIES && table.repays(entries, events);
    // The image's cells are packed, so reading one takes a shift and a mask.
    // Unpacked into a column for each letter or pair of letters, a step is a single load.
    if fits(rows.saturating_mul(letters * letters)) {
        let pair =
            |row, column| next(next(row, (column / letters) as u8), (column % letters) as u8);
        let cells = unpack(rows, letters * letters, pair);
        let column = |[a, b]: [u8; 2]| (usize::from(a) * letters + usize::from(b)) * rows;
        run(table, |row, pair| look_up(&cells, column(pair), row), Cells::Unpacked, row, events)
    } else if fits(rows.saturating_mul(letters)) {
        let cells = unpack(rows, letters, |row, column| next(row, column as u8));
        run(
            table,
            |row, [letter]| look_up(&cells, usize::from(letter) * rows, row),
            Cells::Unpacked,
            row,
            events,
        )
    } else {
        run(table, |row, [letter]| next(row, letter), Cells::Packed, row, events)
    }
}

#[inline(always)]
fn unpack(rows: usize, columns: usize, next: impl Fn(u32, usize) -> u32) -> [u16; ENTRIES] {
    let mut cells = [0; ENTRIES];
    for (column, cells) in cells.chunks_mut(rows).take(columns).enumerate() {
        for (cell, row) in cells.iter_mut().zip(0..) {
            *cell = next(row, column) as u16;
        }
    }
    cells
}

#[inline(always)]
fn look_up(cells: &[u16], column: usize, row: u32) -> u32 {
    cells[column..][row as usize].into()
}

#[inline(always)]
fn run<'e, const STRIDE: usize>(
    table: &Transitions<impl Fn(u32, u8) -> u32 + Copy>,
    next: impl Fn(u32, [u8; STRIDE]) -> u32 + Copy,
    cells: Cells,
    row: &mut u32,
    mut events: &'e [u8],
) -> &'e [u8] {
    let mut look_back = FIRST_LOOK_BACK;
    loop {
        let length = (events.len() / LANES).min(MAX_LANE_EVENTS) / STRIDE;
        let (block, _) = events.split_at(LANES * length * STRIDE);
        if length * STRIDE < MIN_LANE_EVENTS || !table.admits(block) {
            return events;
        }
        let steps = block.as_chunks::<STRIDE>().0;
        let lanes: [_; LANES] = core::array::from_fn(|lane| &steps[lane * length..][..length]);
        // Guessing stops once it would cost more than half a lane.
        let guessed = (look_back <= length / 2).then(|| {
            let starts = guess(lanes, look_back, *row, table.initial, next);
            (starts, side_by_side(lanes, starts, next))
        });
        if guessed.is_none() && cells == Cells::Packed {
            // Plain stepping reads those faster.
            return events;
        }
        let mut wrong = 0;
        for (lane, steps) in lanes.iter().enumerate() {
            let end = match guessed {
                Some((starts, ends)) if starts[lane] == *row => ends[lane],
                _ => {
                    wrong += 1;
                    steps.iter().fold(*row, |row, &step| next(row, step))
                }
            };
            if end == 0 {
                return events;
            }
            (*row, events) = (end, &events[length * STRIDE..]);
        }
        if wrong > 1 {
            look_back = look_back.saturating_mul(4);
        }
    }
}

/// Each lane's first row. A guess that meets a final verdict starts afresh from `initial`.
#[inline(always)]
fn guess<T: Copy>(
    lanes: [&[T]; LANES],
    look_back: usize,
    first: u32,
    initial: u32,
    next: impl Fn(u32, T) -> u32,
) -> [u32; LANES] {
    let before = core::array::from_fn(|lane| {
        let earlier = lanes[lane.saturating_sub(1)];
        &earlier[earlier.len() - look_back..]
    });
    let afresh = |row, step| Some(next(row, step)).filter(|&row| row != 0).unwrap_or(initial);
    let mut starts = side_by_side(before, [first; LANES], afresh);
    starts[0] = first;
    starts
}

#[inline(always)]
fn side_by_side<T: Copy>(
    lanes: [&[T]; LANES],
    mut rows: [u32; LANES],
    next: impl Fn(u32, T) -> u32,
) -> [u32; LANES] {
    let length = lanes[0].len();
    // Written out, so that every row stays in a register.
    let [a, b, c, d, e, f, g, h] = lanes;
    let [b, c, d] = [&b[..length], &c[..length], &d[..length]];
    let [e, f, g, h] = [&e[..length], &f[..length], &g[..length], &h[..length]];
    for at in 0..length {
        let [s, t, u, v, w, x, y, z] = rows;
        rows = [
            next(s, a[at]),
            next(t, b[at]),
            next(u, c[at]),
            next(v, d[at]),
            next(w, e[at]),
            next(x, f[at]),
            next(y, g[at]),
            next(z, h[at]),
        ];
    }
    rows
}
