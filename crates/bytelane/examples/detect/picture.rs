//! A frame in Y'CbCr planes: drawing boxes on it, and writing it.

use std::io::{self, Write};
use std::path::Path;

use bytelane::mask::Region;
use image::{ImageFormat, ImageResult, Rgb, RgbImage};

/// How a video stores its colours.
#[derive(Clone, Copy)]
pub struct Colours {
    /// The pixels across and down that share a colour, or `None` for grey.
    pub chroma: Option<(usize, usize)>,
    /// Whether black and white are 0 and 255, rather than 16 and 235.
    pub full_range: bool,
}

impl Colours {
    /// Red, or white in a grey video.
    fn ink(self) -> [u8; 3] {
        match (self.chroma, self.full_range) {
            (Some(_), true) => [76, 85, 255],
            (Some(_), false) => [81, 90, 240],
            (None, true) => [255, 128, 128],
            (None, false) => [235, 128, 128],
        }
    }

    /// Reads the colour as BT.601.
    fn to_rgb(self, colour: [u8; 3]) -> Rgb<u8> {
        let [mut luma, blue, red] = colour.map(f32::from);
        let mut gain = 1.0;
        if !self.full_range {
            (luma, gain) = ((luma - 16.0) * 255.0 / 219.0, 255.0 / 224.0);
        }
        let (blue, red) = (gain * (blue - 128.0), gain * (red - 128.0));
        let offsets = [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue];
        Rgb(offsets.map(|offset| (luma + offset).round() as u8))
    }
}

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// The last two are empty in a grey picture.
    pub planes: [Vec<u8>; 3],
    /// What follows FRAME, which says how each frame of a mixed stream is interlaced.
    pub tags: Option<Vec<u8>>,
    colours: Colours,
}

impl Picture {
    pub fn new(width: usize, height: usize, colours: Colours) -> Self {
        let samples = colours.chroma.map_or(0, |(across, down)| {
            width.div_ceil(across) * height.div_ceil(down)
        });
        Self {
            width,
            height,
            planes: [width * height, samples, samples].map(|len| vec![0; len]),
            tags: None,
            colours,
        }
    }

    /// Where a pixel lies in each plane that there is.
    fn places(&self, x: usize, y: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let colour = (self.colours.chroma)
            .map(|(across, down)| y / down * self.width.div_ceil(across) + x / across);
        [Some(y * self.width + x), colour, colour]
            .into_iter()
            .flatten()
            .enumerate()
    }

    pub fn set(&mut self, x: usize, y: usize, colour: [u8; 3]) {
        for (plane, at) in self.places(x, y) {
            self.planes[plane][at] = colour[plane];
        }
    }

    /// Draws just inside the region's box.
    pub fn outline(&mut self, region: &Region) {
        let colour = self.colours.ink();
        let thickness = 2 * self.height.div_ceil(720);
        let (columns, rows) = (
            region.x..region.x + region.width,
            region.y..region.y + region.height,
        );
        let ends = |all: &std::ops::Range<usize>| {
            all.clone()
                .take(thickness)
                .chain(all.clone().rev().take(thickness))
        };
        for y in ends(&rows) {
            columns.clone().for_each(|x| self.set(x, y, colour));
        }
        for x in ends(&columns) {
            rows.clone().for_each(|y| self.set(x, y, colour));
        }
    }

    pub fn write_y4m(&self, to: &mut impl Write) -> io::Result<()> {
        match &self.tags {
            Some(tags) => to.write_all(&[b"FRAME ", &tags[..], b"\n"].concat())?,
            None => to.write_all(b"FRAME\n")?,
        }
        self.planes.iter().try_for_each(|plane| to.write_all(plane))
    }

    pub fn save_png(&self, path: &Path) -> ImageResult<()> {
        let pixel = |x: u32, y: u32| {
            let mut colour = [128; 3];
            for (plane, at) in self.places(x as usize, y as usize) {
                colour[plane] = self.planes[plane][at];
            }
            self.colours.to_rgb(colour)
        };
        RgbImage::from_fn(self.width as u32, self.height as u32, pixel)
            .save_with_format(path, ImageFormat::Png)
    }
}
