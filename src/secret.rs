//! Wiping.

use bytemuck::Pod;
use core::ops::{Deref, DerefMut};

/// Plain data that is wiped on drop.
///
/// `zeroize::Zeroizing` does the same one element at a time, which would be a large part of the
/// cost of a short message.
#[derive(Clone)]
pub struct Secret<T: Pod>(pub T);

impl<T: Pod> Secret<T> {
    #[inline(always)]
    pub fn zeroed() -> Self {
        Self(T::zeroed())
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

/// Wipes the dead stack where a function that has just returned may have spilled registers.
#[inline(always)]
pub fn wipe_spills<const BYTES: usize>() {
    zeroize::zeroize_stack::<BYTES>();
}

/// Moves a secret out of a place that is about to be dropped. A true move would leave its bytes
/// there unwiped, so this is a copy.
#[inline(always)]
pub fn wiping_move<T: Clone>(place: &T) -> T {
    place.clone()
}
