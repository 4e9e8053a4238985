//! The columns of a vector file, and the vector that a row of them describes.

use std::borrow::Cow;
use std::cell::Cell;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytelane::filter::Format;
use bytelane::ptx::Video;
use bytelane_suite::{Divide64Vector, ImageOp, ImageVector, Op, Plane, Step, Vector, WordVector};

use super::cell;
use crate::names::{self, Operation};
use crate::quote::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Op,
    A,
    B,
    C,
    Expected,
    Remainder,
    Predicates,
    Mask,
    Asel,
    Bsel,
    Width,
    Height,
    PixelBytes,
    Offset,
    Stride,
    MaskOffset,
    MaskStride,
    Lut,
}

/// In the order of [`Column`].
pub const COLUMN_NAMES: [&str; 18] = [
    "op",
    "a",
    "b",
    "c",
    "expected",
    "remainder",
    "predicates",
    "mask",
    "asel",
    "bsel",
    "width",
    "height",
    "pixel_bytes",
    "offset",
    "stride",
    "mask_offset",
    "mask_stride",
    "lut",
];

const OPERANDS: [Column; 3] = [Column::A, Column::B, Column::C];
const SUFFIXES: [Column; 3] = [Column::Mask, Column::Asel, Column::Bsel];

impl Column {
    fn name(self) -> &'static str {
        COLUMN_NAMES[self as usize]
    }
}

/// The cleaned cells of the columns that we know. A column that the file lacks is empty.
pub struct Row<'a> {
    cells: [Cow<'a, str>; COLUMN_NAMES.len()],
    was_read: [Cell<bool>; COLUMN_NAMES.len()],
}

