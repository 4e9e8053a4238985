use bytelane::mask::{self, Argb8888, Colour, PackedMask, Rgb565, Rgb565Be};
use bytelane::{Argument, Error, InPlace, Layout, View, ViewMut, filter};
use bytelane_reference::mask::Plane;
use bytelane_reference::paint as reference;
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fastrand::Rng;

use crate::support::{Case, Guarded, Image, backends, for_all, telling_byte};

/// Mostly of a glyph's size, which the shared cases seldom are.
fn sized(case: Case, rng: &mut Rng) -> Case {
    match rng.u8(..8) {
        0..4 => case.with_size(rng.usize(..20), rng.usize(..20)),
        4 => case.with_size(rng.usize(..80), rng.usize(60..70)),
        _ => case,
    }
}

/// A crop of a larger mask, which ends where its memory does.
struct Mask {
    memory: Guarded,
    len: usize,
    bits: usize,
    /// In pixels.
    pitch: usize,
    is_padded: bool,
    corner: [usize; 2],
}

impl Mask {
    fn random(case: Case, rng: &mut Rng) -> Self {
        let bits = 1 << rng.usize(..4);
        let corner = if rng.bool() {
            [0; 2]
        } else {
            [rng.usize(..11), rng.usize(..11)]
        };
        let (width, height, is_padded) =
            (corner[0] + case.width, corner[1] + case.height, rng.bool());
        let pitch = match is_padded {
            true => ((width * bits).div_ceil(8) + rng.usize(..3)) * 8 / bits,
            false => width,
        };
        let len = ((height.max(1) - 1) * pitch + width)
            .saturating_mul(bits)
            .div_ceil(8);
        let mut memory = Guarded::new(len);
        let (run, empty) = (
            *rng.choice(&[1, 1, 3, 90]).unwrap(),
            *rng.choice(&[0, 90, 250]).unwrap(),
        );
        for bytes in memory.chunks_mut(run) {
            match rng.u8(..) {
                draw if draw < empty => bytes.fill(0),
                draw if draw % 4 == 0 => bytes.fill(255),
                _ => bytes.fill_with(|| telling_byte(rng)),
            }
        }
        Self {
            memory,
            len,
            bits,
            pitch,
            is_padded,
            corner,
        }
    }

    fn bytes(&self) -> &[u8] {
        &self.memory[self.memory.len() - self.len..]
    }

    fn alpha(&self, x: usize, y: usize) -> u8 {
        let [left, top] = self.corner;
        reference::alpha(self.bytes(), self.bits, (top + y) * self.pitch + left + x)
    }

    fn packed(&self, case: Case) -> PackedMask<'_> {
        let (&Self { bits, pitch, .. }, [x, y]) = (self, self.corner);
        let (width, height) = (x + case.width, y + case.height);
        let whole = match self.is_padded {
            true => {
                PackedMask::with_byte_stride(self.bytes(), bits, width, height, pitch * bits / 8)
            }
            false => PackedMask::unpadded(self.bytes(), bits, width, height),
        };
        whole.unwrap().crop(x, y, case.width, case.height).unwrap()
    }
}

/// What the reference is told of a colour.
#[derive(Clone, Copy)]
enum Model<'a> {
    Bytes(&'a [u8]),
    Rgb565 { colour: u16, high_first: bool },
}

/// Paints with any kind of coverage, over noise or over a `background` with a few other pixels.
fn check<T: Pod>(
    case: Case,
    rng: &mut Rng,
    colour: impl Colour<T>,
    model: Model,
    background: &[u8],
) {
    let (case, size) = (sized(case, rng), size_of::<T>());
    let mut dst = Image::<T>::random(case, background.len() / size, rng);
    let Plane {
        channels,
        offset,
        stride,
        ..
    } = dst.plane;
    let plane = Plane {
        channels: channels * size,
        offset: offset * size,
        stride: stride * size,
        ..dst.plane
    };
    if rng.bool() {
        for at in plane.pixels().filter(|_| rng.u8(..) > 20) {
            cast_slice_mut(dst.elements_mut())[at].copy_from_slice(background);
        }
    }
    let mut expected: Vec<u8> = cast_slice(dst.elements()).to_vec();
    let (kind, even, mask) = (rng.u8(..6), telling_byte(rng), Mask::random(case, rng));
    let bytes = Image::<u8>::random(case, 1, rng);
    let alpha = |x: usize, y: usize| match kind {
        0 => even,
        1 => bytes.view().row(y).unwrap()[x],
        _ => mask.alpha(x, y),
    };
    match model {
        Model::Bytes(colour) => reference::bytes((&mut expected, plane), alpha, colour),
        Model::Rgb565 { colour, high_first } => {
            reference::rgb565((&mut expected, plane), high_first, alpha, colour)
        }
    }
    let to = &mut dst.view_mut();
    let painted = match kind {
        0 => case.backend.paint(to, even, colour),
        1 => case.backend.paint(to, &bytes.view(), colour),
        _ => case.backend.paint(to, &mask.packed(case), colour),
    };
    assert_eq!(painted, Ok(()));
    assert!(
        cast_slice::<_, u8>(dst.elements()) == expected,
        "kind {kind}, {} bits, {plane:?}",
        mask.bits
    );
}

