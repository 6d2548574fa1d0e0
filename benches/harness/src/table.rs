//! Tables of workloads, and printing them as Markdown.

use crate::Work;
use crate::host::print_line;
use crate::timing::worst_and_median;

pub struct Cell<T> {
    pub row: String,
    pub column: String,
    pub content: T,
}

pub struct Table<T> {
    pub title: &'static str,
    pub cells: Vec<Cell<T>>,
}

impl<T> Table<T> {
    pub fn new(title: &'static str) -> Self {
        let cells = Vec::new();
        Self { title, cells }
    }

    pub fn add(&mut self, row: impl ToString, column: impl ToString, content: T) {
        let (row, column) = (row.to_string(), column.to_string());
        self.cells.push(Cell {
            row,
            column,
            content,
        });
    }

    /// Takes the content of a cell out of the table.
    pub(crate) fn remove(&mut self, row: &str, column: &str) -> Option<T> {
        let mut cells = self.cells.iter();
        let index = cells.position(|cell| cell.row == row && cell.column == column)?;
        Some(self.cells.remove(index).content)
    }

    /// Prints each row as soon as `measure` has turned its cells into text.
    pub fn print(mut self, caption: &str, mut measure: impl FnMut(Cell<T>) -> String) {
        let rows = distinct(self.cells.iter().map(|cell| &cell.row));
        let columns = distinct(self.cells.iter().map(|cell| &cell.column));
        print_line(&format!("\n### {}\n\n{caption}\n", self.title));
        print_line(&format!("| | {} |", columns.join(" | ")));
        print_line(&format!("|---|{}", "--:|".repeat(columns.len())));

        for row in rows {
            let mut line = format!("| {row} |");
            for column in &columns {
                if let Some(content) = self.remove(&row, column) {
                    let (row, column) = (row.clone(), column.clone());
                    line += &format!(
                        " {}",
                        measure(Cell {
                            row,
                            column,
                            content
                        })
                    );
                }
                line += " |";
            }
            print_line(&line);
        }
    }
}

impl Table<Work> {
    /// Prints how much each workload depends on where the stack lies.
    pub fn print_worst_positions(self) {
        let caption = "Speed from the worst stack position as a multiple of that from the median \
            one, with the worst's GB/s in brackets.";
        self.print(caption, |mut cell| {
            ratio(worst_and_median(&mut cell.content))
        });
    }
}

/// A speed as a multiple of a peer's, and then by itself.
pub(crate) fn ratio([speed, peer]: [f64; 2]) -> String {
    format!("**{}** ({})", rounded(speed / peer), rounded(speed))
}

pub(crate) fn rounded(x: f64) -> String {
    format!("{x:.*}", if x < 10.0 { 2 } else { 1 })
}

/// The distinct names, in the order that they first appear.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    names.fold(Vec::new(), |mut seen, name| {
        if !seen.contains(name) {
            seen.push(name.clone());
        }
        seen
    })
}
