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
//! It uses only the crate's public API, so a detector of your own can start from its source. Each
//! frame takes these steps:
//!
//! 1. [`to_luma`](crate::filter::to_luma) shrinks the frame to *cells*, and
//!    [`blur`](crate::filter::blur) calms their noise. A frame that repeats the last gets the same
//!    boxes, and goes no further.
//! 2. The background is brought to the frame's light, by a gain that varies smoothly across it.
//! 3. The cells are selected that differ from it by more than they usually do. If there are many,
//!    those that shake would explain are dropped. A dilation and an erosion close the gaps.
//! 4. Each connected region is examined. A thing brings levels and edges of its own, and moves.
//!    Light keeps the edges that were there, and leaves only shuffle the levels.
//! 5. The background learns: slowly under things, and at once where they have stopped.

mod around;
mod cells;
mod closing;
mod compare;
mod config;
mod detector;
mod evidence;
mod flood;
mod learn;
mod light;
mod repeats;
mod survey;
mod threshold;
mod verdict;
mod zones;

pub use config::Config;
pub use detector::Detector;
