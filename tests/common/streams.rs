//! What every seekable stream cipher must do.

use super::{at_offset, pattern, xor};
use falcon_cipher::cipher::{StreamCipher, StreamCipherSeek};
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub enum Step {
    Apply(usize),
    ApplyApart(usize),
    Write(usize),
    Seek(usize),
}

/// No sequence of [`steps`] goes beyond this position.
pub const FARTHEST: usize = 5000 + 10 * 2600;

pub fn steps() -> impl Strategy<Value = Vec<Step>> {
    let len = || prop_oneof![0..70usize, 0..2600usize, (0..40usize).prop_map(|n| 64 * n)];
    let step = prop_oneof![
        3 => len().prop_map(Step::Apply),
        1 => len().prop_map(Step::ApplyApart),
        1 => len().prop_map(Step::Write),
        1 => (0..5000usize).prop_map(Step::Seek),
    ];
    prop::collection::vec(step, 1..=10)
}

/// Checks that `stream`, taken through `steps`, gives `keystream`.
pub fn check_steps(
    mut stream: impl StreamCipher + StreamCipherSeek,
    keystream: &[u8],
    steps: &[Step],
) {
    let mut position = 0;
    for step in steps {
        position = match *step {
            Step::Seek(to) => {
                stream.seek(to);
                to
            }
            Step::Apply(len) | Step::ApplyApart(len) | Step::Write(len) => {
                let input = pattern(len);
                let output = at_offset(position % 64, &input, |data| match step {
                    Step::Apply(_) => stream.apply_keystream(data),
                    Step::Write(_) => stream.write_keystream(data),
                    _ => {
                        data.fill(0xee);
                        stream.apply_keystream_b2b(&input, data);
                    }
                });
                let found = match step {
                    Step::Write(_) => output,
                    _ => xor(&output, &input),
                };
                assert_eq!(
                    found,
                    keystream[position..][..len],
                    "{step:?} at {position}"
                );
                position + len
            }
        };
        assert_eq!(stream.current_pos::<usize>(), position);
    }
}

/// Checks that impossible positions are errors which leave a new `stream` where it was.
pub fn check_position_errors(mut stream: impl StreamCipher + StreamCipherSeek) {
    stream.seek(7u32);
    for negative in [-1, -32, -33, -64, i32::MIN] {
        assert!(stream.try_seek(negative).is_err());
        assert_eq!(stream.current_pos::<i32>(), 7);
    }
    assert!(
        stream
            .try_apply_keystream_b2b(&[0; 3], &mut [0; 4])
            .is_err()
    );
    assert_eq!(stream.current_pos::<i32>(), 7);

    stream.seek(u32::MAX);
    assert_eq!(stream.current_pos::<u32>(), u32::MAX);
    assert!(stream.try_current_pos::<i32>().is_err());
    stream.seek(1u64 << 32);
    assert!(stream.try_current_pos::<u32>().is_err());
}