#[test]
fn byte_channels_match_the_reference() {
    for_all(4000, |case| {
        let rng = &mut case.rng();
        let [colour, background] = [(); 2].map(|()| [(); 4].map(|()| telling_byte(rng)));
        let channels = rng.usize(1..=5);
        if channels == 5 {
            let word = Argb8888(u32::from_ne_bytes(colour));
            return check::<u32>(case, rng, word, Model::Bytes(&colour), &background);
        }
        let colour = &colour[..channels];
        check::<u8>(
            case,
            rng,
            colour,
            Model::Bytes(colour),
            &background[..channels],
        );
    });
}

#[test]
fn rgb565_matches_the_reference_in_both_orders() {
    for_all(4000, |case| {
        let rng = &mut case.rng();
        let (colour, paper) = (rng.u16(..), rng.u16(..));
        let (native, big) = (paper.to_ne_bytes(), paper.to_be_bytes());
        let [own, swapped] = [cfg!(target_endian = "big"), true]
            .map(|high_first| Model::Rgb565 { colour, high_first });
        match rng.u8(..7) {
            0 | 1 => check::<u16>(case, rng, Rgb565(colour), own, &native),
            2 => check::<u16>(case, rng, Rgb565Be(colour), swapped, &big),
            3 => check::<u8>(case, rng, Rgb565(colour), own, &native),
            4 => check::<u8>(case, rng, Rgb565Be(colour), swapped, &big),
            5 => check::<u16>(case, rng, &Rgb565(colour).over(paper), own, &native),
            _ => check::<u16>(case, rng, &Rgb565Be(colour).over(paper), swapped, &big),
        }
    });
}

/// Each formula for RGB565 spends only as many bits as it needs, so it gets every input of each field.
#[test]
fn every_field_of_rgb565_rounds_rightly_at_every_alpha() {
    let grey = |level: u16| (level % 32) << 11 | level << 5 | (31 - level / 2);
    let old: Vec<u16> = (0..64).map(grey).collect();
    for backend in backends() {
        for (&colour, alpha) in old
            .iter()
            .flat_map(|colour| (0..=255).map(move |alpha| (colour, alpha)))
        {
            let expected = Vec::from_iter(
                old.iter()
                    .map(|&old| reference::mix_rgb565(old, colour, alpha)),
            );
            let gives = |form: &str, paint: &dyn Fn(&mut [u16]) -> Result<(), Error>| {
                let mut pixels = old.clone();
                paint(&mut pixels).unwrap();
                assert_eq!(
                    pixels, expected,
                    "{form} of {colour:04X} at {alpha} on {backend}"
                );
            };
            gives("one alpha", &|dst| {
                backend.paint(dst, alpha, Rgb565(colour))
            });
            gives("8 bits", &|dst| {
                backend.paint(dst, &[alpha; 64], Rgb565(colour))
            });
            gives("a blend", &|dst| {
                backend.blend_rgb565(InPlace, &[colour; 64], alpha, dst)
            });
            if alpha % 17 == 0 {
                gives("4 bits", &|dst| {
                    backend.paint(
                        dst,
                        &PackedMask::new(&[alpha; 32], 4, 64, 1)?,
                        Rgb565(colour),
                    )
                });
            }
        }
    }
}

