//! Random words for a stated (ε, δ), and a device's self-test.

use core::ffi::c_void;
use core::mem::transmute;

use lariat::model::Letter;
use lariat::sample::{Confidence, Device, Mismatch, Sampler, SelfTest, SelfTestError};

use crate::pointer::{array, call, object, object_mut, output};
use crate::status::{
    self, LARIAT_BAD_ARGUMENT, LARIAT_NULL_POINTER, LARIAT_VIOLATED, lariat_status,
};

/// A source of random words. Copy it by assignment. Its fields are private.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_sampler {
    private_: [u64; 2],
}

impl From<Sampler> for lariat_sampler {
    fn from(sampler: Sampler) -> Self {
        // SAFETY: a sampler is integers with no padding between them.
        unsafe { transmute(sampler) }
    }
}

impl From<lariat_sampler> for Sampler {
    fn from(sampler: lariat_sampler) -> Self {
        // SAFETY: a sampler is integers, and works with any values.
        unsafe { transmute(sampler) }
    }
}

/// Your implementation of what an image describes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_device {
    /// Returns to the initial state.
    pub reset: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Takes one letter. Against a Mealy machine, return the output letter. Against any other
    /// image, return 1 if the letters since the reset are holding or satisfied, and 0 if not.
    pub step: Option<unsafe extern "C" fn(context: *mut c_void, letter: u32) -> u32>,
    /// Passed to both.
    pub context: *mut c_void,
}

/// The settings of a self-test.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_selftest_options {
    /// A device that is wrong on more than this share of random words fails...
    pub epsilon: f32,
    /// ...except with this probability.
    pub delta: f32,
    /// The mean length of the words, at least 1. Choose one that reaches the deep states.
    pub mean_length: u32,
    /// The same seed gives the same words.
    pub seed: u64,
}

/// The first answer of a device that is not the image's.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct lariat_mismatch {
    /// A sampler whose next `length` letters led to it.
    pub replay: lariat_sampler,
    /// How many letters that took.
    pub length: usize,
    /// The image's answer to the last of them.
    pub expected: u32,
    /// The device's answer.
    pub observed: u32,
}

/// How many independent samples show, except with probability `delta`, that at most a share
/// `epsilon` of words is wrong. `round` is 0 for a single test, and i for a learner's i-th.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_sample_size(
    epsilon: f32,
    delta: f32,
    round: u32,
    samples: *mut u32,
) -> lariat_status {
    call(|| {
        let size = Confidence::new(epsilon, delta).and_then(|claim| claim.samples(round));
        // SAFETY: the caller keeps the header's contract.
        unsafe { output(samples)? }.write(size.ok_or(LARIAT_BAD_ARGUMENT)?);
        Ok(())
    })
}

/// Starts a sampler of words with uniform letters below `letters`, and a geometric length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_sampler_init(
    sampler: *mut lariat_sampler,
    letters: u64,
    mean_length: u32,
    seed: u64,
) -> lariat_status {
    call(|| {
        let started = Sampler::new(letters, mean_length, seed).ok_or(LARIAT_BAD_ARGUMENT)?;
        // SAFETY: the caller keeps the header's contract.
        unsafe { output(sampler)? }.write(started.into());
        Ok(())
    })
}

/// Draws the next letter of the current word, or sets `*ended`, after which a new word starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_sampler_next(
    sampler: *mut lariat_sampler,
    letter: *mut u32,
    ended: *mut bool,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let (stored, letter, ended) =
            unsafe { (object_mut(sampler)?, output(letter)?, output(ended)?) };
        let mut sampler = Sampler::from(*stored);
        let drawn = sampler.word().next();
        *stored = sampler.into();
        letter.write(drawn.unwrap_or_default().0);
        ended.write(drawn.is_none());
        Ok(())
    })
}

/// Compares `device` with an image that is no set, after every letter of as many random words as
/// `lariat_sample_size` gives. The image and `alphabet` are as for `lariat_model_load`.
///
/// Returns `LARIAT_OK` if they always agree, or `LARIAT_VIOLATED` and fills the optional `mismatch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_selftest(
    device: *const lariat_device,
    image: *const c_void,
    size: usize,
    alphabet: u32,
    options: *const lariat_selftest_options,
    mismatch: *mut lariat_mismatch,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let (device, image, options) =
            unsafe { (*object(device)?, array(image.cast(), size)?, *object(options)?) };
        let lariat_device { reset: Some(reset), step: Some(step), context } = device else {
            return Err(LARIAT_NULL_POINTER);
        };
        let lariat_selftest_options { epsilon, delta, mean_length, seed } = options;
        let confidence = Confidence::new(epsilon, delta).ok_or(LARIAT_BAD_ARGUMENT)?;
        let test = SelfTest { confidence, mean_length, seed };
        match test.run(image, alphabet, &mut Callbacks { reset, step, context }) {
            Ok(None) => Ok(()),
            Ok(Some(Mismatch { replay, length, expected, observed })) => {
                // SAFETY: the caller keeps the header's contract.
                if let Ok(mismatch) = unsafe { output(mismatch) } {
                    let replay = replay.into();
                    mismatch.write(lariat_mismatch { replay, length, expected, observed });
                }
                Err(LARIAT_VIOLATED)
            }
            Err(SelfTestError::Image(error)) => Err(status::of_load_error(error)),
            Err(SelfTestError::Monitor(fault)) => Err(status::of_verdict(Err(fault))),
            Err(SelfTestError::Settings) => Err(LARIAT_BAD_ARGUMENT),
        }
    })
}

/// A [`lariat_device`] that has both its functions.
struct Callbacks {
    reset: unsafe extern "C" fn(*mut c_void),
    step: unsafe extern "C" fn(*mut c_void, u32) -> u32,
    context: *mut c_void,
}

impl Device for Callbacks {
    fn reset(&mut self) {
        // SAFETY: the caller of `lariat_selftest` vouches for the function and its context.
        unsafe { (self.reset)(self.context) }
    }

    fn step(&mut self, letter: Letter) -> u32 {
        // SAFETY: as for `reset`.
        unsafe { (self.step)(self.context, letter.0) }
    }
}
