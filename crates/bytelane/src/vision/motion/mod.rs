//! A motion detector for a fixed camera: frames in, boxes out.
//!
//! ```
//! use bytelane::{filter::Format, mask::Region, motion::{Config, Detector}};
//!
//! const CONFIG: Config = Config::new(64, 48, Format::Grey);
//! let mut memory = [0; CONFIG.memory_len()];
//! let mut detector = Detector::new(CONFIG, &mut memory)?;
//! let mut list = [Region::EMPTY; 16];
//!
//! let mut frame = [[50; 64]; 48];
//! assert!(detector.detect(frame.as_flattened(), &mut list)?.list.is_empty());
//!
//! frame[10..30].iter_mut().for_each(|row| row[20..40].fill(200));
//! let found = detector.detect(frame.as_flattened(), &mut list)?;
//! assert_eq!((found.list[0].x, found.list[0].width), (19, 22));
//! # Ok::<(), bytelane::Error>(())
//! ```
//!
//! It is made of the crate's public operations, with two small kernels on [`warp`](crate::warp) for
//! zones and for what has just moved. So a detector of your own can start from it:
//!
//! 1. [`to_luma`](crate::filter::to_luma) shrinks the frame to *cells*, and
//!    [`blur`](crate::filter::blur) calms their noise.
//! 2. [`foreground`](crate::filter::foreground) selects the cells that differ from the background.
//!    A dilation and an erosion close the gaps between them.
//! 3. If more than half differ, the light has changed, and the frame becomes the background.
//!    Otherwise the background [learns](crate::filter::learn_masked), slowly under the mask.
//! 4. Of the mask's [`regions`](crate::mask::regions), those are reported that are large enough and
//!    hold a cell that has just moved. The others, such as a parked car or the place that it left,
//!    join the background within a few frames.

mod config;
mod detector;
mod memory;
mod movement;
mod zones;

pub use config::Config;
pub use detector::Detector;
