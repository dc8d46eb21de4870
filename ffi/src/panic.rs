//! Makes every firmware link a proof that Lariat cannot panic.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// Defined nowhere, so a program that can reach this handler does not link.
        safe fn lariat_can_panic() -> !;
    }
    lariat_can_panic()
}
