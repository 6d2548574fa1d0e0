//! The exact chance that a pair of states gets a wanted difference in the new W0, or the new W2.
//!
//! Each is `((word <<< rotation) ^ xored) + added`, where the word is W1 or W3 and the other two
//! come out of F. Going through a pair of such sums bit by bit, only three carries pass from one
//! bit to the next. So a small table counts all 2^64 words.

use fastrand::Rng;

const BITS: usize = 64;

/// From the lowest bit: the carry of `word + difference`, then that of each state's sum.
type Carries = usize;

/// The chance of success from each bit upwards, for each set of carries into that bit.
type Chances = [[f64; 8]; BITS + 1];

/// Each array has a value for the first state of the pair, and one for the second.
pub struct Branch {
    pub rotation: u32,
    /// The second state's word minus the first's.
    pub difference: u64,
    pub xored: [u64; 2],
    pub added: [u64; 2],
    /// The XOR of the two sums.
    pub wanted: u64,
}

impl Branch {
    /// The carries out of `bit` if the rotated word has `value` there, unless the sums go wrong.
    fn step(&self, bit: usize, carries: Carries, value: usize) -> Option<Carries> {
        let bit_of = |word: u64| (word >> bit & 1) as usize;
        // No carry enters the word's own lowest bit.
        let carry = carries & usize::from(bit != self.rotation as usize);
        let other = value + bit_of(self.difference.rotate_left(self.rotation)) + carry;
        let sum = |state: usize, value: usize| {
            let carry = carries >> (1 + state) & 1;
            (value ^ bit_of(self.xored[state])) + bit_of(self.added[state]) + carry
        };
        let (first, second) = (sum(0, value), sum(1, other & 1));
        let carries = other >> 1 | (first >> 1) << 1 | (second >> 1) << 2;
        ((first ^ second) & 1 == bit_of(self.wanted)).then_some(carries)
    }

    /// The chance that the rotated word has a 0 at `bit` and succeeds, and the same for a 1.
    fn split(&self, chances: &Chances, bit: usize, carries: Carries) -> [f64; 2] {
        let chance = |value| match self.step(bit, carries, value) {
            Some(carries) => chances[bit + 1][carries] / 2.0,
            None => 0.0,
        };
        [chance(0), chance(1)]
    }

    /// The rotation makes the word's carry wrap from the top bit to the bottom. This counts only
    /// the words in which that carry is `wrapped`.
    fn chances(&self, wrapped: usize) -> Chances {
        let mut chances = [[0.0; 8]; BITS + 1];
        chances[BITS] = std::array::from_fn(|carries| f64::from(carries & 1 == wrapped));
        for bit in (0..BITS).rev() {
            for carries in 0..8 {
                let [zero, one] = self.split(&chances, bit, carries);
                chances[bit][carries] = zero + one;
            }
        }
        chances
    }

    /// The share of all words that succeed, and one of those words, drawn uniformly.
    pub fn solve(&self, rng: &mut Rng) -> Option<(f64, u64)> {
        let tables = [self.chances(0), self.chances(1)];
        let shares = [tables[0][0][0], tables[1][0][1]];
        let wrapped = choose(shares, rng)?;
        let (mut carries, mut rotated) = (wrapped, 0);
        for bit in 0..BITS {
            let value = choose(self.split(&tables[wrapped], bit, carries), rng)?;
            carries = self.step(bit, carries, value)?;
            rotated |= (value as u64) << bit;
        }
        Some((shares[0] + shares[1], rotated.rotate_right(self.rotation)))
    }
}

/// 0 or 1, in proportion to their chances, unless neither has any.
fn choose([zero, one]: [f64; 2], rng: &mut Rng) -> Option<usize> {
    (zero + one > 0.0).then(|| usize::from(rng.f64() < one / (zero + one)))
}
