//! The charts of speed against message size.

use harness::timing::speeds;
use harness::{Filter, Work, size};
use plotters::prelude::*;
use std::error::Error;
use std::time::Duration;
use workloads::calls::{cbc_decrypt, decrypt_blocks};
use workloads::falcon::{self, aes256, falcon};
use workloads::since_0_2::modes;

const DARK_BLUE: RGBColor = RGBColor(0, 90, 181);
const LIGHT_BLUE: RGBColor = RGBColor(86, 180, 233);
const SEA_GREEN: RGBColor = RGBColor(0, 158, 115);
const ORANGE: RGBColor = RGBColor(213, 94, 0);
const GREY: RGBColor = RGBColor(110, 110, 110);

/// The range of sizes, as powers of two.
const LEAST_POWER: u32 = 5;
const GREATEST_POWER: u32 = 16;

struct Line {
    name: &'static str,
    colour: RGBColor,
    work: fn(usize) -> Work,
}

const fn line(name: &'static str, colour: RGBColor, work: fn(usize) -> Work) -> Line {
    Line { name, colour, work }
}

struct Chart {
    title: &'static str,
    file: &'static str,
    /// Every size is a multiple of this.
    unit: usize,
    lines: [Line; 5],
}

const BASELINE: Line = line("Table method, in bulk", GREY, |_| falcon::baseline());

const CHARTS: [Chart; 2] = [
    Chart {
        title: "One CTR message",
        file: "docs/speed.svg",
        unit: 1,
        lines: [
            line("Falcon256Ctr::apply_once", SEA_GREEN, modes::apply_once),
            line("Falcon256Ctr", DARK_BLUE, falcon::falcon_message),
            line(
                "Falcon256, ctr crate",
                LIGHT_BLUE,
                falcon::ctr_crate_message,
            ),
            line("Hardware AES-256, ctr", ORANGE, falcon::aes_message),
            BASELINE,
        ],
    },
    Chart {
        title: "CBC decryption",
        file: "docs/cbc.svg",
        unit: 32,
        lines: [
            line("decrypt_blocks, with no mode", SEA_GREEN, |len| {
                decrypt_blocks(falcon(), len)
            }),
            line("Falcon256CbcDec", DARK_BLUE, modes::falcon_cbc_decrypt),
            line("Falcon256, cbc crate", LIGHT_BLUE, |len| {
                cbc_decrypt(falcon(), len)
            }),
            line("Hardware AES-256, cbc", ORANGE, |len| {
                cbc_decrypt(aes256(), len)
            }),
            BASELINE,
        ],
    },
];

impl Chart {
    /// Four sizes to each doubling, so that most are not whole batches.
    fn sizes(&self) -> Vec<usize> {
        let mut sizes: Vec<_> = (4 * LEAST_POWER..=4 * GREATEST_POWER)
            .map(|quarters| (f64::from(quarters) / 4.0).exp2() as usize / self.unit * self.unit)
            .collect();
        sizes.dedup();
        sizes
    }

    /// Each size as a power of two, with the speed of every line there.
    fn measure(&self) -> Vec<(f64, [f64; 5])> {
        let point = |bytes: usize| {
            let mut works = self.lines.each_ref().map(|line| (line.work)(bytes));
            let speeds = speeds(works.each_mut(), Duration::from_millis(150));
            ((bytes as f64).log2(), speeds)
        };
        self.sizes().into_iter().map(point).collect()
    }

    fn draw(&self) -> Result<(), Box<dyn Error>> {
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
                f64::from(LEAST_POWER)..f64::from(GREATEST_POWER),
                0.0..1.05 * top,
            )?;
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

pub fn draw(filter: &mut Filter) -> Result<(), Box<dyn Error>> {
    let mut chosen = CHARTS.iter().filter(|chart| filter.accepts(chart.title));
    chosen.try_for_each(Chart::draw)
}
