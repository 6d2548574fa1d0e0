//! The chart of CTR speed against message size.

use crate::timing::speeds;
use crate::workloads::{KIB, falcon, size};
use plotters::prelude::*;
use std::time::Duration;

const LINES: [(&str, RGBColor); 4] = [
    ("Falcon256Ctr", RGBColor(0, 90, 181)),
    ("AES-256 in hardware, ctr crate", RGBColor(213, 94, 0)),
    ("Falcon256, ctr crate", RGBColor(86, 180, 233)),
    ("The paper's method, in bulk", RGBColor(110, 110, 110)),
];

pub fn draw(path: &str) -> Result<(), Box<dyn std::error::Error>> {
    // Four sizes to each doubling, so that most are not whole batches.
    let powers = (4 * 5..=4 * 16).map(|quarter| f64::from(quarter) / 4.0);
    let points: Vec<_> = powers
        .map(|power| {
            let bytes = power.exp2() as usize;
            let mut works = [
                falcon::falcon_message(bytes),
                falcon::aes_message(bytes),
                falcon::ctr_crate_message(bytes),
                falcon::baseline(),
            ];
            (power, speeds(works.each_mut(), Duration::from_millis(150)))
        })
        .collect();
    let top = points
        .iter()
        .flat_map(|(_, speeds)| *speeds)
        .fold(0.0, f64::max);

    let area = SVGBackend::new(path, (760, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let backend = falcon_cipher::Backend::default().name();
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("One CTR message, on {backend}"), ("sans-serif", 22))
        .margin(14)
        .margin_right(30)
        .x_label_area_size(46)
        .y_label_area_size(50)
        .build_cartesian_2d(5.0..f64::from((64 * KIB).ilog2()), 0.0..1.05 * top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_labels(12)
        .x_label_formatter(&|power| size(power.exp2().round() as usize))
        .y_label_formatter(&|speed| format!("{speed:.0}"))
        .x_desc("Message size")
        .y_desc("GB/s")
        .label_style(("sans-serif", 15))
        .draw()?;
    for (i, (name, colour)) in LINES.into_iter().enumerate() {
        let style = colour.stroke_width(2);
        let line = points.iter().map(|(power, speeds)| (*power, speeds[i]));
        let series = chart.draw_series(LineSeries::new(line, style))?;
        series
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .background_style(WHITE)
        .label_font(("sans-serif", 16))
        .draw()?;
    area.present()?;
    println!("Wrote {path}.");
    Ok(())
}