impl<'a> Row<'a> {
    pub fn new(cells: [Cow<'a, str>; COLUMN_NAMES.len()]) -> Self {
        Self {
            cells: cells.map(|text| {
                if cell::is_missing(&text) {
                    "".into()
                } else {
                    text
                }
            }),
            was_read: Default::default(),
        }
    }

    /// The columns that hold something which [`Row::parse`] did not look at.
    pub fn unread(&self) -> impl Iterator<Item = usize> {
        (0..COLUMN_NAMES.len())
            .filter(|&column| !self.was_read[column].get() && !self.cells[column].is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }

    pub fn names_an_operation(&self) -> bool {
        let op = self.text(Column::Op);
        names::is_bare_lop3(op) || names::resolve(op).is_ok()
    }

    fn operation(&self) -> Result<Operation> {
        let op = self.required(Column::Op, Ok)?;
        if !names::is_bare_lop3(op) {
            return names::resolve(op);
        }
        let lut = self.required(Column::Lut, |text| {
            u8::try_from(cell::word(text)?)
                .map_err(|_| anyhow!("{} is not from 0 to 255", quoted(text)))
        })?;
        Ok(Operation::Word(Op::Lop3(lut)))
    }

    /// Hands the row's vector to `keep`, since an image's buffers live only that long.
    pub fn parse(&self, keep: impl FnOnce(&Vector)) -> Result<()> {
        match self.operation()? {
            Operation::Word(op) => keep(&Vector::Word(self.word_vector(op)?)),
            Operation::Remainder(sign) => {
                let mut vector = self.word_vector(Op::Divide(sign))?;
                ensure!(
                    vector.expected[1].is_none(),
                    "rem has its remainder in column expected"
                );
                vector.expected.reverse();
                keep(&Vector::Word(vector));
            }
            Operation::Image(op) => self.image_vector(op, keep)?,
            Operation::Divide64 => keep(&Vector::Divide64(self.divide64_vector()?)),
        }
        Ok(())
    }

    fn text(&self, column: Column) -> &str {
        self.was_read[column as usize].set(true);
        &self.cells[column as usize]
    }

    fn optional<'s, T>(
        &'s self,
        column: Column,
        parse: impl FnOnce(&'s str) -> Result<T>,
    ) -> Result<Option<T>> {
        let text = Some(self.text(column)).filter(|text| !text.is_empty());
        text.map(parse)
            .transpose()
            .with_context(|| format!("column {}", column.name()))
    }

    fn required<'s, T>(
        &'s self,
        column: Column,
        parse: impl FnOnce(&'s str) -> Result<T>,
    ) -> Result<T> {
        let value = self.optional(column, parse)?;
        value.with_context(|| format!("column {} has no value", column.name()))
    }

    /// A value that the operation would ignore suggests that another one was meant.
    fn unused(&self, column: Column) -> Result<()> {
        let text = self.text(column);
        ensure!(
            text.is_empty() || cell::word(text).is_ok_and(|value| value == 0),
            "column {} holds {}, but {} does not use it",
            column.name(),
            quoted(text),
            quoted(self.text(Column::Op)),
        );
        Ok(())
    }

    /// An answer that nothing would check must not pass. Mere words there are passed over.
    fn no_answers_except(&self, checked: Option<Column>) -> Result<()> {
        [Column::Remainder, Column::Predicates]
            .into_iter()
            .filter(|&column| {
                Some(column) != checked && cell::is_numeric(&self.cells[column as usize])
            })
            .try_for_each(|column| self.unused(column))
    }

    fn word_vector(&self, mut op: Op) -> Result<WordVector> {
        let mut arity = Operation::Word(op).arity();
        if let Op::Video(video) = &mut op {
            *video = self.with_suffixes(*video)?;
            let ignores_c = || video.eval(0, 0, 0) == video.eval(0, 0, !0);
            if self.text(Column::C).is_empty() && ignores_c() {
                arity = 2;
            }
        } else {
            SUFFIXES
                .into_iter()
                .try_for_each(|column| self.unused(column))?;
        }

        let mut operands = [0; 3];
        for (index, column) in OPERANDS.into_iter().enumerate() {
            if index < arity {
                operands[index] = self.required(column, cell::word)?;
            } else {
                self.unused(column)?;
            }
        }

        let second = match op {
            Op::Divide(_) | Op::Gk110(_) => Some(Column::Remainder),
            Op::Word(index, _) if names::word(index).predicates > 0 => Some(Column::Predicates),
            _ => None,
        };
        Ok(WordVector {
            op,
            operands,
            expected: self.answers(second, matches!(op, Op::Divide(_)), cell::word)?,
        })
    }

    fn divide64_vector(&self) -> Result<Divide64Vector> {
        (SUFFIXES.into_iter().chain([Column::C])).try_for_each(|column| self.unused(column))?;
        let operand = |column| self.required(column, cell::double_word);
        Ok(Divide64Vector {
            operands: [operand(Column::A)?, operand(Column::B)?],
            expected: self.answers(Some(Column::Remainder), true, cell::double_word)?,
        })
    }

    /// What the columns `expected` and `second` hold. A refusal has neither.
    fn answers<T>(
        &self,
        second: Option<Column>,
        may_be_refused: bool,
        number: fn(&str) -> Result<T>,
    ) -> Result<[Option<T>; 2]> {
        if may_be_refused && self.text(Column::Expected).eq_ignore_ascii_case("refused") {
            self.no_answers_except(None)
                .context("a refused division has no other answer")?;
            return Ok([None, None]);
        }
        self.no_answers_except(second)?;
        let second = second.map_or(Ok(None), |column| self.optional(column, number))?;
        Ok([Some(self.required(Column::Expected, number)?), second])
    }

    /// Applies the columns `mask`, `asel` and `bsel`.
    fn with_suffixes(&self, video: Video) -> Result<Video> {
        let suffixes = SUFFIXES.map(|column| self.text(column).trim_start_matches('.'));
        if suffixes == [""; 3] {
            return Ok(video);
        }
        let [mask, asel, bsel] = suffixes.map(|suffix| match suffix {
            "" => String::new(),
            _ => format!(".{}", suffix.to_ascii_lowercase()),
        });
        let spelling = video.to_string();
        let Some(opcode) = spelling.strip_suffix(" d, a, b, c") else {
            bail!("a mask or selector is given both in column op and in a column of its own");
        };
        let spelling = format!("{opcode} d{mask}, a{asel}, b{bsel}, c");
        Video::parse(&spelling)
            .map_err(|illegal| anyhow!("{} is illegal: {illegal}", quoted(&spelling)))
    }

    /// A number of pixels or bytes.
    fn size(&self, column: Column) -> Result<Option<usize>> {
        self.optional(column, |text| {
            let (size, limit) = (cell::word(text)? as usize, ImageVector::MAX_BYTES);
            ensure!(size <= limit, "{} is not from 0 to {limit}", quoted(text));
            Ok(size)
        })
    }

    fn buffer(&self, column: Column, is_used: bool) -> Result<Vec<u8>> {
        if is_used {
            self.required(column, cell::bytes)
        } else {
            self.unused(column).map(|()| Vec::new())
        }
    }

    fn image_vector(&self, op: ImageOp, keep: impl FnOnce(&Vector)) -> Result<()> {
        self.no_answers_except(None)?;
        let width = self
            .size(Column::Width)?
            .context("column width has no value")?;
        let height = self.size(Column::Height)?.unwrap_or(1);
        let has_images = op != ImageOp::Count;
        let a = self.buffer(Column::A, has_images)?;
        // Which buffers a step needs is checked with their lengths.
        let is_step = matches!(op, ImageOp::Step(_));
        let buffer = |column, is_used: bool| {
            self.buffer(
                column,
                if is_step {
                    !self.text(column).is_empty()
                } else {
                    is_used
                },
            )
        };
        let b = buffer(Column::B, has_images)?;
        let c = buffer(Column::C, matches!(op, ImageOp::Diff(_)))?;
        let mask = buffer(Column::Mask, true)?;
        if is_step {
            self.unused(Column::MaskOffset)?;
            self.unused(Column::MaskStride)?;
        }

        let stated = self.size(Column::PixelBytes)?;
        let pixel = match op {
            ImageOp::Fill => b.len(),
            ImageOp::Copy => stated.context("column pixel_bytes has no value")?,
            ImageOp::Count
            | ImageOp::Step(Step::Foreground | Step::Regions | Step::Bounds | Step::Detect) => 1,
            ImageOp::Step(Step::Luma(format)) => Format::ALL[usize::from(format)].channels(),
            ImageOp::Step(Step::Paint(Some(_)) | Step::BlendRgb565(_)) => 2,
            ImageOp::Step(_) => stated.unwrap_or(1),
            ImageOp::Diff(_) => c.len(),
        };
        ensure!(
            stated.is_none_or(|stated| stated == pixel),
            "column pixel_bytes disagrees with the pixel of {pixel} bytes"
        );
        let plane = |offset: Column, stride: Column, pixel: usize| -> Result<Plane> {
            Ok(Plane {
                offset: self.size(offset)?.unwrap_or(0),
                stride: self.size(stride)?.unwrap_or(width * pixel),
                pixel,
            })
        };
        let mut vector = ImageVector {
            op,
            width,
            height,
            plane: plane(Column::Offset, Column::Stride, pixel)?,
            mask_plane: plane(Column::MaskOffset, Column::MaskStride, 1)?,
            a: &a,
            b: &b,
            c: &c,
            mask: &mask,
            expected: &[],
            count: 0,
        };
        let expected;
        if is_step && self.text(Column::Expected).eq_ignore_ascii_case("empty") {
            vector.expected = &[];
        } else if has_images {
            expected = self.required(Column::Expected, cell::bytes)?;
            vector.expected = &expected;
        } else {
            vector.count = self.required(Column::Expected, cell::word)?;
        }
        super::image::validate(&vector)?;
        if matches!(op, ImageOp::Diff(_)) {
            vector.count = super::image::expected_count(&vector);
        }
        keep(&Vector::Image(vector));
        Ok(())
    }
}
