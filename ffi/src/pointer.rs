//! Turning C's pointers into references.
//!
//! Each function refuses the faults that can be seen: a null or misaligned pointer, and a length
//! that no object can have. Its caller vouches for the rest.
//!
//! What C gives to be written may be uninitialised, so it is only ever seen as `MaybeUninit` until
//! it has been filled.

use core::mem::MaybeUninit;
use core::{ptr, slice};

use crate::status::{
    LARIAT_BAD_ARGUMENT, LARIAT_MISALIGNED, LARIAT_NULL_POINTER, LARIAT_OK, lariat_status,
};

/// What a step of a C call gives: a value, or the status to return.
pub type Outcome<T = ()> = Result<T, lariat_status>;

/// Runs the body of a C function, in which `?` returns a status.
#[inline]
pub fn call(body: impl FnOnce() -> Outcome) -> lariat_status {
    body().err().unwrap_or(LARIAT_OK)
}

#[inline]
fn check<T>(pointer: *const T, length: usize) -> Outcome {
    if pointer.is_null() {
        Err(LARIAT_NULL_POINTER)
    } else if !pointer.is_aligned() {
        Err(LARIAT_MISALIGNED)
    } else if length.saturating_mul(size_of::<T>()) > isize::MAX as usize {
        Err(LARIAT_BAD_ARGUMENT)
    } else {
        Ok(())
    }
}

/// An object to read.
///
/// # Safety
/// The memory must hold a valid `T`, which nothing changes during `'a`.
#[inline]
pub unsafe fn object<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    check(pointer, 1)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { &*pointer })
}

/// An object to change.
///
/// # Safety
/// The memory must hold a valid `T`, which nothing else uses during `'a`.
#[inline]
pub unsafe fn object_mut<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    check(pointer, 1)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { &mut *pointer })
}

/// An output, which C may have left uninitialised. Fill it with `.write(value)`.
///
/// # Safety
/// The memory must be there for `'a`, and nothing else may use it meanwhile.
#[inline]
pub unsafe fn output<'a, T>(pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`; the caller vouches for the memory.
    unsafe { object_mut(pointer.cast()) }
}

/// An array to read. An empty one may be null.
///
/// # Safety
/// As for [`object`], for `length` elements.
#[inline]
pub unsafe fn array<'a, T>(pointer: *const T, length: usize) -> Outcome<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check(pointer, length)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { slice::from_raw_parts(pointer, length) })
}

/// An array to write, which C may have left uninitialised. An empty one may be null.
///
/// # Safety
/// As for [`output`], for `length` elements.
#[inline]
pub unsafe fn output_array<'a, T>(
    pointer: *mut T,
    length: usize,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check(pointer, length)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), length) })
}

/// Initialises up to `limit` elements at the start of `memory`, and gives those.
#[inline]
pub fn cleared<T: Copy + Default>(memory: &mut [MaybeUninit<T>], limit: usize) -> &mut [T] {
    let length = memory.len().min(limit);
    let memory = memory.get_mut(..length).unwrap_or_default();
    memory.fill(MaybeUninit::new(T::default()));
    // SAFETY: every element has just been written, and `MaybeUninit<T>` has the layout of `T`.
    unsafe { &mut *(ptr::from_mut(memory) as *mut [T]) }
}

/// As much of a workspace as the call can use, which is `limit` words, with any contents.
///
/// # Safety
/// As for [`output_array`].
#[inline]
pub unsafe fn scratch<'a>(pointer: *mut u32, words: usize, limit: usize) -> Outcome<&'a mut [u32]> {
    // SAFETY: vouched for by the caller.
    Ok(settled(unsafe { output_array(pointer, words)? }, limit))
}

/// At least the first `limit` words of `memory`, with values that mean nothing.
///
/// A host clears them, as its system may change a page that was never written.
#[inline]
pub fn settled(memory: &mut [MaybeUninit<u32>], limit: usize) -> &mut [u32] {
    #[cfg(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32")))]
    // SAFETY: the compiler must take it that the assembly wrote every word. Whatever a
    // microcontroller's RAM holds is such a value: a valid `u32`, which stays until it is written.
    unsafe {
        _ = limit;
        core::arch::asm!("/* {} */", in(reg) memory.as_mut_ptr(), options(nostack, preserves_flags));
        &mut *(ptr::from_mut(memory) as *mut [u32])
    }
    #[cfg(not(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32"))))]
    cleared(memory, limit)
}
