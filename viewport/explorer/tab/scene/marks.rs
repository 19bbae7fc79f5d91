//! The marks around the edge of the view, which point to live cells outside it.

use std::collections::BTreeMap;

use coordlife::Colony;

use super::survey::outliers;
use crate::explorer::tab::navigation::{Direction, Spot, View};

/// The places for a mark on each side of the view.
const PLACES: usize = 24;
/// A mark stops changing after this many doublings of the distance, and of a glider's population.
const MAX_DISTANCE_DOUBLINGS: f32 = 5.0;
const MAX_WEIGHT_DOUBLINGS: f32 = 9.0;
const MIN_POPULATION: f64 = 5.0;

/// There are live cells in the direction from the middle of the view to `spot`, on its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub spot: Spot,
    /// From 1 for just outside, down to 0.
    pub nearness: f32,
    /// From 0 for a glider or less, up to 1.
    pub weight: f32,
}

impl Mark {
    /// The side of the view that it is on.
    pub fn side(&self) -> Direction {
        match self.spot {
            Spot { x: 0.0, .. } => Direction::Left,
            Spot { x: 1.0, .. } => Direction::Right,
            Spot { y: 0.0, .. } => Direction::Up,
            _ => Direction::Down,
        }
    }
}

pub fn of(colony: &Colony, view: &View) -> Vec<Mark> {
    let mut places = BTreeMap::new();
    outliers(colony, view.area(), |outlier| {
        let Spot { x, y } = outlier.bearing.at(1.0);
        let place = [x, y].map(|part| (part * PLACES as f64).round() as usize);
        let (distance, population) = places.entry(place).or_insert((f64::INFINITY, 0.0));
        *distance = outlier.bearing.distance().min(*distance);
        *population += outlier.population;
    });
    let mark = |(place, (distance, population)): ([usize; 2], (f64, f64))| {
        let [x, y] = place.map(|place| place as f64 / PLACES as f64);
        let part = |ratio: f64, max: f32| (ratio.log2() as f32 / max).clamp(0.0, 1.0);
        Mark {
            spot: Spot { x, y },
            nearness: 1.0 - part(distance, MAX_DISTANCE_DOUBLINGS),
            weight: part(population / MIN_POPULATION, MAX_WEIGHT_DOUBLINGS),
        }
    };
    places.into_iter().map(mark).collect()
}
