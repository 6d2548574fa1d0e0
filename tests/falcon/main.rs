//! FALCON through its public interface, on every back end of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod api;
mod backends;
mod cbc_decryption;
mod cbc_padding;
#[cfg(feature = "cipher04")]
mod cipher04;
mod counter_mode;
mod counter_packets;
mod hazmat;
mod known_answers;
mod matrix;
mod modes;
mod properties;
mod reference;
mod round_counts;

const VECTORS: &str = include_str!("../data/falcon.json");
