//! Every public operation of the crate, as a table of functions.
//!
//! The checks on constant time, wiping, panics, inlining and stack use all run this table, so a new
//! type joins them with one entry. A subject accepts any input, and gives up on what is refused.

#![no_std]

mod falcon;
mod interfaces;
mod many;
mod mystrium;
mod ocb;
mod rc6;
mod siv;
mod watcher;

use core::fmt::Write;
use core::hint::black_box;
use falcon_cipher::{Backend, wipe_after};
pub use watcher::{Watcher, in_own_frame};

pub static SUBJECTS: &[&[Subject]] = &[
    falcon::SUBJECTS,
    ocb::SUBJECTS,
    siv::SUBJECTS,
    many::SUBJECTS,
    mystrium::SUBJECTS,
    rc6::SUBJECTS,
    &[
        Subject::once("Backend", &[0], |input| {
            let mut all = Backend::available().chain([Backend::default()]);
            all.try_for_each(|backend| write!(input.text, "{backend:?} {}", backend.name()))
                .ok()
        }),
        Subject::once("wipe_after", &[0], |input| {
            let copy_key = || {
                input
                    .key
                    .first_chunk::<32>()
                    .map(|&key| _ = black_box(&{ key }))
            };
            watch!(input, wipe_after(copy_key))
        }),
    ],
];

pub struct Input<'a> {
    pub backend: Backend,
    /// Secret.
    pub key: &'a [u8],
    /// Secret, and twice as long as `key`.
    pub long_key: &'a [u8],
    /// Secret.
    pub data: &'a mut [u8],
    /// Secret, and as long as `data`, for the calls from one buffer to another.
    pub source: &'a [u8],
    pub iv: &'a [u8],
    /// A count of bits, or a position.
    pub number: i32,
    pub text: &'a mut dyn Write,
    pub watcher: Watcher,
}

pub struct Subject {
    pub name: &'static str,
    pub run: Run,
    /// The lengths of data to run on.
    pub lengths: &'static [usize],
    /// Whether `Input::backend` makes a difference.
    pub has_backends: bool,
    /// If not, the subject is a control for the checks on constant time.
    pub constant_time: bool,
    /// Whether the caller asks for a secret word, which so is in its integer registers.
    pub secret_result: bool,
    pub size: Size,
}

pub type Run = fn(&mut Input) -> Option<()>;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Small,
    /// Repeats the code of a small subject with other parameters, so it is not single-stepped.
    Long,
    /// Long, and with values that do not fit a small stack.
    Huge,
}

impl Subject {
    pub const fn on_backends(name: &'static str, lengths: &'static [usize], run: Run) -> Self {
        Self {
            name,
            run,
            lengths,
            has_backends: true,
            constant_time: true,
            secret_result: false,
            size: Size::Small,
        }
    }

    pub const fn once(name: &'static str, lengths: &'static [usize], run: Run) -> Self {
        Self {
            has_backends: false,
            ..Self::on_backends(name, lengths, run)
        }
    }

    pub const fn sized(self, size: Size) -> Self {
        Self { size, ..self }
    }

    const fn with_a_secret_result(self) -> Self {
        Self {
            secret_result: true,
            ..self
        }
    }

    const fn variable_time(self) -> Self {
        Self {
            constant_time: false,
            ..self
        }
    }
}

/// The lengths from `first` on, `step` apart.
const fn lengths<const COUNT: usize>(first: usize, step: usize) -> [usize; COUNT] {
    let mut lengths = [first; COUNT];
    let mut i = 0;
    while i < COUNT {
        lengths[i] += i * step;
        i += 1;
    }
    lengths
}
