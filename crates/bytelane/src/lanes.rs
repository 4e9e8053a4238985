//! CUDA's SIMD operations over slices and images of `u8`, `i8`, `u16` and `i16`.
//!
//! Each input is an [`Operand`]: a slice, a view, a scalar or a value per channel.
//! Each operation has an `_assign` form that works in place, but for [`select`], which takes
//! [`InPlace`]. Sums are exact.
//!
//! ```
//! use bytelane::{Layout, PerChannel, ViewMut, lanes};
//!
//! let mut pixels = [100u8; 4 * 4 * 3];
//! let mut image = ViewMut::new(&mut pixels, Layout::new(4, 4).with_channels(3))?;
//! lanes::saturating_add_assign(&mut image.crop(1, 0, 2, 2)?, PerChannel(&[200, 20, 0]))?;
//!
//! assert_eq!(pixels[..6], [100, 100, 100, 255, 120, 100]);
//! assert_eq!(lanes::sum_abs_diff(&pixels, 100)?, 4 * (155 + 20));
//! # Ok::<(), bytelane::Error>(())
//! ```
//!
//! # Errors
//!
//! Every function refuses operands that differ in length, size or channels, and then leaves the
//! destination untouched.

pub use crate::lane::DotWith;

use crate::engine::functions_and_methods;
use crate::warp::bulk::{lane_functions, prelude::*};

lane_functions!(functions_and_methods);
