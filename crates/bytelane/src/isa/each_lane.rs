//! A register as an array of lanes in memory order. Going lane by lane suits word-sized registers.

use bytemuck::{Pod, Zeroable};

#[inline(always)]
pub fn lanes_of<L: Pod, V: Pod>(register: &V) -> &[L] {
    bytemuck::cast_slice(core::slice::from_ref(register))
}

/// The register whose lane `i` is `lane(i)`.
#[inline(always)]
pub fn from_lanes<L: Pod, V: Pod>(lane: impl Fn(usize) -> L) -> V {
    let mut register: V = Zeroable::zeroed();
    let slots: &mut [L] = bytemuck::cast_slice_mut(core::slice::from_mut(&mut register));
    for (i, slot) in slots.iter_mut().enumerate() {
        *slot = lane(i);
    }
    register
}

/// `Isa::load_blocks` in pieces of type `L`, which has `P` bytes. They are at most a block.
///
/// # Safety
///
/// As there.
#[inline(always)]
pub unsafe fn pieces<V: Pod, L: Pod, const P: usize>(
    from: *const u8,
    block: usize,
    stride: usize,
) -> V {
    from_lanes(
        #[inline(always)]
        |i| -> L {
            let at = ((i * P) >> block.trailing_zeros()) * stride + ((i * P) & (block - 1));
            // SAFETY: the piece lies in a block.
            bytemuck::cast(unsafe { super::read_bytes::<P>(from.add(at)) })
        },
    )
}

#[inline(always)]
pub fn zip<L: Pod, V: Pod>(a: V, b: V, operation: impl Fn(L, L) -> L) -> V {
    from_lanes(
        #[inline(always)]
        |i| operation(lanes_of(&a)[i], lanes_of(&b)[i]),
    )
}
