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

/// Each variant holds the proof that the CPU has its instruction set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    #[cfg(target_feature = "sse2")]
    Avx512Gfni(simd::Avx512Gfni),
    #[cfg(target_feature = "sse2")]
    Avx2Gfni(simd::Avx2Gfni),
    #[cfg(target_feature = "sse2")]
    Avx2Vaes(simd::Avx2Vaes),
    #[cfg(target_feature = "sse2")]
    Avx2Aes(simd::Avx2Aes),
    #[cfg(target_feature = "sse2")]
    Ssse3Aes(simd::Ssse3Aes),
    #[cfg(target_feature = "sse2")]
    Ssse3(simd::Ssse3),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    NeonAes(simd::NeonAes),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    Neon(simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(simd::Simd128),
    Portable(simd::Portable),
}

/// Evaluates `body` with `isa` bound to the token of `backend`, whatever its type. A closure
/// could not do that, as it cannot be generic.
macro_rules! dispatch {
    ($backend:expr, |$isa:ident| $body:expr) => {{
        use crate::backend::Token;
        match $backend.0 {
            #[cfg(target_feature = "sse2")]
            Token::Avx512Gfni($isa) => $body,
            #[cfg(target_feature = "sse2")]
            Token::Avx2Gfni($isa) => $body,
            #[cfg(target_feature = "sse2")]
            Token::Avx2Vaes($isa) => $body,
            #[cfg(target_feature = "sse2")]
            Token::Avx2Aes($isa) => $body,
            #[cfg(target_feature = "sse2")]
            Token::Ssse3Aes($isa) => $body,
            #[cfg(target_feature = "sse2")]
            Token::Ssse3($isa) => $body,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Token::NeonAes($isa) => $body,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Token::Neon($isa) => $body,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Token::Simd128($isa) => $body,
            Token::Portable($isa) => $body,
        }
    }};
}
pub(crate) use dispatch;

/// The detection of each back end, fastest first.
const DETECTORS: &[fn() -> Option<Token>] = &[
    #[cfg(target_feature = "sse2")]
    || simd::Avx512Gfni::detect().map(Token::Avx512Gfni),
    #[cfg(target_feature = "sse2")]
    || simd::Avx2Gfni::detect().map(Token::Avx2Gfni),
    #[cfg(target_feature = "sse2")]
    || simd::Avx2Vaes::detect().map(Token::Avx2Vaes),
    #[cfg(target_feature = "sse2")]
    || simd::Avx2Aes::detect().map(Token::Avx2Aes),
    #[cfg(target_feature = "sse2")]
    || simd::Ssse3Aes::detect().map(Token::Ssse3Aes),
    #[cfg(target_feature = "sse2")]
    || simd::Ssse3::detect().map(Token::Ssse3),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    || simd::NeonAes::detect().map(Token::NeonAes),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    || simd::Neon::detect().map(Token::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    || simd::Simd128::detect().map(Token::Simd128),
    || simd::Portable::detect().map(Token::Portable),
];

impl Backend {
    /// The back ends that run on this CPU, fastest first. The last is `portable`.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        DETECTORS.iter().filter_map(|detect| detect()).map(Self)
    }

    /// One of `avx512-gfni`, `avx2-gfni`, `avx2-vaes`, `avx2-aes`, `ssse3-aes`, `ssse3`,
    /// `neon-aes`, `neon`, `simd128` and `portable`.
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
