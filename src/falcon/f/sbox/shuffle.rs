//! The S-box from byte shuffles, after Mike Hamburg, "Accelerating AES with Vector Permute
//! Instructions" (CHES 2009).
//!
//! A shuffle looks up a table of 16 bytes in a register, in constant time. That is enough for any
//! function of one nibble, so the task is to invert a byte with functions of nibbles and XORs.
//!
//! The field has a subfield of 16 elements. Take a in the subfield and t outside it, with
//! t² = a t + a. Every byte is then x = i t + k, for two nibbles i and k of the subfield. Its norm,
//! x times its conjugate, is N = a i² + a i k + k². With j = i + k:
//!
//! ```text
//! u = j + 1 / (1/i + a/k) = N / (k + a i)
//! v = i + 1 / (1/j + a/k) = N / (k + a j)
//! ```
//!
//! The inverse of x is its conjugate over N, which is linear in 1/u and 1/v. So it is one lookup of
//! u plus one of v, and those two tables can apply the S-box's linear map as well.
//!
//! Dividing by zero gives [`INFINITY`], and looking that up gives zero, just as the algebra needs.

use super::Sbox;
use crate::falcon::f::field::{SBOX_CONSTANT, invert, multiply, sbox_linear};
use crate::simd::{Vector, xor_indices};

pub struct ShuffleSbox;

impl<I, V: Vector> Sbox<I, V> for ShuffleSbox {
    const PLACES: [u8; 16] = xor_indices(0);

    #[inline(always)]
    fn substitute<const BIAS: u8>(_: I, x: V) -> V {
        Inverse::of(x)
            .sbox_times_x::<0>()
            .xor(V::splat8(x.isa(), SBOX_CONSTANT ^ BIAS))
    }
}

/// The inverse of each byte, as its u and v.
#[derive(Clone, Copy)]
pub struct Inverse<V>(V, V);

impl<V: Vector> Inverse<V> {
    #[inline(always)]
    pub fn of(x: V) -> Self {
        let (low, high) = (x.and(V::splat8(x.isa(), 0x0f)), x.shr8(4));
        let i = low
            .look_up(TABLES.i_of_low)
            .xor(high.look_up(TABLES.i_of_high));
        let k = low.xor(high.look_up(TABLES.k_of_high));
        let j = i.xor(k);

        let (one_over, a_over_k) = (TABLES.one_over, k.look_up(TABLES.a_over));
        let u = j.xor(i.look_up(one_over).xor(a_over_k).look_up(one_over));
        let v = i.xor(j.look_up(one_over).xor(a_over_k).look_up(one_over));
        Self(u, v)
    }

    /// x^`POWER` times the S-box without its constant. The tables do the multiplication for free.
    #[inline(always)]
    pub fn sbox_times_x<const POWER: u32>(self) -> V {
        let from_u = self.0.look_up(const { scaled(TABLES.from_u, 1 << POWER) });
        from_u.xor(self.1.look_up(const { scaled(TABLES.from_v, 1 << POWER) }))
    }
}

const fn scaled(mut table: [u8; 16], factor: u8) -> [u8; 16] {
    let mut n = 0;
    while n < 16 {
        table[n] = multiply(table[n], factor);
        n += 1;
    }
    table
}

/// An index with its top bit set.
const INFINITY: u8 = 0x80;

/// Each is indexed by a nibble. Those that give an element of the subfield give its [`Tower::name`].
struct Tables {
    i_of_low: [u8; 16],
    i_of_high: [u8; 16],
    k_of_high: [u8; 16],
    one_over: [u8; 16],
    a_over: [u8; 16],
    from_u: [u8; 16],
    from_v: [u8; 16],
}

const TABLES: Tables = {
    let tower = Tower::find();
    let Tower { a, t, .. } = tower;
    // 1/x = (1 + t/a + t/a²) / u + (t/a²) / v.
    let v_weight = multiply(t, invert(multiply(a, a)));
    let u_weight = 1 ^ multiply(t, invert(a)) ^ v_weight;

    let mut tables = Tables {
        i_of_low: [0; 16],
        i_of_high: [0; 16],
        k_of_high: [0; 16],
        one_over: [INFINITY; 16],
        a_over: [INFINITY; 16],
        from_u: [0; 16],
        from_v: [0; 16],
    };
    let mut n = 1;
    while n < 16 {
        let (low, high) = (coordinates(n as u8, t), coordinates((n as u8) << 4, t));
        tables.i_of_low[n] = tower.name(low.0);
        tables.i_of_high[n] = tower.name(high.0);
        tables.k_of_high[n] = tower.name(high.1);

        let inverse = invert(tower.subfield[n]);
        tables.one_over[n] = tower.name(inverse);
        tables.a_over[n] = tower.name(multiply(a, inverse));
        tables.from_u[n] = sbox_linear(multiply(u_weight, inverse));
        tables.from_v[n] = sbox_linear(multiply(v_weight, inverse));
        n += 1;
    }
    tables
};

/// The field as pairs of nibbles.
#[derive(Clone, Copy)]
struct Tower {
    a: u8,
    t: u8,
    /// The element that each nibble names.
    subfield: [u8; 16],
}

impl Tower {
    /// Any linear naming of the subfield would do. Here the nibble n names the k of the byte n,
    /// which saves a lookup. So this finds the first t under which those sixteen differ.
    const fn find() -> Self {
        let mut t = 2;
        loop {
            // t and its conjugate are the roots of y² + a y + a, so a is their sum and product.
            let a = t ^ conjugate(t);
            let (mut subfield, mut n) = ([0; 16], 1);
            while a == multiply(t, conjugate(t)) && n < 16 && coordinates(n as u8, t).1 != 0 {
                subfield[n] = coordinates(n as u8, t).1;
                n += 1;
            }
            if n == 16 {
                return Self { a, t, subfield };
            }
            t += 1;
        }
    }

    const fn name(&self, element: u8) -> u8 {
        let mut n = 0;
        while self.subfield[n] != element {
            n += 1;
        }
        n as u8
    }
}

/// x¹⁶. It is additive, and leaves just the subfield as it is.
const fn conjugate(x: u8) -> u8 {
    let square = multiply(x, x);
    let fourth = multiply(square, square);
    let eighth = multiply(fourth, fourth);
    multiply(eighth, eighth)
}

/// (i, k) for x = i t + k. Adding the conjugate cancels k.
const fn coordinates(x: u8, t: u8) -> (u8, u8) {
    let i = multiply(x ^ conjugate(x), invert(t ^ conjugate(t)));
    (i, x ^ multiply(i, t))
}
