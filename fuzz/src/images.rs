//! No image that loads, and no trace, may make a monitor fail.

use std::sync::LazyLock;

use lariat::compile::{self, Names};
use lariat::format::{self, ReadOptions};
use lariat::model::{Letter, State};
use lariat::monitor::{
    ANY_ALPHABET, Counter, Fault, Form, Image, Loaded, Machine, Mealy, Run, Table, Verdict, Wide,
};
use lariat::trace::{Options, TraceFormat, Watcher};

use super::fenced::{Fenced, compare_cores};

/// Where the header keeps the image's length.
const LENGTH: std::ops::Range<usize> = 8..12;

/// `data` with its length and checksum put right, so that mutations reach the checks behind them.
pub(super) fn sealed(data: &[u8]) -> Vec<u8> {
    let mut bytes = data.to_vec();
    if let Some(length) = bytes.get_mut(LENGTH) {
        length.copy_from_slice(&(data.len() as u32).to_le_bytes());
    }
    if let Some((content, checksum)) = bytes.split_last_chunk_mut() {
        *checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(content).to_le_bytes();
    }
    bytes
}

pub fn image(data: &[u8]) -> bool {
    let bytes = sealed(data);
    let Ok(image) = Image::open(&bytes) else { return false };
    let letters = image.letter_count().clamp(1, 256) as u32;
    let word: Vec<_> = data.iter().rev().map(|&byte| Letter(u32::from(byte) % letters)).collect();
    let raw: Vec<_> = word.iter().map(|letter| letter.0 as u8).collect();
    let word = [word, vec![Letter(letters), Letter(u32::MAX)]].concat();
    let is_table = walk::<Table>(&bytes, &word, |it, letter| it.step(letter));
    if is_table {
        compare_cores(&bytes, &raw);
    }
    let loaded = is_table
        || walk::<Wide>(&bytes, &word, |it, letter| it.step(letter))
        || walk::<Counter>(&bytes, &word, |it, letter| it.step(letter))
        || walk::<Mealy>(&bytes, &word, |it, input| {
            it.step(input, it.expected(input).unwrap_or(input))
        })
        || walk::<Machine>(&bytes, &word, |it, input| {
            it.step(input, it.expected(input).unwrap_or(input))
        });
    if let (Ok(watcher), Ok(_)) = (Watcher::new(&bytes), Names::read(&image)) {
        watcher
            .watch(&*raw, &Options { format: Some(TraceFormat::Raw), ..Options::default() })
            .ok();
    }
    loaded
}

/// Whether `bytes` load as this kind. If so, a fenced monitor reads `word` from the first states.
fn walk<F: Form>(
    bytes: &[u8],
    word: &[Letter],
    step: fn(&mut Run<F, Fenced<'_>>, Letter) -> Result<Verdict, Fault>,
) -> bool {
    let Ok(model) = Loaded::<F>::load(bytes, ANY_ALPHABET) else { return false };
    let states = model.image().state_count();
    for start in State::range(states.min(8)) {
        let mut monitor = Run::starting_at(Fenced(bytes), start).expect("the state exists");
        for &letter in word {
            if monitor.is_stopped() {
                monitor.reset();
            }
            let goes_on = step(&mut monitor, letter).is_ok_and(|verdict| !verdict.is_final());
            assert_eq!(goes_on, !monitor.is_stopped());
            assert!(monitor.state().index() < states);
        }
    }
    true
}

/// One model of each kind of monitor, over the names that the seeds use.
static IMAGES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let models = [
        "G(req -> F[0,3] ack)",
        "G(req -> X(ack | a | b | c | d | e | f | g))",
        "roca v1\nalphabet req ack\ninitial q\nfinal q\nq req any -> q inc\nq ack any -> q dec",
        r#"digraph { s0 -> s0 [label="req/ack"]; s0 -> s0 [label="ack/a, b"] }"#,
    ];
    let read = |text| format::read(text, &ReadOptions::default()).expect("the model is valid");
    models.map(|text| compile::image(&read(text)).expect("the model compiles").bytes).into()
});

pub fn trace(data: &[u8]) -> bool {
    let mut accepted = false;
    for image in IMAGES.iter() {
        let watcher = Watcher::new(image).expect("the image is valid");
        for ignore_unknown in [false, true] {
            let options = Options { ignore_unknown, ..Options::default() };
            accepted |= watcher.watch(data, &options).map_err(|error| error.to_string()).is_ok();
        }
    }
    accepted
}
