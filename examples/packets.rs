//! Seals a mix of packets in bursts, damages some, and opens them. It prints the rates beside
//! those of a call for each packet.
//!
//! ```text
//! cargo run --release --features aead --example packets
//! ```

mod common;

use common::{Result, exit_status};
use falcon_cipher::aead::{AeadInOut, KeyInit, Nonce, Tag};
use falcon_cipher::cipher::zeroize::Zeroizing;
use falcon_cipher::{Backend, Falcon256Ocb, many};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// The "simple IMIX" that routers are tested with: seven small packets, four medium and one large.
const SIZES: [usize; 12] = [40, 576, 40, 40, 576, 40, 1500, 40, 576, 40, 576, 40];
const PACKETS: usize = 20 * SIZES.len();
/// One packet in so many is damaged on the way.
const DAMAGED_EVERY: usize = 47;

#[derive(Clone, Default, PartialEq)]
struct Packet {
    nonce: Nonce<Falcon256Ocb>,
    header: [u8; 13],
    body: Vec<u8>,
    tag: Tag<Falcon256Ocb>,
    refused: bool,
}

fn seal_burst(aead: &Falcon256Ocb, packets: &mut [Packet]) {
    let burst = packets
        .iter_mut()
        .map(|p| (p.nonce, &p.header[..], &mut p.body[..], &mut p.tag));
    many::seal(aead, burst);
}

fn seal_each(aead: &Falcon256Ocb, packets: &mut [Packet]) {
    for p in packets {
        let sealed = aead.encrypt_inout_detached(&p.nonce, &p.header, p.body.as_mut_slice().into());
        p.tag = sealed.expect("sealing never fails");
    }
}

fn open_burst(aead: &Falcon256Ocb, packets: &mut [Packet]) {
    let burst = packets
        .iter_mut()
        .map(|p| (p.nonce, &p.header[..], &mut p.body[..], &p.tag));
    let refusals: Vec<_> = many::open(aead, burst)
        .map(|opened| opened.is_err())
        .collect();
    for (packet, refused) in packets.iter_mut().zip(refusals) {
        packet.refused = refused;
    }
}

fn open_each(aead: &Falcon256Ocb, packets: &mut [Packet]) {
    for p in packets {
        let body = p.body.as_mut_slice().into();
        p.refused = aead
            .decrypt_inout_detached(&p.nonce, &p.header, body, &p.tag)
            .is_err();
    }
}

type Way = fn(&Falcon256Ocb, &mut [Packet]);

/// Times the two `ways` in turn on copies of `packets`, prints their best rates, and returns the
/// result that they agree on.
fn race(
    verb: &str,
    aead: &Falcon256Ocb,
    packets: &[Packet],
    ways: [Way; 2],
) -> Result<Vec<Packet>> {
    let (mut best, mut results) = ([Duration::MAX; 2], [Vec::new(), Vec::new()]);
    let start = Instant::now();
    while results[0].is_empty() || start.elapsed() < Duration::from_millis(300) {
        for ((way, best), result) in ways.iter().zip(&mut best).zip(&mut results) {
            *result = packets.to_vec();
            let start = Instant::now();
            way(aead, result);
            *best = start.elapsed().min(*best);
        }
    }

    let [burst, each] = best.map(|time| packets.len() as f64 / time.as_secs_f64() / 1e3);
    println!(
        "{verb} {burst:.0} thousand packets a second in bursts, and {each:.0} with a call for each: \
         {:.1} times as many",
        burst / each
    );
    match results {
        [burst, each] if burst == each => Ok(burst),
        _ => Err("the burst differs from its single calls".into()),
    }
}

fn run() -> Result {
    let mut key = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *key)?;
    let aead = Falcon256Ocb::new((&*key).into());

    let mut plain = vec![Packet::default(); PACKETS];
    for (packet, &size) in plain.iter_mut().zip(SIZES.iter().cycle()) {
        packet.body.resize(size, 0);
        getrandom::fill(&mut packet.body)?;
        // Every packet needs a nonce of its own. It is no secret: send it with the packet.
        getrandom::fill(&mut packet.nonce)?;
    }
    println!("Back end: {}", Backend::default().name());
    println!("{PACKETS} packets of 40, 576 and 1500 bytes, each with a 13-byte header");

    let mut sent = race("Sealed", &aead, &plain, [seal_burst, seal_each])?;
    for packet in sent.iter_mut().step_by(DAMAGED_EVERY) {
        packet.body[0] ^= 1;
    }
    let received = race("Opened", &aead, &sent, [open_burst, open_each])?;

    for (i, packet) in received.iter().enumerate() {
        let damaged = i % DAMAGED_EVERY == 0;
        let expected = if damaged { &sent[i] } else { &plain[i] };
        if packet.refused != damaged || packet.body != expected.body {
            return Err(format!("packet {i} came out wrong").into());
        }
    }
    let refused = received.iter().filter(|packet| packet.refused).count();
    println!(
        "The {refused} damaged packets were refused, and kept their ciphertext. The rest are as sent."
    );
    Ok(())
}

fn main() -> ExitCode {
    exit_status(run())
}
