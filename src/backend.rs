//! The choice of instruction set, made at run time.

use crate::simd::{self, BackendIsa};
use core::fmt;

/// An instruction set that this CPU has, and the kernels written for it.
///
/// Every back end gives the same bytes, in constant time. The constructors pick the fastest, so
/// only tests and benchmarks need to name one.
///
/// ```
/// use falcon_cipher::{Backend, Falcon256};
///
/// for backend in Backend::available() {
///     if let Ok(cipher) = &Falcon256::<16>::new_on(backend, &[7; 32], 256) {
///         println!("{}", cipher.backend().name());
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(pub(crate) Token);

/// Defines all that depends on the list of this target's back ends, which comes fastest first.
macro_rules! back_ends {
    ($($name:ident),+) => {
        /// Each variant holds the proof that the CPU has its instruction set.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Token {
            $($name(simd::$name),)+
        }

        const DETECTORS: &[fn() -> Option<Token>] =
            &[$(|| simd::$name::detect().map(Token::$name)),+];

        /// Evaluates `body` with `isa` bound to the token of `backend`, whatever its type. A
        /// closure could not do that, as it cannot be generic.
        macro_rules! dispatch {
            ($backend:expr, |$isa:ident| $body:expr) => {
                match $backend.0 {
                    $(crate::backend::Token::$name($isa) => $body,)+
                }
            };
        }
        pub(crate) use dispatch;
    };
}

cfg_select! {
    target_feature = "sse2" => {
        back_ends!(Avx512Gfni, Avx2Gfni, Avx512Aes, Avx2Vaes, Avx2Aes, Ssse3Aes, Ssse3, Portable);
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        back_ends!(NeonAes, Neon, Portable);
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        back_ends!(Simd128, Portable);
    }
    _ => {
        back_ends!(Portable);
    }
}

impl Backend {
    /// The back ends that run on this CPU, fastest first. The last is `portable`.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        DETECTORS.iter().filter_map(|detect| detect()).map(Self)
    }

    /// One of `avx512-gfni`, `avx2-gfni`, `avx512-aes`, `avx2-vaes`, `avx2-aes`, `ssse3-aes`,
    /// `ssse3`, `neon-aes`, `neon`, `simd128` and `portable`.
    pub fn name(self) -> &'static str {
        fn name<I: BackendIsa>(_: I) -> &'static str {
            I::NAME
        }
        dispatch!(self, |isa| name(isa))
    }
}

impl Default for Backend {
    /// The fastest back end available.
    fn default() -> Self {
        let portable = Self(Token::Portable(simd::Portable));
        Self::available().next().unwrap_or(portable)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
