//! Times every workload in turn with its peer, and prints the ratios as Markdown.
//!
//! ```text
//! cargo bench --bench report --all-features                   every table
//! cargo bench --bench report --all-features -- bulk           the tables with that in their title
//! cargo bench --bench report --all-features -- --sweep        the worst steps between lengths
//! cargo bench --bench report --all-features -- --sweep ocb    only the interfaces with that name
//! cargo bench --bench report -- --chart                       redraws the charts in docs/
//! cargo bench --bench report -- --chart cbc                   redraws one of them
//! ```

mod chart;
mod sweep;

use harness::Filter;
use std::error::Error;

fn print_tables(filter: &mut Filter) {
    for comparison in workloads::tables() {
        if filter.accepts(comparison.table.title) {
            comparison.print();
        }
    }
    let table = workloads::falcon::by_stack_position();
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
    match options[..] {
        [] => print_tables(&mut filter),
        ["--sweep"] => sweep::print(&mut filter),
        ["--chart"] => chart::draw(&mut filter)?,
        _ => return Err("the arguments are [--sweep | --chart] [FILTER]".into()),
    }
    filter.finish();
    if !cfg!(all(
        feature = "aead",
        feature = "cipher04",
        feature = "mystrium",
        feature = "rc6"
    )) {
        println!("\n`--all-features` adds OCB, `ctr` 0.9, Mystrium and RC6.");
    }
    Ok(())
}
