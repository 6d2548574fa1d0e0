//! Measuring and drawing a chart of speed against message size.

use harness::timing::speeds;
use harness::{Work, size, sizes};
use plotters::prelude::*;
use std::error::Error;
use std::ops::RangeInclusive;
use std::time::Duration;

pub struct Line {
    name: &'static str,
    colour: RGBColor,
    work: fn(usize) -> Work,
}

pub const fn line(name: &'static str, colour: RGBColor, work: fn(usize) -> Work) -> Line {
    Line { name, colour, work }
}

pub struct Chart {
    pub title: &'static str,
    pub file: &'static str,
    /// The range of sizes, as powers of two.
    pub powers: RangeInclusive<u32>,
    /// Every size is a multiple of this.
    pub unit: usize,
    pub lines: [Line; 5],
}

impl Chart {
    /// Each size as a power of two, with the speed of every line there.
    fn measure(&self) -> Vec<(f64, [f64; 5])> {
        let point = |bytes: usize| {
            let mut works = self.lines.each_ref().map(|line| (line.work)(bytes));
            let speeds = speeds(works.each_mut(), Duration::from_millis(150));
            ((bytes as f64).log2(), speeds)
        };
        sizes(self.powers.clone(), self.unit)
            .into_iter()
            .map(point)
            .collect()
    }

    pub fn draw(&self) -> Result<(), Box<dyn Error>> {
        let points = self.measure();
        let top = points
            .iter()
            .flat_map(|(_, speeds)| *speeds)
            .fold(0.0, f64::max);

        let path = format!("{}/../{}", env!("CARGO_MANIFEST_DIR"), self.file);
        let area = SVGBackend::new(&path, (760, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let backend = falcon_cipher::Backend::default().name();
        let mut chart = ChartBuilder::on(&area)
            .caption(format!("{}, on {backend}", self.title), ("sans-serif", 22))
            .margin(14)
            .margin_right(30)
            .x_label_area_size(46)
            .y_label_area_size(50)
            .build_cartesian_2d(
                f64::from(*self.powers.start())..f64::from(*self.powers.end()),
                0.0..1.05 * top,
            )?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(12)
            .x_label_formatter(&|power| size(power.exp2().round() as usize))
            .y_label_formatter(&|speed| format!("{speed:.1}"))
            .x_desc("Message size")
            .y_desc("GB/s")
            .label_style(("sans-serif", 15))
            .draw()?;
        for (i, line) in self.lines.iter().enumerate() {
            let style = line.colour.stroke_width(2);
            let points = points.iter().map(|(power, speeds)| (*power, speeds[i]));
            let series = chart.draw_series(LineSeries::new(points, style))?;
            series
                .label(line.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .background_style(WHITE.mix(0.7))
            .label_font(("sans-serif", 16))
            .draw()?;
        area.present()?;
        println!("Wrote {}.", self.file);
        Ok(())
    }
}
