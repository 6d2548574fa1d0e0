//! Registers of any width in plain Rust, with each operation written from its definition.
//!
//! They run the kernels of instruction sets that the CPU under the tests may lack. Where it has
//! them, comparing the two checks the model as much as the real operations.

use super::*;
use core::array::from_fn;
use core::marker::PhantomData;
use std::sync::LazyLock;

/// The token of the model's registers.
#[derive(Clone, Copy)]
pub struct ModelIsa;

/// A token with every instruction, which stands in for the token `T` of `BYTES`-byte registers.
#[derive(Clone, Copy)]
pub struct StandIn<T, const BYTES: usize>(pub PhantomData<T>);

impl<T, const BYTES: usize> From<StandIn<T, BYTES>> for ModelIsa {
    fn from(_: StandIn<T, BYTES>) -> Self {
        Self
    }
}

impl Isa for ModelIsa {
    type Frame = u8;

    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    fn call_inline<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

impl<T: Copy, const BYTES: usize> Isa for StandIn<T, BYTES> {
    type Frame = u8;

    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    fn call_inline<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

/// `N` bytes. As on x86, the widest has masks. `SHIFTS` is [`Vector::SHIFTS_BYTES`].
#[derive(Clone, Copy)]
pub struct Model<const N: usize, const SHIFTS: bool = false>(pub [u8; N]);

impl<const N: usize, const SHIFTS: bool> Model<N, SHIFTS> {
    fn bytes(byte: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(byte))
    }

    fn lane64(&self, i: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[i])
    }

    fn lanes64(lane: impl Fn(usize) -> u64) -> Self {
        Self::lanes(|i| lane(i).to_le_bytes())
    }

    fn lane32(&self, i: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[i])
    }

    fn lanes32(lane: impl Fn(usize) -> u32) -> Self {
        Self::lanes(|i| lane(i).to_le_bytes())
    }

    fn segment(&self, i: usize) -> [u8; 16] {
        self.0.as_chunks().0[i]
    }

    fn lanes<const WIDTH: usize>(lane: impl Fn(usize) -> [u8; WIDTH]) -> Self {
        let mut bytes = [0; N];
        for (i, place) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            *place = lane(i);
        }
        Self(bytes)
    }
}

impl<const N: usize, const SHIFTS: bool> Register for Model<N, SHIFTS> {
    type Isa = ModelIsa;
    const BYTES: usize = N;
    const MASKED: bool = N == 64;

    fn isa(self) -> ModelIsa {
        ModelIsa
    }

    fn load(_: ModelIsa, bytes: &[u8]) -> Self {
        Self::bytes(|i| bytes.get(i).copied().unwrap_or(0))
    }

    fn load_joined(isa: ModelIsa, first: &[u8; 32], second: &[u8; 32]) -> Self {
        Self::load(isa, [*first, *second].as_flattened())
    }

    fn store(self, bytes: &mut [u8]) {
        bytes
            .iter_mut()
            .zip(self.0)
            .for_each(|(to, from)| *to = from);
    }

    fn xor(self, other: Self) -> Self {
        Self::lanes64(|i| self.lane64(i) ^ other.lane64(i))
    }
}

impl<const N: usize, const SHIFTS: bool> Lanes64 for Model<N, SHIFTS> {
    fn splat64(_: ModelIsa, word: u64) -> Self {
        Self::lanes64(|_| word)
    }

    fn add64(self, other: Self) -> Self {
        Self::lanes64(|i| self.lane64(i).wrapping_add(other.lane64(i)))
    }

    fn sub64(self, other: Self) -> Self {
        Self::lanes64(|i| self.lane64(i).wrapping_sub(other.lane64(i)))
    }

    fn or(self, other: Self) -> Self {
        Self::lanes64(|i| self.lane64(i) | other.lane64(i))
    }

    fn shl64(self, bits: u32) -> Self {
        Self::lanes64(|i| self.lane64(i) << bits)
    }

    fn shr64(self, bits: u32) -> Self {
        Self::lanes64(|i| self.lane64(i) >> bits)
    }

    fn swap_bytes64(self) -> Self {
        Self::lanes64(|i| self.lane64(i).swap_bytes())
    }

    fn rotate64(self, bits: u32) -> Self {
        Self::lanes64(|i| self.lane64(i).rotate_left(bits))
    }
}

impl<const N: usize> Lanes32 for Model<N> {
    fn splat32(_: ModelIsa, word: u32) -> Self {
        Self::lanes32(|_| word)
    }

    fn add32(self, other: Self) -> Self {
        Self::lanes32(|i| self.lane32(i).wrapping_add(other.lane32(i)))
    }

    fn sub32(self, other: Self) -> Self {
        Self::lanes32(|i| self.lane32(i).wrapping_sub(other.lane32(i)))
    }

    fn mul32(self, other: Self) -> Self {
        Self::lanes32(|i| self.lane32(i).wrapping_mul(other.lane32(i)))
    }

    fn rotate_left32(self, bits: Self) -> Self {
        Self::lanes32(|i| self.lane32(i).rotate_left(bits.lane32(i)))
    }

