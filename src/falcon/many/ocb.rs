//! Bursts of OCB.

use super::window::{Window, capacity, push};
use crate::falcon::FalconOcb;
use crate::falcon::modes::ocb::burst::Ocb;
use crate::falcon::modes::ocb::steps::{Job, TAG_BYTES};
use crate::wipe::{DEBUG_BUILD, Stack, guard};
use aead::{Nonce, Tag};
use arrayvec::ArrayVec;

/// Even the steps that take one block of each message then fill the fastest batch twice. A debug
/// build copies a window several times over, and must fit a small stack all the same.
const WINDOW: usize = capacity(if DEBUG_BUILD { 16 } else { 64 });

type Packet<'h, 'd> = (Nonce<FalconOcb<16>>, &'h [u8], &'d mut [u8]);
type Packets<'h, 'd> = ArrayVec<Packet<'h, 'd>, WINDOW>;

/// Seals each (nonce, associated data, message, place for the tag). It needs the feature `aead`,
/// and the warnings of [`Falcon256Ocb`](crate::Falcon256Ocb) hold here too.
///
/// ```
/// use falcon_cipher::aead::{KeyInit, Nonce, Tag};
/// use falcon_cipher::{Falcon256Ocb, many};
///
/// #[derive(Default)]
/// struct Packet {
///     nonce: Nonce<Falcon256Ocb>,
///     header: [u8; 13],
///     body: Vec<u8>,
///     tag: Tag<Falcon256Ocb>,
/// }
///
/// # let key = [7; 32];
/// let aead = Falcon256Ocb::new((&key).into());
/// let mut packets = ["one", "two"].map(|body| Packet { body: body.into(), ..Packet::default() });
/// for packet in &mut packets {
///     getrandom::fill(&mut packet.nonce)?;
/// }
/// many::seal(&aead, packets.iter_mut().map(|p| (p.nonce, &p.header[..], &mut p.body[..], &mut p.tag)));
///
/// packets[0].body[0] ^= 1;
/// let burst = packets.iter_mut().map(|p| (p.nonce, &p.header[..], &mut p.body[..], &p.tag));
/// let opened: Vec<_> = many::open(&aead, burst).collect();
/// assert!(opened[0].is_err());
/// assert_eq!(opened[1].as_deref(), Ok(&b"two"[..]));
/// # Ok::<(), getrandom::Error>(())
/// ```
#[inline]
pub fn seal<'a, const ROUNDS: usize>(
    aead: &FalconOcb<ROUNDS>,
    messages: impl IntoIterator<
        Item = (
            Nonce<FalconOcb<ROUNDS>>,
            &'a [u8],
            &'a mut [u8],
            &'a mut Tag<FalconOcb<ROUNDS>>,
        ),
    >,
) {
    let ocb = aead.any_rounds();
    let window = Window::<_, WINDOW, _>::new(|waiting, _| {
        match &mut waiting[..] {
            // One message needs less stack, which is quicker to wipe.
            [_] => guard!(|stack| seal_window::<1>(stack, &ocb, waiting)),
            _ => guard!(|stack| seal_window::<WINDOW>(stack, &ocb, waiting)),
        }
        waiting.clear();
    });
    let packet = |(nonce, header, data, tag): (_, _, _, &'a mut Tag<FalconOcb<ROUNDS>>)| {
        ((nonce, header, data), &mut tag.0)
    };
    window.finish(messages.into_iter().map(packet));
}

#[inline(never)]
fn seal_window<const N: usize>(
    stack: &Stack,
    ocb: &Ocb<'_>,
    waiting: &mut [(Packet<'_, '_>, &mut [u8; TAG_BYTES])],
) {
    let mut messages = ArrayVec::<_, N>::new();
    let mut tags = ArrayVec::<_, N>::new();
    for (packet, tag) in waiting {
        push(&mut messages, message(packet));
        push(&mut tags, tag);
    }
    ocb.seal(stack, &mut messages);
    for (tag, message) in tags.iter_mut().zip(&messages) {
        ***tag = *message.tag();
    }
}

/// Opens each (nonce, associated data, ciphertext, tag), and yields its plaintext or an error, in
/// order. It needs the feature `aead`, and [`seal`] has an example.
///
/// A forged message is refused alone, and holds its ciphertext again. The iterator works up to 64
/// messages ahead, and keeps no secret. Whenever it is dropped, leaked or unwound through, each
/// message holds either its ciphertext or its verified plaintext.
#[inline]
#[must_use = "nothing is opened until the iterator is read"]
pub fn open<'h, 'd, 't, const ROUNDS: usize>(
    aead: &FalconOcb<ROUNDS>,
    messages: impl IntoIterator<
        Item = (
            Nonce<FalconOcb<ROUNDS>>,
            &'h [u8],
            &'d mut [u8],
            &'t Tag<FalconOcb<ROUNDS>>,
        ),
    >,
) -> impl Iterator<Item = aead::Result<&'d mut [u8]>> {
    let mut messages = messages.into_iter().fuse();
    let (mut packets, mut forgeries, mut next) = (Packets::new(), 0, 0);
    core::iter::from_fn(move || {
        if next == packets.len() {
            let mut tags = ArrayVec::<_, WINDOW>::new();
            packets.clear();
            // Should the caller's iterator panic, what it has given must not pass for opened.
            (forgeries, next) = (u64::MAX, 0);
            for (nonce, header, data, tag) in messages.by_ref().take(WINDOW) {
                push(&mut packets, (nonce, header, data));
                push(&mut tags, tag.0);
            }
            let ocb = aead.any_rounds();
            forgeries = match packets.len() {
                0 => 0,
                1 => guard!(|stack| open_window::<1>(stack, &ocb, &mut packets, &tags)),
                _ => guard!(|stack| open_window::<WINDOW>(stack, &ocb, &mut packets, &tags)),
            };
        }
        let (_, _, data) = packets.get_mut(next)?;
        let forged = forgeries >> next & 1 == 1;
        next += 1;
        Some(if forged {
            Err(aead::Error)
        } else {
            Ok(core::mem::take(data))
        })
    })
}

#[inline(never)]
fn open_window<const N: usize>(
    stack: &Stack,
    ocb: &Ocb<'_>,
    packets: &mut [Packet<'_, '_>],
    tags: &[[u8; TAG_BYTES]],
) -> u64 {
    const { assert!(N <= u64::BITS as usize) };
    let mut messages = ArrayVec::<_, N>::new();
    for packet in packets {
        push(&mut messages, message(packet));
    }
    ocb.open(stack, &mut messages, tags)
}

#[inline(always)]
fn message<'a>((nonce, header, data): &'a mut Packet<'_, '_>) -> Job<'a> {
    Job::new(&nonce.0, header, (&mut **data).into())
}
