//! A device's test of its own implementation against a monitor image.

use super::{Confidence, Sampler};
use crate::model::Letter;
use crate::monitor::{
    Counter, Fault, Form, Image, Kind, LoadError, Loaded, Machine, Mealy, Run, Table, Verdict, Wide,
};

/// An implementation of what an image describes.
pub trait Device {
    /// Returns to the initial state.
    fn reset(&mut self);

    /// Takes one letter. Against a Mealy machine the answer is the output letter. Against any other
    /// image it is 1 if the letters since the reset are holding or satisfied, and 0 if not.
    fn step(&mut self, letter: Letter) -> u32;
}

/// The settings of a self-test, which needs no memory beyond a few words of stack.
///
/// ```
/// use lariat::model::Letter;
/// use lariat::sample::{Confidence, Device, SelfTest};
///
/// /// Meant to refuse two requests in a row, but it forgets a refusal.
/// struct Limiter { busy: bool }
///
/// impl Device for Limiter {
///     fn reset(&mut self) { self.busy = false }
///     fn step(&mut self, Letter(request): Letter) -> u32 {
///         let was_busy = std::mem::replace(&mut self.busy, request == 1);
///         u32::from(!(was_busy && self.busy))
///     }
/// }
///
/// let image = lariat::compile::image(&lariat::ltl::read("G(req -> X !req)", None)?)?;
/// let test = SelfTest { confidence: Confidence::new(0.01, 0.01).unwrap(), mean_length: 20, seed: 1 };
/// let found = test.run(&image.bytes, image.fingerprint, &mut Limiter { busy: false })?.unwrap();
/// assert_eq!((found.expected, found.observed, found.word().last()), (0, 1, Some(Letter(0))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SelfTest {
    /// What passing shows about the words of a [`Sampler`].
    pub confidence: Confidence,
    /// Their mean length, at least 1. Choose one that reaches the deep states.
    pub mean_length: u32,
    /// The same seed gives the same words.
    pub seed: u64,
}

/// The first answer of a device that is not the image's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mismatch {
    /// A sampler whose next word starts with the letters that led to it.
    pub replay: Sampler,
    /// How many letters that took.
    pub length: usize,
    /// The image's answer to the last of them.
    pub expected: u32,
    /// The device's answer.
    pub observed: u32,
}

impl Mismatch {
    /// The letters that led to it, drawn again.
    pub fn word(&self) -> impl Iterator<Item = Letter> + use<> {
        let mut replay = self.replay;
        (0..self.length).map_while(move |_| replay.word().next())
    }
}

/// Why a self-test has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum SelfTestError {
    /// The image was refused.
    #[error(transparent)]
    Image(#[from] LoadError),
    /// The monitor failed.
    #[error(transparent)]
    Monitor(#[from] Fault),
    /// The test would try nothing, or more than `u32::MAX` words.
    #[error("the mean length or the alphabet is empty, or epsilon is too small")]
    Settings,
}

type Outcome = Result<Option<Mismatch>, SelfTestError>;

impl SelfTest {
    /// Compares `device` with an image that is no set, after every letter of
    /// [`confidence.samples(0)`](Confidence::samples) words. `alphabet` is as for [`Loaded::load`].
    ///
    /// A word ends early at an input for which a Mealy machine has no transition.
    ///
    /// # Errors
    /// If the image is refused, its monitor meets a fault, or the settings would test nothing.
    pub fn run(&self, image: &[u8], alphabet: u32, device: &mut dyn Device) -> Outcome {
        let accepts =
            |verdict| Some(matches!(verdict, Verdict::Holding | Verdict::Satisfied).into());
        match Image::open(image)?.kind() {
            Kind::Table => self.compare::<Table>(image, alphabet, device, |monitor, letter| {
                monitor.step(letter).map(accepts)
            }),
            Kind::Wide => self.compare::<Wide>(image, alphabet, device, |monitor, letter| {
                monitor.step(letter).map(accepts)
            }),
            Kind::Counter => self.compare::<Counter>(image, alphabet, device, |monitor, letter| {
                monitor.step(letter).map(accepts)
            }),
            Kind::Mealy => self.compare::<Mealy>(image, alphabet, device, |monitor, input| {
                let expected = monitor.expected(input);
                expected.map(|output| monitor.step(input, output).map(|_| output.0)).transpose()
            }),
            Kind::Machine if Image::view(image).has_outputs() => {
                self.compare::<Machine>(image, alphabet, device, |monitor, input| {
                    let expected = monitor.expected(input);
                    expected.map(|output| monitor.step(input, output).map(|_| output.0)).transpose()
                })
            }
            Kind::Machine => self.compare::<Machine>(image, alphabet, device, |monitor, letter| {
                monitor.step(letter, Letter(0)).map(accepts)
            }),
            set @ (Kind::Set | Kind::WideSet) => Err(LoadError::Kind(set).into()),
        }
    }

    fn compare<F: Form>(
        &self,
        image: &[u8],
        alphabet: u32,
        device: &mut dyn Device,
        answer: impl Fn(&mut Run<F, &Loaded<'_, F>>, Letter) -> Result<Option<u32>, Fault>,
    ) -> Outcome {
        let model = Loaded::<F>::load(image, alphabet)?;
        let sampler = Sampler::new(model.image().letter_count(), self.mean_length, self.seed);
        let (Some(mut sampler), Some(samples), 1..) =
            (sampler, self.confidence.samples(0), self.mean_length)
        else {
            return Err(SelfTestError::Settings);
        };
        for _ in 0..samples {
            let (replay, mut monitor, mut length) = (sampler, Run::new(&model), 0_usize);
            device.reset();
            for letter in sampler.word() {
                let Some(expected) = answer(&mut monitor, letter)? else { break };
                let observed = device.step(letter);
                length = length.saturating_add(1);
                if observed != expected {
                    return Ok(Some(Mismatch { replay, length, expected, observed }));
                }
            }
        }
        Ok(None)
    }
}
