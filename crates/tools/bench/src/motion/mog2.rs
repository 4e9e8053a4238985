//! OpenCV's MOG2, from grey frames to boxes.

use anyhow::Result;

use super::footage::Rect;
use crate::Peer;
use crate::job::{Contender, Job};

const MOST_BOXES: usize = 4096;

/// The peer holds one model, so only the latest of these may be used.
pub struct Mog2 {
    call: Contender,
    width: usize,
    height: usize,
    shrink: u32,
    is_new: bool,
    boxes: Vec<Rect>,
}

impl Mog2 {
    /// There is none if OpenCV could not be installed.
    pub fn new(peers: &[Peer], width: usize, height: usize, shrink: u32) -> Result<Option<Self>> {
        let mut calls = Vec::new();
        for peer in peers {
            calls.extend(peer.contenders("mog2")?);
        }
        Ok(calls.pop().map(|call| Self {
            call,
            width,
            height,
            shrink,
            is_new: true,
            boxes: vec![[0; 4]; MOST_BOXES],
        }))
    }

    pub fn detect(&mut self, luma: &[u8]) -> &[Rect] {
        assert_eq!(luma.len(), self.width * self.height);
        let is_new = std::mem::take(&mut self.is_new);
        let job = Job {
            a: luma.as_ptr(),
            b: std::ptr::null(),
            out: self.boxes.as_mut_ptr().cast(),
            mask: std::ptr::null_mut(),
            width: self.width,
            height: self.height,
            stride: self.width,
            value: [self.shrink, is_new.into(), MOST_BOXES as u32, 0, 0, 0, 0, 0],
        };
        // SAFETY: `a` is a grey frame of that size, and `out` has room for that many boxes.
        let count = unsafe { (self.call)(&job) };
        &self.boxes[..count as usize]
    }
}
