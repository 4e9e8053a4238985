//! An image at a random offset and stride in guarded memory.

use std::marker::PhantomData;
use std::ops::Range;

use bytelane::{Layout, View, ViewMut};
use bytelane_reference::mask::Plane;
use bytemuck::Pod;
use fastrand::Rng;

use super::guarded::Guarded;
use super::{Case, telling_byte};

/// How far either side of an image a stray write is looked for, where no guard page is nearer.
const MARGIN: usize = 256;

pub struct Image<T> {
    memory: Guarded,
    /// The bytes of the image and its margins.
    watched: Range<usize>,
    /// Where the image lies in `elements`.
    pub plane: Plane,
    element: PhantomData<T>,
}

impl<T: Pod> Image<T> {
    pub fn random(case: Case, channels: usize, rng: &mut Rng) -> Self {
        let Case { width, height, .. } = case;
        let size = size_of::<T>();
        let padding = if rng.bool() { 0 } else { rng.usize(..9) };
        let stride = width * channels + padding;
        let len = if height == 0 {
            0
        } else {
            ((height - 1) * stride + width * channels) * size
        };
        let mut memory = Guarded::new(len + 64 * size);
        let start = match rng.u8(..3) {
            0 => 0,
            1 => memory.len() - len,
            _ => rng.usize(..64) * size,
        };
        let margin = MARGIN / size * size;
        let before = margin.min(start / size * size);
        let after = margin.min((memory.len() - start - len) / size * size);
        let watched = start - before..start + len + after;
        memory[watched.clone()].fill_with(|| telling_byte(rng));
        let plane = Plane {
            width,
            height,
            channels,
            offset: before / size,
            stride,
        };
        Self {
            memory,
            watched,
            plane,
            element: PhantomData,
        }
    }

    /// The image, its padding and its margins.
    pub fn elements(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory[self.watched.clone()])
    }

    pub fn elements_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory[self.watched.clone()])
    }

    /// The index in `elements` of each element of the image, row by row.
    pub fn indices(&self) -> Vec<usize> {
        self.plane.pixels().flatten().collect()
    }

    pub fn values(&self) -> Vec<T> {
        let elements = self.elements();
        self.indices().into_iter().map(|at| elements[at]).collect()
    }

    pub fn set_values(&mut self, mut value: impl FnMut(usize) -> T) {
        let indices = self.indices();
        let elements = self.elements_mut();
        for (i, at) in indices.into_iter().enumerate() {
            elements[at] = value(i);
        }
    }

    /// What `elements` must be after `values` are written to the image.
    pub fn with_values(&self, values: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut elements = self.elements().to_vec();
        for (at, value) in self.indices().into_iter().zip(values) {
            elements[at] = value;
        }
        elements
    }

    /// The image as a plain slice, if it has no padding.
    pub fn as_slice(&self) -> Option<&[T]> {
        let Plane {
            width,
            height,
            channels,
            offset,
            stride,
        } = self.plane;
        (stride == width * channels).then(|| &self.elements()[offset..][..height * stride])
    }

    pub fn view(&self) -> View<'_, T> {
        View::new(&self.elements()[self.plane.offset..], self.layout()).unwrap()
    }

    pub fn view_mut(&mut self) -> ViewMut<'_, T> {
        let (offset, layout) = (self.plane.offset, self.layout());
        ViewMut::new(&mut self.elements_mut()[offset..], layout).unwrap()
    }

    fn layout(&self) -> Layout {
        let Plane {
            width,
            height,
            channels,
            stride,
            ..
        } = self.plane;
        Layout::new(width, height)
            .with_channels(channels)
            .with_stride(stride)
    }
}
