//! A trail, and how the command line spells one.

use crate::difference::Difference;
use crate::inputs::Inputs;

pub const EIGHT_ROUNDS: &str = "0,100,0,40 10000,20000 0,0 1000000,70000000 0,0 \
                                300000000,8000000000 18,6 0,0 800,1000";

pub struct Round {
    pub inputs: Inputs,
    /// The XOR differences in W0 and W2 before the round.
    pub before: [u64; 2],
    /// The same after it. Those in W1 and W3 are left free.
    pub after: [u64; 2],
}

pub struct Trail {
    pub plaintexts: Difference,
    pub rounds: Vec<Round>,
}

impl Trail {
    /// Reads the plaintexts' `W0,W1,W2,W3`, then `W0,W2` after each round, all in hexadecimal.
    pub fn parse(text: &str) -> Result<Self, String> {
        let rows: Vec<_> = text.split_whitespace().collect();
        let Some((first, later @ [_, ..])) = rows.split_first() else {
            return Err("usage: trail [W0,W1,W2,W3 W0,W2...]".into());
        };
        let words = parse_words(first, "W0,W1,W2,W3")?;
        if words == [0; 4] {
            return Err("the plaintexts must differ".into());
        }
        let plaintexts = Difference::between([0; 4], words);

        let mut rounds = Vec::new();
        let mut before = plaintexts.xor;
        for (number, row) in (1..).zip(later) {
            let after = parse_words(row, "W0,W2")?;
            let inputs = Inputs::new(before).map_err(|e| format!("before round {number}, {e}"))?;
            rounds.push(Round {
                inputs,
                before,
                after,
            });
            before = after;
        }
        Ok(Self { plaintexts, rounds })
    }
}

impl Round {
    /// The weight with which a random permutation gives a difference that this round can end in.
    ///
    /// The round fixes the XOR differences in the new W1 and W3. As a modular difference, each of
    /// their bits can have either sign, except the top one.
    pub fn random_weight(&self) -> u32 {
        let w1 = self.after[0].rotate_left(29) ^ self.before[0];
        let w3 = self.after[1].rotate_left(15) ^ self.before[1];
        256 - (w1 << 1).count_ones() - (w3 << 1).count_ones()
    }
}

fn parse_words<const N: usize>(row: &str, form: &str) -> Result<[u64; N], String> {
    let words = row
        .split(',')
        .map(|word| u64::from_str_radix(word, 16).ok());
    let words = words.collect::<Option<Vec<_>>>();
    let words = words.and_then(|words| words.try_into().ok());
    words.ok_or_else(|| format!("expected {form} as 64-bit words in hexadecimal, not {row:?}"))
}
