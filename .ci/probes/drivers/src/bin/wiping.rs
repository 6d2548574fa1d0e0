//! Looks for secrets in dropped values and on the dead stack.
//!
//! It needs no knowledge of any layout. Every value is made under two keys, and what differs
//! between the two is secret.

use falcon_cipher::cipher::consts::U32;
use falcon_cipher::cipher::*;
use falcon_cipher::mystrium::hazmat::Multimix;
use falcon_cipher::mystrium::{Mystrium, Xymmer};
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};
use falcon_cipher::{Falcon256, Falcon256Ctr, Falcon256Vartime};
use std::collections::HashSet;
use std::hint::black_box;
use std::mem::{ManuallyDrop, MaybeUninit};

type Key = [u8; 32];

const IV: [u8; 32] = [9; 32];
const STACK_BYTES: usize = 64 * 1024;

/// Copies memory that Rust considers uninitialised.
#[inline(always)]
unsafe fn copy_raw(from: *const u8, to: &mut [u8]) {
    // SAFETY: the caller vouches for `from`. Assembly may read what Rust may not.
    unsafe {
        std::arch::asm!("rep movsb",
            inout("rsi") from => _, inout("rdi") to.as_mut_ptr() => _, inout("rcx") to.len() => _);
    }
}

/// What `work` leaves on a stack that was clean.
#[inline(never)]
fn dead_stack(work: &mut dyn FnMut()) -> Vec<u8> {
    let mut copy = vec![0; STACK_BYTES];
    zeroize::zeroize_stack::<STACK_BYTES>();
    black_box(work)();
    let top: *const u8;
    // SAFETY: wiping that much stack has made sure that it is mapped.
    unsafe {
        std::arch::asm!("mov {}, rsp", out(reg) top);
        copy_raw(top.wrapping_sub(STACK_BYTES), &mut copy);
    }
    copy
}

/// A value's memory before its drop and after it.
fn memory<T>(key: &Key, make: &dyn Fn(&Key) -> T, exercise: fn(&mut T)) -> [Vec<u8>; 2] {
    let mut slot = Box::new(MaybeUninit::<T>::zeroed());
    let [mut live, mut dropped] = [(); 2].map(|()| vec![0; size_of::<T>()]);
    // Padding is copied from whatever the stack held.
    dead_stack(&mut || _ = slot.write(make(key)));
    // SAFETY: the slot is written above, and dropped once.
    unsafe {
        exercise(slot.assume_init_mut());
        copy_raw(slot.as_ptr().cast(), &mut live);
        slot.assume_init_drop();
        copy_raw(slot.as_ptr().cast(), &mut dropped);
    }
    [live, dropped]
}

/// The 8-byte runs of `ours` that have hardly a byte in common with `theirs`, and where they start.
fn secret_words(ours: &[u8], theirs: &[u8]) -> Vec<(usize, Vec<u8>)> {
    let differ = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a != b).count() >= 7;
    let runs = ours.windows(8).zip(theirs.windows(8)).enumerate();
    runs.filter(|(_, (a, b))| differ(a, b))
        .map(|(i, (a, _))| (i, a.to_vec()))
        .collect()
}

/// How many bytes of a value are in those of its `words` that `stack` holds.
fn bytes_found(stack: &[u8], words: &[(usize, Vec<u8>)]) -> usize {
    let runs: HashSet<&[u8]> = stack.windows(8).collect();
    let found = words.iter().filter(|(_, word)| runs.contains(&word[..]));
    found
        .flat_map(|&(i, _)| i..i + 8)
        .collect::<HashSet<_>>()
        .len()
}

/// Counts of bytes that depend on the key.
#[derive(Debug)]
struct Residue {
    secret: usize,
    /// In the value after its drop.
    in_value: usize,
    /// Of the key or the value, on the dead stack after making and dropping it.
    after_setup: usize,
    /// Of the value, on the dead stack after using it.
    after_use: usize,
}

impl Residue {
    /// A kernel that runs out of registers spills some words. It must not copy the schedule.
    fn is_acceptable(&self) -> bool {
        self.in_value == 0 && self.after_setup == 0 && self.after_use <= 128.min(self.secret / 2)
    }
}

fn inspect<T>(make: impl Fn(&Key) -> T, exercise: fn(&mut T)) -> Residue {
    let mut keys: [Key; 2] = [[0; 32]; 2];
    getrandom::fill(keys.as_flattened_mut()).unwrap();
    let under_both = |exercise| keys.each_ref().map(|key| memory(key, &make, exercise));
    let differing = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a != b).count();

    let [[new, new_dropped], [other, other_dropped]] = under_both(|_| ());
    let [[_, used_dropped], [_, other_used_dropped]] = under_both(exercise);
    let words = secret_words(&new, &other);
    assert!(!words.is_empty(), "found no secret to look for");

    let after_setup = dead_stack(&mut || _ = black_box(&make(&keys[0])));
    let mut value = make(&keys[0]);
    let after_use = dead_stack(&mut || exercise(&mut value));
    Residue {
        secret: differing(&new, &other),
        in_value: differing(&new_dropped, &other_dropped)
            + differing(&used_dropped, &other_used_dropped),
        after_setup: bytes_found(&after_setup, &words)
            + bytes_found(&after_setup, &secret_words(&keys[0], &keys[1])),
        after_use: bytes_found(&after_use, &words),
    }
}

/// Prints a row, and returns whether it passes.
fn check<T>(name: &str, make: impl Fn(&Key) -> T, exercise: fn(&mut T)) -> bool {
    let residue = inspect(make, exercise);
    let Residue {
        secret,
        in_value,
        after_setup,
        after_use,
    } = residue;
    let verdict = if residue.is_acceptable() {
        ""
    } else {
        "FAILED"
    };
    println!("| {name} | {secret} | {in_value} | {after_setup} | {after_use} | {verdict}");
    residue.is_acceptable()
}

