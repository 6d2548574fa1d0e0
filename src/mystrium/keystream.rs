//! Xymmer's output as a stream that can seek.

use super::STATE_BYTES;
use super::blocks::STAGE_BLOCKS;
use super::expansion::{STAGE_BYTES, skip_stages, xor_stages};
use super::g512::{self, State};
use crate::backend::Backend;
use crate::simd::Data;
use crate::traits::stream::{Generator, Stream, stream_cipher_traits};
use crate::wipe::{Secret, Stack, guard};
use cipher::{AlgorithmName, StreamCipherError};
use core::fmt;

/// The most bytes that one seek may skip.
const FARTHEST_SKIP: u128 = 1 << 40;

/// The output of a [`Deck`](super::Deck).
///
/// The output comes in stages of 2048 bytes, each derived from the one before. The first use after
/// a seek therefore takes one step for every stage skipped. It counts from the nearest of these
/// that is not beyond it: the end of the last call, the start of that call, the last seek that was
/// read from, and the start of the stream.
///
/// `try_seek` refuses a position that needs more than 2⁴⁰ bytes of skipping, and stays where it was.
/// That much still takes seconds, so do not seek to a position that an attacker chose.
///
/// ```
/// use falcon_cipher::cipher::{StreamCipher, StreamCipherSeek};
/// # let xymmer = falcon_cipher::mystrium::Xymmer::new((&[7; 32]).into());
///
/// let mut stream = xymmer.start(b"nonce").keystream();
/// let (mut all, mut end) = ([0; 5000], [0; 10]);
/// stream.write_keystream(&mut all);
/// stream.seek(4990u64);
/// stream.write_keystream(&mut end);
/// assert_eq!(end, all[4990..]);
/// ```
pub struct Keystream {
    stages: Stages,
    stream: Stream<STATE_BYTES>,
}

impl Keystream {
    #[inline(always)]
    pub(super) fn new(digest: &State, backend: Backend) -> Self {
        Self {
            stages: Stages::new(digest, backend),
            stream: Stream::new(),
        }
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut Stream<STATE_BYTES>, impl Generator) {
        (&mut self.stream, &mut self.stages)
    }
}

impl Clone for Keystream {
    #[inline]
    fn clone(&self) -> Self {
        guard!(|_| Self {
            stages: self.stages.clone(),
            stream: self.stream.clone(),
        })
    }
}

impl AlgorithmName for Keystream {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Xymmer")
    }
}

stream_cipher_traits!(impl[] Keystream);

/// The places that the stream remembers, as indices into [`Stages`].
const START: usize = 0;
const LAST_SEEK: usize = 1;
const LAST_CALL: usize = 2;
const LATEST: usize = 3;

/// The states of the remembered stages.
struct Stages {
    states: Secret<[State; 4]>,
    /// How many steps each state is from the digest. The first stage of output is one step on.
    /// A seek or a call that has 0 here is not remembered yet.
    steps: [u64; 4],
    /// The steps to a seek that no call has followed yet.
    sought: Option<u64>,
    backend: Backend,
}

impl Clone for Stages {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            states: self.states.clone(),
            ..*self
        }
    }
}

/// The steps from the digest to the stage of `block`.
#[inline(always)]
fn steps_to(block: u128) -> u64 {
    u64::try_from(block / STAGE_BLOCKS as u128 + 1).unwrap_or(u64::MAX)
}

impl Stages {
    #[inline(always)]
    fn new(digest: &State, backend: Backend) -> Self {
        let digest = g512::copy(digest);
        let (states, steps) = (Secret([digest, [0; 8], [0; 8], digest]), [0; 4]);
        Self {
            states,
            steps,
            sought: None,
            backend,
        }
    }

    /// The last remembered place that is at most `steps` from the digest.
    #[inline(always)]
    fn nearest(&self, steps: u64) -> usize {
        let mut best = START;
        for place in [LAST_SEEK, LAST_CALL, LATEST] {
            if self.steps[best] < self.steps[place] && self.steps[place] <= steps {
                best = place;
            }
        }
        best
    }

    /// Keeps the latest stage in `place`, unless what is there is only a step before it.
    #[inline(always)]
    fn remember(&mut self, place: usize) {
        if self.steps[LATEST].wrapping_sub(self.steps[place]) > 1 {
            (self.states[place], self.steps[place]) = (self.states[LATEST], self.steps[LATEST]);
        }
    }

