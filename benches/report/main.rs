//! Prints every ratio as Markdown.

mod timing;
#[path = "../workloads/mod.rs"]
mod workloads;

use std::time::Duration;

fn main() {
    let filter = std::env::args()
        .skip(1)
        .find(|a| a != "--bench")
        .unwrap_or_default();
    for table in workloads::tables() {
        for mut row in table.rows {
            if !filter
                .split('|')
                .any(|f| format!("{} {}", table.title, row.name).contains(f))
            {
                continue;
            }
            let [speed, peer] =
                timing::speeds([&mut row.work, &mut row.peer], Duration::from_millis(100));
            println!(
                "| {} | {speed:.2} | {:.2} | {peer:.3} {}",
                row.name,
                speed / peer,
                &table.peer[..0]
            );
        }
    }
}
