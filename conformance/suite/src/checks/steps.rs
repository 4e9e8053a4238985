//! The image steps. Results go to padded rows among guard bytes, in every form that a step has.

use bytelane::filter::{Format, Rate};
use bytelane::mask::{Region, regions_scratch_len};
use bytelane::{Backend, Error, InPlace, Layout, View, ViewMut};
use bytemuck::{cast_slice, cast_slice_mut};

use super::scratch::{BYTES, Buffer, GUARD, Scratch};
use super::{Checked, paint, same, wrong_refusal};
use crate::{ImageVector, Part, Step};

pub fn check(step: Step, vector: &ImageVector, backend: Backend, scratch: &mut Scratch) -> Checked {
    let call = step.name();
    let refused = |_| wrong_refusal(call, true);
    let ImageVector {
        width,
        height,
        plane,
        ..
    } = *vector;
    let layout = Layout::new(width, height)
        .with_channels(plane.pixel)
        .with_stride(plane.stride);
    let src = View::new(&vector.a[plane.offset..], layout).map_err(refused)?;
    if step == Step::Detect {
        return super::detector::check(vector, &src, backend);
    }
    let case = Case {
        step,
        vector,
        backend,
        src,
    };
    if let Step::Regions | Step::Bounds = step {
        return case.check_boxes(scratch);
    }
    for second_form in [false, true] {
        let (len, repeats) = case.run(second_form, scratch).map_err(refused)?;
        // Each row of the result, as often as it repeats, and then a guard byte or two.
        let rows = vector.expected.chunks(len.max(1));
        let padded = rows.flat_map(|row| {
            (0..repeats)
                .flat_map(move |_| row)
                .chain(&[GUARD; 2][..padding(len * repeats)])
        });
        let expected = padded.chain(core::iter::repeat(&GUARD));
        for (index, (&expected, &actual)) in (0..).zip(expected.zip(&scratch.out.0)) {
            same(call, Part::Byte(index), expected.into(), actual.into())?;
        }
    }
    Ok(())
}

/// Short rows have none, or a tall result would not fit.
fn padding(row_bytes: usize) -> usize {
    if row_bytes < 16 { 0 } else { 2 }
}

/// Fills `out` with guard bytes around `rows` of `len` bytes, and returns their stride.
fn prepare<'a>(out: &mut Buffer, len: usize, rows: impl Iterator<Item = &'a [u8]>) -> usize {
    out.0.fill(GUARD);
    let stride = len + padding(len);
    for (y, row) in rows.enumerate() {
        out.0[y * stride..][..len].copy_from_slice(row);
    }
    stride
}

#[derive(Clone, Copy)]
struct Case<'v> {
    step: Step,
    vector: &'v ImageVector<'v>,
    backend: Backend,
    src: View<'v, u8>,
}

