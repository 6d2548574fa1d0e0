//! Bursts of CBC encryption. Each block waits for the one before, so a step takes one block from
//! each record, and a record that ends gives its place to another.

use super::window::{Last, Window, capacity};
use crate::backend::{Backend, dispatch};
use crate::direction::Encrypt;
use crate::falcon::Falcon256;
use crate::falcon::batch::Plan;
use crate::falcon::gather::Cipher;
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Row, xor_rows};
use crate::wipe::{Stack, guard};
use arrayvec::ArrayVec;
use cipher::{Array, Block};

const WINDOW: usize = capacity(96);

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
///
/// A chain keeps its row of the room from one step to the next, since its output is most of its next
/// input. So one loop both scatters and gathers, at half the cost of a [`Cipher::step`].
#[inline(always)]
fn side_by_side<I: Plan>(
    cipher: Cipher<'_, I>,
    chains: &mut ArrayVec<Chain<'_>, WINDOW>,
    keep: usize,
) {
    cipher.with_room(
        chains.len(),
        #[inline(always)]
        |room| {
            debug_assert!(chains.len() <= room.len());
            let (mut count, mut done) = (chains.len().min(room.len()), 0);
            for (row, chain) in room.iter_mut().zip(&*chains) {
                *row = xor_rows(&chain.previous, chain.blocks.first().unwrap_or(row));
            }
            while count > keep
                && let (Some(rows), Some(chains)) = (room.get_mut(..count), chains.get_mut(..count))
            {
                cipher.process::<Encrypt>(rows);
                (count, done) = (move_on(rows, chains, done), done + 1);
            }
            chains.truncate(count);
            for (row, chain) in room.iter().zip(&mut *chains) {
                _ = chain.blocks.split_off_mut(..done);
                chain.previous = xor_rows(row, chain.blocks.first().unwrap_or(row));
            }
        },
    );
}

/// Stores each row as its chain's block at `place`, and makes it the input for the next block.
/// Returns how many chains have one. Those end up at the front, with their rows.
#[inline(always)]
fn move_on(rows: &mut [Row], chains: &mut [Chain<'_>], place: usize) -> usize {
    let mut count = rows.len().min(chains.len());
    // Chains that end at the back need not move. With equal lengths, that is all of them.
    for (row, chain) in rows[..count].iter().zip(&mut chains[..count]).rev() {
        let Some([last]) = chain.blocks.get_mut(place..) else {
            break;
        };
        *last = *row;
        count -= 1;
    }
    let mut i = count;
    while let Some(before) = i.checked_sub(1)
        && let (Some(row), Some(Chain { blocks, .. })) =
            (rows.get_mut(before), chains.get_mut(before))
    {
        i = before;
        if let Some([block, next]) = blocks.get_mut(place..place + 2) {
            *block = *row;
            *row = xor_rows(row, next);
            continue;
        }
        if let Some(last) = blocks.last_mut() {
            *last = *row;
        }
        count -= 1;
        if let (Ok([row, last_row]), Ok([chain, last_chain])) = (
            rows.get_disjoint_mut([i, count]),
            chains.get_disjoint_mut([i, count]),
        ) {
            (*row, chain.blocks) = (*last_row, core::mem::take(&mut last_chain.blocks));
        }
    }
    count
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
