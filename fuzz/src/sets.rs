//! No set's image that loads, and no calls, may lead its monitor out of bounds.

use std::cell::Cell;

use lariat::api::{self, Input};
use lariat::monitor::{ANY_ALPHABET, SetEngine, SetModel, SetMonitor, SetStorage, WideShape};

use super::images::sealed;

/// Reads and writes where the C interface does, but panics where that would be out of bounds or
/// misaligned.
#[derive(Clone, Copy)]
struct Fenced<'a> {
    image: &'a [u8],
    memory: &'a [Cell<u8>],
}

fn place<const N: usize>(at: u32) -> std::ops::Range<usize> {
    assert!((at as usize).is_multiple_of(N), "an access is misaligned");
    at as usize..at as usize + N
}

impl SetStorage for Fenced<'_> {
    fn image<const N: usize>(self, at: u32) -> u32 {
        self.image[place::<N>(at)].iter().rfold(0, |high, &byte| high << 8 | u32::from(byte))
    }

    fn load<const N: usize>(self, at: u32) -> u32 {
        self.memory[place::<N>(at)].iter().rfold(0, |high, byte| high << 8 | u32::from(byte.get()))
    }

    fn store<const N: usize>(self, at: u32, value: u32) {
        self.memory[place::<N>(at)]
            .iter()
            .zip(value.to_le_bytes())
            .for_each(|(it, byte)| it.set(byte));
    }
}

/// A forgery may ask for more memory than this, which a caller would not have.
const MAX_MEMORY_WORDS: usize = 1 << 12;

/// A fenced engine and the checked monitor take the same calls, and must agree.
pub fn set(data: &[u8]) -> bool {
    let image = sealed(data);
    let Ok(model) = SetModel::load(&image, ANY_ALPHABET) else { return false };
    let described = api::load(&Input { name: None, bytes: image.clone() }, &Default::default());
    _ = described.and_then(|it| it.describe());
    if model.memory_words() > MAX_MEMORY_WORDS {
        return true;
    }
    let mut words = vec![0; model.memory_words()];
    let memory = vec![Cell::new(0xA5); 4 * words.len()];
    let is_wide = SetModel::load_as(WideShape, &image, ANY_ALPHABET).is_ok();
    let engine = SetEngine::new(is_wide, Fenced { image: &image, memory: &memory });
    let mut monitor = SetMonitor::new(&model, &mut words).expect("it has the memory it asks for");
    engine.reset();

    let mut state = data.iter().fold(1_u32, |state, &byte| state.rotate_left(5) ^ u32::from(byte));
    let mut random = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state >> 16
    };
    let (mut inputs, mut now) = (vec![0; engine.input_words() as usize], u32::MAX - 99);
    for call in 0..200 {
        // Small changes, as most large ones are refused. Gaps are short since a forged machine may
        // never rest.
        let (signal, value) = (random() % 8, random() >> (random() % 16));
        let word = random() as usize % inputs.len().max(1);
        inputs
            .iter_mut()
            .skip(word)
            .take(1)
            .for_each(|it| *it = if word == 0 { *it ^ 1 << signal } else { value });
        now = now.wrapping_add((random() % 32) >> (random() % 6));
        let input = |index: u32| inputs[index as usize];
        let outcomes = match random() % 4 {
            _ if call >= 120 => [engine.tick(input), monitor.tick(&inputs)],
            0 => [engine.advance(now), monitor.advance(now)],
            1 => {
                let signal = 32 * word as u32 + if word == 0 { signal } else { 0 };
                assert_eq!(engine.set(signal, value), monitor.set(signal, value));
                [engine.commit(now), monitor.commit(now)]
            }
            _ => [engine.step(input, now), monitor.step(&inputs, now)],
        };
        assert_eq!(outcomes[0], outcomes[1]);
        assert_eq!(
            (engine.failed(0), engine.next(), engine.is_open(signal), engine.is_pending(signal)),
            (
                monitor.failed(0),
                monitor.next(),
                monitor.is_open(signal),
                monitor.is_pending(signal)
            )
        );
        if outcomes[0].is_err() {
            inputs.fill(0);
            engine.reset();
            monitor.reset();
        }
    }
    true
}
