//! Drawing a matrix as a map, and the scale of its colours.

use crate::Result;
use crate::matrix::Matrix;
use plotters::coord::Shift;
use plotters::prelude::*;

/// Blue for never, white for half of the time, red for always.
fn colour(probability: f64) -> RGBColor {
    let end = if probability < 0.5 {
        [5.0, 70.0, 150.0]
    } else {
        [170.0, 20.0, 30.0]
    };
    let [r, g, b] = end.map(|c| (255.0 + (c - 255.0) * 2.0 * (probability - 0.5).abs()) as u8);
    RGBColor(r, g, b)
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const FONT: (&str, u32) = ("sans-serif", 20);
const MAP_PIXELS: usize = 512;

pub fn draw_map(area: &Area<'_>, title: &str, matrix: &Matrix) -> Result<()> {
    let bits = matrix.bits;
    let ticks = || (0..bits).with_key_points((0..=4).map(|i| i * bits / 4).collect());
    let (width, height) = area.dim_in_pixel();
    area.draw_text(title, &("sans-serif", 26).into_text_style(area), (96, 20))?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(height - MAP_PIXELS as u32 - 60)
        .margin_right(width - MAP_PIXELS as u32 - 96)
        .margin_left(16)
        .x_label_area_size(60)
        .y_label_area_size(80)
        .build_cartesian_2d(ticks(), ticks())?;

    let pixels = (0..MAP_PIXELS * MAP_PIXELS).flat_map(|pixel| {
        let (x, y) = (pixel % MAP_PIXELS, MAP_PIXELS - 1 - pixel / MAP_PIXELS);
        let [input, output] = [x, y].map(|position| position * bits / MAP_PIXELS);
        // Steps of 2% are finer than the eye, and spare the file the sampling noise.
        let RGBColor(r, g, b) =
            colour((matrix.probabilities[input * bits + output] * 50.0).round() / 50.0);
        [r, g, b]
    });
    let size = (MAP_PIXELS as u32, MAP_PIXELS as u32);
    let map: BitMapElement<_> =
        BitMapElement::with_owned_buffer((0, bits), size, pixels.collect()).ok_or("bad size")?;
    chart.draw_series([map])?;
    chart.draw_series([Rectangle::new([(0, 0), (bits, bits)], BLACK)])?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh()
        .x_desc("Input bit")
        .y_desc("Output bit")
        .label_style(FONT)
        .draw()?;
    Ok(())
}

pub fn draw_scale(area: &Area<'_>) -> Result<()> {
    let mut chart = ChartBuilder::on(area)
        .margin(16)
        .margin_left(300)
        .margin_right(300)
        .x_label_area_size(56)
        .build_cartesian_2d(0.0..1.0, 0.0..1.0)?;
    let steps = (0..100).map(|i| f64::from(i) / 100.0);
    let band = |p| Rectangle::new([(p, 0.0), (p + 0.01, 1.0)], colour(p + 0.005).filled());
    chart.draw_series(steps.map(band))?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh()
        .x_desc("Probability that the output bit flips")
        .label_style(FONT)
        .draw()?;
    Ok(())
}
