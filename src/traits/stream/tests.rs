//! How much keystream is made, and when. The bytes themselves are tested through the ciphers.

use super::*;

/// Records each request as its first block and its length.
#[derive(Default)]
struct Requests(Vec<(u128, usize)>);

impl Generator for Requests {
    fn backend(&self) -> Backend {
        Backend::default()
    }

    fn batch_bytes(&self) -> usize {
        256
    }

    fn apply(&mut self, _: &Stack, first: u128, data: &mut Data<'_, '_>) {
        self.0.push((first, data.len()));
        data.get_out().fill(0xff);
    }
}

fn requests(stream: &mut Stream<32>, len: usize) -> Vec<(u128, usize)> {
    let mut requests = Requests::default();
    let mut bytes = vec![0; len];
    let data = &mut bytes.as_mut_slice().into();
    if !stream.try_short(data) {
        guard!(|stack| stream.apply(stack, &mut requests, data));
    }
    requests.0
}

#[test]
fn a_first_call_makes_only_what_it_needs() {
    assert_eq!(requests(&mut Stream::new(), 300), [(0, 300)]);

    let mut stream = Stream::new();
    stream.seek(&mut Requests::default(), 100u32).unwrap();
    assert_eq!(requests(&mut stream, 30), [(3, 64)]);
}

#[test]
fn the_buffer_grows_with_use() {
    let mut stream = Stream::new();
    requests(&mut stream, 32);
    assert_eq!(requests(&mut stream, 40), [(1, 128)]);
    assert_eq!(requests(&mut stream, 88), []);
    assert_eq!(requests(&mut stream, 1), [(5, 256)]);
}

#[test]
fn long_later_calls_make_whole_batches() {
    let mut stream = Stream::new();
    requests(&mut stream, 32);
    assert_eq!(requests(&mut stream, 600), [(1, 512), (17, 128)]);
    assert_eq!(requests(&mut stream, 40), []);
    assert_eq!(requests(&mut stream, 1), [(21, 256)]);
}

/// Xymmer can only go back by starting again, so a short skip must not ask for an earlier block.
#[test]
fn a_seek_within_the_buffer_keeps_it_and_one_beyond_wipes_it() {
    let mut stream = Stream::new();
    requests(&mut stream, 32);
    requests(&mut stream, 1);
    stream.seek(&mut Requests::default(), 32 + 63u32).unwrap();
    assert_eq!(requests(&mut stream, 1), []);

    stream.seek(&mut Requests::default(), 32 + 64u32).unwrap();
    assert_eq!(stream.buffer.bytes.unwrap().0, [0; BUFFER_BYTES]);
    assert_eq!(requests(&mut stream, 1), [(3, 1)]);
}
