//! What all kinds of model and monitor but sets share.

use core::marker::PhantomData;

use super::image::read;
use super::layout::Link;
use super::reader::Reader;
use super::{ANY_ALPHABET, Fault, Image, Kind, LoadError, Verdict};
use crate::log::log;
use crate::model::{Letter, State, invariant};

/// A kind of monitor as a type, whose value is whatever such a monitor keeps besides its state.
pub trait Form: Copy + Default {
    /// The kind of image that it runs.
    const KIND: Kind;

    /// Whether no step can lead outside the tables of `image`.
    fn check(image: &Image<'_>) -> bool;

    /// The counter, which is zero where there is none.
    fn counter(&self) -> u32 {
        0
    }
}

/// A validated image of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Loaded<'a, F> {
    bytes: &'a [u8],
    form: PhantomData<F>,
}

impl<'a, F: Form> Loaded<'a, F> {
    /// Validates `bytes`, in time linear in their length. `alphabet` is the fingerprint that was
    /// generated with the program's letter constants, or [`ANY_ALPHABET`].
    ///
    /// # Errors
    /// As for [`Image::open`], or if the image has another kind or alphabet, or faulty tables.
    #[inline(always)] // A frame of its own would pass the budget for the stack.
    pub fn load(bytes: &'a [u8], alphabet: u32) -> Result<Self, LoadError> {
        let image = Image::open(bytes)?;
        if image.header.kind != F::KIND as u8 {
            Err(LoadError::Kind(image.kind()))
        } else if alphabet != ANY_ALPHABET && alphabet != image.fingerprint() {
            Err(LoadError::Alphabet { expected: alphabet, found: image.fingerprint() })
        } else if !F::check(&image) {
            Err(LoadError::Inconsistent)
        } else {
            Ok(Self { bytes, form: PhantomData })
        }
    }

    /// The image that it borrows.
    pub fn image(&self) -> Image<'a> {
        Image::view(self.bytes)
    }
}

/// How a monitor reaches its image. In Rust that is a reference to a model; the C interface
/// keeps a bare pointer to the bytes instead.
pub trait Storage<F>: Copy {
    /// Whether an unaligned word must be read a byte at a time, as on RISC-V and the Cortex-M0.
    /// The latter is known by its lack of atomics.
    const BYTEWISE: bool = cfg!(any(target_arch = "riscv32", not(target_has_atomic = "32")));

    /// Whether a table takes the host's kernels, which trade code and stack for speed.
    #[cfg(feature = "std")]
    const ON_HOST: bool = !Self::BYTEWISE;

    /// An image that [`Loaded::load`] accepted.
    fn bytes(&self) -> &[u8];

    /// `N` of those bytes, at a place that loading has shown to be inside them.
    #[inline]
    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        invariant!(at + N <= self.bytes().len(), "a monitor reads outside its image");
        read(self.bytes(), at)
    }
}

impl<F> Storage<F> for &Loaded<'_, F> {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self.bytes
    }
}

/// Whether a monitor is running, packed so that a single comparison admits a letter to a table.
///
/// While it runs, the low half is 1 and the high half is the size of the table's alphabet, or 0 if
/// steps must take the slower path. Once it has stopped, the whole is the number of its final
/// [`Verdict`] or its [`Fault`], and admits nothing. Neither does zero.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(super) struct Gate(u32);

impl Gate {
    fn open(letters: u16) -> Self {
        Self(u32::from(letters) << 16 | 1)
    }

    #[inline(always)]
    pub fn letters(self) -> u32 {
        self.0 >> 16
    }

    #[inline]
    pub fn outcome(self) -> Option<Result<Verdict, Fault>> {
        Some(match self.0 & 0xFF {
            1 => return None,
            2 => Ok(Verdict::Satisfied),
            3 => Ok(Verdict::Violated),
            4 => Err(Fault::BadLetter),
            5 => Err(Fault::Overflow),
            _ => Err(Fault::NotReady),
        })
    }
}

/// A monitor: one trace's progress through a model. Copy it to keep a checkpoint.
///
/// A final verdict or a fault stops it in the state where it was, so that
/// [`state`](Self::state) and [`last_letter`](Self::last_letter) tell what went wrong.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // Fields that a step reads or writes together are neighbours.
pub struct Run<F, S> {
    pub(super) storage: S,
    pub(super) row: u32,
    pub(super) gate: Gate,
    /// The letter that stopped it. Until then, on a [bytewise](Storage::BYTEWISE) core, the
    /// length of a row.
    pub(super) spare: u32,
    pub(super) form: F,
}

