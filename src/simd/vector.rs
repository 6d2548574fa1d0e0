//! What the vector instruction sets have in common.

use super::{Lanes64, Transpose64};

/// A vector register: one or more 128-bit *quadwords*, which most operations keep apart.
pub trait Vector: Lanes64 {
    fn splat128(isa: Self::Isa, bytes: [u8; 16]) -> Self;
    fn and(self, other: Self) -> Self;
    /// Shifts each byte left by one bit.
    fn double8(self) -> Self;
    /// `byte` where the top bit of a byte is clear, and zero where it is set.
    fn where_top_bit_clear(self, byte: u8) -> Self;
    /// Replaces each byte of `indices`, all below 16, by that byte of the same quadword of `self`.
    fn shuffle(self, indices: Self) -> Self;
    /// In each quadword: the low lanes of the two registers, then their high lanes.
    fn unpack64(self, other: Self) -> [Self; 2];
    /// The even quadwords of the two registers, then the odd ones.
    fn unzip128(self, other: Self) -> [Self; 2];
    /// Undoes [`Self::unzip128`].
    fn zip128(self, other: Self) -> [Self; 2];
}

/// The S-box of AES from the CPU's AES instructions, which the token `I` proves.
pub trait AesRound<I>: Vector {
    /// ShiftRows, SubBytes, then an XOR with `key`, in each quadword.
    fn aes_last_round(self, key: Self, isa: I) -> Self;
}

/// The indices for [`Vector::shuffle`] that move byte `i ^ k` to byte `i`.
#[inline(always)]
pub const fn xor_indices(k: u8) -> [u8; 16] {
    let identity: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;
    (identity ^ u128::from_le_bytes([k; 16])).to_le_bytes()
}

impl<V: Vector> Transpose64 for V {
    #[inline(always)]
    fn to_columns([a, b, c, d]: [V; 4]) -> [V; 4] {
        let [early01, early23] = a.unzip128(b);
        let [late01, late23] = c.unzip128(d);
        let [w0, w1] = early01.unpack64(late01);
        let [w2, w3] = early23.unpack64(late23);
        [w0, w1, w2, w3]
    }

    #[inline(always)]
    fn to_rows([w0, w1, w2, w3]: [V; 4]) -> [V; 4] {
        let [early01, late01] = w0.unpack64(w1);
        let [early23, late23] = w2.unpack64(w3);
        let [a, b] = early01.zip128(early23);
        let [c, d] = late01.zip128(late23);
        [a, b, c, d]
    }

    #[cfg(feature = "mystrium")]
    #[inline(always)]
    fn to_long_rows(w: [V; 8]) -> [V; 8] {
        let mut rows = w;
        super::unroll!(for half in 0..2 => {
            // Two perfect shuffles deal out the four quadwords of each row.
            let [a, b] = w[0].unpack64(w[1])[half].zip128(w[4].unpack64(w[5])[half]);
            let [c, d] = w[2].unpack64(w[3])[half].zip128(w[6].unpack64(w[7])[half]);
            [rows[4 * half], rows[4 * half + 1]] = a.zip128(c);
            [rows[4 * half + 2], rows[4 * half + 3]] = b.zip128(d);
        });
        rows
    }

    #[cfg(feature = "mystrium")]
    #[inline(always)]
    fn column_sums(mut w: [V; 8]) -> [u64; 8] {
        // Each level halves the registers, and the lanes that a column has in them.
        super::unroll!(for level in 0..3 => if V::BYTES >> level > 8 {
            super::unroll!(for i in 0..4 => if i < 4 >> level {
                let (a, b) = (w[2 * i], w[2 * i + 1]);
                let [even, odd] = if level == 0 { a.unpack64(b) } else { a.unzip128(b) };
                w[i] = even.add64(odd);
            });
        });
        let mut sums = [0; 8];
        super::store_blocks::<V, 4, 64>(
            [w[0], w[1], w[2], w[3]],
            bytemuck::bytes_of_mut(&mut sums),
            0,
        );
        sums
    }
}

/// Defines a token, and the operations that need its instruction set.
///
/// One list of features goes to the detection, to [`Isa::enter`](super::Isa::enter) and to every
/// operation, so the compiler rejects an intrinsic that the token does not prove. The fields of
/// the token are the lesser tokens that it converts into.
///
/// Each operation must take the token as an argument, or a register that only this very token can
/// make. That is the proof, and the macro cannot check for it.
macro_rules! token_and_ops {
    (
        $(#[$doc:meta])*
        token $token:ident { $($field:ident: $lesser:ty),* } = $features:tt;
        $(
            $(#[cfg($cfg:meta)])?
            impl $trait:ident $(<$proof:ty>)? for $register:ty {
                $({ $($associated:item)* })?
                $(fn $name:ident $(<const $n:ident: $n_type:ty>)?
                    ($($argument:ident $(: $type:ty)?),*) $(-> $result:ty)? $body:block)*
            }
        )*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $token { $($field: $lesser,)* _detected: () }

        $(impl From<$token> for $lesser {
            #[inline(always)]
            fn from(token: $token) -> Self {
                token.$field
            }
        })*

        token_and_ops!(@token $token { $($field: $lesser),* } $features);

        $(
            $(#[cfg($cfg)])?
            const _: () = {
                impl $register {$(
                    token_and_ops! { @enable $features
                        #[allow(unused_variables)]
                        fn $name $(<const $n: $n_type>)? ($($argument $(: $type)?),*)
                            $(-> $result)? $body
                    }
                )*}

                impl crate::simd::$trait $(<$proof>)? for $register {
                    $($($associated)*)?
                    $(
                        #[inline(always)]
                        fn $name $(<const $n: $n_type>)? ($($argument $(: $type)?),*)
                            $(-> $result)?
                        {
                            // SAFETY: this calls the inherent function above, whose only
                            // requirement is the token's features. An argument proves them.
                            unsafe { Self::$name $(::<$n>)? ($($argument),*) }
                        }
                    )*
                }
            };
        )*
    };

    (@token $token:ident { $($field:ident: $lesser:ty),* } [$($feature:tt),+]) => {
        impl $token {
            #[inline]
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($feature),+);
                features::get().then_some(())?;
                Some(Self { $($field: <$lesser>::detect()?,)* _detected: () })
            }
        }

        impl crate::simd::Isa for $token {
            #[inline(always)]
            fn enter_with<A, B, C, R>(
                self, a: A, b: B, c: C, kernel: impl FnOnce(A, B, C) -> R,
            ) -> R {
                token_and_ops! { @enable [$($feature),+]
                    fn enabled<A, B, C, R>(
                        a: A, b: B, c: C, kernel: impl FnOnce(A, B, C) -> R,
                    ) -> R {
                        kernel(a, b, c)
                    }
                }
                // SAFETY: `self` comes from `detect`, which found these features.
                unsafe { enabled(a, b, c, kernel) }
            }
        }
    };

    (@enable [$($feature:tt),+] $function:item) => {
        #[inline]
        $(#[target_feature(enable = $feature)])+
        $function
    };
}
pub(super) use token_and_ops;

/// Makes a token a [`BackendIsa`](super::BackendIsa) with the given widest register.
macro_rules! backend_isa {
    ($($token:ty => $widest:ty),+ $(,)?) => {$(
        impl crate::simd::BackendIsa for $token {
            type Widest = $widest;
            #[cfg(feature = "mystrium")]
            type Halves = $widest;

            #[inline(always)]
            fn widest(self) -> <$widest as crate::simd::Register>::Isa {
                self.into()
            }
        }
    )+};
}
pub(super) use backend_isa;
