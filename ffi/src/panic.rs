//! Makes every firmware link a proof that Lariat cannot panic.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// Defined nowhere, so a program that can reach this handler does not link.
        safe fn lariat_can_panic() -> !;
    }
    lariat_can_panic()
}

/// The control of that proof: a program that calls this must fail to link.
#[cfg(feature = "planted-panic")]
#[unsafe(no_mangle)]
extern "C" fn lariat_planted_panic(table: &[u8; 4], index: usize) -> u8 {
    table[index]
}
