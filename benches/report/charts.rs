//! What each chart of the manual shows.

use crate::chart::{Chart, Line, line};
use harness::Filter;
use plotters::style::RGBColor;
use std::error::Error;
use workloads::baseline::baseline;
#[cfg(feature = "aead")]
use workloads::bursts::aead::{Rival, seal_together};
use workloads::calls::{cbc_decrypt, decrypt_blocks};
use workloads::falcon::{cbc, ctr, falcon};

const DARK_BLUE: RGBColor = RGBColor(0, 90, 181);
const LIGHT_BLUE: RGBColor = RGBColor(86, 180, 233);
const SEA_GREEN: RGBColor = RGBColor(0, 158, 115);
const ORANGE: RGBColor = RGBColor(213, 94, 0);
const GREY: RGBColor = RGBColor(110, 110, 110);

const BASELINE: Line = line("Table method, in bulk", GREY, |_| baseline());

const CHARTS: &[Chart] = &[
    Chart {
        title: "One CTR message",
        file: "docs/speed.svg",
        powers: 5..=16,
        unit: 1,
        lines: [
            line("Falcon256Ctr::apply_once", SEA_GREEN, ctr::apply_once),
            line("Falcon256Ctr", DARK_BLUE, ctr::falcon_message),
            line("Falcon256, ctr crate", LIGHT_BLUE, ctr::ctr_crate_message),
            line("Hardware AES-256, ctr", ORANGE, ctr::aes_message),
            BASELINE,
        ],
    },
    Chart {
        title: "CBC decryption",
        file: "docs/cbc.svg",
        powers: 5..=16,
        unit: 32,
        lines: [
            line("decrypt_blocks, with no mode", SEA_GREEN, |len| {
                decrypt_blocks(falcon(), len)
            }),
            line("Falcon256CbcDec", DARK_BLUE, cbc::falcon_cbc_decrypt),
            line("Falcon256, cbc crate", LIGHT_BLUE, |len| {
                cbc_decrypt(falcon(), len)
            }),
            line("Hardware AES-256, cbc", ORANGE, cbc::aes_cbc_decrypt),
            BASELINE,
        ],
    },
    #[cfg(feature = "aead")]
    Chart {
        title: "Sealing bursts of 64 messages",
        file: "docs/bursts.svg",
        powers: 4..=14,
        unit: 1,
        lines: [
            line("many::seal", DARK_BLUE, seal_together),
            line("Falcon256Ocb, a call each", LIGHT_BLUE, |len| {
                Rival::Ocb.seal(len)
            }),
            line("aes-gcm, a call each", ORANGE, |len| {
                Rival::AesGcm.seal(len)
            }),
            line("ocb3, a call each", SEA_GREEN, |len| Rival::Ocb3.seal(len)),
            line("ring, a call each", GREY, |len| Rival::Ring.seal(len)),
        ],
    },
];

pub fn draw(filter: &mut Filter) -> Result<(), Box<dyn Error>> {
    let mut chosen = CHARTS.iter().filter(|chart| filter.accepts(chart.title));
    chosen.try_for_each(Chart::draw)
}