#[test]
fn the_blend_of_rgb565_matches_the_reference() {
    for_all(2000, |case| {
        let rng = &mut case.rng();
        let [a, b, mut out] = [(); 3].map(|()| Image::<u16>::random(case, 1, rng));
        let (mask, even, kind) = (
            Image::<u8>::random(case, 1, rng),
            telling_byte(rng),
            rng.u8(..6),
        );
        let (first, second) = match kind % 3 {
            0 => (a.values(), b.values()),
            1 => (out.values(), b.values()),
            _ => (a.values(), out.values()),
        };
        let alphas = if kind < 3 {
            vec![even; first.len()]
        } else {
            mask.values()
        };
        let in_order = if kind % 2 == 0 {
            |pixel| pixel
        } else {
            u16::to_be
        };
        let mixed = |i: usize| {
            in_order(reference::mix_rgb565(
                in_order(first[i]),
                in_order(second[i]),
                alphas[i],
            ))
        };
        let expected = out.with_values((0..first.len()).map(mixed));
        let (a, b, mask, to, backend) = (
            &a.view(),
            &b.view(),
            &mask.view(),
            &mut out.view_mut(),
            case.backend,
        );
        let blended = match kind {
            0 => backend.blend_rgb565(a, b, even, to),
            1 => backend.blend_rgb565be(InPlace, b, even, to),
            2 => backend.blend_rgb565(a, InPlace, even, to),
            3 => backend.blend_rgb565be(a, b, mask, to),
            4 => backend.blend_rgb565(InPlace, b, mask, to),
            _ => backend.blend_rgb565be(a, InPlace, mask, to),
        };
        assert!(blended.is_ok() && out.elements() == expected, "kind {kind}");
    });
}

fn skips_the_key<T: Pod + PartialEq>(case: Case, most_channels: usize) {
    let rng = &mut case.rng();
    let (case, channels) = (sized(case, rng), rng.usize(1..=most_channels));
    let [mut dst, mut src] = [(); 2].map(|()| Image::<T>::random(case, channels, rng));
    let key = Image::<T>::random(case.with_size(1, 1), channels, rng).values();
    // Many pixels are the key, and many miss it by one byte.
    for at in src.plane.pixels() {
        let (pixel, draw) = (&mut src.elements_mut()[at], rng.u8(..3));
        if draw > 0 {
            pixel.copy_from_slice(&key);
            cast_slice_mut::<_, u8>(pixel)[rng.usize(..size_of_val(&key[..]))] ^= draw - 1;
        }
    }
    let mut expected = dst.elements().to_vec();
    reference::copy_keyed(
        (&mut expected, dst.plane),
        (src.elements(), src.plane),
        &key,
    );
    assert_eq!(
        case.backend
            .copy_keyed(&mut dst.view_mut(), &src.view(), &key),
        Ok(())
    );
    assert!(dst.elements() == expected, "{channels} channels");
}

#[test]
fn a_keyed_copy_matches_the_reference() {
    for_all(2000, |case| skips_the_key::<u8>(case, 5));
    for_all(500, |case| skips_the_key::<u16>(case, 3));
    for_all(500, |case| skips_the_key::<u32>(case, 2));
}

#[test]
fn half_of_white_keeps_to_each_field() {
    let (old, expected) = (6 << 11 | 6, 19 << 11 | 32 << 5 | 19);
    for backend in backends() {
        let mut pixels = [[old]; 3];
        backend.paint(&mut pixels[0], 128, Rgb565(0xFFFF)).unwrap();
        backend
            .paint(&mut pixels[1], &[128], Rgb565(0xFFFF))
            .unwrap();
        backend
            .blend_rgb565(InPlace, &[0xFFFF], 128, &mut pixels[2])
            .unwrap();
        assert_eq!(pixels, [[expected]; 3]);
    }
}

#[test]
fn the_spare_bits_of_a_row_are_ignored() {
    for backend in backends() {
        let mut line = [0u16; 18];
        let row = PackedMask::new(&[0xA5, 0xFF], 1, 9, 1).unwrap();
        backend.paint(&mut line[1..10], &row, Rgb565(7)).unwrap();
        let painted = (0..17).filter(|x| line[1 + x] == 7);
        assert!(painted.eq([0, 2, 5, 7, 8]) && line[0] == 0);
    }
}

#[test]
fn the_first_pixel_of_four_bits_is_the_high_one() {
    for backend in backends() {
        let mut grey = [0u8; 2];
        backend
            .paint(
                &mut grey,
                &PackedMask::new(&[0xF1], 4, 2, 1).unwrap(),
                &[255],
            )
            .unwrap();
        assert_eq!(grey, [255, 17]);
    }
}

