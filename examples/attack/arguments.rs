//! The command line, and the seed in the environment.

use fastrand::Rng;
use std::env;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Text that is not UTF-8 gets a replacement character, and so is refused like any other typo.
pub fn all() -> impl Iterator<Item = String> {
    let arguments = env::args_os().skip(1);
    arguments.map(|argument| argument.to_string_lossy().into_owned())
}

/// The number in `text`, or `default` if there is no text.
pub fn number<N: FromStr + PartialOrd + Display>(
    name: &str,
    text: Option<String>,
    range: RangeInclusive<N>,
    default: N,
) -> Result<N, String> {
    let Some(text) = text else { return Ok(default) };
    let (least, most) = (range.start(), range.end());
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{name} must be a number from {least} to {most}, not {text:?}"))
}

/// A generator seeded by the variable `SEED`, or by 0.
pub fn seeded_rng() -> Result<Rng, String> {
    let seed = env::var_os("SEED").map(|seed| seed.to_string_lossy().into_owned());
    number("SEED", seed, 0..=u64::MAX, 0).map(Rng::with_seed)
}
