//! The key schedule of RC6: the key is stirred three times into a table of constants.

use super::{P32, Q32, pack_key};
use crate::wipe::Stack;

pub const MAX_KEY_BYTES: usize = 255;

#[inline(never)]
pub fn expand(stack: &Stack, key: &[u8], table: &mut [u32]) {
    stack.mark();
    let mut words = [0; MAX_KEY_BYTES.div_ceil(4)];
    let len = key.len().div_ceil(4).clamp(1, words.len());
    let l = &mut words[..len];
    pack_key(key, l);

    let mut constant = P32;
    for s in table.iter_mut() {
        (*s, constant) = (constant, constant.wrapping_add(Q32));
    }

    let (mut a, mut b, mut j) = (0u32, 0u32, 0);
    let mut steps = 3 * table.len().max(len);
    while steps > 0 {
        for s in table.iter_mut().take(steps) {
            j = if j < len { j } else { 0 };
            a = s.wrapping_add(a).wrapping_add(b).rotate_left(3);
            let sum = a.wrapping_add(b);
            b = l[j].wrapping_add(sum).rotate_left(sum);
            (*s, l[j]) = (a, b);
            j += 1;
        }
        steps = steps.saturating_sub(table.len());
    }
}
