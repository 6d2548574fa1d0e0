//! Every length up to 4 KiB through each interface, looking for one that costs too much.

use harness::stack::Position;
use harness::timing::Sampler;
use harness::{Filter, KIB, MIB, Work};
#[cfg(feature = "aead")]
use workloads::aead::{
    calls::{authenticate, open, seal},
    ocb::ocb,
    siv::siv,
};
use workloads::calls::{cbc_decrypt, cbc_encrypt, decrypt_blocks, encrypt_blocks};
use workloads::falcon::{blocks, cbc, ctr, falcon};

struct Interface {
    name: &'static str,
    least: usize,
    unit: usize,
    work: fn(usize) -> Work,
}

fn interfaces() -> Vec<Interface> {
    let every = |unit, name, work| Interface {
        name,
        least: unit,
        unit,
        work,
    };
    #[cfg(feature = "mystrium")]
    let sectors = |name, work| Interface {
        least: 129,
        ..every(1, name, work)
    };
    vec![
        every(32, "`encrypt_blocks`", |len| encrypt_blocks(falcon(), len)),
        every(32, "`decrypt_blocks`", |len| decrypt_blocks(falcon(), len)),
        every(32, "`hazmat::encrypt_blocks`", blocks::hazmat_encrypt),
        every(32, "`hazmat::decrypt_blocks`", blocks::hazmat_decrypt),
        #[cfg(feature = "aead")]
        every(1, "OCB sealing", |len| seal(ocb(), len)),
        #[cfg(feature = "aead")]
        every(1, "OCB opening", |len| open(ocb(), len)),
        #[cfg(feature = "aead")]
        every(1, "OCB associated data", |len| authenticate(ocb(), len)),
        #[cfg(feature = "aead")]
        every(1, "SIV sealing", |len| seal(siv(), len)),
        #[cfg(feature = "aead")]
        every(1, "SIV opening", |len| open(siv(), len)),
        every(1, "`Falcon256Ctr::apply_once`", ctr::apply_once),
        every(1, "`Falcon256Ctr` message", ctr::falcon_message),
        every(1, "`Falcon256Ctr` update", ctr::falcon_update),
        every(1, "`ctr` 0.10 message", ctr::ctr_crate_message),
        every(32, "`Falcon256CbcDec`", cbc::falcon_cbc_decrypt),
        every(32, "`cbc` decryption", |len| cbc_decrypt(falcon(), len)),
        every(32, "`cbc` encryption", |len| cbc_encrypt(falcon(), len)),
        #[cfg(feature = "mystrium")]
        sectors("`Mystrium`", workloads::mystrium::sector),
        #[cfg(feature = "mystrium")]
        sectors("`MystriumWithCache`", workloads::mystrium::cached_sector),
        #[cfg(feature = "mystrium")]
        every(1, "Xymmer message", workloads::mystrium::xymmer_message),
        #[cfg(feature = "rc6")]
        every(16, "RC6 `encrypt_blocks`", |len| {
            encrypt_blocks(workloads::rc6::rc6(), len)
        }),
    ]
}

/// The time of one call.
#[derive(Clone, Copy)]
struct Cost {
    len: usize,
    nanoseconds: f64,
}

impl Interface {
    /// The least cost of each length. Each pass is from another stack position, and the passes are
    /// far apart, so that neither a bad position nor a busy moment spoils every sample of a length.
    fn costs(&self, lengths: impl Iterator<Item = usize>, passes: usize) -> Vec<Cost> {
        let nanoseconds = f64::INFINITY;
        let mut costs: Vec<_> = lengths.map(|len| Cost { len, nanoseconds }).collect();
        for position in Position::spread(passes) {
            for cost in &mut costs {
                let speed = Sampler::new(&mut (self.work)(cost.len)).speed_at(position);
                cost.nanoseconds = cost.nanoseconds.min(cost.len as f64 / speed);
            }
        }
        costs
    }

    fn print_row(&self) {
        let costs = self.costs((self.least..=4 * KIB).step_by(self.unit), 5);
        let mut steps: Vec<_> = costs.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let growth = |(from, to): &(Cost, Cost)| to.nanoseconds / from.nanoseconds;
        steps.sort_by(|a, b| growth(a).total_cmp(&growth(b)));
        let [rise, fall] = [steps[steps.len() - 1], steps[0]].map(|(from, to)| {
            let (before, after) = (from.nanoseconds, to.nanoseconds);
            format!("{before:.0} ns at {} B, {after:.0} at {}", from.len, to.len)
        });
        let long = self.costs([64 * MIB].into_iter(), 1)[0];
        let speed = long.len as f64 / long.nanoseconds;
        println!("| {} | {rise} | {fall} | {speed:.2} |", self.name);
    }
}

pub fn print(filter: &mut Filter) {
    println!("\n| | Largest rise to the next length | Largest fall | GB/s at 64 MiB |");
    println!("|---|---|---|--:|");
    for interface in interfaces() {
        if filter.accepts(interface.name) {
            interface.print_row();
        }
    }
}
