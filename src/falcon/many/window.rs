//! Taking a caller's messages a few dozen at a time.
//!
//! The caller's iterator runs only here, between guarded calls. So whatever it does, and even if it
//! panics, no secret is about.

use crate::wipe::SMALL_STACK;
use arrayvec::ArrayVec;

/// The capacity of a window. A small stack has no room for one, and its CPU nothing to gain.
pub const fn capacity(wanted: usize) -> usize {
    if SMALL_STACK { 1 } else { wanted }
}

/// Messages that wait for `work`. That must take some away if the window is full, and all of them
/// if it is told that they are the last.
pub struct Window<T, const N: usize, W: FnMut(&mut ArrayVec<T, N>, Last)> {
    waiting: ArrayVec<T, N>,
    work: W,
}

/// Whether no more messages will come.
pub type Last = bool;

impl<T, const N: usize, W: FnMut(&mut ArrayVec<T, N>, Last)> Window<T, N, W> {
    #[inline(always)]
    pub fn new(work: W) -> Self {
        let waiting = ArrayVec::new();
        Self { waiting, work }
    }

    #[inline(always)]
    fn push(&mut self, message: T) {
        push(&mut self.waiting, message);
        if self.waiting.is_full() {
            (self.work)(&mut self.waiting, false);
        }
    }

    /// Gives all of `messages` to the work, the last of them by dropping the window.
    #[inline(always)]
    pub fn finish(mut self, messages: impl Iterator<Item = T>) {
        messages.for_each(|message| self.push(message));
    }
}

/// A panic of the iterator must not leave what it gave unencrypted, so this is what finishes.
impl<T, const N: usize, W: FnMut(&mut ArrayVec<T, N>, Last)> Drop for Window<T, N, W> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.waiting.is_empty() {
            (self.work)(&mut self.waiting, true);
        }
    }
}

/// Adds to a list that has room, with no path to a panic in a release build.
#[inline(always)]
pub fn push<T, const N: usize>(list: &mut ArrayVec<T, N>, item: T) {
    let pushed = list.try_push(item);
    debug_assert!(pushed.is_ok(), "the list is full");
}
