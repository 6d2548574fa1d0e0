//! Between words as they lie in memory, and words sorted into lanes.

use super::{Lanes64, Rows, Vector, unroll};

/// Moves between *rows* of four 64-bit words, as they lie in memory, and *columns*, where
/// register `i` holds word `i` of every row. The rows need not fall in the lanes in order.
pub trait Transpose64: Lanes64 {
    fn to_columns(rows: [Self; 4]) -> [Self; 4];
    fn to_rows(columns: [Self; 4]) -> [Self; 4];
    /// [`Self::to_rows`] for rows of eight words. Here lane `i` does become row `i`.
    fn to_long_rows(columns: [Self; 8]) -> [Self; 8];
    /// The sum of the lanes of each column.
    fn column_sums(columns: [Self; 8]) -> [u64; 8];
}

impl<V: Vector> Transpose64 for V {
    #[inline(always)]
    fn to_columns([a, b, c, d]: [V; 4]) -> [V; 4] {
        let [early01, early23] = a.unzip128(b);
        let [late01, late23] = c.unzip128(d);
        let [w0, w1] = early01.unpack64(late01);
        let [w2, w3] = early23.unpack64(late23);
        [w0, w1, w2, w3]
    }

    #[inline(always)]
    fn to_rows([w0, w1, w2, w3]: [V; 4]) -> [V; 4] {
        let [early01, late01] = w0.unpack64(w1);
        let [early23, late23] = w2.unpack64(w3);
        let [a, b] = early01.zip128(early23);
        let [c, d] = late01.zip128(late23);
        [a, b, c, d]
    }

    #[inline(always)]
    fn to_long_rows(w: [V; 8]) -> [V; 8] {
        let (mut rows, registers_in_row) = (w, 64 / V::BYTES);
        unroll!(for odd in 0..2 => {
            // Segment s of each of these has a quarter of row 2s + `odd`.
            let mut q = [w[0], w[2], w[4], w[6]];
            unroll!(for i in 0..4 => q[i] = q[i].unpack64(w[2 * i + 1])[odd]);
            // Each level sorts the segments by one bit of s.
            unroll!(for level in 0..2 => if V::BYTES >> level > 16 {
                ([q[0], q[2]], [q[1], q[3]]) = (q[0].unzip128(q[1]), q[2].unzip128(q[3]));
            });
            unroll!(for i in 0..4 => {
                let row = 2 * (i / registers_in_row) + odd;
                rows[row * registers_in_row + i % registers_in_row] = q[i];
            });
        });
        rows
    }

    #[inline(always)]
    fn column_sums(mut w: [V; 8]) -> [u64; 8] {
        // Each level halves the registers, and the lanes that a column has in them.
        unroll!(for level in 0..3 => if V::BYTES >> level > 8 {
            unroll!(for i in 0..4 => if i < 4 >> level {
                let (a, b) = (w[2 * i], w[2 * i + 1]);
                let [even, odd] = if level == 0 { a.unpack64(b) } else { a.unzip128(b) };
                w[i] = even.add64(odd);
            });
        });
        let mut sums = [0; 8];
        [w[0], w[1], w[2], w[3]].store::<64>(bytemuck::bytes_of_mut(&mut sums));
        sums
    }
}
