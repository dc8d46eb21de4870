//! Turning C's pointers into references.
//!
//! Each function refuses the faults that can be seen: a null or misaligned pointer, and a length
//! that no object can have. Its caller vouches for the rest: that the memory is there for `'a`,
//! holds valid values, and is not changed by anyone else meanwhile.

use core::slice;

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
#[inline]
pub unsafe fn object<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    check(pointer, 1)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { &*pointer })
}

/// An object to change.
#[inline]
pub unsafe fn object_mut<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    check(pointer, 1)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { &mut *pointer })
}

/// An output, which C may have left uninitialised. Fill it with `.write(value)`.
#[inline]
pub unsafe fn output<'a, T>(pointer: *mut T) -> Outcome<&'a mut core::mem::MaybeUninit<T>> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`; the caller vouches for the memory.
    unsafe { object_mut(pointer.cast()) }
}

/// An array to read. An empty one may be null.
#[inline]
pub unsafe fn array<'a, T>(pointer: *const T, length: usize) -> Outcome<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check(pointer, length)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { slice::from_raw_parts(pointer, length) })
}

/// An array to change, such as a workspace. An empty one may be null.
#[inline]
pub unsafe fn array_mut<'a, T>(pointer: *mut T, length: usize) -> Outcome<&'a mut [T]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check(pointer, length)?;
    // SAFETY: checked above, and vouched for by the caller.
    Ok(unsafe { slice::from_raw_parts_mut(pointer, length) })
}
