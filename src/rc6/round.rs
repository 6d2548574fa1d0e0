//! The rounds of RC6-32, for any lanes and any source of round keys.

use super::BLOCK_BYTES;
use crate::direction::Direction;
use crate::simd::{Cpu, Data, Lanes32, Message, Rows, after, in_debug_frame, unroll};

/// Round keys come two at a time.
pub type KeyPair = (u32, u32);

/// The round keys in the order that one direction uses them.
pub trait Keys {
    fn next_pair(&mut self) -> KeyPair;
    fn pairs_left(&self) -> usize;
}

/// x (2x + 1), with its five best-mixed bits moved to where a rotation reads them.
#[inline(always)]
pub fn scramble<L: Lanes32>(x: L) -> L {
    let odd = x.add32(x).add32(L::splat32(x.isa(), 1));
    x.mul32(odd).rotate_all32(5)
}

#[inline(always)]
fn encrypt_round<L: Lanes32>([a, b, c, d]: [L; 4], [s0, s1]: [L; 2]) -> [L; 4] {
    let (t, u) = (scramble(b), scramble(d));
    let a = a.xor(t).rotate_left32(u).add32(s0);
    let c = c.xor(u).rotate_left32(t).add32(s1);
    [b, c, d, a]
}

#[inline(always)]
fn decrypt_round<L: Lanes32>([b, c, d, a]: [L; 4], [s0, s1]: [L; 2]) -> [L; 4] {
    let (t, u) = (scramble(b), scramble(d));
    let a = a.sub32(s0).rotate_right32(u).xor(t);
    let c = c.sub32(s1).rotate_right32(t).xor(u);
    [a, b, c, d]
}

#[inline(always)]
fn round<D: Direction, L: Lanes32>(cpu: Cpu<'_, L::Isa>, w: &mut [L; 4], keys: &[L; 2]) {
    in_debug_frame!(cpu, {
        *w = if const { D::ENCRYPT } {
            encrypt_round(*w, *keys)
        } else {
            decrypt_round(*w, *keys)
        };
    });
}

#[inline(always)]
fn next_round<D: Direction, L: Lanes32, const GROUPS: usize>(
    cpu: Cpu<'_, L::Isa>,
    w: &mut [[L; 4]; GROUPS],
    keys: &mut impl Keys,
) {
    let pair = splat(cpu.isa, keys.next_pair());
    unroll!(for g in 0..GROUPS => round::<D, L>(cpu, &mut w[g], &pair));
}

#[inline(always)]
fn splat<L: Lanes32>(isa: L::Isa, (s0, s1): KeyPair) -> [L; 2] {
    [L::splat32(isa, s0), L::splat32(isa, s1)]
}

/// Adds or subtracts a pair of keys: at (B, D) on the plaintext's side, else at (A, C).
#[inline(always)]
fn whiten<D: Direction, L: Lanes32>(w: &mut [L; 4], keys: [L; 2], plaintext_side: bool) {
    unroll!(for i in 0..2 => {
        let word = &mut w[2 * i + usize::from(plaintext_side)];
        *word = if D::ENCRYPT { word.add32(keys[i]) } else { word.sub32(keys[i]) };
    });
}

/// Encrypts or decrypts the first of `blocks`: as many as `GROUPS` times the lanes of `L`.
#[inline(always)]
pub fn batch<D: Direction, L: Lanes32, const GROUPS: usize>(
    cpu: Cpu<'_, L::Isa>,
    mut keys: impl Keys,
    blocks: &mut Data<'_, '_>,
) {
    let (isa, group_bytes) = (cpu.isa, 4 * L::BYTES);
    let mut data = blocks.split_front(GROUPS * group_bytes);

    let mut w = [[L::splat32(isa, 0); 4]; GROUPS];
    let first = splat(isa, keys.next_pair());
    unroll!(for g in 0..GROUPS => {
        let [a, b, c, d]: [L; 4] = Rows::load::<BLOCK_BYTES>(isa, after(data.get_in(), g * group_bytes));
        w[g] = a.transpose32(b, c, d);
        whiten::<D, L>(&mut w[g], first, D::ENCRYPT);
    });

    // Three blocks fill the integer registers. After four rounds each word is back in its place,
    // so that many at a time need no moves.
    while const { L::BYTES == 4 && GROUPS == 3 && usize::BITS == 64 } && keys.pairs_left() > 4 {
        unroll!(for _round in 0..4 => next_round::<D, L, GROUPS>(cpu, &mut w, &mut keys));
    }
    while keys.pairs_left() > 1 {
        next_round::<D, L, GROUPS>(cpu, &mut w, &mut keys);
    }

    let last = splat(isa, keys.next_pair());
    unroll!(for g in 0..GROUPS => {
        whiten::<D, L>(&mut w[g], last, !D::ENCRYPT);
        let [a, b, c, d] = w[g];
        if g * group_bytes < data.len() {
            a.transpose32(b, c, d).store::<BLOCK_BYTES>(&mut data.get_out()[g * group_bytes..]);
        }
    });
}
