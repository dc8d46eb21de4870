//! The teacher that is a device on a serial port.

mod device;
mod port;

pub use device::SerialDevice;
pub use port::SerialSettings;
