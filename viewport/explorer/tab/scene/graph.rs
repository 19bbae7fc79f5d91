//! The population against the generation.

use coordlife::{Cell, Rect};

use crate::explorer::tab::document::State;
use crate::explorer::tab::navigation::Spot;
use crate::text::grouped;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    #[default]
    Linear,
    Logarithmic,
}

pub struct Graph {
    /// From left to right.
    points: Vec<Spot>,
    /// What its height and its width stand for.
    pub title: String,
    pub span: String,
    /// The generations at its two ends.
    ends: (u64, u64),
    /// How far across the present is.
    pub present: f64,
    /// How far across each edit is.
    pub edits: Vec<f64>,
}

impl Graph {
    /// More than a panel has pixels across.
    const COLUMNS: usize = 1000;

    pub fn new(samples: &[(u64, u128)], state: &State, axis: Axis) -> Self {
        let first = state.beginning();
        let ends = samples.last().map(|sample| sample.0).into_iter().chain(state.edits().next());
        let last = ends.fold(state.pattern.generation, u64::max);
        let across = |generation: u64| {
            generation.saturating_sub(first) as f64 / (last - first).max(1) as f64
        };
        let mut edits = Vec::from_iter(state.edits().map(across));
        edits.dedup_by_key(|across| (*across * Self::COLUMNS as f64) as usize);
        let highest = samples.iter().map(|sample| sample.1).max().unwrap_or(0);
        let height = |population: u128| match axis {
            Axis::Linear => population as f64,
            Axis::Logarithmic => (population as f64).ln_1p(),
        };
        let point = |&(generation, population): &(u64, u128)| Spot {
            x: across(generation),
            y: 1.0 - height(population) / height(highest.max(1)),
        };
        // The least and the greatest of each stretch, so that no peak is lost.
        let extremes =
            samples.chunks(samples.len().div_ceil(Self::COLUMNS).max(1)).flat_map(|stretch| {
                let mut ends = [
                    stretch.iter().min_by_key(|sample| sample.1),
                    stretch.iter().max_by_key(|sample| sample.1),
                ];
                ends.sort();
                ends.into_iter().flatten()
            });
        let scale = if axis == Axis::Linear { "" } else { ", log" };
        Self {
            points: extremes.map(point).collect(),
            title: format!("pop to {}{scale}", grouped(highest)),
            span: format!("gen {} to {}", grouped(first), grouped(last)),
            ends: (first, last),
            present: if first == last { 1.0 } else { across(state.pattern.generation) },
            edits,
        }
    }

    pub fn generation_at(&self, spot: Spot) -> u64 {
        let (first, last) = self.ends;
        first + (((last - first) as f64 * spot.x).round() as u64).min(last - first)
    }

    /// A short upright mark for each edit, at the top of `area`.
    pub fn ticks(&self, area: Rect) -> impl Iterator<Item = Rect> {
        const LENGTH: f64 = 0.2;
        let tick = move |&x: &f64| {
            Rect::spanning(Spot { x, y: 0.0 }.on(area), Spot { x, y: LENGTH }.on(area))
        };
        self.edits.iter().map(tick)
    }

    /// The line on a grid that covers `area`, as an upright stroke for each column that it crosses.
    pub fn strokes(&self, area: Rect) -> Vec<Rect> {
        let mut strokes = Vec::new();
        for pair in self.points.windows(2) {
            let (from, to) = (pair[0].on(area), pair[1].on(area));
            let at = |x: i64, part: i64| {
                Cell::new(x, from.y + (to.y - from.y) * (part - from.x) / (to.x + 1 - from.x))
            };
            strokes.extend((from.x..=to.x).map(|x| Rect::spanning(at(x, x), at(x, x + 1))));
        }
        strokes
    }
}
