//! Between byte slices of any length and registers.

use super::{Data, Message, Portable, Register, Words, unroll};
use bytemuck::Pod;

/// Four 64-bit words as they lie in memory.
pub type Row = [u8; 32];

/// Left to the optimiser, which uses the widest register that it may.
#[inline(always)]
pub fn xor_rows(a: &Row, b: &Row) -> Row {
    let (mut a, b): ([u64; 4], [u64; 4]) = (bytemuck::must_cast(*a), bytemuck::must_cast(*b));
    unroll!(for i in 0..4 => a[i] ^= b[i]);
    bytemuck::must_cast(a)
}

/// The bytes from `start` on, or none if there are fewer.
#[inline(always)]
pub fn after(bytes: &[u8], start: usize) -> &[u8] {
    if start < bytes.len() {
        &bytes[start..]
    } else {
        &[]
    }
}

/// A few registers that hold consecutive bytes of memory.
///
/// Where a method takes `UNIT`, the length of its slice is a multiple of that. A register that is
/// no longer than a unit is then all there or all missing, which spares the code for a part.
pub trait Rows: Copy {
    type Register: Register;
    const BYTES: usize;

    /// Loads the start of `bytes`, with zeros beyond its end.
    fn load<const UNIT: usize>(isa: IsaOf<Self>, bytes: &[u8]) -> Self;
    /// Loads `first` and then the whole rows of `bytes`, as if they lay end to end.
    fn load_after(isa: IsaOf<Self>, first: &Row, bytes: &[u8]) -> Self;
    /// Loads `rows`, but for the last, which is `end[1]`. If a register has two rows, the one before
    /// that is `end[0]`.
    fn load_before(isa: IsaOf<Self>, rows: &[Row], end: [&Row; 2]) -> Self;
    /// `row` in every row.
    fn repeat(isa: IsaOf<Self>, row: &Row) -> Self;
    /// [`Self::repeat`] of `rows[1]`. If a register has two rows, the other must be the same.
    fn repeat_pair(isa: IsaOf<Self>, rows: &[Row; 2]) -> Self;

    /// Stores as much as fits in `bytes`.
    fn store<const UNIT: usize>(self, bytes: &mut [u8]);
    /// XORs as much as fits into `data`, which may have any length.
    fn xor_into(self, data: Data<'_, '_>);
    /// XORs each row into one of the two `sums`.
    fn fold_into(self, sums: &mut [Row; 2]);
    /// Stores the last row in `rows[1]`. The other is overwritten too, if a register has two.
    fn store_last(self, rows: &mut [Row; 2]);

    fn isa(self) -> IsaOf<Self>;
    fn xor(self, other: Self) -> Self;
}

/// The token that some [`Rows`] need.
pub type IsaOf<T> = <<T as Rows>::Register as Register>::Isa;

impl<R: Register, const N: usize> Rows for [R; N] {
    type Register = R;
    const BYTES: usize = N * R::BYTES;

    #[inline(always)]
    fn load<const UNIT: usize>(isa: R::Isa, bytes: &[u8]) -> Self {
        let mut registers = [R::load(isa, &[]); N];
        // With masks, the code for a part has several branches for each register.
        if const { R::MASKED } && bytes.len() >= Self::BYTES {
            unroll!(for i in 0..N => registers[i] = R::load(isa, &bytes[i * R::BYTES..]));
        } else {
            unroll!(for i in 0..N => registers[i] = load_at::<R, UNIT>(isa, bytes, i * R::BYTES));
        }
        registers
    }

    #[inline(always)]
    fn load_after(isa: R::Isa, first: &Row, bytes: &[u8]) -> Self {
        let mut registers = [R::load(isa, &[]); N];
        unroll!(for i in 0..N => registers[i] = match i * R::BYTES {
            0 => R::load_joined(isa, first, bytes.first_chunk().unwrap_or(first)),
            start @ 1..32 => R::load(isa, after(first, start)),
            start => load_at::<R, 32>(isa, bytes, start - 32),
        });
        registers
    }

    #[inline(always)]
    fn load_before(isa: R::Isa, rows: &[Row], [before_last, last]: [&Row; 2]) -> Self {
        let (mut registers, bytes) = ([R::load(isa, &[]); N], rows.as_flattened());
        unroll!(for i in 0..N => registers[i] = match i * R::BYTES {
            start if start + R::BYTES + 32 <= Self::BYTES => R::load(isa, after(bytes, start)),
            _ if R::BYTES > 32 => R::load_joined(isa, before_last, last),
            start => R::load(isa, after(last, start % 32)),
        });
        registers
    }

    #[inline(always)]
    fn repeat(isa: R::Isa, row: &Row) -> Self {
        let mut registers = [R::load(isa, &[]); N];
        unroll!(for i in 0..N => registers[i] = match R::BYTES {
            0..=32 => R::load(isa, after(row, i * R::BYTES % 32)),
            _ => R::load_joined(isa, row, row),
        });
        registers
    }

    #[inline(always)]
    fn repeat_pair(isa: R::Isa, rows: &[Row; 2]) -> Self {
        if const { R::BYTES <= 32 } {
            return Self::repeat(isa, &rows[1]);
        }
        let mut registers = [R::load(isa, &[]); N];
        unroll!(for i in 0..N => registers[i] = R::load(isa, rows.as_flattened()));
        registers
    }