    fn rotate_right32(self, bits: Self) -> Self {
        Self::lanes32(|i| self.lane32(i).rotate_right(bits.lane32(i)))
    }

    fn rotate_all32(self, bits: u32) -> Self {
        Self::lanes32(|i| self.lane32(i).rotate_left(bits))
    }

    fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
        from_fn(|i| Self::lanes32(|j| [self, b, c, d][j % 4].lane32(j / 4 * 4 + i)))
    }
}

impl<const N: usize> Halves for Model<N> {
    type Whole = Self;

    fn split(whole: Self) -> Self {
        whole
    }

    fn join(self) -> Self {
        self
    }

    fn add_halves(self, other: Self) -> Self {
        self.add32(other)
    }

    fn swap_halves(self) -> Self {
        Self::lanes32(|i| self.lane32(i ^ 1))
    }

    fn multiply_low_halves(self, other: Self) -> Self {
        Self::lanes64(|i| u64::from(self.lane32(2 * i)) * u64::from(other.lane32(2 * i)))
    }
}

impl<const N: usize, const SHIFTS: bool> Vector for Model<N, SHIFTS> {
    const SHIFTS_BYTES: bool = SHIFTS;

    fn splat128(_: ModelIsa, bytes: [u8; 16]) -> Self {
        Self::lanes(|_| bytes)
    }

    fn and(self, other: Self) -> Self {
        Self::lanes64(|i| self.lane64(i) & other.lane64(i))
    }

    fn double8(self) -> Self {
        self.shl8(1)
    }

    fn where_top_bit_clear(self, byte: u8) -> Self {
        Self::bytes(|i| if self.0[i] < 0x80 { byte } else { 0 })
    }

    fn shuffle(self, indices: Self) -> Self {
        Self::bytes(|i| match indices.0[i] {
            index @ 0..16 => self.0[i / 16 * 16 + usize::from(index)],
            0x80.. => 0,
            index => panic!("the instruction sets disagree on the index {index}"),
        })
    }

    fn permute_xor(self, k: u8) -> Self {
        Self::bytes(|i| self.0[i ^ usize::from(k)])
    }

    fn unpack64(self, other: Self) -> [Self; 2] {
        from_fn(|high| Self::lanes64(|i| [self, other][i % 2].lane64(i / 2 * 2 + high)))
    }

    fn unzip128(self, other: Self) -> [Self; 2] {
        let segment = |i: usize| [self, other][i / (N / 16)].segment(i % (N / 16));
        from_fn(|odd| Self::lanes(|i| segment(2 * i + odd)))
    }

    fn zip128(self, other: Self) -> [Self; 2] {
        let segment = |i: usize| [self, other][i % 2].segment(i / 2);
        from_fn(|second| Self::lanes(|i| segment(second * N / 16 + i)))
    }

    fn shl8(self, bits: u32) -> Self {
        Self::bytes(|i| self.0[i] << bits)
    }

    fn shr8(self, bits: u32) -> Self {
        Self::bytes(|i| self.0[i] >> bits)
    }

    fn push_top_bit8(self, from: Self) -> Self {
        Self::bytes(|i| self.0[i] >> 1 | from.0[i] & 0x80)
    }
}

/// 1/x in the field of AES. The powers of 3 are all its elements but zero.
static INVERSES: LazyLock<[u8; 256]> = LazyLock::new(|| {
    let times_3 = |&x: &u8| Some(x ^ (x << 1) ^ ((x >> 7) * 0x1b));
    let powers: Vec<u8> = core::iter::successors(Some(1), times_3).take(256).collect();
    let mut inverses = [0; 256];
    for (power, inverse) in powers.iter().zip(powers.iter().rev()) {
        inverses[usize::from(*power)] = *inverse;
    }
    inverses
});

impl<T: Copy, const BYTES: usize, const N: usize, const SHIFTS: bool> AesRound<Model<N, SHIFTS>>
    for StandIn<T, BYTES>
{
    fn aes_last_round(self, x: Model<N, SHIFTS>, key: Model<N, SHIFTS>) -> Model<N, SHIFTS> {
        Model::bytes(|i| {
            // A segment is four columns of four bytes, and row r turns left by r columns.
            let inverse = INVERSES[usize::from(x.0[i / 16 * 16 + (i + i % 4 * 4) % 16])];
            (0..5).fold(0x63, |sum, bits| sum ^ inverse.rotate_left(bits)) ^ key.0[i]
        })
    }
}

impl<T: Copy, const BYTES: usize, const N: usize> Gfni<Model<N>> for StandIn<T, BYTES> {
    fn affine(self, x: Model<N>, matrix: Model<N>) -> Model<N> {
        Model::bytes(|i| {
            let mut byte = 0;
            for row in &matrix.0[i / 8 * 8..][..8] {
                byte = byte << 1 | (row & x.0[i]).count_ones() as u8 & 1;
            }
            byte
        })
    }

    fn inverse_affine<const CONSTANT: i32>(self, x: Model<N>, matrix: Model<N>) -> Model<N> {
        let inverses = Model::bytes(|i| INVERSES[usize::from(x.0[i])]);
        self.affine(inverses, matrix)
            .xor(Model([CONSTANT as u8; N]))
    }
}
