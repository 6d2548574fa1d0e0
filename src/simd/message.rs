//! The bytes that a kernel works through.
//!
//! Between functions, a message goes by reference. Copying one would read its fields with a wider
//! load than wrote them, and the CPU would wait about as long as a round takes.

use cipher::InOutBuf;

/// Bytes to read and write: one buffer, or two of the same length.
pub type Data<'i, 'o> = InOutBuf<'i, 'o, u8>;

/// [`Data`], or a plain slice for work that has no output.
pub trait Message: Sized {
    fn source(&self) -> &[u8];

    /// Takes away the first `len` bytes, or all if there are fewer.
    fn split_front(&mut self, len: usize) -> Self;

    #[inline(always)]
    fn len(&self) -> usize {
        self.source().len()
    }
}

impl Message for Data<'_, '_> {
    #[inline(always)]
    fn source(&self) -> &[u8] {
        self.get_in()
    }

    #[inline(always)]
    fn split_front(&mut self, len: usize) -> Self {
        let all = core::mem::replace(self, Data::from(&mut [][..]));
        let len = if len < all.len() { len } else { all.len() };
        let front;
        (front, *self) = all.split_at(len);
        front
    }
}

impl Message for &[u8] {
    #[inline(always)]
    fn source(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn split_front(&mut self, len: usize) -> Self {
        let front;
        (front, *self) = self.split_at(if len < self.len() { len } else { self.len() });
        front
    }
}
