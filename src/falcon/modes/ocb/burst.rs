//! Sealing and opening one message or a burst on the key's back end, and refusing forgeries.

use super::masks::Masks;
use super::steps::{Job, Key, TAG_BYTES};
use crate::backend::{Backend, dispatch};
use crate::falcon::batch::Plan;
use crate::falcon::gather::Cipher;
use crate::falcon::modes::verdict::all_match;
use crate::falcon::round::RoundKey;
use crate::simd::Cpu;
use crate::wipe::Stack;

/// A [`FalconOcb`](super::FalconOcb) of any round count.
pub struct Ocb<'a> {
    pub backend: Backend,
    pub round_keys: &'a [RoundKey],
    pub masks: &'a Masks,
}

impl Ocb<'_> {
    #[inline(never)]
    pub fn seal(&self, stack: &Stack, messages: &mut [Job<'_>]) {
        dispatch!(self.backend, |isa| self
            .key(Cpu { isa, stack })
            .seal(messages));
    }

    /// Opens up to 64 `messages`, and returns a bit for each that is a forgery, the first one's
    /// lowest. A forgery holds its ciphertext afterwards. The order of `messages` is lost.
    #[inline(never)]
    pub fn open(&self, stack: &Stack, messages: &mut [Job<'_>], tags: &[[u8; TAG_BYTES]]) -> u64 {
        dispatch!(self.backend, |isa| self
            .key(Cpu { isa, stack })
            .open_unverified(messages));

        stack.mark();
        if tags.len() == messages.len() && all_match(messages.iter().map(Job::tag).zip(tags)) {
            return 0;
        }

        let mut forgeries = 0u64;
        for i in 0..messages.len() {
            if i < tags.len() && all_match([(messages[i].tag(), &tags[i])]) {
                continue;
            }
            messages[i].turn_back();
            // The forgeries collect at the front. If this one is there already, it stays.
            let front = forgeries.count_ones() as usize;
            if let Ok([front, forgery]) = messages.get_disjoint_mut([front, i]) {
                core::mem::swap(front, forgery);
            }
            forgeries |= 1 << i;
        }
        // The tag is known only once the plaintext is written. Sealing that gives the ciphertext back.
        let count = messages.len().min(forgeries.count_ones() as usize);
        self.seal(stack, &mut messages[..count]);
        forgeries
    }

    #[inline(always)]
    fn key<'a, I: Plan>(&'a self, cpu: Cpu<'a, I>) -> Key<'a, I> {
        let (round_keys, masks) = (self.round_keys, self.masks);
        let cipher = Cipher { cpu, round_keys };
        Key { cipher, masks }
    }
}
