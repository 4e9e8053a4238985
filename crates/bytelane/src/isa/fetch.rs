//! Loads from places that a kernel computes. Each keeps its reads within the slice.

use super::each_lane::{from_lanes, lanes_of};
use super::{Isa, rarely};
use crate::lane::{Element, Width};

/// `table[index]` in each lane, or 0 past the end.
#[inline(always)]
pub fn elements<I: Isa, L: Element>(isa: I, table: &[L], indices: I::V) -> I::V {
    let bytes: &[u8] = bytemuck::cast_slice(table);
    match L::WIDTH {
        Width::Words if I::SHUFFLES_BYTES && table.len() < 1 << 30 => {
            let indices = isa.min::<u32>(indices, isa.splat((1 << 30) - 1));
            table_words(isa, bytes, isa.shl::<u32>(indices, 2))
        }
        Width::Halves if I::SHUFFLES_BYTES => {
            let even = table_words(isa, bytes, isa.shl::<u32>(isa.even::<u16>(indices), 1));
            let odd = table_words(isa, bytes, isa.shl::<u32>(isa.odd::<u16>(indices), 1));
            isa.or(isa.even::<u16>(even), isa.shl::<u32>(odd, 16))
        }
        // A byte reaches at most 16 tables of 16.
        Width::Bytes if I::SHUFFLES_BYTES => {
            let (row, column) = (
                isa.shr::<u8>(indices, 4),
                isa.and(indices, isa.splat(0x0F0F_0F0F)),
            );
            let mut found = isa.zero();
            for (number, part) in (0..16u8).zip(bytes.chunks(16)) {
                let padded = part.first_chunk().copied();
                let padded =
                    padded.unwrap_or_else(|| core::array::from_fn(|i| *part.get(i).unwrap_or(&0)));
                let is_here = isa.eq::<u8>(row, isa.splat_lane(number));
                found = isa.or(found, isa.and(is_here, isa.look_up(&padded, column)));
            }
            found
        }
        _ => from_lanes(
            #[inline(always)]
            |i| {
                let index = lanes_of::<L, _>(&indices)[i].to_word() & L::ONE_LANE;
                table
                    .get(index as usize)
                    .map_or(L::zeroed(), |&element| element)
            },
        ),
    }
}

/// [`words`] of a table. Its indices come from data, so looking for neighbours among them seldom pays.
#[inline(always)]
fn table_words<I: Isa>(isa: I, bytes: &[u8], offsets: I::V) -> I::V {
    if const { I::GATHERS } {
        isa.scattered_words(bytes, offsets)
    } else {
        words(isa, bytes, offsets)
    }
}

/// In each 32-bit lane the little-endian word at its offset, with zeros for bytes past the end.
///
/// From AVX2 on, lanes that read near each other share a load, as a GPU coalesces its threads' reads.
/// All but one test follows from the offsets alone, and so leaves a loop that does not change them.
#[inline(always)]
pub fn words<I: Isa>(isa: I, bytes: &[u8], offsets: I::V) -> I::V {
    let last = isa.greatest::<u32>(offsets);
    let is_inside = u64::from(last) + 4 <= bytes.len() as u64;
    // With 16-byte registers it would save few loads, and take minutes to compile for 32 threads.
    if const { I::GATHERS } {
        // SAFETY: the last word ends within the slice.
        if is_inside && let Some(words) = unsafe { isa.words_in_reach(bytes.as_ptr(), offsets) } {
            return words;
        }
        let starts = least_of_neighbours(isa, least_of_neighbours(isa, offsets, 2), 1);
        let starts = isa.min::<u32>(starts, isa.splat(last.saturating_sub(12)));
        // Eight lanes that can share a load do so.
        let shared = least_of_neighbours(isa, starts, 4 % (I::BYTES / 4));
        let starts = if is_within_sixteen(isa, offsets, shared) {
            shared
        } else {
            starts
        };
        if is_inside && (last >= 12 || bytes.len() >= 16) && is_within_sixteen(isa, offsets, starts)
        {
            let within = isa.pick_bytes(isa.sub::<u32>(offsets, starts), isa.zero());
            // SAFETY: each 16 bytes start at 0, or end no later than the last word.
            let loaded = unsafe { isa.load_sixteens(bytes.as_ptr(), starts) };
            return isa.pick_in_sixteens(loaded, isa.add::<u32>(within, isa.splat(0x0302_0100)));
        }
    }
    if is_inside && const { !I::GATHERS } {
        // SAFETY: the last word ends within the slice.
        return unsafe { isa.load_words(bytes.as_ptr(), offsets) };
    }
    isa.scattered_words(bytes, offsets)
}

