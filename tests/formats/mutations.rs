//! The fuzz targets, on seeded mutations of their seeds.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;

use super::*;

/// The sort of edit, the seed that lends bytes to it, and a span of the text and of that seed.
type Edit = (u8, Index, [(Index, usize); 2]);

fn mutate(bytes: &mut Vec<u8>, seeds: &[Vec<u8>], (sort, donor, [here, there]): Edit) {
    let span = |(start, length): (Index, usize), of: &[u8]| {
        let start = start.index(of.len() + 1);
        start..of.len().min(start + length)
    };
    let donor = donor.get(seeds);
    let (bit, other) = (here.1 % 8, *there.0.get(donor));
    let (here, there) = (span(here, bytes), span(there, donor));
    match (sort, bytes.get_mut(here.start)) {
        (0, Some(byte)) => *byte ^= 1 << bit,
        (1, Some(byte)) => *byte = other,
        (2, _) => drop(bytes.drain(here)),
        (3, _) => drop(bytes.splice(here, donor[there].iter().copied())),
        _ => drop(bytes.splice(here.start..here.start, donor[there].iter().copied())),
    }
}

fn exercise(name: &str, target: fn(&[u8]) -> bool) {
    let folder = crate::common::project("fuzz/seeds").join(name).read_dir().unwrap();
    let mut seeds: Vec<_> =
        folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    seeds.sort();
    assert!(seeds.iter().all(|seed| target(seed)), "every seed is valid");
    let span = || (any::<Index>(), 0..12_usize);
    let edits = vec((0..5_u8, any::<Index>(), [span(), span()]), 1..4);
    let outcomes = [Cell::new(0), Cell::new(0)];
    crate::common::property::for_all(3000, (any::<Index>(), edits), |(seed, edits)| {
        let mut bytes = seed.get(&seeds).clone();
        edits.into_iter().for_each(|edit| mutate(&mut bytes, &seeds, edit));
        let accepted = std::panic::catch_unwind(|| target(&bytes));
        let accepted = accepted.unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii()));
        outcomes[usize::from(accepted)].update(|count| count + 1);
    });
    assert!(outcomes.iter().all(|count| count.get() > 20), "refused and accepted: {outcomes:?}");
}

macro_rules! targets {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            exercise(stringify!($name), fuzz::$name);
        }
    )*};
}

targets!(hoa ba dot roca word ltl trace stamped text vcd image set journal reply);
