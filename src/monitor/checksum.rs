//! The CRC-32 of zlib and Ethernet, which ends every image.

/// A host has large images to check, and room for large tables.
#[cfg(feature = "std")]
pub fn checksum(bytes: &[u8]) -> u32 {
    use crc::{CRC_32_ISO_HDLC, Crc, Table};
    const CRC: &Crc<u32, Table<16>> = &Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

#[cfg(not(feature = "std"))]
pub use by_nibbles as checksum;

/// For a device. The `crc` crate offers no table, which is four times as slow, or one of 1 KiB.
/// This one has 64 bytes.
#[cfg(any(test, not(feature = "std")))]
#[cfg_attr(not(target_has_atomic = "32"), inline(never))] // Alone, it fits the M0's registers.
pub fn by_nibbles(bytes: &[u8]) -> u32 {
    #[allow(clippy::indexing_slicing, reason = "a constant cannot panic at run time")]
    const REMAINDERS: &[u32; 16] = &{
        let polynomial = crc::CRC_32_ISO_HDLC.poly.reverse_bits();
        let (mut remainders, mut nibble) = ([0; 16], 0);
        while nibble < 16 {
            let (mut rest, mut bit) = (nibble as u32, 0);
            while bit < 4 {
                rest = rest >> 1 ^ ((rest & 1) * polynomial);
                bit += 1;
            }
            remainders[nibble] = rest;
            nibble += 1;
        }
        remainders
    };
    let shift = |crc: u32| crc >> 4 ^ REMAINDERS.get(crc as usize % 16).unwrap_or(&0);
    !bytes.iter().fold(u32::MAX, |crc, &byte| shift(shift(crc ^ u32::from(byte))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_computes_the_standard_sum() {
        assert_eq!(by_nibbles(b"123456789"), 0xCBF4_3926);
        let bytes: [u8; 256] = core::array::from_fn(|at| at as u8);
        assert_eq!(by_nibbles(&bytes), checksum(&bytes));
    }
}
