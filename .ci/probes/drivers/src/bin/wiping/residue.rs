//! Records what each call of a case leaves behind, and compares two runs.

use crate::machine::{self, MAX_DEPTH, VECTOR_BYTES, Word};
use crate::published::Published;
use alloc::{boxed::Box, vec, vec::Vec};
use core::fmt;
use core::iter::zip;
use drivers::{Case, freeze, noise};
use spin::Mutex;
use subjects::{Size, Watcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Stack,
    Vectors,
    Integers,
    Value,
}

/// What one call left in one place.
struct Residue {
    call: &'static str,
    place: Place,
    /// In order of address, except that the stack's run from the caller's frame downwards.
    bytes: Box<[u8]>,
    /// What the caller had in the registers that a callee must save, and may do so on the stack.
    callers_words: Vec<Word>,
}

/// The bytes of a residue that depend on a secret.
pub struct Leak {
    pub call: &'static str,
    pub place: Place,
    /// In ascending order. On the stack, they are depths below the caller's frame.
    pub offsets: Vec<usize>,
}

/// What one run of a case left, and what it published.
#[derive(Default)]
struct Run {
    residues: Vec<Residue>,
    published: Vec<u8>,
}

static RUN: Mutex<Run> = Mutex::new(Run {
    residues: Vec::new(),
    published: Vec::new(),
});

const RECORDER: Watcher = Watcher {
    before: machine::clean,
    after: machine::capture,
    called: |call| {
        record(call, Place::Stack, machine::captured_stack());
        record(call, Place::Vectors, machine::captured_vectors());
        record(call, Place::Integers, machine::captured_integers());
    },
    released: |call, bytes| record(call, Place::Value, freeze(bytes.into())),
    published: |bytes| RUN.lock().published.extend(bytes),
};

fn record(call: &'static str, place: Place, mut bytes: Box<[u8]>) {
    let mut callers_words = machine::callers_words();
    match place {
        Place::Stack => {
            bytes.reverse();
            callers_words.iter_mut().for_each(|word| word.reverse());
        }
        Place::Vectors | Place::Integers => {}
        Place::Value => callers_words.clear(),
    }
    RUN.lock().residues.push(Residue {
        call,
        place,
        bytes,
        callers_words,
    });
}

/// Runs `case` on the secrets XORed with `mask`.
fn run(case: &Case, secrets: &mut [u8], mask: u8) -> Run {
    zip(&mut *secrets, noise()).for_each(|(secret, byte)| *secret = byte ^ mask);
    machine::clean();
    case.run(secrets, RECORDER);
    core::mem::take(&mut RUN.lock())
}

pub fn leaks(case: &Case) -> Vec<Leak> {
    machine::watch_stack(match case.subject.size {
        Size::Huge => MAX_DEPTH,
        // Unoptimised code needs this much, but an emulator would be slow to watch it.
        _ if cfg!(any(debug_assertions, target_arch = "x86_64")) => 192 << 10,
        _ => 64 << 10,
    });
    let mut secrets = vec![0; case.secret_bytes()];
    // The warm-up is for what happens only once. Then every secret bit differs between two runs.
    let [_warm_up, ours, theirs] = [0, 0, 0xff].map(|mask| run(case, &mut secrets, mask));
    assert_eq!(ours.residues.len(), theirs.residues.len());
    let published = Published::new(&ours.published, &theirs.published);
    zip(&ours.residues, &theirs.residues)
        .filter(|(residue, _)| !(case.subject.secret_result && residue.place == Place::Integers))
        .filter_map(|(a, b)| Leak::between(a, b, &published))
        .collect()
}

impl Leak {
    fn between(a: &Residue, b: &Residue, published: &Published) -> Option<Self> {
        if a.bytes == b.bytes {
            return None;
        }
        let is_callers = |offset: usize| {
            let [ours, theirs] =
                [a, b].map(|run| run.bytes.as_chunks().0.get(offset / size_of::<Word>()));
            zip(&a.callers_words, &b.callers_words)
                .any(|(a, b)| (ours, theirs) == (Some(a), Some(b)))
        };
        let is_published = |offset: usize| published.covers(&a.bytes, &b.bytes, offset);
        let offsets: Vec<_> = (0..a.bytes.len().max(b.bytes.len()))
            .filter(|&i| a.bytes.get(i) != b.bytes.get(i) && !is_callers(i) && !is_published(i))
            .collect();
        (!offsets.is_empty()).then_some(Self {
            call: a.call,
            place: a.place,
            offsets,
        })
    }
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            call,
            place,
            offsets,
        } = self;
        let (first, last) = (offsets[0], offsets[offsets.len() - 1]);
        write!(f, "{} | {} bytes ", call.replace('\n', " "), offsets.len())?;
        let numbers = |size: usize| {
            let mut numbers: Vec<_> = offsets.iter().map(|i| i / size).collect();
            numbers.dedup();
            numbers
        };
        match place {
            Place::Stack => write!(f, "on the stack, at depths {} to {}", first + 1, last + 1),
            Place::Value => write!(f, "in the value, at offsets {first} to {last}"),
            Place::Vectors => write!(f, "in the vector registers {:?}", numbers(VECTOR_BYTES)),
            Place::Integers => write!(f, "in the registers {:?}", numbers(size_of::<Word>())),
        }
    }
}
