//! A table of round keys, whichever schedule filled it.

use super::round::{KeyPair, Keys};
use crate::direction::Direction;
use crate::traits::cast::ArrayOfSum;
use crate::wipe::Secret;
use core::marker::PhantomData;

/// S: a pair of words for each round, with one more before them and one after.
pub struct Table<const ROUNDS: usize>(Secret<ArrayOfSum<[u32; 2], 2, ROUNDS>>);

/// A table of any length.
pub type Pairs<'a> = &'a [[u32; 2]];

impl<const ROUNDS: usize> Clone for Table<ROUNDS> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<const ROUNDS: usize> Table<ROUNDS> {
    #[inline(always)]
    pub fn new(fill: impl FnOnce(&mut [u32])) -> Self {
        const { super::check_rounds(ROUNDS) };
        let mut table = Self(Secret::zeroed());
        fill(table.0.as_mut_slice().as_flattened_mut());
        table
    }

    #[inline(always)]
    pub fn pairs(&self) -> Pairs<'_> {
        self.0.as_slice()
    }
}

/// The pairs of a table that the direction `D` has yet to use.
pub struct Cursor<'a, D>(Pairs<'a>, PhantomData<D>);

impl<'a, D: Direction> Cursor<'a, D> {
    #[inline(always)]
    pub fn new(table: Pairs<'a>) -> Self {
        Self(table, PhantomData)
    }
}

impl<D: Direction> Keys for Cursor<'_, D> {
    #[inline(always)]
    fn next_pair(&mut self) -> KeyPair {
        debug_assert!(!self.0.is_empty(), "the rounds have outrun their keys");
        // Two loads. Copying the array would be one, and then a shift.
        match D::next_key(&mut self.0) {
            Some(pair) => (pair[0], pair[1]),
            None => (0, 0),
        }
    }

    #[inline(always)]
    fn pairs_left(&self) -> usize {
        self.0.len()
    }
}
