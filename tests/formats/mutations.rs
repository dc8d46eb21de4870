//! The fuzz targets, on seeded mutations of their seeds.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

fn mutate(bytes: &mut Vec<u8>, donor: &[u8], rng: &mut crate::common::Rng) {
    let mut span = |length: usize| {
        let start = rng.random_range(0..=length);
        start..length.min(start + rng.random_range(0..12))
    };
    let (here, there) = (span(bytes.len()), span(donor.len()));
    match (rng.random_range(0..5), bytes.get_mut(here.start)) {
        (0, Some(byte)) => *byte ^= 1 << rng.random_range(0..8),
        (1, Some(byte)) => *byte = *donor.choose(rng).unwrap(),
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
    let (mut rng, mut outcomes) = (crate::common::rng(9), [0, 0]);
    for _ in 0..3000 {
        let mut bytes = seeds.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..4) {
            mutate(&mut bytes, seeds.choose(&mut rng).unwrap(), &mut rng);
        }
        let accepted = std::panic::catch_unwind(|| target(&bytes));
        outcomes
            [usize::from(accepted.unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii())))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 20), "refused and accepted: {outcomes:?}");
}

macro_rules! targets {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            exercise(stringify!($name), fuzz::$name);
        }
    )*};
}

targets!(hoa ba dot roca word ltl trace image journal reply);
