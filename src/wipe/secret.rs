//! The secrets that a value holds.

use bytemuck::Pod;
use core::ops::{Deref, DerefMut};

/// Plain data that is wiped on drop.
///
/// `zeroize::Zeroizing` does the same one element at a time, which would be a large part of the
/// cost of a short message.
///
/// A move leaves the old bytes unwiped. So a function that takes a secret by value clones it, and
/// lets the argument drop where it lies.
pub struct Secret<T: Pod>(pub T);

impl<T: Pod> Secret<T> {
    #[inline(always)]
    pub fn zeroed() -> Self {
        Self(T::zeroed())
    }
}

impl<T: Pod> Clone for Secret<T> {
    /// Always inlined, so that any copy on the way lies in a frame that the guard knows of. For the
    /// same reason, large types that hold secrets do not derive `Clone`.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<T: Pod> Deref for Secret<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Pod> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Pod> Drop for Secret<T> {
    #[inline]
    fn drop(&mut self) {
        zeroize::zeroize_bytes(bytemuck::bytes_of_mut(&mut self.0));
    }
}
