//! The marks on the rim, which point to the life outside the view.

use std::collections::BTreeMap;

use coordlife::Colony;

use super::survey::outliers;
use crate::explorer::navigation::{Direction, Spot, View};

/// The places for a mark on each side of the view.
const PLACES: usize = 24;
/// Life is as far as can be shown after so many doublings of the distance, and as much after so
/// many of a glider's population.
const FURTHEST: f32 = 5.0;
const HEAVIEST: f32 = 9.0;
const LIGHTEST: f64 = 5.0;

/// Life lies beyond `spot`, which is on the rim, as seen from the middle.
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
        let part = |ratio: f64, most: f32| (ratio.log2() as f32 / most).clamp(0.0, 1.0);
        Mark {
            spot: Spot { x, y },
            nearness: 1.0 - part(distance, FURTHEST),
            weight: part(population / LIGHTEST, HEAVIEST),
        }
    };
    places.into_iter().map(mark).collect()
}
