//! FALCON. Each part below uses only those after it:
//!
//! | Part | Job |
//! |---|---|
//! | `cipher`, `vartime`, `hazmat`, `modes` | The public types |
//! | `batch` | Cuts a message into batches, and runs all the rounds on each |
//! | `keys` | The key schedule |
//! | `round` | One round, as the paper writes it |
//! | `layout` | Where the words of a block lie in registers |
//! | `f` | The function F, as several circuits |

mod batch;
mod cipher;
mod f;
pub mod hazmat;
mod keys;
mod layout;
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
