//! What the drivers share.

use falcon_cipher::Backend;
use subjects::{Input, SUBJECTS, Subject};

/// The back ends of this CPU, which must be those that the script expects.
pub fn backends() -> Vec<Backend> {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    assert_eq!(Ok(names.join(" ")), std::env::var("EXPECTED_BACKENDS"));
    Backend::available().collect()
}

/// Every subject, on every back end that it has.
pub fn cases() -> Vec<(&'static Subject, Backend)> {
    let on_backends = |subject: &'static Subject| {
        let count = if subject.has_backends { usize::MAX } else { 1 };
        backends()
            .into_iter()
            .take(count)
            .map(move |backend| (subject, backend))
    };
    SUBJECTS.iter().flat_map(on_backends).collect()
}

/// Enough for a key, and for two buffers of any subject.
pub type Secrets = [u8; 4096];

struct Discard;

impl std::fmt::Write for Discard {
    fn write_str(&mut self, _: &str) -> std::fmt::Result {
        Ok(())
    }
}

/// Runs `subject` at each of its lengths, and checks that it ran to its end.
#[inline(never)]
pub fn run(subject: &Subject, backend: Backend, secrets: &mut Secrets) {
    // The counter wraps within the longest message.
    let mut iv = [0xff; 32];
    iv[31] -= 44;
    let (key, buffers) = secrets.split_at_mut(32);
    for &len in subject.lengths {
        let (data, source) = buffers[..2 * len].split_at_mut(len);
        let text = &mut Discard;
        let mut input = Input {
            backend,
            key,
            data,
            source,
            iv: &iv,
            number: 253,
            text,
        };
        assert!(
            (subject.run)(&mut input).is_some(),
            "{} gave up",
            subject.name
        );
    }
}
