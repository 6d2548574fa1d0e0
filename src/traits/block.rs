//! What a block cipher supplies, for the public traits to be built on.

use crate::direction::Direction;
use crate::simd::Data;
use crate::wipe::Stack;
use cipher::BlockSizeUser;
use core::ops::RangeInclusive;

/// A block cipher's own work. The public traits put the guard round each of these.
pub trait Engine: BlockSizeUser + Sized {
    /// The lengths that `new_from_slice` takes.
    const KEY_BYTES: RangeInclusive<usize>;

    fn from_key(stack: &Stack, key: &[u8]) -> Self;

    /// `clone`, for a caller that is already under the guard.
    fn duplicate(&self) -> Self;

    /// Encrypts or decrypts any number of whole blocks.
    ///
    /// The code behind it is compiled once, whatever round counts and modes a program uses.
    fn process<D: Direction>(&self, stack: &Stack, blocks: &mut Data<'_, '_>);
}
