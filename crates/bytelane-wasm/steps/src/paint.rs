//! Painting, which sees a pixel as `channels` bytes.

use bytelane::mask::{self, Colour, Rgb565, Rgb565Be};

use crate::call::{Call, bulk_export};

bulk_export! {
    /// Paints `out` with the values `a`. The first parameter is the one alpha, or else the bits in a
    /// pixel of `mask` plus 16 times the pixels before each of its rows. The second is 0 for channels
    /// of bytes, 1 for RGB565 with the low byte first, and 2 for the high byte first.
    unsafe fn paint(call) {
        match (call.parameters[1], call.a.values::<u8>()) {
            (1, &[low, high]) => paint_with(call, Rgb565(u16::from_le_bytes([low, high]))),
            (2, &[low, high]) => paint_with(call, Rgb565Be(u16::from_le_bytes([low, high]))),
            (_, channels) => paint_with(call, channels),
        }
    }
}

/// # Safety
///
/// The contract of `Call`.
#[inline(always)]
unsafe fn paint_with(call: &Call, colour: impl Colour<u8>) -> Option<()> {
    let coverage = call.parameters[0] as usize;
    // SAFETY: the contract of `Call`.
    unsafe {
        let out = &mut call.destination(call.channels).ok()?;
        if call.mask.is_given() {
            mask::paint(
                out,
                &call.packed_mask(coverage % 16, coverage / 16).ok()?,
                colour,
            )
            .ok()
        } else {
            mask::paint(out, coverage as u8, colour).ok()
        }
    }
}