    #[inline(always)]
    fn store<const UNIT: usize>(self, bytes: &mut [u8]) {
        if const { R::MASKED } && bytes.len() >= Self::BYTES {
            unroll!(for i in 0..N => self[i].store(&mut bytes[i * R::BYTES..]));
        } else {
            unroll!(for i in 0..N => store_at::<R, UNIT>(self[i], bytes, i * R::BYTES));
        }
    }

    #[inline(always)]
    fn xor_into(self, mut data: Data<'_, '_>) {
        if data.len() >= Self::BYTES {
            let (mut data, _) = data.split_at(Self::BYTES);
            unroll!(for i in 0..N => xor_at(self[i], &mut data, i * R::BYTES));
        } else if const { R::MASKED } {
            unroll!(for i in 0..N => xor_at(self[i], &mut data, i * R::BYTES));
        } else {
            // No register without masks is longer than a row.
            let mut spilled = [[0; 32]; N];
            self.store::<32>(spilled.as_flattened_mut());
            xor_last_bytes(&mut data, spilled.as_flattened());
        }
    }

    #[inline(always)]
    fn fold_into(self, sums: &mut [Row; 2]) {
        let (isa, sums) = (self.isa(), bytemuck::must_cast_mut::<_, [u8; 64]>(sums));
        unroll!(for i in 0..N => {
            let start = i * R::BYTES % 32;
            self[i].xor(R::load(isa, &sums[start..])).store(&mut sums[start..]);
        });
    }

    #[inline(always)]
    fn store_last(self, rows: &mut [Row; 2]) {
        let rows: &mut [u8; 64] = bytemuck::must_cast_mut(rows);
        unroll!(for i in 0..N => if (N - 1 - i) * R::BYTES < 32 {
            self[i].store(&mut rows[64 - (N - i) * R::BYTES..]);
        });
    }

    #[inline(always)]
    fn isa(self) -> R::Isa {
        self[0].isa()
    }

    #[inline(always)]
    fn xor(mut self, other: Self) -> Self {
        unroll!(for i in 0..N => self[i] = self[i].xor(other[i]));
        self
    }
}

#[inline(always)]
fn load_at<R: Register, const UNIT: usize>(isa: R::Isa, bytes: &[u8], start: usize) -> R {
    if const { R::BYTES > UNIT } {
        R::load(isa, after(bytes, start))
    } else if start + R::BYTES <= bytes.len() {
        R::load(isa, &bytes[start..start + R::BYTES])
    } else {
        R::load(isa, &[])
    }
}

#[inline(always)]
fn store_at<R: Register, const UNIT: usize>(register: R, bytes: &mut [u8], start: usize) {
    if const { R::BYTES > UNIT } {
        if start < bytes.len() {
            register.store(&mut bytes[start..]);
        }
    } else if start + R::BYTES <= bytes.len() {
        register.store(&mut bytes[start..start + R::BYTES]);
    }
}

#[inline(always)]
fn xor_at<R: Register>(register: R, data: &mut Data<'_, '_>, start: usize) {
    if start < data.len() {
        let sum = register.xor(R::load(register.isa(), &data.get_in()[start..]));
        sum.store(&mut data.get_out()[start..]);
    }
}

/// XORs `other` into `data`, as far as the shorter goes.
#[inline(always)]
pub fn xor_bytes<R: Register>(isa: R::Isa, mut data: Data<'_, '_>, other: &[u8]) {
    let data = &mut data.split_front(other.len());
    let other = &other[..data.len()];
    if other.len() >= R::BYTES {
        xor_overlapping::<R>(isa, data, other);
    } else if const { R::MASKED } {
        xor_at(R::load(isa, other), data, 0);
    } else if other.len() >= 8 {
        xor_overlapping::<Words<1>>(Portable, data, other);
    } else {
        unroll!(for i in 0..7 => if i < other.len() {
            data.get_out()[i] = data.get_in()[i] ^ other[i];
        });
    }
}

/// [`xor_bytes`] for the end of a message. All the kernels share this one copy, except in a debug
/// build, where its frame would be too large to go unmarked.
#[cfg_attr(not(any(debug_assertions, unoptimised)), cold, inline(never))]
#[cfg_attr(any(debug_assertions, unoptimised), inline(always))]
fn xor_last_bytes(data: &mut Data<'_, '_>, other: &[u8]) {
    xor_bytes::<Words<2>>(Portable, data.reborrow(), other);
}

/// [`xor_bytes`] for equal lengths of at least a register. The last register ends with the data,
/// and so overlaps the one before. It is read first, since in place the others overwrite it.
#[inline(always)]
fn xor_overlapping<R: Register>(isa: R::Isa, data: &mut Data<'_, '_>, other: &[u8]) {
    let last = other.len() - R::BYTES;
    let end = load_at::<R, 64>(isa, data.get_in(), last).xor(load_at::<R, 64>(isa, other, last));
    let mut start = 0;
    while start < last {
        let sum =
            load_at::<R, 64>(isa, data.get_in(), start).xor(load_at::<R, 64>(isa, other, start));
        store_at::<R, 64>(sum, data.get_out(), start);
        start += R::BYTES;
    }
    store_at::<R, 64>(end, data.get_out(), last);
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
