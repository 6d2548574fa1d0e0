//! Iterators that never end, that panic, or that are not read to their end.

use crate::cipher;
use crate::packets::{Ocb, Packet};
use falcon_cipher::aead::AeadInOut;
use falcon_cipher::many;
use std::iter;

const COUNT: usize = 100;

/// How many messages `open` takes at once.
const WINDOW: usize = if cfg!(any(debug_assertions, unoptimised)) {
    16
} else {
    64
};

fn plain() -> Vec<Packet> {
    (0..COUNT).map(|place| Packet::new(place, 13, 40)).collect()
}

/// Gives `open` a burst in which every third message is forged. Afterwards each message must hold
/// its ciphertext, or its plaintext if it is genuine. Returns how many hold their plaintext.
fn opened_by(open: impl FnOnce(&Ocb, &mut [Packet])) -> usize {
    let mut sent: Vec<_> = plain().into_iter().map(Packet::sealed).collect();
    // The choice 3 is the tag, so the forgeries would decrypt to their true plaintexts.
    sent.iter_mut()
        .step_by(3)
        .for_each(|packet| packet.forge(3));
    let mut burst = sent.clone();
    open(&cipher().into(), &mut burst);

    let changed = (0..COUNT).filter(|&place| burst[place] != sent[place]);
    let plain = plain();
    let verify = |&place: &usize| assert!(place % 3 != 0 && burst[place].body == plain[place].body);
    changed.inspect(verify).count()
}

#[test]
fn open_may_be_dropped_or_leaked_anywhere() {
    for read in [0, 1, 2, WINDOW - 1, WINDOW, WINDOW + 1, 70] {
        for leak in [false, true] {
            let opened = opened_by(|aead, burst| {
                let mut results = many::open(aead, burst.iter_mut().map(Packet::for_open));
                assert_eq!(results.by_ref().take(read).count(), read);
                if leak {
                    std::mem::forget(results);
                }
            });
            assert!((read * 2 / 3..=(read + WINDOW) * 2 / 3).contains(&opened));
        }
    }
}

#[test]
fn open_takes_an_endless_burst() {
    let (aead, nonce) = (Ocb::from(cipher()), Default::default());
    let tag = aead
        .encrypt_inout_detached(&nonce, b"", (&mut [][..]).into())
        .unwrap();
    let endless = iter::repeat_with(|| (nonce, &[][..], &mut [][..], &tag));
    assert_eq!(
        many::open(&aead, endless).take(COUNT).flatten().count(),
        COUNT
    );
}

#[test]
fn open_stops_at_the_first_end_of_its_iterator() {
    opened_by(|aead, burst| {
        let mut burst = burst.iter_mut().map(Packet::for_open).enumerate();
        let with_a_gap = iter::from_fn(|| burst.next().filter(|(place, _)| *place != 5));
        assert_eq!(
            many::open(aead, with_a_gap.map(|(_, packet)| packet)).count(),
            5
        );
    });
}

#[cfg(panic = "unwind")]
mod panics {
    use super::*;
    use crate::records::Record;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    const PLACES: [usize; 6] = [0, 1, WINDOW, 45, 96, 99];

    /// The first `count` of `items`, and then a panic.
    fn breaking<T>(items: &mut [T], count: usize) -> impl Iterator<Item = &mut T> {
        let panic = iter::from_fn(|| resume_unwind(Box::new(())));
        items[..count].iter_mut().chain(panic)
    }

    fn must_panic(work: impl FnOnce()) {
        assert!(catch_unwind(AssertUnwindSafe(work)).is_err());
    }

    /// `work` must take the messages before the panic from `before` to `after`, and no others.
    fn check<T: Clone + PartialEq>(before: &[T], after: &[T], work: impl Fn(&mut [T], usize)) {
        for count in PLACES {
            let mut burst = before.to_vec();
            must_panic(|| work(&mut burst, count));
            assert!(burst[..count] == after[..count] && burst[count..] == before[count..]);
        }
    }

    #[test]
    fn open_leaves_no_unverified_plaintext() {
        for count in PLACES {
            let opened = opened_by(|aead, burst| {
                let burst = breaking(burst, count).map(Packet::for_open);
                must_panic(|| many::open(aead, burst).for_each(drop));
            });
            assert_eq!(opened > 0, count >= WINDOW);
        }
    }

    #[test]
    fn open_refuses_what_it_was_given_just_before() {
        opened_by(|aead, burst| {
            let mut opening = many::open(aead, breaking(burst, 5).map(Packet::for_open));
            must_panic(|| _ = opening.next());
            assert_eq!(opening.take(5).filter(Result::is_err).count(), 5);
        });
    }

    #[test]
    fn the_others_finish_what_they_were_given() {
        let (cipher, aead) = (cipher(), Ocb::from(cipher()));
        let sealed: Vec<_> = plain().into_iter().map(Packet::sealed).collect();
        check(&plain(), &sealed, |burst, count| {
            many::seal(&aead, breaking(burst, count).map(Packet::for_seal));
        });

        let plain: Vec<_> = (0..COUNT).map(|place| Record::new((place, 64))).collect();
        let after =
            |mode: fn(Record) -> Record| plain.iter().cloned().map(mode).collect::<Vec<_>>();
        check(&plain, &after(Record::after_ctr), |burst, count| {
            many::ctr(&cipher, breaking(burst, count).map(Record::for_ctr));
        });
        check(&plain, &after(Record::after_cbc), |burst, count| {
            many::cbc_encrypt(&cipher, breaking(burst, count).map(Record::for_cbc));
        });
        check(&after(Record::after_cbc), &plain, |burst, count| {
            many::cbc_decrypt(&cipher, breaking(burst, count).map(Record::for_cbc));
        });
    }
}
