//! The operations on registers.
//!
//! A *lane* is one integer within a register. A *segment* is 128 bits of a vector: most vector
//! instructions move data only within each segment.

use super::{Isa, Transpose64};

/// Bytes held in a register, or in several.
pub trait Register: Copy {
    type Isa: Isa;
    const BYTES: usize;
    /// Whether loading or storing part of a register is as cheap as the whole.
    const MASKED: bool = false;

    fn isa(self) -> Self::Isa;
    /// Loads the start of `bytes`, with zeros beyond its end.
    fn load(isa: Self::Isa, bytes: &[u8]) -> Self;
    /// Stores as much as fits in `bytes`.
    fn store(self, bytes: &mut [u8]);
    fn xor(self, other: Self) -> Self;

    /// [`Self::load`] from two pieces of 32 bytes, as if they lay end to end. Only a register of
    /// 64 bytes reaches the second.
    #[inline(always)]
    fn load_joined(isa: Self::Isa, first: &[u8; 32], _second: &[u8; 32]) -> Self {
        const { assert!(Self::BYTES <= 32) };
        Self::load(isa, first)
    }
}

/// A register seen as little-endian 64-bit lanes.
pub trait Lanes64: Register {
    fn splat64(isa: Self::Isa, word: u64) -> Self;
    fn add64(self, other: Self) -> Self;
    fn sub64(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn shl64(self, bits: u32) -> Self;
    fn shr64(self, bits: u32) -> Self;
    fn swap_bytes64(self) -> Self;

    /// The same value, [hidden from the optimiser](super::opaque) on x86.
    #[inline(always)]
    fn opaque(self) -> Self {
        self
    }

    /// Has the value [computed by this point](super::opaque), and not put off until it is used.
    #[inline(always)]
    fn demand(self) {}

    /// [`Self::demand`] for two values. One request is quicker to compile than two.
    #[inline(always)]
    fn demand_with(self, other: Self) {
        self.demand();
        other.demand();
    }

    /// Starts to fetch a cache line that will soon be needed, if this instruction set can.
    #[inline(always)]
    fn prefetch(_: Self::Isa, _line: &[u8; 64]) {}

    /// Rotates left by 1 to 63 bits. LLVM makes this one instruction where there is one.
    #[inline(always)]
    fn rotate64(self, bits: u32) -> Self {
        self.shl64(bits).or(self.shr64(64 - bits))
    }
}

/// A register seen as little-endian 32-bit lanes.
pub trait Lanes32: Register {
    fn splat32(isa: Self::Isa, word: u32) -> Self;
    fn add32(self, other: Self) -> Self;
    fn sub32(self, other: Self) -> Self;
    fn mul32(self, other: Self) -> Self;
    /// Rotates each lane by the low five bits of the same lane of `bits`.
    fn rotate_left32(self, bits: Self) -> Self;
    /// Within each segment, lane `j` of result `i` is lane `i` of register `j`.
    fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4];

    #[inline(always)]
    fn rotate_right32(self, bits: Self) -> Self {
        self.rotate_left32(Self::splat32(self.isa(), 0).sub32(bits))
    }

    /// Rotates every lane left by the same 1 to 31 bits.
    #[inline(always)]
    fn rotate_all32(self, bits: u32) -> Self {
        self.rotate_left32(Self::splat32(self.isa(), bits))
    }
}

/// 64-bit lanes taken apart into 32-bit halves. That is free in a vector, and takes two integer
/// registers for a lane otherwise.
pub trait Halves: Copy {
    type Whole: Transpose64;

    fn split(whole: Self::Whole) -> Self;
    fn join(self) -> Self::Whole;
    /// Adds with no carry from one half to the other.
    fn add_halves(self, other: Self) -> Self;
    fn swap_halves(self) -> Self;
    fn multiply_low_halves(self, other: Self) -> Self::Whole;
}

/// The token that some [`Halves`] need.
pub type HalvesIsa<H> = <<H as Halves>::Whole as Register>::Isa;

