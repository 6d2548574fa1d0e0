//! Times every workload in turn with its peer, and prints the ratios as Markdown.
//!
//! ```text
//! cargo bench --bench report --all-features               every table
//! cargo bench --bench report --all-features -- bulk       the tables with that in their title
//! cargo bench --bench report --all-features -- --sweep    the worst steps in cost between lengths
//! cargo bench --bench report -- --chart                   redraws docs/speed.svg
//! ```

mod chart;
mod sweep;
mod tables;
mod timing;
#[path = "../workloads/mod.rs"]
mod workloads;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = std::env::args()
        .skip(1)
        .find(|argument| argument != "--bench");
    println!(
        "Default back end: `{}`.",
        falcon_cipher::Backend::default().name()
    );
    match argument.as_deref().unwrap_or_default() {
        "--sweep" => sweep::print(),
        "--chart" => chart::draw(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/speed.svg"))?,
        filter => {
            let tables = workloads::tables().into_iter();
            tables
                .filter(|table| table.title.contains(filter))
                .for_each(tables::print);
        }
    }
    if !cfg!(all(
        feature = "cipher04",
        feature = "mystrium",
        feature = "rc6"
    )) {
        println!("\n`--all-features` adds `ctr` 0.9, Mystrium and RC6.");
    }
    Ok(())
}
