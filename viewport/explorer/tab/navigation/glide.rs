//! Slides the picture after the cursor has moved, so that the eye can follow the move.

use std::time::Duration;

use coordlife::Cell;

use super::camera::Camera;
use crate::clock::Instant;

const DURATION: Duration = Duration::from_millis(110);

pub struct Glide {
    /// How many pixels the picture trails the cursor at the start.
    lag: Cell,
    /// `None` until the first frame of the glide.
    start: Option<Instant>,
}

impl Glide {
    /// The glide of a `camera` that has just moved from where it was `before`.
    pub fn new(before: &Camera, camera: &Camera) -> Self {
        let (from, to) = (before.view(), camera.view());
        let (width, height) = camera.frame();
        let pixels = |from: i64, to: i64| (to - from) as f64 * camera.view().pitch.pixels();
        let down = pixels(from.first.y, to.first.y);
        let across =
            pixels(from.first.x, to.first.x) - if camera.is_skewed { down / 2.0 } else { 0.0 };
        let total = |lag: i64, more: f64, max: usize| {
            lag.saturating_add(more as i64).clamp(-(max as i64), max as i64)
        };
        Self {
            lag: Cell::new(total(before.lag.x, across, width), total(before.lag.y, down, height)),
            start: None,
        }
    }

    /// The lag that remains at `now`. The glide slows down towards its end.
    pub fn lag(&mut self, now: Instant) -> Cell {
        let elapsed = now - *self.start.get_or_insert(now);
        let left = (1.0 - elapsed.div_duration_f64(DURATION)).max(0.0).powi(2);
        Cell::new((self.lag.x as f64 * left) as i64, (self.lag.y as f64 * left) as i64)
    }
}