/// A vector register: one or more segments.
pub trait Vector: Lanes64 {
    /// Whether shifting bytes, and [`Self::push_top_bit8`], take one instruction each.
    const SHIFTS_BYTES: bool = false;

    fn splat128(isa: Self::Isa, bytes: [u8; 16]) -> Self;
    fn and(self, other: Self) -> Self;
    /// Shifts each byte left by one bit.
    fn double8(self) -> Self;
    /// `byte` where the top bit of a byte is clear, and zero where it is set.
    fn where_top_bit_clear(self, byte: u8) -> Self;
    /// Replaces each byte of `indices` by that byte of the same segment of `self`. An index is
    /// either below 16, or has its top bit set and gives zero.
    fn shuffle(self, indices: Self) -> Self;
    /// In each segment: the low lanes of the two registers, then their high lanes.
    fn unpack64(self, other: Self) -> [Self; 2];

    /// The even segments of the two registers, then the odd ones.
    #[inline(always)]
    fn unzip128(self, other: Self) -> [Self; 2] {
        const { assert!(Self::BYTES == 16) };
        [self, other]
    }

    /// Undoes [`Self::unzip128`]. With up to two segments, that is the same operation.
    #[inline(always)]
    fn zip128(self, other: Self) -> [Self; 2] {
        const { assert!(Self::BYTES <= 32) };
        self.unzip128(other)
    }

    /// Moves byte `indices[i]` of each segment to byte `i`.
    #[inline(always)]
    fn permute(self, indices: [u8; 16]) -> Self {
        self.shuffle(Self::splat128(self.isa(), indices))
    }

    /// Moves byte `i ^ k` to byte `i`, for `k` under 8.
    #[inline(always)]
    fn permute_xor(self, k: u8) -> Self {
        self.permute(xor_indices(k))
    }

    /// Replaces each byte by that entry of `table`, as [`Self::shuffle`] does.
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self::splat128(self.isa(), table).shuffle(self)
    }

    #[inline(always)]
    fn splat8(isa: Self::Isa, byte: u8) -> Self {
        Self::splat64(isa, u64::from_ne_bytes([byte; 8]))
    }

    #[inline(always)]
    fn shl8(self, bits: u32) -> Self {
        self.shl64(bits).and(Self::splat8(self.isa(), 0xff << bits))
    }

    #[inline(always)]
    fn shr8(self, bits: u32) -> Self {
        self.shr64(bits).and(Self::splat8(self.isa(), 0xff >> bits))
    }

    /// Shifts each byte right by one bit, and puts in the top bit of that byte of `from`.
    #[inline(always)]
    fn push_top_bit8(self, from: Self) -> Self {
        self.shr8(1).or(from.and(Self::splat8(self.isa(), 0x80)))
    }
}

/// The indices for [`Vector::permute`] that move byte `i ^ k` to byte `i`.
#[inline(always)]
pub const fn xor_indices(k: u8) -> [u8; 16] {
    let identity: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;
    (identity ^ u128::from_le_bytes([k; 16])).to_le_bytes()
}

/// A token whose CPU has AES instructions for the register `V`.
pub trait AesRound<V>: Isa {
    /// ShiftRows, SubBytes, then an XOR with `key`, in each segment.
    fn aes_last_round(self, x: V, key: V) -> V;
}

/// A token whose CPU has the Galois field instructions for the register `V`.
///
/// Each 64-bit lane of `matrix` is 8 by 8 bits: bit `i` of a result byte is the parity of the
/// input byte ANDed with byte `7 - i` of the lane.
pub trait Gfni<V>: Isa {
    /// Multiplies each byte by `matrix`.
    fn affine(self, x: V, matrix: V) -> V;
    /// Inverts each byte in the field of AES, multiplies by `matrix`, and adds `CONSTANT`.
    fn inverse_affine<const CONSTANT: i32>(self, x: V, matrix: V) -> V;
}
