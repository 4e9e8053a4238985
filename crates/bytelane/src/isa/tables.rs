//! Shuffle indices that the vector back ends share.

#![cfg(any(isa_x86, isa_neon, isa_simd128))]

/// For `P` registers of `BYTES` bytes, the `P`-byte pixel that each byte belongs to.
#[inline(always)]
pub fn pixel_of_byte<const P: usize, const BYTES: usize>(part: usize) -> [u8; BYTES] {
    let table = &const {
        let mut table = [[0; BYTES]; P];
        let mut byte = 0;
        while byte < P * BYTES {
            table[byte / BYTES][byte % BYTES] = (byte / P) as u8;
            byte += 1;
        }
        table
    };
    table[part % P]
}

/// For three registers of `BYTES` bytes, each byte's place in its `P`-byte pixel.
#[cfg(isa_x86)]
pub const fn place_in_pixel<const P: usize, const BYTES: usize>() -> [[u8; BYTES]; 3] {
    let mut table = [[0; BYTES]; 3];
    let mut byte = 0;
    while byte < 3 * BYTES {
        table[byte / BYTES][byte % BYTES] = (byte % P) as u8;
        byte += 1;
    }
    table
}

/// For `P` registers of 16 bytes, each byte's pixel as a bit, counted from the register's first.
#[cfg(isa_x86)]
#[inline(always)]
pub fn bit_of_byte<const P: usize>(part: usize) -> [u8; 16] {
    let table = &const {
        let mut table = [[0; 16]; P];
        let mut byte = 0;
        while byte < P * 16 {
            let part = byte / 16;
            table[part][byte % 16] = (1u16 << (byte / P - part * 16 / P)) as u8;
            byte += 1;
        }
        table
    };
    table[part % P]
}

/// Picks the first byte of each of 16 three-byte pixels, as far as register `part` of the three
/// holds them. The other indices are out of range, which gives zero.
#[cfg(not(isa_neon))]
pub const fn third_bytes(part: usize) -> [u8; 16] {
    let mut indices = [0x80; 16];
    let mut pixel = 0;
    while pixel < 16 {
        if 3 * pixel / 16 == part {
            indices[pixel] = (3 * pixel % 16) as u8;
        }
        pixel += 1;
    }
    indices
}
