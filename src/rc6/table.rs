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
    ends: Secret<[KeyPair; 2]>,
    middle: Secret<[KeyPair; ROUNDS]>,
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
    ends: &'a [KeyPair; 2],
    middle: &'a [KeyPair],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn keys<D: Direction>(self) -> Cursor<'a, D> {
        Cursor {
            ends: self.ends,
            middle: self.middle.iter(),
            direction: PhantomData,
        }
    }
}

pub struct Cursor<'a, D> {
    ends: &'a [KeyPair; 2],
    middle: slice::Iter<'a, KeyPair>,
    direction: PhantomData<D>,
}

impl<D: Direction> Keys for Cursor<'_, D> {
    #[inline(always)]
    fn before_rounds(&mut self) -> KeyPair {
        self.ends[usize::from(!D::ENCRYPT)]
    }

    #[inline(always)]
    fn next_round(&mut self) -> Option<KeyPair> {
        if D::ENCRYPT {
            self.middle.next()
        } else {
            self.middle.next_back()
        }
        .copied()
    }

    #[inline(always)]
    fn after_rounds(&mut self) -> KeyPair {
        self.ends[usize::from(D::ENCRYPT)]
    }
}