impl<F: Form, S: Storage<F>> Run<F, S> {
    /// A monitor in the initial state of `model`.
    #[inline]
    pub fn new(model: S) -> Self {
        Self::enter(model, Image::view(model.bytes()).initial(), F::default())
    }

    /// A monitor that joins a system in mid-run, or `None` if `model` has no such state.
    pub fn starting_at(model: S, state: State) -> Option<Self> {
        Self::resume(model, state, F::default())
    }

    pub(super) fn resume(model: S, state: State, form: F) -> Option<Self> {
        let exists = state.index() < Image::view(model.bytes()).state_count();
        exists.then(|| Self::enter(model, state, form))
    }

    #[inline(always)]
    fn enter(storage: S, state: State, form: F) -> Self {
        let (image, row) = (Image::view(storage.bytes()), state.0.wrapping_add(1));
        let gate = match image.verdict_in(row, form.counter()) {
            verdict if verdict.is_final() => Gate(verdict as u32),
            _ if S::BYTEWISE && image.header.width > 1 => Gate::open(0),
            _ => Gate::open(image.header.letters.get()),
        };
        let spare = if S::BYTEWISE { image.header.stride.get().into() } else { 0 };
        Self { storage, row, gate, spare, form }
    }

    /// Forgets the trace, and any final verdict or fault.
    pub fn reset(&mut self) {
        *self = Self::new(self.storage);
    }

    /// The judgement of the trace so far.
    ///
    /// # Errors
    /// The fault that stopped the monitor, if one did.
    pub fn verdict(&self) -> Result<Verdict, Fault> {
        self.outcome().unwrap_or_else(|| Ok(self.verdict_of_state()))
    }

    /// As [`Gate::outcome`], with the fault that the other kinds should spend no flash on.
    #[inline(always)]
    pub(super) fn outcome(&self) -> Option<Result<Verdict, Fault>> {
        match F::KIND {
            Kind::Mealy if self.gate.0 == Fault::Unobserved as u32 => Some(Err(Fault::Unobserved)),
            _ => self.gate.outcome(),
        }
    }

    /// Whether it has a final verdict or a fault, and so ignores further events.
    pub fn is_stopped(&self) -> bool {
        self.gate.outcome().is_some()
    }

    /// The current state or, once it has stopped, the state before the last letter.
    pub fn state(&self) -> State {
        State(self.row.wrapping_sub(1))
    }

    /// The letter that stopped it, if one did. For a Mealy machine this is the input.
    pub fn last_letter(&self) -> Option<Letter> {
        (self.is_stopped() && !self.verdict_of_state().is_final()).then_some(Letter(self.spare))
    }

    fn verdict_of_state(&self) -> Verdict {
        Image::view(self.storage.bytes()).verdict_in(self.row, self.form.counter())
    }

    /// Takes the step that `link` describes.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        link: Link,
        row_mask: u32,
        letter: Letter,
    ) -> Result<Verdict, Fault> {
        match link.row(row_mask) {
            0 => self.stop(Ok(link.verdict(true)), letter),
            row => {
                self.row = row;
                Ok(link.verdict(false))
            }
        }
    }

    /// Records a final verdict or a fault.
    #[inline(always)]
    pub(super) fn stop(
        &mut self,
        outcome: Result<Verdict, Fault>,
        letter: Letter,
    ) -> Result<Verdict, Fault> {
        self.gate = Gate(outcome.map_or_else(|fault| fault as u32, |verdict| verdict as u32));
        self.spare = letter.0;
        log_stop(outcome, self.state(), letter);
        outcome
    }
}

impl<F, S: Storage<F>> Reader for Run<F, S> {
    #[inline(always)]
    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        self.storage.read(at)
    }
}

#[cfg_attr(feature = "defmt", cold, inline(never))]
#[cfg_attr(not(feature = "defmt"), inline(always))]
fn log_stop(outcome: Result<Verdict, Fault>, state: State, letter: Letter) {
    match outcome {
        Ok(Verdict::Violated) => log!(warn, "violated in state {} by letter {}", state.0, letter.0),
        Ok(_) => log!(info, "satisfied in state {} by letter {}", state.0, letter.0),
        Err(fault) => log!(error, "{} in state {} on letter {}", fault, state.0, letter.0),
    }
}
