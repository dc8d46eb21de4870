//! The crate's one way to log.

/// `log!(info, "asked {} queries", count)` sends a defmt message at that level. Without the
/// `defmt` feature, or on a host, it compiles to nothing and its arguments are not evaluated.
macro_rules! log {
    ($level:ident, $format:literal $(, $argument:expr)* $(,)?) => {{
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::$level!($format $(, $argument)*);
        #[cfg(not(all(feature = "defmt", target_os = "none")))]
        let _ = || { $(let _ = &$argument;)* };
    }};
}

pub(crate) use log;
