//! Damaged images are refused, and forged ones cannot lead a monitor astray.

use lariat::automata::Model as Source;
use lariat::compile::{self, Names};
use lariat::model::{Letter, State};
use lariat::monitor::*;
use rand::RngExt;

use crate::common::{Rng, rng};
use crate::firmware::machines::*;

#[allow(clippy::duplicate_mod, reason = "the fuzz targets are also compiled whole, elsewhere")]
#[path = "../../fuzz/src/fenced.rs"]
mod fenced;
use fenced::{Fenced, compare_cores};

/// One image of each kind but sets, and a table with wider cells.
fn images(rng: &mut Rng) -> Vec<Vec<u8>> {
    let mut images = vec![
        compiled(Source::Counter(counter_automaton(rng, 4, 3))),
        compiled(Source::Mealy(mealy_machine(rng, 4, 3, 3))),
    ];
    for (alphabet, live) in [(events(5), 6), (propositions(2), 130), (propositions(12), 6)] {
        images.push(compile::verdict_machine(&verdict_machine(rng, alphabet, live, 0.05)).unwrap());
    }
    let images = images.into_iter().flat_map(|image| [image.without_names(), image.bytes]);
    images.chain([include_bytes!("../roca/fixtures/machine.lar").to_vec()]).collect()
}

fn loaders_that_accept(bytes: &[u8], alphabet: u32) -> usize {
    let accepts = [
        Model::load(bytes, alphabet).is_ok(),
        WideModel::load(bytes, alphabet).is_ok(),
        CounterModel::load(bytes, alphabet).is_ok(),
        MealyModel::load(bytes, alphabet).is_ok(),
        MachineModel::load(bytes, alphabet).is_ok(),
    ];
    accepts.into_iter().filter(|&accepts| accepts).count()
}

#[test]
fn every_truncation_and_bit_flip_is_refused() {
    for mut image in images(&mut rng(7)) {
        let fingerprint = Image::open(&image).unwrap().fingerprint();
        assert_eq!(loaders_that_accept(&image, fingerprint), 1);
        assert_eq!(loaders_that_accept(&image, fingerprint ^ 1), 0);
        assert_eq!(loaders_that_accept(&[&image[..], &[0]].concat(), ANY_ALPHABET), 0);
        for length in 0..image.len() {
            assert_eq!(loaders_that_accept(&image[..length], ANY_ALPHABET), 0);
        }
        for bit in 0..image.len() * 8 {
            image[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(loaders_that_accept(&image, ANY_ALPHABET), 0);
            image[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

/// Steps from every state, and checks that the monitor stays in one.
fn roam<F: Form>(
    rng: &mut Rng,
    model: Loaded<F>,
    bytes: &[u8],
    step: impl Fn(&mut Run<F, Fenced>, Letter),
) {
    let image = model.image();
    for state in State::range(image.state_count()) {
        let mut monitor = Run::starting_at(Fenced(bytes), state).unwrap();
        for _ in 0..8 {
            step(&mut monitor, Letter(rng.random_range(0..=image.letter_count()) as u32));
            assert!(monitor.state().index() < image.state_count());
        }
    }
    _ = (Names::read(&image), compile::trace_to(&image, State(3)), compile::total_states(&image));
}

#[test]
fn a_forgery_that_loads_keeps_to_its_bounds() {
    let rng = &mut rng(8);
    let (images, mut loaded) = (images(rng), 0);
    for round in 0..60_000 {
        let mut bytes = images[round % images.len()].clone();
        let end = bytes.len() - 4;
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..if round % 3 == 0 { 48 } else { end });
            let near = bytes[at].wrapping_add(rng.random_range(0..9)).wrapping_sub(4);
            bytes[at] = [near, near, rng.random(), 0, 255][rng.random_range(0..5)];
        }
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());

        loaded += loaders_that_accept(&bytes, ANY_ALPHABET);
        if let Ok(model) = Model::load(&bytes, ANY_ALPHABET) {
            roam(rng, model, &bytes, |monitor, letter| _ = monitor.step(letter));
            let letters = model.image().letter_count().max(1);
            // The longer traces reach the vector kernels.
            let length = if round % 7 == 0 { 2048 } else { 300 };
            let trace: Vec<_> = (0..length).map(|_| rng.random_range(0..letters) as u8).collect();
            Run::<Table, _>::new(Fenced(&bytes)).run(&trace);
            compare_cores(&bytes, &trace[..20]);
        } else if let Ok(model) = WideModel::load(&bytes, ANY_ALPHABET) {
            roam(rng, model, &bytes, |monitor, letter| _ = monitor.step(letter));
        } else if let Ok(model) = CounterModel::load(&bytes, ANY_ALPHABET) {
            roam(rng, model, &bytes, |monitor, letter| _ = monitor.step(letter));
        } else if let Ok(model) = MealyModel::load(&bytes, ANY_ALPHABET) {
            roam(rng, model, &bytes, |it, input| {
                _ = it.step(input, it.expected(input).unwrap_or_default())
            });
        } else if let Ok(model) = MachineModel::load(&bytes, ANY_ALPHABET) {
            roam(rng, model, &bytes, |it, input| {
                _ = it.step(input, it.expected(input).unwrap_or_default())
            });
        }
    }
    assert!(loaded > 5000, "only {loaded} forgeries loaded");
}

#[test]
fn a_core_that_reads_bytes_judges_alike() {
    let rng = &mut rng(9);
    for live in [1, 6, 127, 128, 32_768] {
        let large = [propositions(8)].into_iter().filter(|_| live < 1000);
        for alphabet in large.chain([events(3)]) {
            let trace: Vec<_> = (0..1000).map(|_| letter(rng, &alphabet).0 as u8).collect();
            let image = compile::verdict_machine(&verdict_machine(rng, alphabet, live, 0.02));
            compare_cores(&image.unwrap().bytes, &trace);
        }
    }
}

/// The control of the tests above, and of the image fuzzer.
#[test]
#[should_panic = "out of range"]
fn the_fence_stops_a_monitor_that_leaves_its_image() {
    let image = compile::image(&lariat::ltl::read("G p", None).unwrap()).unwrap().bytes;
    _ = Run::<Table, _>::new(Fenced(&image[..Image::HEADER_SIZE])).step(Letter(1));
}
