//! Times workloads side by side, and prints the results as Markdown. It names no cipher, so two
//! versions of the crate can share it in one process.

mod comparison;
mod filter;
mod host;
pub mod regressions;
pub mod stack;
mod table;
pub mod timing;
mod work;

pub use comparison::{Comparison, Pair};
pub use filter::Filter;
pub use host::print_line;
pub use table::{Cell, Table};
pub use work::{KIB, MIB, Work, size, sizes};
