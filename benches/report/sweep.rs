//! Every length up to 4 KiB through each interface, looking for one that costs too much.

use crate::timing::speeds;
use crate::workloads::{self, KIB, MIB, Work, falcon};
use std::time::Duration;

struct Interface {
    name: &'static str,
    least: usize,
    unit: usize,
    work: fn(usize) -> Work,
}

fn interfaces() -> Vec<Interface> {
    use workloads::{cbc_decrypt, cbc_encrypt, decrypt_blocks, encrypt_blocks};
    let every = |unit, name, work| Interface {
        name,
        least: unit,
        unit,
        work,
    };
    vec![
        every(32, "`encrypt_blocks`", |len| {
            encrypt_blocks(falcon::falcon(), len)
        }),
        every(32, "`decrypt_blocks`", |len| {
            decrypt_blocks(falcon::falcon(), len)
        }),
        every(1, "`Falcon256Ctr` message", falcon::falcon_message),
        every(1, "`Falcon256Ctr` update", falcon::falcon_update),
        every(1, "`ctr` 0.10 message", falcon::ctr_crate_message),
        every(32, "`cbc` decryption", |len| {
            cbc_decrypt(falcon::falcon(), len)
        }),
        every(32, "`cbc` encryption", |len| {
            cbc_encrypt(falcon::falcon(), len)
        }),
        #[cfg(feature = "mystrium")]
        Interface {
            least: 129,
            ..every(1, "Mystrium", workloads::mystrium::sector)
        },
        #[cfg(feature = "mystrium")]
        every(1, "Xymmer message", workloads::mystrium::xymmer_message),
        #[cfg(feature = "rc6")]
        every(16, "RC6 `encrypt_blocks`", |len| {
            encrypt_blocks(workloads::rc6::rc6(), len)
        }),
    ]
}

/// The time of one call at each length, in nanoseconds. The passes are far apart, so that a busy
/// moment cannot spoil every sample of a length.
fn times(interface: &Interface) -> Vec<(usize, f64)> {
    let lengths = (interface.least..=4 * KIB).step_by(interface.unit);
    let mut times: Vec<_> = lengths.map(|len| (len, f64::INFINITY)).collect();
    for _pass in 0..3 {
        for (len, best) in &mut times {
            let [speed] = speeds([&mut (interface.work)(*len)], Duration::ZERO);
            *best = best.min(*len as f64 / speed);
        }
    }
    times
}

pub fn print() {
    println!("\n| | Largest rise to the next length | Largest fall | GB/s at 64 MiB |");
    println!("|---|---|---|--:|");
    for interface in interfaces() {
        let times = times(&interface);
        let mut steps: Vec<_> = times.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let growth = |(from, to): &((usize, f64), (usize, f64))| to.1 / from.1;
        steps.sort_by(|a, b| growth(a).total_cmp(&growth(b)));
        let [rise, fall] = [steps[steps.len() - 1], steps[0]]
            .map(|(from, to)| format!("{:.0} ns at {} B, {:.0} at {}", from.1, from.0, to.1, to.0));
        let [speed] = speeds([&mut (interface.work)(64 * MIB)], Duration::ZERO);
        println!("| {} | {rise} | {fall} | {speed:.2} |", interface.name);
    }
}
