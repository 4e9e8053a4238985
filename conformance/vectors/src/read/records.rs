//! Splits text into CSV records, in fixed memory, knowing the line on which each starts.
//!
//! This drives `csv_core` directly, because the `csv` crate grows its buffers without limit.

use std::io::BufRead;

use anyhow::{Result, bail, ensure};
use csv_core::{ReadRecordResult, ReaderBuilder};

/// The most bytes in a row.
pub const MAX_ROW: usize = 64 * 1024;
const MAX_CELLS: usize = 1024;

pub struct Records<R> {
    input: R,
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    cells: usize,
    lines: LineCounter,
    start: u64,
}

/// Counts LF, CR and CRLF alike.
#[derive(Default)]
struct LineCounter {
    breaks: u64,
    previous: u8,
}

impl LineCounter {
    fn pass(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.breaks += u64::from(byte == b'\r' || byte == b'\n' && self.previous != b'\r');
            self.previous = byte;
        }
    }
}

impl<R: BufRead> Records<R> {
    pub fn new(input: R, delimiter: u8) -> Self {
        Self {
            input,
            parser: ReaderBuilder::new().delimiter(delimiter).build(),
            text: vec![0; MAX_ROW + 1],
            ends: vec![0; MAX_CELLS],
            cells: 0,
            lines: LineCounter::default(),
            start: 1,
        }
    }

    /// The line on which the current record starts.
    pub fn line(&self) -> u64 {
        self.start
    }

    /// Moves to the next record. Returns `false` at the end.
    pub fn advance(&mut self) -> Result<bool> {
        self.skip_line_breaks()?;
        self.start = self.lines.breaks + 1;
        self.cells = 0;
        let (mut length, mut written) = (0, 0);
        loop {
            let input = self.input.fill_buf()?;
            let (text, ends) = (&mut self.text[written..], &mut self.ends[self.cells..]);
            let (state, read, more_text, more_cells) = self.parser.read_record(input, text, ends);
            self.lines.pass(&input[..read]);
            self.input.consume(read);
            length += read;
            written += more_text;
            self.cells += more_cells;
            // One more for the line break.
            ensure!(
                length <= MAX_ROW + 1 && state != ReadRecordResult::OutputFull,
                "the row is longer than {MAX_ROW} bytes, or has a quote that is never closed"
            );
            match state {
                ReadRecordResult::Record => return Ok(true),
                ReadRecordResult::End => return Ok(false),
                ReadRecordResult::OutputEndsFull => {
                    bail!("the row has more than {MAX_CELLS} cells")
                }
                _ => {}
            }
        }
    }

    /// The parser would skip these too, but then nobody would know where the record starts.
    fn skip_line_breaks(&mut self) -> Result<()> {
        while let Some(&byte @ (b'\r' | b'\n')) = self.input.fill_buf()?.first() {
            self.lines.pass(&[byte]);
            self.input.consume(1);
        }
        Ok(())
    }

    /// Whether a quoted cell of the current record holds a line break.
    pub fn spans_lines(&self) -> bool {
        let ended_by_break = matches!(self.lines.previous, b'\r' | b'\n');
        self.lines.breaks + 1 - u64::from(ended_by_break) > self.start
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.cells).map(|index| self.cell(index))
    }

    /// A cell past the end of the record is empty.
    pub fn cell(&self, index: usize) -> &[u8] {
        let ends = &self.ends[..self.cells];
        let Some(&end) = ends.get(index) else {
            return &[];
        };
        &self.text[index.checked_sub(1).map_or(0, |before| ends[before])..end]
    }
}
