//! FALCON. Each part below uses only those after it:
//!
//! | Part | Job |
//! |---|---|
//! | `many` | Bursts of messages |
//! | `modes` | CTR, CBC decryption, OCB and SIV |
//! | `cipher`, `vartime`, `hazmat` | The block cipher's public types |
//! | `gather` | Fills a batch with blocks from several places |
//! | `blocks` | Encrypts and decrypts whole blocks |
//! | `batch` | Cuts a message into batches, and runs all the rounds on each |
//! | `keys` | The key schedule |
//! | `round` | The steps of one round |
//! | `layout` | Where the words of a block lie in registers |
//! | `f` | The function F, as several circuits |

mod batch;
mod blocks;
mod cipher;
mod f;
mod gather;
pub mod hazmat;
mod keys;
mod layout;
pub mod many;
mod modes;
mod round;
#[cfg(test)]
mod tests;
mod vartime;

pub use self::cipher::Falcon256;
pub use keys::KeyInitBits;
pub use modes::*;
pub use vartime::Falcon256Vartime;

const BLOCK_BYTES: usize = 32;
