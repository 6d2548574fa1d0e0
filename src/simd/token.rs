//! The one macro that turns a detected instruction set into safe operations.

use super::Register;

/// A value that can produce the token `T`: the token itself, or a register that carries it.
pub trait Proof<T> {
    fn token(self) -> T;
}

impl<R: Register> Proof<R::Isa> for R {
    #[inline(always)]
    fn token(self) -> R::Isa {
        self.isa()
    }
}

/// Defines a token, and the operations that need its instruction set.
///
/// The compiler checks both halves of the argument for their soundness:
///
/// - An operation uses only the token's features. Its body is a safe function with just those
///   enabled, so any other intrinsic is an error.
/// - The CPU has those features. The operation's first argument must be a [`Proof`] of this very
///   token, and a token comes only from `detect`.
///
/// The fields of a token are the lesser tokens that it converts into. Within an `impl`, items that
/// need no instruction set go first, in braces.
macro_rules! token_and_ops {
    (
        token $token:ident { $($field:ident: $lesser:ty),* } = $features:tt, frame $frame:ty;
        $(
            impl $trait:ident $(<$operand:ty>)? for $type:ty {
                $({ $($associated:item)* })?
                $(fn $name:ident $(<const $n:ident: $n_type:ty>)? (
                    $proof:ident $(: $proof_type:ty)? $(, $argument:ident: $argument_type:ty)*
                ) $(-> $result:ty)? $body:block)*
            }
        )*
    ) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $token { $($field: $lesser,)* _detected: () }

        $(impl From<$token> for $lesser {
            #[inline(always)]
            fn from(token: $token) -> Self {
                token.$field
            }
        })*

        impl crate::simd::token::Proof<$token> for $token {
            #[inline(always)]
            fn token(self) -> Self {
                self
            }
        }

        token_and_ops!(@detect $token { $($field: $lesser),* } $features);

        impl crate::simd::Isa for $token {
            type Frame = $frame;
            token_and_ops!(@entry call, inline(never), $features);
            token_and_ops!(@entry call_inline, inline, $features);
        }

        $(
            impl crate::simd::$trait $(<$operand>)? for $type {
                $($($associated)*)?
                $(
                    #[inline(always)]
                    fn $name $(<const $n: $n_type>)? (
                        $proof $(: $proof_type)? $(, $argument: $argument_type)*
                    ) $(-> $result)? {
                        let _: $token = crate::simd::token::Proof::token($proof);
                        // SAFETY: this calls the inherent function below, whose only requirement
                        // is the token's features, and the line above has produced the token.
                        unsafe { Self::$name $(::<$n>)? ($proof $(, $argument)*) }
                    }
                )*
            }

            impl $type {$(
                token_and_ops! { @enable $features
                    #[inline]
                    fn $name $(<const $n: $n_type>)? (
                        $proof $(: $proof_type)? $(, $argument: $argument_type)*
                    ) $(-> $result)? $body
                }
            )*}
        )*
    };

    (@detect $token:ident { $($field:ident: $lesser:ty),* } [$($feature:tt),+]) => {
        impl $token {
            #[inline]
            pub fn detect() -> Option<Self> {
                let present = cfg_select! {
                    // A module of WebAssembly cannot ask. It has what it was built with.
                    target_family = "wasm" => cfg!(all($(target_feature = $feature),+)),
                    _ => {{
                        cpufeatures::new!(features, $($feature),+);
                        features::get()
                    }}
                };
                // Miri knows too few of the intrinsics.
                (present && !cfg!(miri)).then_some(())?;
                Some(Self { $($field: <$lesser>::detect()?,)* _detected: () })
            }
        }
    };

    (@entry $name:ident, $inlining:meta, $features:tt) => {
        #[inline(always)]
        fn $name<R>(self, kernel: impl FnOnce() -> R) -> R {
            token_and_ops! { @enable $features
                #[$inlining]
                fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
            }
            // SAFETY: `self` comes from `detect`, which found these features.
            unsafe { enabled(kernel) }
        }
    };

    (@enable [$($feature:tt),+] $function:item) => {
        $(#[target_feature(enable = $feature)])+
        $function
    };
}
pub(super) use token_and_ops;
