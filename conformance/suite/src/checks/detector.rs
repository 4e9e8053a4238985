//! The detector, on a film that is drawn and pushed a row at a time.

use bytelane::filter::Format;
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};
use bytelane::{Backend, View};

use super::{Checked, same, wrong_refusal};
use crate::{ImageVector, Part, Shot, Step};

/// Enough for [`Step::MOST_CELLS`] in any shape.
const MEMORY: usize = 4608;

#[inline(never)]
pub fn check(vector: &ImageVector, ground: &View<u8>, backend: Backend) -> Checked {
    let call = Step::Detect.name();
    let refused = |_| wrong_refusal(call, true);
    let shrink = usize::from(vector.c[0]);
    let config = Config::new(vector.width * shrink, vector.height * shrink, Format::Grey)
        .with_shrink(shrink)
        .with_threshold(vector.c[1])
        .with_min_frames(vector.c[2]);
    let (mut line, mut list) = ([0; Step::WIDEST_FILM], [Region::EMPTY; Step::MOST_BOXES]);
    let memory = &mut [0; MEMORY];
    let detector = Detector::new(config, memory).map_err(refused)?;
    let mut detector = detector.with_backend(backend);
    let line = &mut line[..config.width()];

    let mut expected = (0..).zip(vector.expected);
    let mut expect = |actual: usize| {
        let (index, &byte) = expected.next().expect("the reader counted the boxes");
        same(call, Part::Byte(index), byte.into(), actual as u64)
    };
    for (time, shot) in vector
        .b
        .as_chunks()
        .0
        .iter()
        .map(Shot::from_bytes)
        .enumerate()
    {
        for (y, row) in ground.rows().enumerate() {
            for (x, cell) in line.chunks_mut(shrink).enumerate() {
                cell.fill(shot.level(row, x, y, time));
            }
            for _ in 0..shrink {
                detector.push_rows(&*line).map_err(refused)?;
            }
        }
        let found = detector.finish(&mut list).map_err(refused)?;
        let count = found.list.len() + found.omitted;
        expect(if detector.restarted() {
            Step::RESTARTED.into()
        } else {
            count
        })?;
        for region in found.list.iter() {
            for pixels in [region.x, region.y, region.width, region.height] {
                // A side that is not on a cell's edge must not round to the right one.
                expect(if pixels % shrink == 0 {
                    pixels / shrink
                } else {
                    256 + pixels
                })?;
            }
        }
    }
    Ok(())
}
