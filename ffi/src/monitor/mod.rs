//! Models and monitors. This file has what all kinds but sets share. Each kind has its own entry
//! points, so that firmware links only those that it uses.

pub mod table;

pub mod counter;
pub mod machine;
pub mod mealy;
pub mod wide;

/// cbindgen:ignore
mod engine;
pub mod set;
pub mod wide_set;

use core::ffi::c_void;
use core::{ptr, slice};

use lariat::model::Letter;
use lariat::monitor::{Fault, Form, Image, Loaded, Run, Storage, Verdict};

use crate::pointer::{Outcome, array, call, object, object_mut, output};
use crate::status::{
    self, LARIAT_BAD_STATE, LARIAT_IMAGE_KIND, LARIAT_NOT_READY, LARIAT_NULL_POINTER, lariat_status,
};

/// In place of an alphabet's fingerprint, loads an image whatever its letters are.
pub const LARIAT_ANY_ALPHABET: u32 = 0xFFFF_FFFF;
const _: () = assert!(LARIAT_ANY_ALPHABET == lariat::monitor::ANY_ALPHABET);

/// A validated image of any kind, shared by any number of monitors. Its fields are private.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_model {
    image_: *const c_void,
    kind_: u32,
}

/// Where a monitor is or, once it has stopped, where it was and what stopped it.
#[derive(Debug)]
#[repr(C)]
pub struct lariat_report {
    /// The current state, or the state before the letter that stopped the monitor.
    pub state: u32,
    /// The counter that goes with `state`, for a counter monitor.
    pub counter: u32,
    /// The letter that stopped the monitor; for a Mealy monitor, the input.
    pub letter: u32,
    /// The output that came with `letter`, for a Mealy monitor.
    pub output: u32,
    /// Whether a letter has stopped the monitor. If not, `letter` and `output` are 0.
    pub has_letter: bool,
}

/// The size of the image at the start of a larger region, such as a slot in flash, to load it with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lariat_image_size(
    region: *const c_void,
    capacity: usize,
    size: *mut usize,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let (region, size) = unsafe { (array(region.cast(), capacity)?, output(size)?) };
        size.write(Image::length(region).map_err(status::of_load_error)?);
        Ok(())
    })
}

/// Null, or the end of the header of an image that loaded and that C keeps unchanged. The tables
/// start there, which saves a step an addition.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Body(*const u8);

impl<F> Storage<F> for Body {
    #[inline]
    fn bytes(&self) -> &[u8] {
        if self.0.is_null() {
            return &[];
        }
        let length = u32::from_le_bytes(Storage::<F>::read(self, Image::LENGTH_AT));
        // SAFETY: loading checked that the header gives the length of the whole image.
        unsafe { slice::from_raw_parts(self.0.sub(Image::HEADER_SIZE), length as usize) }
    }

    #[inline(always)]
    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        let offset = at.wrapping_sub(Image::HEADER_SIZE).cast_signed();
        // SAFETY: a monitor reads only while it runs, which a zeroed one does not, and only the
        // header and what that leads to, through letters that it has checked. Loading checked that
        // every column, row and node named in the image lies inside it.
        unsafe { self.0.offset(offset).cast::<[u8; N]>().read() }
    }
}

/// A C struct that holds a monitor: one that `init` wrote, a copy of one, or zeros for "not ready".
trait Handle: Sized {
    type Form: Form;

    #[inline(always)]
    fn cast(handle: *const Self) -> *mut Live<Self> {
        const {
            assert!(size_of::<Self>() == size_of::<Live<Self>>());
            assert!(align_of::<Self>() == align_of::<Live<Self>>());
        }
        handle.cast_mut().cast()
    }
}

type Live<H> = Run<<H as Handle>::Form, Body>;

/// # Safety
/// The pointers must keep the header's contract.
#[inline]
unsafe fn load<F: Form>(
    model: *mut lariat_model,
    image: *const c_void,
    size: usize,
    alphabet: u32,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let (model, bytes) = unsafe { (output(model)?, array(image.cast(), size)) };
        let model = model.write(lariat_model { image_: ptr::null(), kind_: 0 });
        Loaded::<F>::load(bytes?, alphabet).map_err(status::of_load_error)?;
        let body = image.wrapping_byte_add(Image::HEADER_SIZE);
        *model = lariat_model { image_: body, kind_: F::KIND as u32 };
        Ok(())
    })
}

/// # Safety
/// The pointers must keep the header's contract.
#[inline]
unsafe fn init<H: Handle>(
    monitor: *mut H,
    model: *const lariat_model,
    start: impl FnOnce(Body) -> Option<Live<H>>,
) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let (monitor, model) = unsafe { (output(H::cast(monitor))?, object(model)) };
        *monitor = core::mem::MaybeUninit::zeroed();
        match *model? {
            lariat_model { kind_: 0, .. } => return Err(LARIAT_NOT_READY),
            lariat_model { kind_, .. } if kind_ != H::Form::KIND as u32 => {
                return Err(LARIAT_IMAGE_KIND);
            }
            lariat_model { image_, .. } => {
                monitor.write(start(Body(image_.cast())).ok_or(LARIAT_BAD_STATE)?)
            }
        };
        Ok(())
    })
}

/// Runs `step` on a monitor. Unlike other pointers this one's alignment is left to C's type system,
/// as testing it would take two of a step's sixteen instructions.
///
/// # Safety
/// The pointers must keep the header's contract.
#[inline(always)]
unsafe fn judge<H: Handle>(
    monitor: *mut H,
    step: impl FnOnce(&mut Live<H>) -> Result<Verdict, Fault>,
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    match unsafe { H::cast(monitor).as_mut() } {
        Some(run) => status::of_verdict(step(run)),
        None => null_pointer(),
    }
}

/// Cold, so that a step need not jump over this case. Thumb-2 does better with no such hint.
#[cfg_attr(not(all(target_arch = "arm", target_has_atomic = "32")), cold)]
fn null_pointer() -> lariat_status {
    LARIAT_NULL_POINTER
}

fn started<F: Form>(run: &Run<F, Body>) -> Outcome {
    if run.verdict() == Err(Fault::NotReady) { Err(LARIAT_NOT_READY) } else { Ok(()) }
}

/// # Safety
/// The pointers must keep the header's contract.
#[inline]
unsafe fn reset<H: Handle>(monitor: *mut H) -> lariat_status {
    call(|| {
        // SAFETY: the caller keeps the header's contract.
        let run = unsafe { object_mut(H::cast(monitor))? };
        started(run).map(|()| run.reset())
    })
}

/// # Safety
/// The pointers must keep the header's contract.
#[inline]
unsafe fn report<H: Handle>(
    monitor: *const H,
    report: *mut lariat_report,
    counter_and_output: impl FnOnce(&Live<H>) -> (u32, Letter),
) -> lariat_status {
    // SAFETY: the caller keeps the header's contract.
    let (run, report) = unsafe { (object(H::cast(monitor)), output(report)) };
    let verdict = run.and_then(|run| {
        started(run)?;
        if let Ok(report) = report {
            let (letter, (counter, Letter(output))) = (run.last_letter(), counter_and_output(run));
            let (state, has_letter) = (run.state().0, letter.is_some());
            let Letter(letter) = letter.unwrap_or_default();
            report.write(lariat_report { state, counter, letter, output, has_letter });
        }
        Ok(status::of_verdict(run.verdict()))
    });
    verdict.unwrap_or_else(|error| error)
}
