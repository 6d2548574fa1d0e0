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
