//! FALCON, from the public types down to F.

mod cipher;
mod constants;
mod ctr;
mod f;
pub mod hazmat;
mod jobs;
mod kernels;
mod key_init;
mod key_schedule;
mod pair;
mod plans;
mod round;
mod rounds;
mod vartime;

pub use self::cipher::Falcon256;
pub use ctr::{Falcon256Ctr, FalconCtr};
pub use key_init::KeyInitBits;
pub use vartime::Falcon256Vartime;

const BLOCK_BYTES: usize = 32;