    /// Makes the stage that is `steps` from the digest the latest, unless the one before it is.
    /// [`xor_stages`] takes that last step itself, which spares a short message the search here.
    #[inline(always)]
    fn go_to(&mut self, stack: &Stack, steps: u64) {
        if steps.wrapping_sub(self.steps[LATEST]) > 1 {
            let nearest = self.nearest(steps);
            self.states[LATEST] = self.states[nearest];
            skip_stages(stack, &mut self.states[LATEST], steps - self.steps[nearest]);
            self.steps[LATEST] = steps;
        }
    }
}

impl Generator for &mut Stages {
    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    fn batch_bytes(&self) -> usize {
        16 * STATE_BYTES
    }

    #[inline(always)]
    fn apply(&mut self, stack: &Stack, first: u128, data: &mut Data<'_, '_>) {
        self.go_to(stack, steps_to(first));
        let behind = self.steps[LATEST] != steps_to(first);
        self.steps[LATEST] = steps_to(first + (data.len().saturating_sub(1) / STATE_BYTES) as u128);
        let index = first as usize % STAGE_BLOCKS;
        xor_stages(
            stack,
            self.backend,
            &mut self.states[LATEST],
            index + usize::from(behind) * STAGE_BLOCKS,
            data,
        );
    }

    /// The buffer ends with its stage. A call that starts in the buffer so starts in the latest
    /// stage, and has that state to remember.
    #[inline(always)]
    fn most_to_buffer(&self, first: u128) -> usize {
        (STAGE_BLOCKS - first as usize % STAGE_BLOCKS) * STATE_BYTES
    }

    fn seek(&mut self, position: u128) -> Result<(), StreamCipherError> {
        let steps = steps_to(position / STATE_BYTES as u128);
        let nearest = self.nearest(steps);
        let stage_start = u128::from(self.steps[nearest].saturating_sub(1)) * STAGE_BYTES as u128;
        if position - stage_start > FARTHEST_SKIP {
            return Err(StreamCipherError);
        }
        self.sought = Some(steps);
        Ok(())
    }

    #[inline(always)]
    fn begin_call(&mut self, stack: &Stack, first: u128) {
        if let Some(steps) = self.sought.take() {
            self.go_to(stack, steps);
            self.remember(LAST_SEEK);
        }
        self.go_to(stack, steps_to(first));
        self.remember(LAST_CALL);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cipher::{StreamCipher, StreamCipherSeek};

    /// Starting again would give the same bytes, only slowly. So this spoils the digest, after
    /// which a stream that went back to it gives other bytes.
    #[test]
    fn going_back_to_the_last_call_or_seek_does_not_start_again() {
        let new = || Keystream::new(&[7; 8], Backend::default());
        let mut whole = vec![0; 70_000];
        new().write_keystream(&mut whole);
        let read = |stream: &mut Keystream, len| {
            let (position, mut part) = (stream.current_pos::<usize>(), vec![0; len]);
            stream.write_keystream(&mut part);
            part == whole[position..][..len]
        };

        for len in [1, 100, 1000, 2048, 3000, 4096] {
            let mut stream = new();
            assert!(read(&mut stream, 8193));
            stream.stages.states[..LATEST].fill([0; 8]);
            for _ in 0..4 {
                let start = stream.current_pos::<usize>();
                assert!(read(&mut stream, len));
                stream.seek(start);
                assert!((0..2).all(|_| read(&mut stream, len)));
                stream.seek(start);
                assert!((0..3).all(|_| read(&mut stream, len)));
            }
            stream.seek(0u32);
            assert!(!read(&mut stream, 16));
        }
    }

    #[test]
    fn the_limit_on_skipping_counts_from_the_nearest_stage() {
        let mut stream = Keystream::new(&[7; 8], Backend::default());
        assert!(stream.try_seek(FARTHEST_SKIP + 1).is_err());
        stream.write_keystream(&mut [0; 2 * STAGE_BYTES + 1]);
        assert!(
            stream
                .try_seek(FARTHEST_SKIP + 2 * STAGE_BYTES as u128 + 1)
                .is_err()
        );
        assert!(
            stream
                .try_seek(FARTHEST_SKIP + 2 * STAGE_BYTES as u128)
                .is_ok()
        );
    }
}
