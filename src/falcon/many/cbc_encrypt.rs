//! Bursts of CBC encryption. Each block waits for the one before, so a step takes one block from
//! each record, and a record that ends gives its place to another.

use super::window::{Last, Window, capacity};
use crate::backend::{Backend, dispatch};
use crate::direction::Encrypt;
use crate::falcon::Falcon256;
use crate::falcon::batch::Plan;
use crate::falcon::gather::{Cipher, OddBlocks, Share, Step};
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Row, xor_rows};
use crate::wipe::{Stack, guard};
use arrayvec::ArrayVec;
use cipher::{Array, Block};

/// With the spare odd block, this many fill a room of 96.
const WINDOW: usize = capacity(95);

/// In this order, moving a chain loads its bytes just as they were stored.
#[repr(C)]
struct Chain<'a> {
    /// The IV, and later the last block of ciphertext.
    previous: Row,
    /// The blocks that are still to be encrypted.
    blocks: &'a mut [Row],
}

/// Encrypts each (IV, blocks) in CBC mode, and leaves any padding to the caller. Each IV must be
/// random, and the warning of [`Falcon256CbcDec`](crate::Falcon256CbcDec) holds here too.
#[inline]
pub fn cbc_encrypt<'a, const ROUNDS: usize>(
    cipher: &Falcon256<ROUNDS>,
    messages: impl IntoIterator<Item = (Block<Falcon256<ROUNDS>>, &'a mut [Block<Falcon256<ROUNDS>>])>,
) {
    let (backend, keys) = (cipher.backend(), cipher.round_keys());
    let chains = messages.into_iter().map(|(iv, blocks)| Chain {
        previous: iv.0,
        blocks: Array::cast_slice_to_core_mut(blocks),
    });
    Window::new(|chains, last| guard!(|stack| advance(stack, backend, keys, chains, last)))
        .finish(chains.filter(|chain| !chain.blocks.is_empty()));
}

/// Encrypts until there is room for plenty more chains, or to the end of the `last`.
#[inline(never)]
fn advance(
    stack: &Stack,
    backend: Backend,
    round_keys: &[RoundKey],
    chains: &mut ArrayVec<Chain<'_>, WINDOW>,
    last: Last,
) {
    let keep = if last { 0 } else { WINDOW * 2 / 3 };
    dispatch!(backend, |isa| {
        let cpu = Cpu { isa, stack };
        let cipher = Cipher { cpu, round_keys };
        if chains.len() > 1 {
            side_by_side(cipher, chains, keep.max(1));
        }
        if chains.len() > keep
            && let Some(chain) = &mut chains.pop()
        {
            alone(cipher, chain);
        }
    });
}

/// Encrypts until no more than `keep` chains are left.
#[inline(always)]
fn side_by_side<I: Plan>(
    cipher: Cipher<'_, I>,
    chains: &mut ArrayVec<Chain<'_>, WINDOW>,
    keep: usize,
) {
    cipher.with_room(
        chains.len() + 1,
        #[inline(always)]
        |room| {
            let mut shortest = move_on(chains, 0);
            while chains.len() > keep {
                for place in 0..shortest {
                    cipher.step(&BlockAt(place), chains, room);
                }
                shortest = move_on(chains, shortest);
            }
        },
    );
}

/// Takes so many blocks that are `done` off each chain, and removes the chains that this finishes.
/// Returns the blocks of the shortest one left.
#[inline(always)]
fn move_on(chains: &mut ArrayVec<Chain<'_>, WINDOW>, done: usize) -> usize {
    let (mut shortest, mut i) = (usize::MAX, 0);
    while let Some(chain) = chains.get_mut(i) {
        if chain.blocks.len() > done {
            _ = chain.blocks.split_off_mut(..done);
            (shortest, i) = (shortest.min(chain.blocks.len()), i + 1);
        } else {
            chains.swap_pop(i);
        }
    }
    shortest
}

/// One chain has nothing to share a batch with.
#[inline(always)]
fn alone<I: Plan>(cipher: Cipher<'_, I>, chain: &mut Chain<'_>) {
    cipher.cpu.enter(
        #[inline(always)]
        move || {
            let mut state = chain.previous;
            for block in &mut *chain.blocks {
                state = cipher.encrypt(xor_rows(&state, block));
                *block = state;
            }
        },
    );
}

/// One block of each chain. Every chain has a block at this place.
struct BlockAt(usize);

impl Step<Chain<'_>> for BlockAt {
    type Direction = Encrypt;

    #[inline(always)]
    fn share(&self, _: &Chain<'_>) -> Share {
        Share { run: 0, odd: 1 }
    }

    #[inline(always)]
    fn gather(&self, chain: &mut Chain<'_>, _: &mut [Row], [input, _]: &mut OddBlocks) {
        if let Some(block) = chain.blocks.get(self.0) {
            *input = xor_rows(block, &chain.previous);
        }
    }

    #[inline(always)]
    fn scatter(&self, chain: &mut Chain<'_>, _: &[Row], [output, _]: &OddBlocks) {
        if let Some(block) = chain.blocks.get_mut(self.0) {
            (*block, chain.previous) = (*output, *output);
        }
    }
}
