//! What the drivers share.

#![no_std]

extern crate alloc;

pub mod host;

use alloc::{boxed::Box, vec::Vec};
use core::arch::asm;
use core::fmt;
use core::mem::MaybeUninit;
use falcon_cipher::Backend;
use subjects::{Input, SUBJECTS, Subject, Watcher};

/// The back ends of this CPU, which must be those that the script expects.
pub fn backends() -> Vec<Backend> {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    assert_eq!(Some(names.join(" ")), host::variable("EXPECTED_BACKENDS"));
    Backend::available().collect()
}

/// The longest key. The others are its second half.
pub const KEY_BYTES: usize = 64;

/// One run of a subject.
#[derive(Clone, Copy)]
pub struct Case {
    pub subject: &'static Subject,
    pub backend: Backend,
    pub len: usize,
}

/// Every case of every subject in the table.
pub fn cases() -> impl Iterator<Item = Case> {
    SUBJECTS.iter().copied().flatten().flat_map(cases_of)
}

/// A subject at each of its lengths, on every back end that it has.
pub fn cases_of(subject: &'static Subject) -> impl Iterator<Item = Case> {
    let count = if subject.has_backends { usize::MAX } else { 1 };
    backends().into_iter().take(count).flat_map(move |backend| {
        let case = move |&len| Case {
            subject,
            backend,
            len,
        };
        subject.lengths.iter().map(case)
    })
}

/// Secrets that look random, and are the same in every run so that a failure repeats.
pub fn noise() -> impl Iterator<Item = u8> {
    (1u64..).map(|i| (i.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8)
}

/// Takes memory that Rust considers uninitialised for whatever it holds.
pub fn freeze(mut bytes: Box<[MaybeUninit<u8>]>) -> Box<[u8]> {
    // SAFETY: for all that the compiler knows, the empty block initialises the memory.
    unsafe {
        asm!("/* {} */", in(reg) bytes.as_mut_ptr());
        bytes.assume_init()
    }
}

struct Discard;

impl fmt::Write for Discard {
    fn write_str(&mut self, _: &str) -> fmt::Result {
        Ok(())
    }
}

impl Case {
    /// Enough for a key and two buffers.
    pub fn secret_bytes(&self) -> usize {
        KEY_BYTES + 2 * self.len
    }

    /// Runs the subject on a key and buffers that are cut from `secrets`.
    pub fn run(&self, secrets: &mut [u8], watcher: Watcher) {
        let (key, buffers) = secrets.split_at_mut(KEY_BYTES);
        let (data, source) = buffers[..2 * self.len].split_at_mut(self.len);
        self.run_on(key, data, source, watcher);
    }

    /// Runs the subject, and checks that it ran to its end.
    #[inline(never)]
    pub fn run_on(&self, key: &[u8], data: &mut [u8], source: &[u8], watcher: Watcher) {
        let mut input = Input {
            backend: self.backend,
            key: &key[KEY_BYTES / 2..],
            long_key: key,
            data,
            source,
            iv: &[9; 32],
            number: 253,
            text: &mut Discard,
            watcher,
        };
        let outcome = (self.subject.run)(&mut input);
        assert!(outcome.is_some(), "{} gave up", self.subject.name);
    }
}
