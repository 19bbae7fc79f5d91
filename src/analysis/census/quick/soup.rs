//! One soup on its plot, and what each look at it shows.

use super::ships::{KnownShips, Ships};
use crate::engine::{SmallPlane, Summary};

/// The generations between looks for spaceships and for a repeat. It is a multiple of the common periods.
pub(super) const INTERVAL: u64 = 48;
/// Each look is compared with this many earlier looks.
const LOOKS_KEPT: usize = 64;
/// A soup is given up at this age, or once the tiles that were awake at its looks add up to this.
pub(super) const MAX_AGE: u64 = 20_000;
const MAX_WORK: usize = 25_000;
/// A soup is also given up if its population stays the same for this many looks with no repeat. It then
/// has a spaceship that cannot be lifted, because the ship is not known or nearly touches another.
const MAX_LEVEL_LOOKS: u32 = 7;

pub(super) struct Soup {
    /// It is `None` while the plot is empty.
    pub number: Option<u64>,
    pub ships: Ships,
    plot: usize,
    start: u64,
    /// One for each look.
    fingerprints: Vec<u64>,
    work: usize,
    population: u32,
    level_looks: u32,
}

pub(super) enum Outlook {
    Open,
    GivenUp,
    /// Its ships have gone, and the rest seems to repeat `within` so many generations.
    Repeats {
        age: u64,
        within: u64,
    },
}

impl Soup {
    pub fn new(plot: usize) -> Self {
        Self {
            number: None,
            ships: Ships::new(plot),
            plot,
            start: 0,
            fingerprints: Vec::new(),
            work: 0,
            population: 0,
            level_looks: 0,
        }
    }

    pub fn start(&mut self, number: u64, generation: u64) {
        self.number = Some(number);
        self.start = generation;
        self.ships.clear();
        self.fingerprints.clear();
        self.work = 0;
        self.level_looks = 0;
    }

    pub fn look(&mut self, plane: &mut SmallPlane, known_ships: &KnownShips) -> Outlook {
        if self.number.is_none() || plane.generation() == self.start {
            return Outlook::Open;
        }
        let age = plane.generation() - self.start;
        if age >= MAX_AGE || self.work > MAX_WORK || plane.is_outgrown(self.plot) {
            return Outlook::GivenUp;
        }
        let Summary { fingerprint, population, tiles } =
            self.ships.lift(plane, known_ships, self.level_looks > 0);
        let mut recent = self.fingerprints.iter().rev().take(LOOKS_KEPT);
        let within = match tiles {
            0 => Some(SmallPlane::STEP),
            _ => recent
                .position(|&earlier| earlier == fingerprint)
                .map(|looks| (looks as u64 + 1) * INTERVAL),
        };
        if let Some(within) = within
            && self.ships.have_gone(plane)
        {
            return Outlook::Repeats { age, within };
        }
        let is_level = within.is_none() && population == self.population;
        self.level_looks = if is_level { self.level_looks + 1 } else { 0 };
        self.population = population;
        self.fingerprints.push(fingerprint);
        self.work += tiles;
        if self.level_looks > MAX_LEVEL_LOOKS { Outlook::GivenUp } else { Outlook::Open }
    }
}
