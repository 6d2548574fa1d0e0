//! Times every workload in turn with its peer, and prints the ratios as Markdown.
//!
//! ```text
//! cargo bench --bench report --all-features -- [OPTION] [FILTER]
//! ```
//!
//! | Option | Does | The filter is part of |
//! |---|---|---|
//! | None | Prints the tables | A title, such as `bursts` |
//! | `--sweep` | Finds the worst steps between lengths | An interface, such as `ocb` |
//! | `--sweep-bursts` | Finds the worst bursts | A function or a back end |
//! | `--chart` | Redraws the charts in `docs/` | A title, such as `cbc` |

mod chart;
mod charts;
mod sweep_bursts;
mod sweep_lengths;

use harness::Filter;
use std::error::Error;

fn print_tables(filter: &mut Filter) {
    for comparison in workloads::tables() {
        if filter.accepts(comparison.table.title) {
            comparison.print();
        }
    }
    let table = workloads::falcon::backends::by_stack_position();
    if filter.accepts(table.title) {
        table.print_worst_positions();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo adds `--bench`. Without it, this is `cargo test --all-targets`, in a debug build.
    let (from_cargo, arguments): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|argument| argument == "--bench");
    if from_cargo.is_empty() {
        println!("The report runs only under `cargo bench`.");
        return Ok(());
    }
    let (options, words): (Vec<_>, Vec<_>) = arguments
        .iter()
        .map(String::as_str)
        .partition(|argument| argument.starts_with('-'));
    let mut filter = Filter::new(&words.join(" "));

    println!(
        "Default back end: `{}`.",
        falcon_cipher::Backend::default().name()
    );
    workloads::baseline::print_cross_check();
    match options[..] {
        [] => print_tables(&mut filter),
        ["--sweep"] => sweep_lengths::print(&mut filter),
        ["--sweep-bursts"] => sweep_bursts::print(&mut filter),
        ["--chart"] => charts::draw(&mut filter)?,
        _ => return Err("the arguments are [--sweep | --sweep-bursts | --chart] [FILTER]".into()),
    }
    filter.finish();
    if !cfg!(all(
        feature = "aead",
        feature = "cipher04",
        feature = "mystrium",
        feature = "rc6"
    )) {
        println!("\n`--all-features` adds OCB, SIV, `ctr` 0.9, Mystrium and RC6.");
    }
    Ok(())
}
