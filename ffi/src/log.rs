//! Sends defmt messages through three hooks that the firmware defines.

unsafe extern "C" {
    /// You define this for an archive built with `DEFMT`. It keeps out every other caller of
    /// Lariat, as a rule by masking interrupts, and returns what `lariat_log_unlock` needs.
    pub fn lariat_log_lock() -> u32;

    /// You define this for an archive built with `DEFMT`. It undoes `lariat_log_lock`.
    pub fn lariat_log_unlock(saved: u32);

    /// You define this for an archive built with `DEFMT`. It passes bytes on to `defmt-print`,
    /// between a lock and an unlock, and must not call Lariat.
    pub fn lariat_log_write(bytes: *const u8, count: usize);
}

/// cbindgen:ignore
#[cfg(all(feature = "defmt", target_os = "none"))]
mod logger {
    use super::{lariat_log_lock, lariat_log_unlock, lariat_log_write};

    #[defmt::global_logger]
    struct Hooks;

    struct Frame {
        encoder: defmt::Encoder,
        saved: u32,
    }

    /// The message under way. Only the holder of the firmware's lock touches it.
    static mut FRAME: Frame = Frame { encoder: defmt::Encoder::new(), saved: 0 };

    unsafe fn frame<'a>() -> &'a mut Frame {
        let frame = &raw mut FRAME;
        // SAFETY: the caller holds the lock.
        unsafe { &mut *frame }
    }

    fn send(bytes: &[u8]) {
        // SAFETY: the pointer and the length are those of a slice.
        unsafe { lariat_log_write(bytes.as_ptr(), bytes.len()) }
    }

    // SAFETY: the lock is held from `acquire` to `release`, and no hook logs.
    unsafe impl defmt::Logger for Hooks {
        fn acquire() {
            // SAFETY: the hook has no precondition, and takes the lock that the frame needs.
            let (saved, frame) = unsafe { (lariat_log_lock(), frame()) };
            frame.saved = saved;
            frame.encoder.start_frame(send);
        }

        unsafe fn write(bytes: &[u8]) {
            // SAFETY: defmt calls this only after `acquire`.
            unsafe { frame() }.encoder.write(bytes, send);
        }

        unsafe fn flush() {}

        unsafe fn release() {
            // SAFETY: defmt calls this only after `acquire`.
            let frame = unsafe { frame() };
            frame.encoder.end_frame(send);
            // SAFETY: `saved` came from the matching lock.
            unsafe { lariat_log_unlock(frame.saved) }
        }
    }
}