#[test]
fn a_mask_that_does_not_fit_its_bytes_is_refused() {
    let short = |needed, found| Some(Error::BufferTooShort { needed, found });
    assert_eq!(
        PackedMask::new(&[0; 9], 3, 1, 1).err(),
        Some(Error::Bits { found: 3 })
    );
    assert_eq!(
        PackedMask::unpadded(&[], 0, 0, 0).err(),
        Some(Error::Bits { found: 0 })
    );
    assert_eq!(PackedMask::new(&[0; 5], 1, 9, 3).err(), short(6, 5));
    assert_eq!(PackedMask::unpadded(&[0; 3], 1, 9, 3).err(), short(4, 3));
    assert_eq!(
        PackedMask::with_byte_stride(&[0; 9], 4, 3, 3, 4).err(),
        short(10, 9)
    );
    assert_eq!(
        PackedMask::with_byte_stride(&[0; 9], 4, 3, 3, 1).err(),
        Some(Error::Stride { stride: 1, row: 2 })
    );
    for bits in [1, 2, 4, 8] {
        assert!(PackedMask::new(&[0; 9], bits, usize::MAX, 9).is_err());
        assert!(PackedMask::unpadded(&[0; 9], bits, 2, usize::MAX / 2 + 1).is_err());
    }
    let mask = PackedMask::new(&[0; 6], 1, 9, 3).unwrap();
    assert_eq!(
        mask.crop(2, 0, 8, 1).err(),
        Some(Error::CropColumns {
            x: 2,
            width: 8,
            available: 9
        })
    );
    assert_eq!(
        mask.crop(0, 3, 1, 1).err(),
        Some(Error::CropRows {
            y: 3,
            height: 1,
            available: 3
        })
    );
}

#[test]
fn arguments_that_disagree_are_refused_and_nothing_is_written() {
    let mut pixels = [9u8; 12];
    let glyph = PackedMask::new(&[0xFF; 3], 1, 2, 3).unwrap();
    let channels = |argument, expected, found| {
        Err(Error::Channels {
            argument,
            expected,
            found,
        })
    };
    let length = |argument, expected, found| {
        Err(Error::Length {
            argument,
            expected,
            found,
        })
    };

    assert_eq!(mask::paint(&mut pixels, 9, &[]), Err(Error::NoChannels));
    assert_eq!(
        mask::paint(&mut pixels, 9, &[0; 6]),
        Err(Error::TooManyChannels { found: 6, limit: 4 })
    );
    assert_eq!(
        mask::paint(&mut pixels[1..], 9, &[0; 3]),
        Err(Error::PartialPixel {
            len: 11,
            channels: 3
        })
    );
    assert_eq!(
        mask::paint(&mut pixels, &[1; 5], &[0; 3]),
        length(Argument::Mask, 4, 5)
    );
    assert_eq!(
        mask::paint(&mut pixels, &glyph, &[0; 3]),
        length(Argument::Destination, 18, 12)
    );
    assert_eq!(
        mask::copy_keyed(&mut pixels, &[1; 11], &[0]),
        length(Argument::Source, 12, 11)
    );
    assert_eq!(
        mask::copy_keyed(&mut pixels, &[1; 12], &[]),
        Err(Error::NoChannels)
    );

    let rgb = &mut ViewMut::new(&mut pixels, Layout::new(2, 2).with_channels(3)).unwrap();
    assert_eq!(
        mask::paint(rgb, 9, Rgb565(0)),
        channels(Argument::Colour, 3, 2)
    );
    assert_eq!(
        mask::copy_keyed(rgb, &[1; 12], &[0]),
        channels(Argument::Colour, 3, 1)
    );
    assert_eq!(
        mask::paint(rgb, &glyph, &[0; 3]),
        Err(Error::Height {
            argument: Argument::Mask,
            expected: 2,
            found: 3
        })
    );
    assert_eq!(pixels, [9; 12]);

    let pairs = View::new(&[0u16; 4], Layout::new(2, 1).with_channels(2)).unwrap();
    assert_eq!(
        filter::blend_rgb565(&pairs, InPlace, 9, &mut [0; 4]),
        channels(Argument::First, 1, 2)
    );
}
