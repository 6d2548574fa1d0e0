//! The field of AES, and F's constants in it. Every table and matrix of the circuits is derived
//! from these at compile time.

/// The first row of the MDS matrix. The entry at (i, j) is `FIRST_ROW[i ^ j]`.
pub const FIRST_ROW: [u8; 8] = [0x01, 0x03, 0x04, 0x05, 0x06, 0x08, 0x0b, 0x07];

/// x⁸ in the field of AES, whose modulus is x⁸ + x⁴ + x³ + x + 1.
pub const REDUCTION: u8 = 0x1b;

/// The constant term of the S-box's affine map.
pub const SBOX_CONSTANT: u8 = 0x63;

/// The product in the field. It branches on its operands, so it is for compile time only.
pub const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        a = (a << 1) ^ (REDUCTION * (a >> 7));
        b >>= 1;
    }
    product
}

/// a²⁵⁴, which is 1/a, or 0 for 0.
pub const fn invert(a: u8) -> u8 {
    let (mut inverse, mut power, mut squarings) = (1, a, 0);
    while squarings < 7 {
        power = multiply(power, power);
        inverse = multiply(inverse, power);
        squarings += 1;
    }
    inverse
}

/// The linear part of the S-box's affine map.
pub const fn sbox_linear(a: u8) -> u8 {
    a ^ a.rotate_left(1) ^ a.rotate_left(2) ^ a.rotate_left(3) ^ a.rotate_left(4)
}
