//! The connected groups of a mask's pixels, in linear time and two rows of memory.
//!
//! The mask is read from the bottom up, as runs of selected pixels. Each group that reaches the
//! latest row is led by its leftmost run there, which holds its box and area so far.
//!
//! ```text
//! for each row, from the bottom up:
//!     each run of the row leads a group of its own
//!     for each run and each run below that it touches, from left to right:
//!         if the group below has no heir yet, the run's group becomes that, and absorbs it
//!         otherwise the heir and the run's group unite, under the leader further left
//!     the groups below that have no heir are complete
//! ```
//!
//! A group is complete at its top row, so groups come in the exact reverse of the order of their
//! first pixels, and need no sorting. Nor is there a search for a leader, as in a union-find.
//! Groups cannot cross, so when a leader gives way to one further left, every group that has it
//! for an heir is enclosed, and is not met again.

use super::Shortlist;
use super::runs::{AREA_HIGH, AREA_LOW, BOTTOM, END, LEFT, LINK, RIGHT, Run, START, find_runs};
use crate::hint::keep_rolled;
use crate::vision::rows::{line, lines};
use crate::{Argument, Backend, Error, View};

/// The most columns or rows that [`regions`](crate::mask::regions) takes.
pub const MAX_SIDE: usize = u16::MAX as usize;

/// A run's `LINK` is the index of its leader. A leader's is this, plus the index of its heir.
const LEADER: u16 = 1 << 15;
/// The `BOTTOM` of a group that has an heir.
const ABSORBED: u16 = 0;

/// A group of connected pixels: its box, and how many it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Region {
    /// The leftmost column.
    pub x: usize,
    /// The top row.
    pub y: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of pixels.
    pub area: usize,
}

impl Region {
    /// A region of no pixels, to fill a list with.
    pub const EMPTY: Self = Self {
        x: 0,
        y: 0,
        width: 0,
        height: 0,
        area: 0,
    };
}

/// The regions that were found.
#[derive(Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Regions<'a> {
    /// The part of the caller's list that was filled, in the order of the regions' first pixels.
    pub list: &'a mut [Region],
    /// How many more there are. A list that is too short gets the largest, and of equals the first.
    pub omitted: usize,
}

/// The length of the scratch memory that [`regions`](crate::mask::regions) needs for a mask of this `width`.
#[must_use]
pub const fn regions_scratch_len(width: usize) -> usize {
    width
        .div_ceil(2)
        .saturating_mul(size_of::<[Run; 2]>() / size_of::<u16>())
}

#[inline]
pub fn regions<'a>(
    backend: Backend,
    mask: &View<u8>,
    mut keep: impl FnMut(&Region) -> bool,
    scratch: &mut [u16],
    list: &'a mut [Region],
) -> Result<Regions<'a>, Error> {
    let mask = View::sized(mask, mask.layout().with_channels(1), Argument::Mask)?;
    let (width, height) = (mask.width(), mask.height());
    if width > MAX_SIDE || height > MAX_SIDE {
        let limit = MAX_SIDE;
        return Err(Error::ImageTooLarge {
            width,
            height,
            limit,
        });
    }
    let (needed, found) = (regions_scratch_len(width), scratch.len());
    let scratch = (scratch.get_mut(..needed)).ok_or(Error::MemoryTooShort { needed, found })?;

    let mut list = Shortlist::new(list);
    let mut report = |region: Region, first_column: usize| {
        if keep(&region) {
            list.push(region, first_column);
        }
    };
    each_region(backend, &mask, scratch.as_chunks_mut().0, &mut report);
    let found = list.finish();
    if found.omitted == 0 {
        found.list.reverse();
    }
    Ok(found)
}

/// Reports every region and the column of its first pixel, from the last region to the first.
/// `runs` has room for two rows.
#[inline]
fn each_region(
    backend: Backend,
    mask: &View<u8>,
    runs: &mut [Run],
    report: &mut dyn FnMut(Region, usize),
) {
    let (mut room, mut room_below) = runs.split_at_mut(runs.len() / 2);
    let mut count_below = 0;
    // `y` is the row below. An empty row above the top completes the last groups.
    for y in (0..=lines(mask.layout())).rev() {
        let row = y.checked_sub(1).map_or(&[][..], |y| line(mask, y));
        // The processor does not foresee rows that are taken upwards.
        let soon = mask.stride().wrapping_mul(4).wrapping_neg();
        let count = find_runs(backend, row, soon, room);
        let below = room_below.get_mut(..count_below).unwrap_or_default();
        connect(room.get_mut(..count).unwrap_or_default(), below, y as u16);
        for group in below.iter().rev() {
            keep_rolled();
            if group[LINK] >= LEADER && group[BOTTOM] != ABSORBED {
                let region = Region {
                    x: group[LEFT].into(),
                    y,
                    width: usize::from(group[RIGHT] - group[LEFT]),
                    height: usize::from(group[BOTTOM]) - y,
                    area: area(group) as usize,
                };
                report(region, group[START].into());
            }
        }
        (room, room_below, count_below) = (room_below, room, count);
    }
}

/// Joins the runs of the row that ends at `bottom` to those `below`. No index is ever out of
/// range; `?` only keeps panics out of firmware.
#[inline]
fn connect(row: &mut [Run], below: &mut [Run], bottom: u16) -> Option<()> {
    let mut first_below = 0;
    for index in 0..row.len() {
        let run = row.get_mut(index)?;
        let (start, end) = (run[START], run[END]);
        *run = [start, end, LEADER, start, end, bottom, end - start, 0];
        let mut leader = index;
        while below.get(first_below).is_some_and(|run| run[END] < start) {
            keep_rolled();
            first_below += 1;
        }
        let mut touched = first_below;
        while let Some(run) = below.get(touched).filter(|run| run[START] <= end) {
            let link = run[LINK];
            let group = below.get_mut(if link < LEADER { link.into() } else { touched })?;
            touched += 1;
            let other = if group[BOTTOM] == ABSORBED {
                let heir = usize::from(group[LINK] - LEADER);
                if heir == leader {
                    continue;
                }
                let yields = row.get_mut(leader.max(heir))?;
                leader = leader.min(heir);
                yields[LINK] = leader as u16;
                *yields
            } else {
                let absorbed = *group;
                (group[LINK], group[BOTTOM]) = (LEADER + leader as u16, ABSORBED);
                absorbed
            };
            absorb(row.get_mut(leader)?, &other);
        }
    }
    // Links lead left, so one pass makes each lead straight to its leader.
    for index in 0..row.len() {
        keep_rolled();
        let link = row.get(index)?[LINK];
        if let Some(&next) = row.get(usize::from(link)).map(|run| &run[LINK])
            && next < LEADER
        {
            row.get_mut(index)?[LINK] = next;
        }
    }
    Some(())
}

#[inline(always)]
fn absorb(group: &mut Run, other: &Run) {
    let area = area(group) + area(other);
    group[LEFT] = group[LEFT].min(other[LEFT]);
    group[RIGHT] = group[RIGHT].max(other[RIGHT]);
    group[BOTTOM] = group[BOTTOM].max(other[BOTTOM]);
    (group[AREA_LOW], group[AREA_HIGH]) = (area as u16, (area >> 16) as u16);
}

#[inline(always)]
fn area(group: &Run) -> u32 {
    u32::from(group[AREA_LOW]) | u32::from(group[AREA_HIGH]) << 16
}
