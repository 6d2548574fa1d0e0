//! Keystream made ahead.

/// The most keystream that is made ahead of need.
pub const BUFFER_BYTES: usize = 1024;

/// All of it beyond `filled` is zero, so only that much needs wiping.
pub struct Buffer {
    /// A stream that serves one message never needs these, and is spared even zeroing them.
    pub bytes: Option<Bytes>,
    pub filled: usize,
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Bytes(pub [u8; BUFFER_BYTES]);

impl Bytes {
    #[inline(always)]
    fn zeroed() -> Self {
        Self([0; _])
    }
}

impl Buffer {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            bytes: None,
            filled: 0,
        }
    }

    /// The keystream from `start` to `end`, if it is there.
    #[inline(always)]
    pub fn get(&self, start: usize, end: usize) -> Option<&[u8]> {
        self.bytes.as_ref()?.0.get(..self.filled)?.get(start..end)
    }

    /// Zeros to turn into `len` bytes of keystream, or as many as fit. The buffer must be clear.
    #[inline(always)]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
        self.filled = len.min(BUFFER_BYTES);
        &mut self.bytes.get_or_insert_with(Bytes::zeroed).0[..self.filled]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if let Some(Bytes(bytes)) = &mut self.bytes {
            zeroize::zeroize_bytes(&mut bytes[..self.filled.min(BUFFER_BYTES)]);
            self.filled = 0;
        }
    }
}

impl Clone for Buffer {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        self.clear();
    }
}