fn blocks<C: BlockCipherEncrypt + BlockCipherDecrypt>(cipher: &mut C) {
    for count in [1, 3, 7, 13, 21, 29, 37, 90] {
        let mut blocks = vec![Block::<C>::default(); count];
        cipher.encrypt_blocks(&mut blocks);
        cipher.decrypt_blocks(&mut blocks);
    }
}

/// Ends with keystream in the buffer.
fn stream(stream: &mut impl StreamCipher) {
    for len in [1300, 100, 7] {
        stream.apply_keystream(&mut vec![0; len]);
    }
}

fn chain(mode: &mut impl BlockModeEncrypt) {
    mode.encrypt_blocks(&mut vec![Default::default(); 3]);
}

fn unchain(mode: &mut impl BlockModeDecrypt) {
    mode.decrypt_blocks(&mut vec![Default::default(); 35]);
}

/// The values that borrow a key. Both keys lie at one address, so that the borrows are alike.
fn check_xymmer_states() -> [bool; 3] {
    let slot: *mut Xymmer<64> = Box::into_raw(Box::new(Xymmer::new_with_cache(&IV).unwrap()));
    // The cache is small, so that the hash goes beyond it.
    let xymmer = move |key: &Key| {
        // SAFETY: the box is never freed, and `inspect` holds one value at a time.
        let xymmer = unsafe { &mut *slot };
        xymmer.clone_from(Xymmer::new_with_cache(key).as_ref().unwrap());
        &*xymmer
    };
    [
        check(
            "Deck",
            |key| xymmer(key).start(&[9; 100]),
            |deck| deck.absorb(&IV),
        ),
        check(
            "OpenString",
            |key| xymmer(key).start(&[9; 100]).absorb_in_pieces(),
            |open| open.update(&[9; 45]),
        ),
        check(
            "Keystream",
            |key| xymmer(key).start(&IV).keystream(),
            stream,
        ),
    ]
}

fn main() {
    println!("| | Secret bytes | Left in the value | On the stack after setup | After use |");
    let mut passed = vec![
        check("Falcon256", |key| Falcon256::new(key.into()), blocks),
        check(
            "Falcon256Vartime",
            |key| Falcon256Vartime::new(key.into()),
            blocks,
        ),
        check(
            "Falcon256Ctr",
            |key| Falcon256Ctr::new(key.into(), &IV.into()),
            stream,
        ),
        check(
            "ctr 0.10",
            |key| ctr::Ctr128BE::<Falcon256>::new(key.into(), &IV.into()),
            stream,
        ),
        check(
            "ctr 0.9",
            |key| {
                <ctr09::Ctr128BE<Falcon256> as ctr09::cipher::KeyIvInit>::new(
                    key.into(),
                    &IV.into(),
                )
            },
            |stream| ctr09::cipher::StreamCipher::apply_keystream(stream, &mut vec![0; 1303]),
        ),
        check(
            "cbc::Encryptor",
            |key| cbc::Encryptor::<Falcon256>::new(key.into(), &IV.into()),
            chain,
        ),
        check(
            "cbc::Decryptor",
            |key| cbc::Decryptor::<Falcon256>::new(key.into(), &IV.into()),
            unchain,
        ),
        check(
            "Rc6",
            |key| Rc6::new_from_slice(key),
            |cipher| blocks(cipher.as_mut().unwrap()),
        ),
        check(
            "Rc6a",
            |key| Rc6a::new_from_slice(key),
            |cipher| blocks(cipher.as_mut().unwrap()),
        ),
        check(
            "Rc6aCompact",
            |key| <Rc6aCompact<U32>>::new(key.into()),
            blocks,
        ),
        check(
            "Mystrium",
            |key| Mystrium::new_from_slice(key),
            |cipher| {
                for len in [512, 5000] {
                    cipher
                        .as_ref()
                        .unwrap()
                        .encrypt(&IV, &mut vec![0; len])
                        .unwrap();
                }
            },
        ),
        check(
            "Multimix",
            |key| Multimix::new_from_slice(key),
            |hash| {
                black_box(hash.as_ref().unwrap().digest(&IV, &[]));
            },
        ),
        check(
            "Xymmer",
            |key| Xymmer::new_from_slice(key),
            |xymmer| {
                stream(&mut xymmer.as_ref().unwrap().start(&IV).keystream());
            },
        ),
    ];
    for backend in drivers::backends() {
        let make = |key: &Key| Falcon256::<16>::new_on(backend, key, 256);
        let name = format!("Falcon256 on {backend:?}");
        passed.push(check(&name, make, |cipher| {
            blocks(cipher.as_mut().unwrap())
        }));
        passed.push(check(
            &format!("Rc6 on {backend:?}"),
            |key| Rc6::new(key[..16].try_into().unwrap()).with_backend(backend),
            blocks,
        ));
    }
    passed.extend(check_xymmer_states());

    let never_dropped = inspect(|key| ManuallyDrop::new(Falcon256::new(key.into())), |_| ());
    assert!(never_dropped.in_value > 500 && never_dropped.after_setup > 500);
    let copied = inspect(
        |key| Falcon256::new(key.into()),
        |cipher| {
            black_box(&ManuallyDrop::new(cipher.clone()));
        },
    );
    assert!(copied.after_use > 500 && !copied.is_acceptable());
    println!("controls caught, as they must be: a value never dropped, a copy never wiped");
    assert!(passed.iter().all(|&passed| passed));
}
