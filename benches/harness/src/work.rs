//! The unit of timing, and its sizes.

use std::hint::black_box;
use std::ops::RangeInclusive;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;
pub(crate) const PAGE: usize = 4 * KIB;

/// Something to time.
pub struct Work {
    /// The bytes that one run counts for.
    pub bytes: usize,
    /// The most bytes that one call to the cipher is given.
    pub bytes_per_call: usize,
    pub run: Box<dyn FnMut()>,
}

impl Work {
    pub fn new(bytes: usize, run: impl FnMut() + 'static) -> Self {
        Self {
            bytes,
            bytes_per_call: bytes,
            run: Box::new(run),
        }
    }

    /// Work on a buffer of `bytes`. Alignment changes speed, so every buffer starts 16 bytes into a
    /// page: as well aligned as an allocator promises, and no better.
    pub fn on_buffer(bytes: usize, mut call: impl FnMut(&mut [u8]) + 'static) -> Self {
        let mut storage = vec![0u8; PAGE + bytes];
        let start = 16usize.wrapping_sub(storage.as_ptr().addr()) % PAGE;
        for (i, byte) in storage[start..][..bytes].iter_mut().enumerate() {
            *byte = (i % 251) as u8;
        }
        Self::new(bytes, move || {
            call(black_box(&mut storage[start..][..bytes]))
        })
    }

    /// Records that a run is made of calls of at most `bytes_per_call`.
    pub fn in_calls_of(self, bytes_per_call: usize) -> Self {
        Self {
            bytes_per_call,
            ..self
        }
    }
}

/// A number of bytes, in the largest unit that divides it.
pub fn size(bytes: usize) -> String {
    match bytes {
        _ if bytes.is_multiple_of(MIB) => format!("{} MiB", bytes / MIB),
        _ if bytes.is_multiple_of(KIB) => format!("{} KiB", bytes / KIB),
        _ => format!("{bytes} B"),
    }
}

/// Multiples of `unit` across a range of powers of two. There are four to each doubling, so that most
/// are not whole batches.
pub fn sizes(powers: RangeInclusive<u32>, unit: usize) -> Vec<usize> {
    let quarters = 4 * powers.start()..=4 * powers.end();
    let exact = quarters.map(|quarters| (f64::from(quarters) / 4.0).exp2() as usize);
    let mut sizes: Vec<_> = exact.map(|size| size.next_multiple_of(unit)).collect();
    sizes.dedup();
    sizes
}
