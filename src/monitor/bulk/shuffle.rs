//! Tables of up to 64 rows, as byte shuffles (Mytkowicz, Musuvathi and Schulte, 2014).
//!
//! A vector holds where some letters take every row, and a shuffle composes two such maps. The
//! maps of neighbouring letters are composed without waiting for the current row.

use fearless_simd::{Simd, SimdBase, u8x16, u8x64};

use super::Transitions;

/// Events between two looks at the row. A judgement.
const BLOCK: usize = 512;

/// `None` if the table is too large for this processor's shuffles.
#[inline(always)]
pub(super) fn pass<'e, S: Simd>(
    simd: S,
    table: &Transitions<impl Fn(u32, u8) -> u32 + Copy>,
    row: &mut u32,
    events: &'e [u8],
) -> Option<&'e [u8]> {
    // A wide shuffle that is pieced together from narrow ones only pays with four letters a step.
    let is_wide = S::u8s::LEN == 64 || S::u8s::LEN == 32 && table.letters <= 4;
    match table.rows {
        ..=16 => Some(with_maps::<S, u8x16<S>>(simd, table, row, events)),
        17..=64 if is_wide => Some(with_maps::<S, u8x64<S>>(simd, table, row, events)),
        _ => None,
    }
}

/// Where some letters take each row.
trait Map<S: Simd>: SimdBase<S, Element = u8> {
    /// These letters, then those of `later`.
    fn then(self, simd: S, later: Self) -> Self;
}

impl<S: Simd> Map<S> for u8x16<S> {
    #[inline(always)]
    fn then(self, simd: S, later: Self) -> Self {
        simd.swizzle_dyn_u8x16(later, self)
    }
}

impl<S: Simd> Map<S> for u8x64<S> {
    #[inline(always)]
    fn then(self, simd: S, later: Self) -> Self {
        simd.swizzle_dyn_u8x64(later, self)
    }
}

#[inline(always)]
fn with_maps<'e, S: Simd, M: Map<S>>(
    simd: S,
    table: &Transitions<impl Fn(u32, u8) -> u32 + Copy>,
    row: &mut u32,
    events: &'e [u8],
) -> &'e [u8] {
    let mut maps = [M::splat(simd, 0); 256];
    for (map, letter) in maps.iter_mut().take(table.letters).zip(0..=u8::MAX) {
        for (target, row) in map.as_mut_slice().iter_mut().take(table.rows).zip(0..) {
            *target = (table.next)(row, letter) as u8;
        }
    }
    // As many letters as fit are packed into each index, the first in the lowest bits.
    match table.letters {
        ..=4 => {
            pair_up(simd, &mut maps, 4);
            pair_up(simd, &mut maps, 16);
            let pack = |four| (u32::from_le_bytes(four).wrapping_mul(0x0104_1040) >> 24) as u8;
            run(simd, table, &maps, pack, row, events)
        }
        5..=16 => {
            pair_up(simd, &mut maps, 16);
            run(simd, table, &maps, |[first, second]| first | second << 4, row, events)
        }
        _ => run(simd, table, &maps, |[letter]| letter, row, events),
    }
}

/// Turns the first `count` maps into one for each pair of them.
#[inline(always)]
fn pair_up<S: Simd, M: Map<S>>(simd: S, maps: &mut [M; 256], count: usize) {
    let mut single = [maps[0]; 16];
    single.copy_from_slice(&maps[..16]);
    for (pair, map) in maps.iter_mut().take(count * count).enumerate() {
        *map = single[pair % count].then(simd, single[pair / count]);
    }
}

#[inline(always)]
fn run<'e, S: Simd, M: Map<S>, const STRIDE: usize>(
    simd: S,
    table: &Transitions<impl Fn(u32, u8) -> u32 + Copy>,
    maps: &[M; 256],
    pack: impl Fn([u8; STRIDE]) -> u8,
    row: &mut u32,
    mut events: &'e [u8],
) -> &'e [u8] {
    let mut current = M::splat(simd, *row as u8);
    // The last block is shorter, so that little is left to plain stepping.
    let length = |left: usize| if left >= BLOCK { BLOCK } else { left - left % (8 * STRIDE) };
    while let (block @ [_, ..], later) = events.split_at(length(events.len()))
        && table.admits(block)
    {
        for &[a, b, c, d, e, f, g, h] in block.as_chunks::<STRIDE>().0.as_chunks::<8>().0 {
            let ab = maps[usize::from(pack(a))].then(simd, maps[usize::from(pack(b))]);
            let cd = maps[usize::from(pack(c))].then(simd, maps[usize::from(pack(d))]);
            let ef = maps[usize::from(pack(e))].then(simd, maps[usize::from(pack(f))]);
            let gh = maps[usize::from(pack(g))].then(simd, maps[usize::from(pack(h))]);
            current = current.then(simd, ab.then(simd, cd).then(simd, ef.then(simd, gh)));
        }
        match current.as_slice()[0] {
            0 => break,
            reached => (*row, events) = (reached.into(), later),
        }
    }
    events
}