impl Case<'_> {
    /// Leaves the result in `scratch.out`. Returns the bytes in a row of the expected one, and how
    /// often each row repeats. The second form is in place, by rows, or else the first again.
    fn run(self, second_form: bool, scratch: &mut Scratch) -> Result<(usize, usize), Error> {
        let Self {
            step,
            backend,
            ref src,
            ..
        } = self;
        let ImageVector {
            width,
            b,
            c,
            mask,
            plane,
            ..
        } = *self.vector;
        let (len, parameter) = (width * plane.pixel, c.first().copied().unwrap_or(0));
        match step {
            Step::Luma(format) => {
                return self.luma(Format::ALL[usize::from(format)], second_form, scratch);
            }
            Step::Learn => return self.learn(scratch).map(|()| (2 * len, 1)),
            Step::Paint(_) | Step::BlendRgb565(_) | Step::CopyKeyed => {
                let stride = prepare(&mut scratch.out, len, src.rows());
                let layout = src.layout().with_stride(stride);
                paint::run(step, self.vector, backend, layout, second_form, scratch)?;
                return Ok((len, 1));
            }
            _ => {}
        }
        let old = src.rows().filter(|_| second_form);
        let stride = prepare(&mut scratch.out, len, old);
        let out = &mut ViewMut::new(&mut scratch.out.0, src.layout().with_stride(stride))?;
        match (step, second_form) {
            (Step::Blur, _) => backend.blur(src, out)?,
            (Step::Erode, false) => backend.erode(src, parameter.into(), out)?,
            (Step::Erode, true) => backend.erode_assign(out, parameter.into()),
            (Step::Dilate, false) => backend.dilate(src, parameter.into(), out)?,
            (Step::Dilate, true) => backend.dilate_assign(out, parameter.into()),
            (Step::Blend, false) if mask.is_empty() => backend.blend(src, b, parameter, out)?,
            (Step::Blend, true) if mask.is_empty() => backend.blend(InPlace, b, parameter, out)?,
            (Step::Blend, false) => backend.blend(src, b, mask, out)?,
            (Step::Blend, true) => backend.blend(InPlace, b, mask, out)?,
            _ => {
                let levels = &mut scratch.b.0[..b.len()];
                levels.copy_from_slice(b);
                swap_if_big_endian(levels);
                backend.foreground(cast_slice::<u8, u16>(levels), src, parameter, out)?;
            }
        }
        Ok((len, 1))
    }

    /// The whole blocks repeat along the rows, so that a few of them reach the vector paths.
    fn luma(
        self,
        format: Format,
        by_rows: bool,
        scratch: &mut Scratch,
    ) -> Result<(usize, usize), Error> {
        let shrink = usize::from(self.vector.c[0]);
        let (columns, height) = (self.vector.width / shrink, self.vector.height);
        let len = columns * shrink * format.channels();
        let repeats = (BYTES - 64)
            .checked_div((len + 2).max(4 * columns) * height)
            .unwrap_or(1)
            .clamp(1, 9);
        let mut src = self.src;
        if repeats > 1 {
            let pieces = src
                .rows()
                .flat_map(|row| (0..repeats).flat_map(move |_| &row[..len]));
            (scratch.a.0.iter_mut().zip(pieces)).for_each(|(to, from)| *to = *from);
            let layout = Layout::new(columns * shrink * repeats, height);
            src = View::new(&scratch.a.0, layout.with_channels(format.channels()))?;
        }
        let stride = prepare(&mut scratch.out, columns * repeats, core::iter::empty());
        let layout = Layout::new(columns * repeats, height / shrink).with_stride(stride);
        let out = &mut ViewMut::new(&mut scratch.out.0, layout)?;
        let sums: &mut [u32] = cast_slice_mut(&mut scratch.b.0);
        if by_rows && sums.len() >= layout.width() {
            for (index, rows) in src.bands(3)?.enumerate() {
                self.backend
                    .to_luma_rows(&rows, 3 * index, format, shrink, sums, out)?;
            }
        } else {
            self.backend.to_luma(&src, format, shrink, out)?;
        }
        Ok((columns, repeats))
    }

    fn learn(self, scratch: &mut Scratch) -> Result<(), Error> {
        let ImageVector {
            width,
            b,
            c,
            mask,
            plane,
            ..
        } = *self.vector;
        let len = 2 * width * plane.pixel;
        let stride = prepare(&mut scratch.out, len, b.chunks(len.max(1)));
        swap_if_big_endian(&mut scratch.out.0);
        let layout = self.src.layout().with_stride(stride / 2);
        let background = &mut ViewMut::new(cast_slice_mut(&mut scratch.out.0), layout)?;
        let rate = |at: usize| Rate::from_bits(u16::from_le_bytes([c[at], c[at + 1]]));
        if mask.is_empty() {
            self.backend.learn(background, &self.src, rate(0))?;
        } else {
            (self.backend).learn_masked(background, &self.src, rate(0), mask, rate(2))?;
        }
        swap_if_big_endian(&mut scratch.out.0);
        Ok(())
    }

    fn check_boxes(self, scratch: &mut Scratch) -> Checked {
        let call = self.step.name();
        let refused = |_| wrong_refusal(call, true);
        let mut list = [Region::EMPTY; Step::MOST_REGIONS];
        let (count, fields) = if self.step == Step::Regions {
            let runs: &mut [u16] = cast_slice_mut(&mut scratch.a.0);
            let runs = &mut runs[..regions_scratch_len(self.vector.width)];
            let found = self
                .backend
                .regions(&self.src, |_| true, runs, &mut list)
                .map_err(refused)?;
            (found.list.len() + found.omitted, 5)
        } else {
            let rect = self.backend.bounds(&self.src).map_err(refused)?;
            let bytelane::mask::Rect {
                x,
                y,
                width,
                height,
            } = rect.unwrap_or_default();
            list[0] = Region {
                x,
                y,
                width,
                height,
                area: 0,
            };
            (usize::from(rect.is_some()), 4)
        };
        let expected = self.vector.expected.as_chunks().0;
        same(
            call,
            Part::Total,
            (expected.len() / fields) as u64,
            count as u64,
        )?;
        let actual = list.iter().flat_map(|r| {
            [r.x, r.y, r.width, r.height, r.area]
                .into_iter()
                .take(fields)
        });
        for (index, (&expected, actual)) in (0..).zip(expected.iter().zip(actual)) {
            same(
                call,
                Part::Byte(2 * index),
                u16::from_le_bytes(expected).into(),
                actual as u64,
            )?;
        }
        Ok(())
    }
}

pub fn swap_if_big_endian(bytes: &mut [u8]) {
    if cfg!(target_endian = "big") {
        bytes.chunks_exact_mut(2).for_each(<[u8]>::reverse);
    }
}
