//! What the two families of set monitors share: C's memory as an engine's storage.
//!
//! Every unsafe function here asks that its pointers keep the header's contract.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;

use lariat::monitor::{Fault, Kind, SetEngine, SetModel, SetStorage, Shape, Verdict};

use super::lariat_model;
use crate::pointer::{Outcome, array, call, object, output};
use crate::status::{
    self, LARIAT_IMAGE_ALPHABET, LARIAT_IMAGE_KIND, LARIAT_MISALIGNED, LARIAT_NOT_READY,
    LARIAT_NULL_POINTER, LARIAT_OK, LARIAT_PENDING, LARIAT_WORKSPACE_TOO_SMALL, lariat_status,
};

/// A C struct that begins with a pointer to an image of this shape that loaded. The memory that the
/// image asks for follows the pointer, as an engine left it, and the struct has its first words. A
/// struct of zeros is "not ready".
pub(super) trait Head {
    type Shape: Shape + Default;
}

const HEAD_SIZE: usize = size_of::<*const u8>();

type Engine<H> = SetEngine<<H as Head>::Shape, Unchecked>;

/// An image that loaded, and a monitor of it. Both are aligned for words.
#[derive(Clone, Copy)]
#[repr(C)] // The monitor stays in the register in which C passes it.
pub(super) struct Unchecked {
    head: *mut u8,
    image: *const u8,
}

impl SetStorage for Unchecked {
    #[inline(always)]
    fn image<const N: usize>(self, at: u32) -> u32 {
        // SAFETY: an engine keeps to aligned places inside an image that loaded.
        unsafe { read::<N>(self.image.add(at as usize)) }
    }

    #[inline(always)]
    fn load<const N: usize>(self, at: u32) -> u32 {
        // SAFETY: and to the memory that it asks for, which `init` has checked and filled.
        unsafe { read::<N>(self.head.add(HEAD_SIZE).add(at as usize)) }
    }

    #[inline(always)]
    fn store<const N: usize>(self, at: u32, value: u32) {
        // SAFETY: as for `load`.
        unsafe {
            let place = self.head.add(HEAD_SIZE).add(at as usize);
            match N {
                1 => place.write(value as u8),
                2 => place.cast::<u16>().write((value as u16).to_le()),
                _ => place.cast::<u32>().write(value.to_le()),
            }
        }
    }
}

#[inline(always)]
unsafe fn read<const N: usize>(place: *const u8) -> u32 {
    // SAFETY: the caller has `N` aligned bytes there.
    unsafe {
        match N {
            1 => place.read().into(),
            2 => u16::from_le(place.cast::<u16>().read()).into(),
            _ => u32::from_le(place.cast::<u32>().read()),
        }
    }
}

fn kind(shape: impl Shape) -> u32 {
    (if shape.is_wide() { Kind::WideSet } else { Kind::Set }) as u32
}

#[inline]
pub(super) unsafe fn load(
    shape: impl Shape,
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    fingerprint: u32,
    inputs_size: usize,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let (model, bytes) = unsafe { (output(model)?, array(image.cast(), size)) };
        let model = model.write(lariat_model { image_: ptr::null(), kind_: 0 });
        let set = SetModel::load_as(shape, bytes?, fingerprint).map_err(status::of_load_error)?;
        if set.input_words() > inputs_size / 4 {
            return Err(LARIAT_IMAGE_ALPHABET);
        }
        if !image.cast::<u32>().is_aligned() {
            return Err(LARIAT_MISALIGNED);
        }
        *model = lariat_model { image_: image, kind_: kind(shape) };
        Ok(())
    })
}

/// The image of a loaded model, and the bytes that a monitor of it needs.
#[inline]
unsafe fn loaded<H: Head>(model: *const lariat_model) -> Outcome<(*const u8, usize)> {
    let shape = H::Shape::default();
    // SAFETY: the caller keeps the header's contract.
    match *unsafe { object(model) }? {
        lariat_model { kind_: 0, .. } => Err(LARIAT_NOT_READY),
        lariat_model { kind_, .. } if kind_ != kind(shape) => Err(LARIAT_IMAGE_KIND),
        lariat_model { image_, .. } => {
            let image_alone = Unchecked { image: image_.cast(), head: ptr::null_mut() };
            let words = SetEngine::new(shape, image_alone).memory_words() as usize;
            Ok((image_.cast(), HEAD_SIZE + 4 * words))
        }
    }
}

#[inline]
pub(super) unsafe fn size<H: Head>(model: *const lariat_model, size: *mut usize) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        unsafe { output(size)?.write(loaded::<H>(model)?.1) };
        Ok(())
    })
}

