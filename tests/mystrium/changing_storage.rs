//! `MystriumWithCache` on storage that does not keep showing the same memory.

use crate::common::pattern;
use crate::reference;
use falcon_cipher::mystrium::{LengthError, MystriumWithCache};
use std::cell::Cell;
use std::ops::Range;

const KEY: [u8; 32] = [7; 32];
const TWEAK: [u8; 1] = [9];

/// Encrypts and decrypts, each after a call of `prepare`. Each must be right, or refuse and leave
/// its message alone, and the two must agree on which.
fn both_ways(
    cipher: &MystriumWithCache<impl AsRef<[u8]> + AsMut<[u8]>>,
    prepare: impl Fn(),
) -> Result<(), LengthError> {
    let plain = pattern(400);
    let encrypted = reference::encrypt(&KEY, &TWEAK, &plain);

    let mut message = plain.clone();
    prepare();
    let result = cipher.encrypt(&TWEAK, &mut message);
    assert!(message == *if result.is_ok() { &encrypted } else { &plain });

    let mut message = encrypted.clone();
    prepare();
    assert_eq!(cipher.decrypt(&TWEAK, &mut message), result);
    assert!(message == *if result.is_ok() { &plain } else { &encrypted });
    result
}

/// Which part of its buffer a [`Changing`] storage shows at each look.
struct Change {
    before: Range<usize>,
    after: Range<usize>,
    looks_left: Cell<usize>,
}

impl Change {
    fn look(&self) -> Range<usize> {
        match self
            .looks_left
            .replace(self.looks_left.get().saturating_sub(1))
        {
            0 => self.after.clone(),
            _ => self.before.clone(),
        }
    }

    fn comes_after(&self, looks: usize) {
        self.looks_left.set(looks);
    }

    fn cipher(&self) -> Result<MystriumWithCache<Changing<'_>>, LengthError> {
        MystriumWithCache::new(&KEY, Changing(vec![0; 1000], self))
    }
}

/// From whole masks and from a part of one: to nothing, to fewer or more, and to as many elsewhere.
fn changes() -> impl Iterator<Item = Change> {
    [64, 256, 300].into_iter().flat_map(|len| {
        let resized = [0, 1, 63, len - 1, len + 1, len + 64, 128].map(|len| 0..len);
        let shifted = [1, 64, 500].map(|start| start..start + len);
        resized.into_iter().chain(shifted).map(move |after| Change {
            before: 0..len,
            after,
            looks_left: usize::MAX.into(),
        })
    })
}

#[derive(Clone)]
struct Changing<'a>(Vec<u8>, &'a Change);

impl AsRef<[u8]> for Changing<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1.look()]
    }
}

impl AsMut<[u8]> for Changing<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0[self.1.look()]
    }
}

#[test]
fn other_memory_is_refused_until_the_first_is_back() {
    for change in changes() {
        let cipher = change.cipher().unwrap();
        let error = both_ways(&cipher, || change.comes_after(0)).unwrap_err();
        assert_eq!(error.given(), change.after.len());
        assert!(error.allowed().is_empty());
        assert!(error.to_string().contains("no longer the memory"));
        assert!(both_ways(&cipher, || change.comes_after(usize::MAX)).is_ok());
    }
}

/// A call that checked one look and used the next would encrypt under the wrong masks.
#[test]
fn a_call_uses_the_memory_that_it_checked() {
    for change in changes() {
        let cipher = change.cipher().unwrap();
        assert!(both_ways(&cipher, || change.comes_after(1)).is_ok());
    }
}

#[test]
fn the_constructor_checks_the_memory_that_it_fills() {
    for change in changes() {
        change.comes_after(1);
        let result = change.cipher().and_then(|cipher| both_ways(&cipher, || ()));
        assert_eq!(result.is_ok(), change.after.len() >= 64);
    }
}

#[test]
fn cloning_does_not_make_changed_storage_good() {
    for change in changes() {
        let cipher = change.cipher().unwrap();
        change.comes_after(0);
        assert!(both_ways(&cipher.clone(), || ()).is_err());
    }
}

#[test]
fn an_array_may_move() {
    let cipher = MystriumWithCache::new(&KEY, [0; 256]).unwrap();
    for moved in [Box::new(cipher.clone()), Box::new(cipher)] {
        assert!(both_ways(&moved, || ()).is_ok());
    }
}

/// Its clone has so many zeros.
struct ClonesBlank(Vec<u8>, usize);

impl Clone for ClonesBlank {
    fn clone(&self) -> Self {
        Self(vec![0; self.1], self.1)
    }
}

impl AsRef<[u8]> for ClonesBlank {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl AsMut<[u8]> for ClonesBlank {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

#[test]
fn a_blank_clone_gets_the_masks_or_refuses() {
    for len in [0, 64, 128, 192] {
        let cipher = MystriumWithCache::new(&KEY, ClonesBlank(vec![0; 128], len)).unwrap();
        assert_eq!(both_ways(&cipher.clone(), || ()).is_ok(), len == 128);
    }
}
