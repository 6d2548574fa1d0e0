//! The command line.

use super::place::Place::{self, StandardInput, StandardOutput};
use crate::common::Result;
use std::ffi::OsString;

const USAGE: &str = "usage: file keygen KEY | seal KEY INPUT OUTPUT | open KEY INPUT OUTPUT";

pub const HELP: &str = "\
usage: file keygen KEY               write a new key
       file seal KEY INPUT OUTPUT    encrypt and authenticate
       file open KEY INPUT OUTPUT    verify and decrypt

`-` is standard input or output. No file is ever replaced.
FALCON is a research cipher: do not trust it with sensitive data.
";

pub enum Command {
    Help,
    Keygen(Place),
    Seal(Places),
    Open(Places),
}

impl Command {
    /// Reads the arguments after the program's name.
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Self> {
        let words: Vec<_> = arguments.collect();
        if words.iter().any(|word| word == "--help" || word == "-h") {
            return Ok(Self::Help);
        }
        // Taken for an OUTPUT, an option would become a file that nobody expects.
        if let Some(option) = words.iter().find(|word| is_option(word)) {
            return Err(format!("unknown option {option:?}: for a file, put ./ before it").into());
        }
        let (verb, operands) = words.split_first().ok_or(USAGE)?;
        match (verb.to_str(), operands) {
            (Some("keygen"), [key]) => Ok(Self::Keygen(place(key, StandardOutput))),
            (Some("seal"), _) => Places::parse(operands).map(Self::Seal),
            (Some("open"), _) => Places::parse(operands).map(Self::Open),
            _ => Err(USAGE.into()),
        }
    }
}

pub struct Places {
    pub key: Place,
    pub input: Place,
    pub output: Place,
}

impl Places {
    fn parse(operands: &[OsString]) -> Result<Self> {
        let [key, input, output] = operands else {
            return Err(USAGE.into());
        };
        if key == "-" && input == "-" {
            return Err("KEY and INPUT cannot both be standard input".into());
        }
        Ok(Self {
            key: place(key, StandardInput),
            input: place(input, StandardInput),
            output: place(output, StandardOutput),
        })
    }
}

fn is_option(word: &OsString) -> bool {
    matches!(word.as_encoded_bytes(), [b'-', _, ..])
}

fn place(operand: &OsString, for_dash: Place) -> Place {
    match operand.to_str() {
        Some("-") => for_dash,
        _ => Place::Path(operand.into()),
    }
}
