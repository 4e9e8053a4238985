//! Mistakes inside `launch!`. Each gives one error, which holds the text after its `// says`.

use bytelane::{launch, warp::Warp};

#[inline(always)]
fn kernel<W: Warp>(w: W) -> u8 {
    w.splat(1).first()
}

pub fn mistakes(bytes: &[u8], words: &[u32]) {
    launch!(kernel); // says launch!(|w| kernel(w))
    launch!(|w| (w.load(words) + w.load(bytes)).first()); // says .reinterpret::<u32>()
    launch!(|w| (w.load(bytes) * 1.5f32).first()); // says `as u8` on a number
    launch!(|w| (w.load(words) ^ w.warp32().load(words)).first()); // says cannot be mixed
    launch!(|w| w.load(bytes).min(words[0]).first()); // says does not fit lanes of `u8`
    launch!(|w| w.load(bytes).popcount()); // says no method named `popcount`
}
