//! FALCON through its public interface, on every back end of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod api;
mod cbc_decryption;
#[cfg(feature = "cipher04")]
mod cipher04;
mod counter_mode;
mod hazmat;
mod known_answers;
mod matrix;
mod modes;
mod properties;
mod reference;

const VECTORS: &str = include_str!("../data/falcon.json");

/// Calls `$function::<ROUNDS>` for a round count that is known only at run time.
macro_rules! with_rounds {
    ($rounds:expr, $function:ident $arguments:tt) => {
        crate::with_rounds!(@ $rounds, $function $arguments,
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
    };
    (@ $rounds:expr, $function:ident $arguments:tt, $($count:literal)*) => {
        match $rounds {
            $($count => $function::<$count> $arguments,)*
            other => panic!("{other} rounds"),
        }
    };
}
use with_rounds;
