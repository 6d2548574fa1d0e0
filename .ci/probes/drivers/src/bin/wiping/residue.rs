//! Records what each call of a case leaves behind, and compares two runs.

use crate::machine::{self, MAX_DEPTH, REGISTER_BYTES, Word};
use drivers::{Case, SECRET_BYTES, freeze, noise};
use std::cell::RefCell;
use std::fmt;
use std::iter::zip;
use subjects::{Size, Watcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Stack,
    Registers,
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

thread_local! {
    static RESIDUES: RefCell<Vec<Residue>> = RefCell::default();
}

const RECORDER: Watcher = Watcher {
    before: machine::clean,
    after: machine::capture,
    called: |call| {
        record(call, Place::Stack, machine::captured_stack());
        record(call, Place::Registers, machine::captured_registers());
    },
    released: |call, bytes| record(call, Place::Value, freeze(bytes.into())),
};

fn record(call: &'static str, place: Place, mut bytes: Box<[u8]>) {
    let mut callers_words = machine::callers_words();
    match place {
        Place::Stack => {
            bytes.reverse();
            callers_words.iter_mut().for_each(|word| word.reverse());
        }
        Place::Registers => {}
        Place::Value => callers_words.clear(),
    }
    RESIDUES.with_borrow_mut(|all| {
        all.push(Residue {
            call,
            place,
            bytes,
            callers_words,
        })
    });
}

/// Runs `case` on the secrets XORed with `mask`.
fn run(case: &Case, secrets: &mut [u8], mask: u8) -> Vec<Residue> {
    zip(&mut *secrets, noise()).for_each(|(secret, byte)| *secret = byte ^ mask);
    machine::clean();
    case.run(secrets, RECORDER);
    RESIDUES.take()
}

pub fn leaks(case: &Case) -> Vec<Leak> {
    let huge = case.subject.size == Size::Huge;
    machine::watch_stack(if huge { MAX_DEPTH } else { MAX_DEPTH / 16 });
    let mut secrets = vec![0; SECRET_BYTES];
    // The warm-up is for what happens only once. Then every secret bit differs between two runs.
    let [_warm_up, ours, theirs] = [0, 0, 0xff].map(|mask| run(case, &mut secrets, mask));
    assert_eq!(ours.len(), theirs.len());
    zip(&ours, &theirs)
        .filter_map(|(a, b)| Leak::between(a, b))
        .collect()
}

impl Leak {
    fn between(a: &Residue, b: &Residue) -> Option<Self> {
        if a.bytes == b.bytes {
            return None;
        }
        let is_callers = |offset: usize| {
            let [ours, theirs] = [a, b].map(|run| run.bytes.as_chunks().0.get(offset / 8));
            zip(&a.callers_words, &b.callers_words)
                .any(|(a, b)| (ours, theirs) == (Some(a), Some(b)))
        };
        let offsets: Vec<_> = (0..a.bytes.len().max(b.bytes.len()))
            .filter(|&i| a.bytes.get(i) != b.bytes.get(i) && !is_callers(i))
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
        match place {
            Place::Stack => write!(f, "on the stack, at depths {} to {}", first + 1, last + 1),
            Place::Value => write!(f, "in the value, at offsets {first} to {last}"),
            Place::Registers => {
                let mut numbers: Vec<_> = offsets.iter().map(|i| i / REGISTER_BYTES).collect();
                numbers.dedup();
                write!(f, "in the vector registers {numbers:?}")
            }
        }
    }
}
