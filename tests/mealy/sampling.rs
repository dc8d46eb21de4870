//! The core's sample size and sampler.

use lariat::sample::{Confidence, Sampler};
use rand::RngExt;

use crate::common::rng;

#[test]
fn the_sample_size_is_never_short_and_barely_long() {
    let rng = &mut rng(0);
    for _ in 0..200_000 {
        let epsilon = 10_f64.powf(rng.random_range(-7.0..-0.001));
        let delta = 10_f64.powf(-10_f64.powf(rng.random_range(-5.0..1.4)));
        let round = rng.random_range(0..4_u32).pow(3);
        let exact = (f64::from(round) * 2_f64.ln() - delta.ln()) / epsilon;
        let samples = Confidence::new(epsilon as f32, delta as f32).unwrap().samples(round);
        let most = (exact + 2e-6 / epsilon) * 1.00001 + 1.0;
        assert!((exact..=most).contains(&samples.unwrap().into()), "{epsilon} {delta} {round}");
    }
}

#[test]
fn impossible_claims_are_refused() {
    for bad in [0.0, 1.0, -0.5, 2.0, f32::NAN, f32::INFINITY, 1e-40] {
        assert_eq!((Confidence::new(bad, 0.5), Confidence::new(0.5, bad)), (None, None));
    }
    assert_eq!(Confidence::new(1e-10, 0.5).unwrap().samples(0), None);
    assert_eq!((Sampler::new(0, 20, 0), Sampler::new((1 << 32) + 1, 20, 0)), (None, None));
}

#[test]
fn words_have_the_stated_distribution() {
    let (mut sampler, words) = (Sampler::new(5, 4, 1).unwrap(), 100_000);
    let (mut lengths, mut letters) = ([0; 8], [0; 5]);
    for _ in 0..words {
        let length = sampler.word().inspect(|letter| letters[letter.index()] += 1).count();
        lengths.get_mut(length).into_iter().for_each(|count| *count += 1);
    }
    let is_near = |count: i32, share: f64| {
        let expected = share * f64::from(words);
        (f64::from(count) - expected).abs() < 5.0 * expected.sqrt()
    };
    assert!((0..).zip(lengths).all(|(length, count)| is_near(count, 0.2 * 0.8_f64.powi(length))));
    assert!(letters.iter().all(|&count| is_near(count, 0.8)));
}

#[test]
fn the_generator_is_splitmix64() {
    // The low halves of the reference implementation's first outputs for this seed.
    let reference = [6457827717110365317_u64, 3203168211198807973, 9817491932198370423];
    let mut sampler = Sampler::new(1 << 32, 20, 1234567).unwrap();
    assert_eq!(reference.map(|_| sampler.letter().0), reference.map(|output| output as u32));
}
