//! Between byte slices of any length and registers.

use super::{Isa, Portable, Register, Words, unroll};
use crate::secret::Secret;
use bytemuck::Pod;
use cipher::InOutBuf;
use core::ops::Range;

/// Where the register at `start` lies in `len` bytes of whole blocks. One that is no longer than a
/// block is all there or all missing, and saying so spares the code for a part.
#[inline(always)]
fn span<R: Register>(start: usize, len: usize, block_bytes: usize) -> Range<usize> {
    start..if R::BYTES <= block_bytes {
        start + R::BYTES
    } else {
        len
    }
}

/// Loads `N` registers from `offset` on, with zeros beyond the last of the whole `blocks`.
#[inline(always)]
pub fn load_blocks<R: Register, const N: usize, const BLOCK_BYTES: usize>(
    isa: R::Isa,
    blocks: &[u8],
    offset: usize,
) -> [R; N] {
    let mut registers = [R::load(isa, &[]); N];
    unroll!(for i in 0..N => {
        let span = span::<R>(offset + i * R::BYTES, blocks.len(), BLOCK_BYTES);
        if let Some(bytes) = blocks.get(span) {
            registers[i] = R::load(isa, bytes);
        }
    });
    registers
}

/// Stores as much of `registers` as fits in the whole `blocks` from `offset` on.
#[inline(always)]
pub fn store_blocks<R: Register, const N: usize, const BLOCK_BYTES: usize>(
    registers: [R; N],
    blocks: &mut [u8],
    offset: usize,
) {
    unroll!(for i in 0..N => {
        let span = span::<R>(offset + i * R::BYTES, blocks.len(), BLOCK_BYTES);
        if let Some(bytes) = blocks.get_mut(span) {
            registers[i].store(bytes);
        }
    });
}

/// XORs as much of `keystream` as fits into `data` from `offset` on.
#[inline(always)]
pub fn xor_registers<R: Register, const N: usize>(
    isa: R::Isa,
    keystream: [R; N],
    data: &mut InOutBuf<'_, '_, u8>,
    offset: usize,
) {
    let start = offset.min(data.len());
    let (_, mut data) = data.reborrow().split_at(start);
    if data.len() >= N * R::BYTES {
        let (mut data, _) = data.split_at(N * R::BYTES);
        unroll!(for i in 0..N => xor_register(isa, keystream[i], &mut data, i * R::BYTES));
    } else if const { R::MASKED } {
        unroll!(for i in 0..N => xor_register(isa, keystream[i], &mut data, i * R::BYTES));
    } else if !data.is_empty() {
        // No register without masks is longer than 32 bytes.
        let mut spilled = Secret([[0; 32]; N]);
        let bytes = spilled.as_flattened_mut();
        unroll!(for i in 0..N => keystream[i].store(&mut bytes[i * R::BYTES..]));
        xor_last_bytes::<R>(isa, data, bytes);
    }
}

#[inline(always)]
fn xor_register<R: Register>(isa: R::Isa, key: R, data: &mut InOutBuf<'_, '_, u8>, start: usize) {
    if let Some(input @ [_, ..]) = data.get_in().get(start..) {
        let sum = key.xor(R::load(isa, input));
        sum.store(data.get_out().get_mut(start..).unwrap_or_default());
    }
}

#[cold]
#[inline(never)]
fn xor_last_bytes<R: Register>(isa: R::Isa, data: InOutBuf<'_, '_, u8>, keystream: &[u8]) {
    xor_bytes::<R>(isa, data, keystream);
}

/// XORs `keystream` into `data`, as far as the shorter goes.
#[inline(always)]
pub fn xor_bytes<R: Register>(isa: R::Isa, mut data: InOutBuf<'_, '_, u8>, keystream: &[u8]) {
    /// Does the whole registers from `done` on, and returns where they end.
    #[inline(always)]
    fn whole<R: Register>(
        isa: R::Isa,
        data: &mut InOutBuf<'_, '_, u8>,
        keystream: &[u8],
        mut done: usize,
    ) -> usize {
        while let Some(bytes) = keystream.get(done..).filter(|rest| rest.len() >= R::BYTES) {
            xor_register(isa, R::load(isa, bytes), data, done);
            done += R::BYTES;
        }
        done
    }

    isa.enter_with(
        &mut data,
        keystream,
        (),
        #[inline(always)]
        move |data, keystream, ()| {
            let len = data.len().min(keystream.len());
            let (mut data, keystream) = (data.reborrow().split_at(len).0, &keystream[..len]);
            let done = whole::<R>(isa, &mut data, keystream, 0);
            if R::MASKED {
                let rest = keystream.get(done..).unwrap_or_default();
                return xor_register(isa, R::load(isa, rest), &mut data, done);
            }
            let done = whole::<Words<1>>(Portable, &mut data, keystream, done);
            for (i, key_byte) in keystream.iter().enumerate().skip(done).take(7) {
                if i < data.len() {
                    data.get_out()[i] = data.get_in()[i] ^ key_byte;
                }
            }
        },
    )
}

/// The first `N` 64-bit lanes of a register.
#[inline(always)]
pub fn first_lanes<const N: usize>(register: impl Register) -> [u64; N] {
    // Room for a whole register, since the optimiser cannot see through a masked store.
    let mut all = [0u64; 8];
    register.store(bytemuck::bytes_of_mut(&mut all));
    let mut lanes = [0; N];
    unroll!(for i in 0..N => lanes[i] = u64::from_le(all[i]));
    lanes
}

/// [`Register::load`] for instruction sets without masks. `B` is an array of bytes.
#[inline(always)]
pub fn read_padded<B: Pod>(bytes: &[u8]) -> B {
    if let Some(whole) = bytes.get(..size_of::<B>()) {
        return *bytemuck::from_bytes(whole);
    }
    let mut value = B::zeroed();
    bytemuck::bytes_of_mut(&mut value)[..bytes.len()].copy_from_slice(bytes);
    value
}

/// [`Register::store`] for instruction sets without masks. `B` is an array of bytes.
#[inline(always)]
pub fn write_truncated<B: Pod>(value: B, bytes: &mut [u8]) {
    match bytes.get_mut(..size_of::<B>()) {
        Some(whole) => *bytemuck::from_bytes_mut(whole) = value,
        None => bytes.copy_from_slice(&bytemuck::bytes_of(&value)[..bytes.len()]),
    }
}
