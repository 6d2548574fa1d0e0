//! The same workloads on an earlier revision of the crate and on the working tree.

use crate::table::ratio;
use crate::{Comparison, Filter, Pair, Table, Work};

/// The least share of the earlier speed that a workload must keep. Short calls are allowed more,
/// because a few nanoseconds are a large part of them.
fn floor(work: &Work) -> f64 {
    if work.bytes_per_call > 1500 {
        0.95
    } else {
        0.85
    }
}

/// Gives each current workload the earlier one of the same row and column as its peer. Rows carry
/// the names of their back ends, so a back end that only one side has is left out.
fn pair_up(earlier: Table<Pair>, mut current: Table<Pair>) -> Table<Pair> {
    let mut table = Table::new(earlier.title);
    for cell in earlier.cells {
        match current.remove(&cell.row, &cell.column) {
            Some(Pair { work, .. }) => {
                let peer = cell.content.work;
                table.add(cell.row, cell.column, Pair { work, peer });
            }
            None => println!("The working tree lacks {}, {}.", cell.row, cell.column),
        }
    }
    table
}

/// Times a pair again while it is under its floor, since one busy moment can put it there. Each
/// side keeps its best speed.
fn confirmed_speeds(pair: &mut Pair) -> [f64; 2] {
    let mut best = [0.0f64; 2];
    for _attempt in 0..3 {
        let [current, earlier] = pair.speeds();
        best = [best[0].max(current), best[1].max(earlier)];
        if !is_under_floor(pair, best) {
            break;
        }
    }
    best
}

fn is_under_floor(pair: &Pair, [current, earlier]: [f64; 2]) -> bool {
    current / earlier < floor(&pair.work)
}

/// Prints the tables that `filter` accepts, and then the cells that are under their floors. Both
/// lists must come from the same source.
pub fn print(earlier: Vec<Comparison>, current: Vec<Comparison>, mut filter: Filter) {
    let caption = "Speed as a multiple of the earlier revision's, with GB/s in brackets.";
    let mut shortfalls = Vec::new();
    for (earlier, current) in earlier.into_iter().zip(current) {
        let title = earlier.table.title;
        if !filter.accepts(title) {
            continue;
        }
        pair_up(earlier.table, current.table).print(caption, |mut cell| {
            let speeds = confirmed_speeds(&mut cell.content);
            let mut text = ratio(speeds);
            if is_under_floor(&cell.content, speeds) {
                text += &format!(" UNDER {}", floor(&cell.content.work));
                shortfalls.push(format!("{title}; {}; {}: {text}", cell.row, cell.column));
            }
            text
        });
    }
    filter.finish();

    println!("\nCells under their floors: {}.", shortfalls.len());
    for shortfall in shortfalls {
        println!("- {shortfall}");
    }
}
