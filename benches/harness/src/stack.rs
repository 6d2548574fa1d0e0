//! Running work from different places on the stack.
//!
//! A vector that is spilled across the edge of a page is slow to reload, so a kernel's speed can
//! depend on where its frame lies, which changes from one process to the next.

use crate::work::PAGE;
use std::hint::black_box;

/// The stack's alignment, and so the size of the smallest frame.
const STEP: usize = 16;

/// A place on the stack, as a number of small frames below the caller.
#[derive(Clone, Copy)]
pub struct Position(usize);

impl Position {
    /// The number of positions that cover a page.
    pub const COUNT: usize = PAGE / STEP;

    /// `count` positions across a page. The stride is odd, so that they fall differently in a cache
    /// line too.
    pub fn spread(count: usize) -> impl Iterator<Item = Self> {
        let stride = (Self::COUNT / count) | 1;
        (0..count).map(move |i| Self(i * stride))
    }

    pub(crate) fn run(self, mut work: impl FnMut()) {
        descend(self.0, &mut work);
    }
}

#[inline(never)]
fn descend(frames: usize, work: &mut dyn FnMut()) {
    match frames {
        0 => work(),
        _ => descend(frames - 1, work),
    }
    // Without this, the calls would become jumps and leave no frames.
    black_box(());
}