#[inline(always)]
fn least_of_neighbours<I: Isa>(isa: I, a: I::V, distance: usize) -> I::V {
    isa.min::<u32>(a, isa.shuffle_xor::<u32>(a, distance))
}

#[inline(always)]
fn is_within_sixteen<I: Isa>(isa: I, offsets: I::V, starts: I::V) -> bool {
    isa.is_zero(isa.saturating_sub::<u8>(isa.sub::<u32>(offsets, starts), isa.splat(12)))
}

/// [`words`] for the few that reach past the end.
#[cold]
#[inline(never)]
pub fn words_one_by_one<V: bytemuck::Pod>(bytes: &[u8], offsets: V) -> V {
    from_lanes(|i| {
        let rest = bytes
            .get(lanes_of::<u32, _>(&offsets)[i] as usize..)
            .unwrap_or_default();
        match rest.first_chunk::<4>() {
            // SAFETY: those are its four bytes.
            Some(word) => u32::from_le_bytes(unsafe { super::read_bytes(word.as_ptr()) }),
            None => (rest.iter().rev()).fold(0, |word, &byte| word << 8 | u32::from(byte)),
        }
    })
}

/// Lane `i` is `from[i / len * stride + i % len]`, or 0 past the end.
#[inline(always)]
pub fn blocks<I: Isa, L: Element>(isa: I, from: &[L], len: usize, stride: usize) -> I::V {
    let lanes = I::BYTES / size_of::<L>();
    if len.is_power_of_two() && len <= lanes {
        let end = ((lanes >> len.ilog2()) - 1)
            .saturating_mul(stride)
            .saturating_add(len);
        if end <= from.len() {
            let (block, stride) = (len * size_of::<L>(), stride.wrapping_mul(size_of::<L>()));
            // SAFETY: the last block ends within the slice. The stride has wrapped only if unused.
            return unsafe { isa.load_blocks(from.as_ptr().cast(), block, stride) };
        }
    }
    if len >= lanes {
        return isa.load_front(from);
    }
    rarely();
    let mut register = isa.zero();
    copy_blocks(
        from,
        len,
        stride,
        bytemuck::cast_slice_mut(core::slice::from_mut(&mut register)),
    );
    register
}

#[inline(never)]
fn copy_blocks<L: Copy>(mut from: &[L], len: usize, stride: usize, lanes: &mut [L]) {
    for block in lanes.chunks_mut(len.max(1)) {
        for (lane, element) in block.iter_mut().zip(from).take(len) {
            super::keep_rolled();
            *lane = *element;
        }
        from = from.get(stride..).unwrap_or_default();
    }
}

/// `len` elements from `at`. Of its two tests, one leaves a loop and the other is `overlapping`'s own.
#[inline(always)]
pub fn whole<L>(from: &[L], at: usize, len: usize) -> Option<&[L]> {
    // SAFETY: they end within the slice.
    (at <= from.len().checked_sub(len)?).then(|| unsafe { from.get_unchecked(at..at + len) })
}

/// [`whole`], to write.
#[inline(always)]
pub fn whole_mut<L>(to: &mut [L], at: usize, len: usize) -> Option<&mut [L]> {
    // SAFETY: they end within the slice.
    (at <= to.len().checked_sub(len)?).then(|| unsafe { to.get_unchecked_mut(at..at + len) })
}
