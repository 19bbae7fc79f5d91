//! The census of an ordinary small soup, with no memory allocated once its objects are known.
//!
//! Ships are taken off the plane as soon as they are clear of all else. When what is left has come
//! back cell for cell, and the ships have gone for good, it is parted into clusters and each is
//! looked up. Nothing is guessed: whatever does not go that way is left to the `Stabiliser`.

mod ash;
mod ships;
#[cfg(test)]
mod tests;

use self::ash::Ash;
use self::ships::Ships;
use super::placed::{ObjectShape, PlacedObject};
use crate::engine::{Setup, SmallPlane, Summary};
use crate::model::{Cell, Options, Rule};

/// The generations between looks for ships and for a repeat: a multiple of the common periods.
const INTERVAL: u64 = 48;
/// A repeat is noticed among so many looks.
const LOOKS_KEPT: usize = 64;
/// A soup is given up at this age, or once so many tiles have been stepped.
const OLDEST: u64 = 20_000;
const MOST_WORK: usize = 300_000;
/// And if its population stays the same for so many looks, with no repeat. That is a ship that
/// cannot be lifted, because it is not known or has another close by.
const MOST_LEVEL_LOOKS: u32 = 7;

pub(super) struct QuickCensus {
    plane: SmallPlane,
    ships: Ships,
    ash: Ash,
    /// One for each look.
    fingerprints: Vec<u64>,
    /// Every period is a multiple of this.
    least_period: u64,
}

impl QuickCensus {
    /// The rule must be one that a `Stabiliser` takes.
    pub fn new(rule: Rule, options: &Options) -> Self {
        let least_period = if rule.alternates() { 2 } else { 1 };
        Self {
            plane: SmallPlane::new(&Setup::new(rule.into(), None, options)),
            ships: Ships::new(least_period),
            ash: Ash::new(rule, options),
            fingerprints: Vec::new(),
            least_period,
        }
    }

    /// Runs the soup of `cells`, and returns an age by which it had settled, unless it gives up.
    pub fn run(&mut self, cells: impl Iterator<Item = Cell>) -> Option<u64> {
        self.plane.load(cells);
        self.ships.clear();
        self.fingerprints.clear();
        let longest = self.settle()?;
        let age = self.plane.generation();
        let period = self.plane.cycle(self.least_period, longest)?;
        if self.plane.is_outgrown() {
            return None;
        }
        self.ash.part(&self.plane, period)?;
        Some(age)
    }

    /// The objects of the last soup, if it was not given up.
    pub fn objects(&self) -> impl Iterator<Item = &ObjectShape> {
        self.ash.objects().chain(self.ships.flying())
    }

    /// Takes note of the ships among `objects`, so as to know them in later soups.
    pub fn learn(&mut self, objects: &[PlacedObject]) {
        for object in objects {
            self.ships.learn(&object.shape);
        }
    }

    /// Steps until the ships have gone, and the rest seems to repeat. Returns how often.
    fn settle(&mut self) -> Option<u64> {
        let mut work = 0;
        let (mut population, mut level_looks) = (0, 0);
        while self.plane.generation() < OLDEST && work < MOST_WORK && !self.plane.is_outgrown() {
            for _ in 0..INTERVAL / SmallPlane::STEP {
                self.ships.land_those_in_danger(&mut self.plane);
                let awake = self.plane.step();
                if awake == 0 && self.ships.have_gone(&self.plane) {
                    return Some(SmallPlane::STEP);
                }
                work += awake;
            }
            let Summary { fingerprint, population: now } =
                self.ships.lift_those_in_the_clear(&mut self.plane);
            let mut recent = self.fingerprints.iter().rev().take(LOOKS_KEPT);
            if let Some(looks) = recent.position(|&earlier| earlier == fingerprint) {
                if self.ships.have_gone(&self.plane) {
                    return Some((looks as u64 + 1) * INTERVAL);
                }
                level_looks = 0;
            }
            self.fingerprints.push(fingerprint);
            level_looks = if now == population { level_looks + 1 } else { 0 };
            population = now;
            if level_looks > MOST_LEVEL_LOOKS {
                return None;
            }
        }
        None
    }
}
