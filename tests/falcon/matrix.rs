//! The matrix inside F is MDS: none of its square submatrices is singular.

use crate::reference::{SBOX, multiply};
use falcon_cipher::hazmat;
use std::array::from_fn;

type Matrix = [[u8; 8]; 8];

/// The columns of the crate's own matrix: F of the words that the S-box sends to unit vectors.
fn columns() -> Matrix {
    let preimage = |y| SBOX.iter().position(|&s| s == y).unwrap() as u8;
    let unit = |j| u64::from_le_bytes(from_fn(|i| preimage(u8::from(i == j))));
    from_fn(|j| hazmat::f(unit(j)).to_le_bytes())
}

/// The determinants of all square submatrices, each expanded along its first row. The field has
/// no signs.
fn minors(matrix: &Matrix) -> Vec<u8> {
    let members = |set: usize| (0..8).filter(move |i| set >> i & 1 == 1);
    let mut determinants = vec![[1; 256]; 256];
    let mut minors = Vec::new();
    for rows in 1..256usize {
        let first = rows.trailing_zeros() as usize;
        for columns in (1..256usize).filter(|c| c.count_ones() == rows.count_ones()) {
            let cofactors = &determinants[rows ^ 1 << first];
            let term = |j: usize| multiply(matrix[first][j], cofactors[columns ^ 1 << j]);
            determinants[rows][columns] = members(columns).fold(0, |sum, j| sum ^ term(j));
            minors.push(determinants[rows][columns]);
        }
    }
    minors
}

#[test]
fn is_mds() {
    let minors = minors(&columns());
    assert_eq!(minors.len(), 12_869);
    assert!(!minors.contains(&0));
}

#[test]
fn a_planted_singular_submatrix_is_found() {
    let mut matrix = columns();
    matrix[1][0] = multiply(2, matrix[0][0]);
    matrix[1][1] = multiply(2, matrix[0][1]);
    assert!(minors(&matrix).contains(&0));
}
