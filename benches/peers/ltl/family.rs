//! Random requirements of the kinds that firmware has, in syntax that Spot reads too.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// One formula with delays and windows.
pub fn timed(rng: &mut impl Rng) -> String {
    let [a, b, c] = conditions(rng, 6);
    let (short, delay, long) =
        (rng.random_range(3..=13), rng.random_range(4..=24), rng.random_range(20..=200));
    let (end, next) = (delay + rng.random_range(delay / 2..=2 * delay), delay + 1);
    match rng.random_range(0..12) {
        0 => format!("G({a} -> X[{short}] {b})"),
        1 => format!("G({a} -> G[{delay}:{end}] {b})"),
        2 => format!("G({a} -> F[{short}:{}] {b})", short + end),
        3 => format!("G(G[0:{long}] {a} -> X[{long}] {b})"),
        4 => format!("G(G[0:{delay}] {a} -> F[0:{end}] {b})"),
        5 => format!("G(X[{delay}] !{a} & X[{next}] {a} -> G[0:{delay}] {b})"),
        6 => format!("G(!{a} & X {a} -> G[{delay}:{end}] {b})"),
        7 => format!("G({a} -> F[0:{end}] G[0:{short}] {b})"),
        8 => format!("G({a} -> F[0:{long}] {b}) & G({b} -> G[1:{end}] {c})"),
        9 => format!("G({a} -> X[{short}] ({b} W {c}))"),
        10 => format!("G({a} -> G[0:{end}] F[0:{delay}] {b})"),
        _ => format!("G({a} & X[{}] {b} -> F[0:{end}] {c})", short.min(9)),
    }
}

/// An answer with a delay in it, which may come at any time. These languages are not weak.
pub fn open_ended(rng: &mut impl Rng) -> String {
    let [a, b, c] = conditions(rng, 6);
    let (short, long) = (rng.random_range(3..=10), rng.random_range(10..=100));
    match rng.random_range(0..4) {
        0 => format!("G({a} -> F({b} & X[{short}] {c}))"),
        1 => format!("G({a} -> F G[0:{long}] {b})"),
        2 => format!("G({a} -> X[{short}] ({b} U {c}))"),
        _ => format!("G({a} -> F({b} & F[0:{long}] {c}))"),
    }
}

/// Ten to fourteen small requirements over shared signals.
pub fn conjunction(rng: &mut impl Rng) -> String {
    let signals = rng.random_range(8..=16);
    let parts = (0..rng.random_range(10..=14)).map(|_| {
        let ([a, b, c], steps) = (conditions(rng, signals), rng.random_range(1..=3));
        match rng.random_range(0..12) {
            0 | 1 => format!("G({a} -> X {b})"),
            2 | 3 => format!("G({a} -> F[0:{steps}] {b})"),
            4 | 5 => format!("G({a} -> ({b} W {c}))"),
            6 => format!("G(!{a} & X {a} -> X {b})"),
            7 => format!("G(!{a} & X {a} -> X({b} W {c}))"),
            8 => format!("G({a} -> G[0:{steps}] {b})"),
            9 => format!("G({a} & {b} -> {c})"),
            10 => format!("(!{a} W {b})"),
            _ => format!("G({a} -> F {b})"),
        }
    });
    parts.collect::<Vec<_>>().join(" & ")
}

/// Three conditions on different signals, most of which are one signal or its negation.
fn conditions(rng: &mut impl Rng, signals: usize) -> [String; 3] {
    let mut names: Vec<_> = (0..signals).collect();
    names.shuffle(rng);
    [0, 2, 4].map(|at| {
        let [one, other] = [at, at + 1]
            .map(|at| format!("{}s{}", if rng.random_bool(0.25) { "!" } else { "" }, names[at]));
        match rng.random_range(0..8) {
            0 => format!("({one} & {other})"),
            1 => format!("({one} | {other})"),
            _ => format!("({one})"),
        }
    })
}