#[inline]
pub(super) unsafe fn init<H: Head>(
    monitor: *mut H,
    size: usize,
    model: *const lariat_model,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract, and the image is set only if there is room.
    call(|| unsafe {
        let head = output(monitor)?;
        if size < size_of::<H>() {
            return Err(LARIAT_WORKSPACE_TOO_SMALL);
        }
        *head = MaybeUninit::zeroed();
        let (image, needed) = loaded::<H>(model)?;
        if size < needed {
            return Err(LARIAT_WORKSPACE_TOO_SMALL);
        }
        monitor.cast::<*const u8>().write(image);
        SetEngine::new(H::Shape::default(), Unchecked { image, head: monitor.cast() }).reset();
        Ok(())
    })
}

/// As for a table's step, the pointer's alignment is left to C's type system.
#[inline(always)]
unsafe fn started<H: Head>(monitor: *const H) -> Outcome<Engine<H>> {
    // SAFETY: the caller keeps the header's contract.
    match unsafe { monitor.cast::<*const u8>().as_ref() } {
        None => Err(LARIAT_NULL_POINTER),
        Some(image) if image.is_null() => Err(LARIAT_NOT_READY),
        Some(&image) => {
            let storage = Unchecked { image, head: monitor.cast_mut().cast() };
            Ok(SetEngine::new(H::Shape::default(), storage))
        }
    }
}

/// A monitor that was started and has met no fault, to ask questions of.
#[inline]
pub(super) unsafe fn running<H: Head>(monitor: *const H) -> Outcome<Engine<H>> {
    // SAFETY: the caller keeps the header's contract.
    let engine = unsafe { started(monitor) }?;
    engine.check_running().map(|()| engine).map_err(|fault| fault as u32)
}

#[inline]
pub(super) unsafe fn reset<H: Head>(monitor: *mut H) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    call(|| unsafe { started(monitor) }.map(SetEngine::reset))
}

#[inline(always)]
pub(super) unsafe fn judge<H: Head>(
    monitor: *mut H,
    step: impl FnOnce(Engine<H>) -> Result<Verdict, Fault>,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    match unsafe { started(monitor) } {
        Ok(engine) => status::of_verdict(step(engine)),
        Err(status) => refusal(status),
    }
}

/// Cold and opaque, so that a step spends one jump on each of these cases.
#[cold]
#[inline(never)]
fn refusal(status: lariat_status) -> lariat_status {
    core::hint::black_box(status)
}

/// C's struct of inputs, which has as many words as the image says.
#[derive(Clone, Copy)]
pub(super) struct Inputs(*const u32);

impl Inputs {
    #[inline(always)]
    pub fn word(self, index: u32) -> u32 {
        // SAFETY: an engine asks only for the words that its image has.
        unsafe { self.0.add(index as usize).read() }
    }
}

#[inline(always)]
pub(super) unsafe fn judge_inputs<H: Head>(
    monitor: *mut H,
    inputs: *const c_void,
    step: impl FnOnce(Engine<H>, Inputs) -> Result<Verdict, Fault>,
) -> lariat_status {
    if inputs.is_null() {
        return refusal(LARIAT_NULL_POINTER);
    }
    // SAFETY: the caller keeps the header's contract.
    unsafe { judge(monitor, |engine| step(engine, Inputs(inputs.cast()))) }
}

/// A tick whose inputs are one word. A set that has more is stopped.
///
/// # Safety
/// As for [`judge`].
#[inline(always)]
pub(super) unsafe fn tick_word<H: Head>(monitor: *mut H, letter: u32) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    let Some(&image) = (unsafe { monitor.cast::<*const u8>().as_ref() }) else {
        return super::null_pointer();
    };
    // In a struct of zeros the short cut is closed, so the image is not read.
    let storage = Unchecked { image, head: monitor.cast() };
    match SetEngine::new(H::Shape::default(), storage).take_short_cut(letter) {
        Some(outcome) => status::of_verdict(outcome),
        // SAFETY: these are the monitor and its image.
        None => unsafe { tick_word_in_full::<H>(storage.head, letter, image) },
    }
}

/// Kept apart, with its arguments where the short cut has them.
///
/// # Safety
/// As for [`judge`].
#[inline(never)]
unsafe fn tick_word_in_full<H: Head>(
    head: *mut u8,
    letter: u32,
    image: *const u8,
) -> lariat_status {
    if image.is_null() {
        return LARIAT_NOT_READY;
    }
    let engine = SetEngine::new(H::Shape::default(), Unchecked { image, head });
    if engine.input_words() != 1 {
        engine.stop(Fault::BadInput);
    }
    status::of_verdict(engine.tick_and_open(move |_| letter))
}

#[inline]
pub(super) unsafe fn set<H: Head>(monitor: *mut H, signal: u32, value: u32) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    call(|| unsafe { started(monitor) }?.set(signal, value).map_err(|fault| fault as u32))
}

#[inline]
pub(super) unsafe fn next<H: Head>(monitor: *const H, tick: *mut u32) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    match unsafe { (running(monitor), output(tick)) } {
        (Err(status), _) | (_, Err(status)) => status,
        (Ok(engine), Ok(tick)) => engine.next().map_or(LARIAT_OK, |next| {
            tick.write(next);
            LARIAT_PENDING
        }),
    }
}
