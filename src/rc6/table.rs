//! A table of round keys, whichever schedule filled it.

use super::round::{KeyPair, Keys};
use crate::block_glue::Direction;
use crate::secret::Secret;
use core::marker::PhantomData;
use core::slice;

/// S, which has 2 `ROUNDS` + 4 words.
#[derive(Clone)]
pub struct Table<const ROUNDS: usize> {
    /// The first pair and the last.
    ends: Secret<[[u32; 2]; 2]>,
    middle: Secret<[[u32; 2]; ROUNDS]>,
}

/// The words of a table of any length, in order, for a schedule to fill.
pub type Slots<'a> = [&'a mut [u32]; 3];

/// The number of words in `slots`.
pub fn count(slots: &Slots<'_>) -> usize {
    slots[1].len() + 4
}

impl<const ROUNDS: usize> Table<ROUNDS> {
    #[inline(always)]
    pub fn zeroed() -> Self {
        const { super::check_rounds(ROUNDS) };
        Self {
            ends: Secret::zeroed(),
            middle: Secret::zeroed(),
        }
    }

    #[inline(always)]
    pub fn slots(&mut self) -> Slots<'_> {
        let [first, last] = &mut *self.ends;
        [first, self.middle.as_flattened_mut(), last]
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            ends: &self.ends,
            middle: &*self.middle,
        }
    }
}

/// A table of any length.
#[derive(Clone, Copy)]
pub struct View<'a> {
    ends: &'a [[u32; 2]; 2],
    middle: &'a [[u32; 2]],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn keys<D: Direction>(&self) -> Cursor<'a, D> {
        Cursor {
            ends: self.ends,
            middle: self.middle.iter(),
            direction: PhantomData,
        }
    }
}

pub struct Cursor<'a, D> {
    ends: &'a [[u32; 2]; 2],
    middle: slice::Iter<'a, [u32; 2]>,
    direction: PhantomData<D>,
}

/// Two loads. Copying the array would be one, and then a shift.
#[inline(always)]
fn pair(keys: &[u32; 2]) -> KeyPair {
    (keys[0], keys[1])
}

impl<D: Direction> Keys for Cursor<'_, D> {
    #[inline(always)]
    fn before_rounds(&mut self) -> KeyPair {
        pair(&self.ends[usize::from(!D::ENCRYPT)])
    }

    #[inline(always)]
    fn next_round(&mut self) -> Option<KeyPair> {
        if D::ENCRYPT {
            self.middle.next()
        } else {
            self.middle.next_back()
        }
        .map(pair)
    }

    #[inline(always)]
    fn after_rounds(&mut self) -> KeyPair {
        pair(&self.ends[usize::from(D::ENCRYPT)])
    }
}
