//! The choice of instruction set, made at run time.

use crate::simd;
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
///     let cipher = Falcon256::<16>::new_on(backend, &[7; 32], 256)?;
///     println!("{}", cipher.backend().name());
/// }
/// # Ok::<(), falcon_cipher::cipher::InvalidLength>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(pub(crate) Token);

/// Defines everything that lists the back ends. `$d` is a `$` for the inner macro to use.
macro_rules! backends {
    ($d:tt $($token:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Token {
            $($token(simd::$token),)*
        }

        impl Backend {
            /// The back ends that run on this CPU, fastest first. The last is `portable`.
            #[inline]
            pub fn available() -> impl Iterator<Item = Self> {
                core::iter::empty()
                    $(.chain(core::iter::once_with(|| simd::$token::detect().map(Token::$token))))*
                    .flatten()
                    .map(Self)
            }

            /// One of `avx512-gfni`, `avx2-gfni`, `avx2-vaes`, `avx2-aes`, `ssse3-aes`, `neon-aes`,
            /// `neon` and `portable`.
            pub fn name(self) -> &'static str {
                match self.0 {
                    $(Token::$token(_) => $name,)*
                }
            }
        }

        /// Evaluates `body` with `isa` bound to the token of `backend`, whatever its type.
        macro_rules! dispatch {
            ($d backend:expr, |$d isa:ident| $d body:expr) => {
                match $d backend.0 {
                    $(crate::backend::Token::$token($d isa) => $d body,)*
                }
            };
        }
        pub(crate) use dispatch;
    };
}

simd::by_architecture! {
    x86 {
        backends! {$
            Avx512Gfni = "avx512-gfni",
            Avx2Gfni = "avx2-gfni",
            Avx2Vaes = "avx2-vaes",
            Avx2Aes = "avx2-aes",
            Ssse3Aes = "ssse3-aes",
            Portable = "portable",
        }
    }
    neon {
        backends! {$
            NeonAes = "neon-aes",
            Neon = "neon",
            Portable = "portable",
        }
    }
    other {
        backends! {$
            Portable = "portable",
        }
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
