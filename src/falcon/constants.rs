//! The constants of the paper, and the field that everything else is derived from.

/// The first row of the MDS matrix. The entry at (i, j) is `FIRST_ROW[i ^ j]`.
pub const FIRST_ROW: [u8; 8] = [0x01, 0x03, 0x04, 0x05, 0x06, 0x08, 0x0b, 0x07];

/// Rc: the fraction of π, in hexadecimal.
pub const ROUND_CONSTANTS: [u64; 21] = [
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
    0xbe54_66cf_34e9_0c6c,
    0xc0ac_29b7_c97c_50dd,
    0x3f84_d5b5_b547_0917,
    0x9216_d5d9_8979_fb1b,
    0xd131_0ba6_98df_b5ac,
    0x2ffd_72db_d01a_dfb7,
    0xb8e1_afed_6a26_7e96,
    0xba7c_9045_f12c_7f99,
    0x24a1_9947_b391_6cf7,
    0x0801_f2e2_858e_fc16,
    0x6369_20d8_7157_4e69,
    0xa458_fea3_f493_3d7e,
    0x0d95_748f_728e_b658,
    0x718b_cd58_8215_4aee,
    0x7b54_a41d_c25a_59b5,
    0x9c30_d539_2af2_6013,
];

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
