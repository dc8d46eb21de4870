//! Sampling in place of an equivalence query, on the host and on a device.
