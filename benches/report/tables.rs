//! Timing a table and printing it.

use crate::timing::speeds;
use crate::workloads::Table;
use std::time::Duration;

const TIME_PER_CELL: Duration = Duration::from_millis(120);

/// The distinct names, in the order that they first appear.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    names.fold(Vec::new(), |mut seen, name| {
        if !seen.contains(name) {
            seen.push(name.clone());
        }
        seen
    })
}

pub fn print(mut table: Table) {
    let rows = distinct(table.cells.iter().map(|cell| &cell.row));
    let columns = distinct(table.cells.iter().map(|cell| &cell.column));
    println!("\n### {}\n", table.title);
    println!(
        "Speed as a multiple of {}, with GB/s in brackets.\n",
        table.peer
    );
    println!(
        "| | {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len())
    );

    for row in &rows {
        print!("| {row} |");
        for column in &columns {
            let mut cells = table.cells.iter_mut();
            if let Some(cell) = cells.find(|cell| (&cell.row, &cell.column) == (row, column)) {
                let [speed, peer] = speeds([&mut cell.work, &mut cell.peer], TIME_PER_CELL);
                let places = |x| if x < 10.0 { 2 } else { 1 };
                let ratio = speed / peer;
                print!(" **{ratio:.*}** ({speed:.*})", places(ratio), places(speed));
            }
            print!(" |");
        }
        println!();
    }
}
