//! The lane layer: the operations that the ciphers need, on each instruction set.
//!
//! A zero-sized *token* proves that the CPU has an instruction set. A register can only be made
//! from a token, so a register is a proof as well, and its operations are safe.
//!
//! Code that uses registers must be `#[inline(always)]` all the way up to an [`Isa::enter`], with
//! no other closure and no `array::map` on the way. Anything else is compiled without the
//! instruction set, and calls a function for each instruction.

mod bytes;
mod macros;
mod opaque;
mod portable;

pub use bytes::{first_lanes, load_blocks, store_blocks, xor_bytes, xor_registers};
pub(crate) use macros::{by_architecture, step, unroll};
pub use opaque::opaque_in_order;
#[cfg(any(feature = "mystrium", feature = "rc6"))]
pub use opaque::opaque_word;
#[cfg(feature = "rc6")]
pub use portable::Word32;
#[cfg(feature = "mystrium")]
pub use portable::WordHalves;
pub use portable::{Portable, Words};

by_architecture! {
    x86 {
        mod vector;
        mod x86;
        pub use {vector::*, x86::*};
    }
    neon {
        mod neon;
        mod vector;
        pub use {neon::*, vector::*};
    }
}

/// A token for an instruction set.
pub trait Isa: Copy {
    /// Runs `kernel`, an `#[inline(always)]` closure, compiled for this instruction set.
    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.enter_with(
            kernel,
            (),
            (),
            #[inline(always)]
            |kernel, (), ()| kernel(),
        )
    }

    /// The same, with arguments. They arrive in registers, where captures go through memory.
    fn enter_with<A, B, C, R>(self, a: A, b: B, c: C, kernel: impl FnOnce(A, B, C) -> R) -> R;
}

/// The token of a whole back end.
pub trait BackendIsa: Isa {
    /// The widest register. Back ends that differ only in AES or GFNI share it, and so share the
    /// machine code that needs neither.
    type Widest: Transpose64;
    #[cfg(feature = "mystrium")]
    type Halves: Halves<Whole = Self::Widest>;

    fn widest(self) -> <Self::Widest as Register>::Isa;
}

/// Bytes held in a register, or in several.
pub trait Register: Copy {
    type Isa: Isa;
    const BYTES: usize;
    /// Whether loading or storing part of a register is as cheap as the whole.
    const MASKED: bool = false;

    /// Loads the start of `bytes`, with zeros beyond its end.
    fn load(isa: Self::Isa, bytes: &[u8]) -> Self;
    /// Stores as much as fits in `bytes`.
    fn store(self, bytes: &mut [u8]);
    fn xor(self, other: Self) -> Self;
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

    /// Zero in every lane. Having a register proves the instruction set, so this needs no token.
    #[cfg(feature = "mystrium")]
    #[inline(always)]
    fn zero(self) -> Self {
        self.xor(self)
    }

    /// Rotates left by 1 to 63 bits. LLVM makes this one instruction where there is one.
    #[inline(always)]
    fn rotate64(self, bits: u32) -> Self {
        self.shl64(bits).or(self.shr64(64 - bits))
    }
}

/// Moves between *rows* of four 64-bit words, as they lie in memory, and *columns*, where
/// register `i` holds word `i` of every row. The rows need not fall in the lanes in order.
pub trait Transpose64: Lanes64 {
    fn to_columns(rows: [Self; 4]) -> [Self; 4];
    fn to_rows(columns: [Self; 4]) -> [Self; 4];
    /// [`Self::to_rows`] for rows of eight words, with the lanes in the same order.
    #[cfg(feature = "mystrium")]
    fn to_long_rows(columns: [Self; 8]) -> [Self; 8];
    /// The sum of the lanes of each column.
    #[cfg(feature = "mystrium")]
    fn column_sums(columns: [Self; 8]) -> [u64; 8];
}

/// 64-bit lanes taken apart into 32-bit halves. That is free in a vector, and takes two integer
/// registers for a lane otherwise.
#[cfg(feature = "mystrium")]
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
#[cfg(feature = "mystrium")]
pub type HalvesIsa<H> = <<H as Halves>::Whole as Register>::Isa;

/// A register seen as little-endian 32-bit lanes.
#[cfg(feature = "rc6")]
pub trait Lanes32: Register {
    fn splat32(isa: Self::Isa, word: u32) -> Self;
    fn add32(self, other: Self) -> Self;
    fn sub32(self, other: Self) -> Self;
    fn mul32(self, other: Self) -> Self;
    /// Rotates each lane by the low five bits of the same lane of `bits`.
    fn rotate_left32(self, bits: Self) -> Self;
    fn rotate_right32(self, bits: Self) -> Self;
    /// From rows of four words to columns, or back. The rows need not fall in the lanes in order.
    fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4];
}
