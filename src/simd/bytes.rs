//! Between byte slices of any length and registers.

use super::{Isa, Register, unroll};
use crate::secret::Secret;
use bytemuck::Pod;
use cipher::InOutBuf;

/// Loads `N` registers from `offset` on, with zeros beyond the end of `bytes`.
#[inline(always)]
pub fn load_registers<R: Register, const N: usize>(
    isa: R::Isa,
    bytes: &[u8],
    offset: usize,
) -> [R; N] {
    let mut registers = [R::load(isa, &[]); N];
    unroll!(for i in 0..N => if let Some(rest) = bytes.get(offset + i * R::BYTES..) {
        registers[i] = R::load(isa, rest);
    });
    registers
}

/// Stores as much of `registers` as fits in `bytes` from `offset` on.
#[inline(always)]
pub fn store_registers<R: Register, const N: usize>(
    registers: [R; N],
    bytes: &mut [u8],
    offset: usize,
) {
    unroll!(for i in 0..N => if let Some(rest) = bytes.get_mut(offset + i * R::BYTES..) {
        registers[i].store(rest);
    });
}

/// XORs as much of `registers` as fits into `data` from `offset` on.
#[inline(always)]
pub fn xor_registers<R: Register, const N: usize>(
    isa: R::Isa,
    registers: [R; N],
    data: &mut InOutBuf<'_, '_, u8>,
    offset: usize,
) {
    unroll!(for i in 0..N => {
        let start = offset + i * R::BYTES;
        if start < data.len() {
            let sum = registers[i].xor(R::load(isa, &data.get_in()[start..]));
            sum.store(&mut data.get_out()[start..]);
        }
    });
}

/// XORs `keystream` into `data`, as far as the shorter goes.
#[inline(always)]
pub fn xor_bytes<R: Register>(isa: R::Isa, data: InOutBuf<'_, '_, u8>, keystream: &[u8]) {
    isa.enter(
        #[inline(always)]
        move || {
            let len = data.len().min(keystream.len());
            let (mut data, _) = data.split_at(len);
            let keystream = &keystream[..len];
            let mut done = 0;
            while done < len && (R::MASKED || len - done >= R::BYTES) {
                xor_registers(isa, [R::load(isa, &keystream[done..])], &mut data, done);
                done += R::BYTES;
            }
            for (i, key_byte) in keystream.iter().enumerate().skip(done) {
                data.get_out()[i] = data.get_in()[i] ^ key_byte;
            }
        },
    )
}

/// [`Register::load`] for instruction sets without masks.
#[inline(always)]
pub fn read_padded<T: Pod>(bytes: &[u8]) -> T {
    #[cold]
    #[inline(never)]
    fn read_part<T: Pod>(bytes: &[u8]) -> T {
        let mut value = T::zeroed();
        copy_prefix(bytemuck::bytes_of_mut(&mut value), bytes);
        value
    }

    match bytes.get(..size_of::<T>()) {
        Some(whole) => bytemuck::pod_read_unaligned(whole),
        None if bytes.is_empty() => T::zeroed(),
        None => read_part(bytes),
    }
}

/// [`Register::store`] for instruction sets without masks.
#[inline(always)]
pub fn write_truncated<T: Pod>(value: T, bytes: &mut [u8]) {
    #[cold]
    #[inline(never)]
    fn write_part<T: Pod>(value: Secret<T>, bytes: &mut [u8]) {
        copy_prefix(bytes, bytemuck::bytes_of(&*value));
    }

    if let Some(whole) = bytes.get_mut(..size_of::<T>()) {
        whole.copy_from_slice(bytemuck::bytes_of(&value));
    } else if !bytes.is_empty() {
        // What is cut off may be keystream.
        write_part(Secret(value), bytes);
    }
}

#[inline(always)]
fn copy_prefix(to: &mut [u8], from: &[u8]) {
    let len = to.len().min(from.len());
    to[..len].copy_from_slice(&from[..len]);
}
