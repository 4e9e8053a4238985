//! One frame of a detector's vector. A whole film would not fit a small board, so each is drawn.

/// How the camera sees the ground, and what is before it.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// In 128ths.
    pub light: u8,
    /// How far the ground has moved to the left, in quarters of a cell. It wraps around.
    pub shift: u8,
    /// The most that noise adds to a cell, or takes from it.
    pub noise: u8,
    /// Flat rectangles: each one's left, top, width and height in cells, and its level.
    pub things: [[u8; 5]; 2],
}

impl Shot {
    pub const BYTES: usize = 13;

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let things = bytes[3..].as_chunks().0;
        Self {
            light: bytes[0],
            shift: bytes[1],
            noise: bytes[2],
            things: [things[0], things[1]],
        }
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..3].copy_from_slice(&[self.light, self.shift, self.noise]);
        bytes[3..].copy_from_slice(self.things.as_flattened());
        bytes
    }

    /// The level of a cell in frame `time`, where `ground` is its row.
    pub fn level(&self, ground: &[u8], x: usize, y: usize, time: usize) -> u8 {
        let (whole, part) = (usize::from(self.shift / 4), u32::from(self.shift % 4));
        let at = |x: usize| u32::from(ground[(x + whole) % ground.len()]);
        let mut level = (at(x) * (4 - part) + at(x + 1) * part) / 4;
        for thing in self.things {
            let [left, top, width, height, _] = thing.map(usize::from);
            if (left..left + width).contains(&x) && (top..top + height).contains(&y) {
                level = thing[4].into();
            }
        }
        let place = (time << 12 | y << 6 | x) as u32;
        let mixed = place.wrapping_mul(0x9E37_79B1);
        let random = (mixed ^ mixed >> 15).wrapping_mul(0x9E37_79B1) >> 16;
        let noise = u32::from(self.noise);
        let lit = level * u32::from(self.light) / 128 + random % (2 * noise + 1);
        lit.saturating_sub(noise).min(255) as u8
    }
}
