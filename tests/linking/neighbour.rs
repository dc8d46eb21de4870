//! Another Rust library, with its own copy of the standard library.

#[unsafe(no_mangle)]
extern "C" fn neighbour_survives_a_panic() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
