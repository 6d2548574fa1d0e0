//! Which way a cipher runs. It is a type, so that each direction is compiled on its own.

pub trait Direction {
    const ENCRYPT: bool;

    /// The next of `keys` in this direction's order: decryption uses them backwards.
    #[inline(always)]
    fn next_key<'a, T>(keys: &mut &'a [T]) -> Option<&'a T> {
        let key;
        (key, *keys) = match *keys {
            [first, rest @ ..] if Self::ENCRYPT => (first, rest),
            [rest @ .., last] => (last, rest),
            [] => return None,
        };
        Some(key)
    }
}

pub enum Encrypt {}

impl Direction for Encrypt {
    const ENCRYPT: bool = true;
}

pub enum Decrypt {}

impl Direction for Decrypt {
    const ENCRYPT: bool = false;
}

/// Defines a function that is generic over the direction, and calls one plain function for each.
/// Those get the attributes. With `inline(never)` they are compiled once, here, whereas a generic
/// function would be compiled again in every crate that calls it.
macro_rules! for_each_direction {
    (
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident<$D:ident>($($argument:ident: $type:ty),*) $body:block
    ) => {
        #[inline(always)]
        $visibility fn $name<$D: Direction>($($argument: $type),*) {
            $(#[$attribute])*
            fn encrypt($($argument: $type),*) {
                type $D = crate::direction::Encrypt;
                $body
            }
            $(#[$attribute])*
            fn decrypt($($argument: $type),*) {
                type $D = crate::direction::Decrypt;
                $body
            }
            if const { $D::ENCRYPT } { encrypt($($argument),*) } else { decrypt($($argument),*) }
        }
    };
}
pub(crate) use for_each_direction;
