//! Keeping a mask within the zones, and counting what is left.

use crate::Backend;
use crate::hint::keep_rolled;
use crate::warp::MAX_BYTES;

/// Clears `mask` outside `zones`, if there are any, and counts its cells. Both hold 0 or 255.
///
/// `lanes::and` and `mask::count` would do, but take a fifth of a detector's flash.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn count_within(backend: Backend, mask: &mut [u8], zones: &[u8]) -> usize {
    if const { MAX_BYTES >= 16 } {
        if !zones.is_empty() {
            let cleared = backend.and_assign(mask, zones);
            debug_assert_eq!(cleared, Ok(()));
        }
        return backend.count(mask);
    }
    for (cell, zone) in mask.iter_mut().zip(zones) {
        keep_rolled();
        *cell &= zone;
    }
    let (fours, others) = mask.as_chunks::<4>();
    let mut count = 0;
    for &four in fours {
        keep_rolled();
        count +=
            ((u32::from_ne_bytes(four) & 0x0101_0101).wrapping_mul(0x0101_0101) >> 24) as usize;
    }
    count + others.iter().filter(|&&cell| cell != 0).count()
}
