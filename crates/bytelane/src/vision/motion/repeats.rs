//! Telling a frame that is given again from a scene that has stopped.
//!
//! A loop that runs faster than its camera gives each frame several times. Those copies say nothing
//! about the scene. But a picture with no noise, such as a screen, is also the same once it stops.
//! So a frame counts as a copy only about as often as the frames before it were copied.

/// The copies that any frame may have, and the most that are ever taken as such.
const FEWEST: u32 = 2;
const MOST: u32 = 30;

#[derive(Clone, Copy, Default)]
pub struct Repeats {
    /// Of the latest frame, and of the two before it.
    copies: [u32; 3],
}

impl Repeats {
    /// Takes a frame, and says whether it is a copy.
    #[inline]
    pub fn is_copy(&mut self, is_same: bool) -> bool {
        let [latest, last, earlier] = self.copies;
        if !is_same {
            self.copies = [0, latest, last];
            return false;
        }
        self.copies[0] = MOST.min(latest + 1);
        latest < (last.min(earlier) + 1).clamp(FEWEST, MOST)
    }
}
