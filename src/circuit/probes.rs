//! Lists the signals to send at a body.

use super::body::Body;
use super::sandbox::{Bitboard, Outline, Runner, SHIP_PERIOD, Signal, Signals};
use crate::model::{Cell, Rect};

/// A conduit first touches its input within so many generations.
const MAX_WAIT: usize = 40;
/// A ship starts this many periods before it comes near the body.
const RUN_UP: i64 = 2;

/// A signal, and the phase that the body is in at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Probe {
    pub signal: Signal,
    pub phase: i64,
}

pub(super) struct Prober<'a> {
    body: &'a Body,
    signals: &'a Signals,
    /// The cells from which a signal can touch the body.
    reach: Bitboard,
}

impl<'a> Prober<'a> {
    pub fn new(body: &'a Body, signals: &'a Signals) -> Self {
        Self { body, signals, reach: body.envelope.grown().grown() }
    }

    /// A signal that is drawn with the body's first phase, unless it is a ship that does not fly at it.
    pub fn sample(&self, sample: Signal) -> Option<Probe> {
        if !self.signals.is_ship(sample) {
            return Some(Probe { signal: sample, phase: 0 });
        }
        let signal = self.start_of_lane(sample)?;
        let flight = signal.age - sample.age;
        // An output that is drawn leaving would have met the body long ago.
        (flight > -(RUN_UP + 4) * SHIP_PERIOD)
            .then(|| Probe { signal, phase: flight.rem_euclid(self.body.period()) })
    }

    /// The ships of one species, on each lane that meets the body and with each timing.
    pub fn ships(&self, species: usize) -> Vec<Probe> {
        // Every lane that meets the bounds passes through this border.
        let border = [self.body.bounds.grown(10), self.body.bounds.grown(11)];
        let origins = border.into_iter().flat_map(Rect::sides).flat_map(|side| {
            (side.top..=side.bottom)
                .flat_map(move |y| (side.left..=side.right).map(move |x| (x, y)))
        });
        let mut ships: Vec<Signal> =
            origins.map(|origin| self.signals.signal(species, 0, origin.into())).collect();
        tiny_sort::stable::sort_by_key(&mut ships, |ship| ship.lane);
        ships.dedup_by_key(|ship| ship.lane);
        let starts = ships.into_iter().filter_map(|ship| self.start_of_lane(ship));
        starts
            .flat_map(|signal| (0..self.body.period()).map(move |phase| Probe { signal, phase }))
            .collect()
    }

    /// The places where an active object of one species is clear of a still body, and soon touches it.
    pub fn active_objects(&self, species: usize, runner: &mut Runner) -> Vec<Probe> {
        let mut object = self.signals.board([self.signals.signal(species, 0, Cell::default())]);
        let body = Outline::of(self.body.at(0));
        let mut origins = Bitboard::default();
        for _ in 0..MAX_WAIT {
            origins =
                origins.union(&Outline::of(&object).contacts(&body, runner).into_iter().collect());
            runner.step(&mut object);
        }
        let beside = self.body.envelope.grown();
        let objects = origins.cells().map(|origin| self.signals.signal(species, 0, origin));
        let clear = objects.filter(|&object| self.signals.board([object]).common(&beside) == 0);
        clear.map(|signal| Probe { signal, phase: 0 }).collect()
    }

    /// A ship on the lane of `ship`, shortly before it first comes within reach of the body.
    fn start_of_lane(&self, ship: Signal) -> Option<Signal> {
        // No lane takes longer than this to bring a ship from age 0 to the body.
        let far = SHIP_PERIOD
            * (self.body.bounds.union(Rect::of_cell(Cell::default())).longer_side() as i64 + 16);
        let area = self.body.bounds.grown(2);
        let ships = (-far..far).step_by(SHIP_PERIOD as usize).map(|age| Signal { age, ..ship });
        let mut near = ships.filter(|&ship| self.signals.extent(ship).intersection(area).is_some());
        let first = near.find(|&ship| {
            // Most of a large body is empty space, and two windows hold any ship.
            let corner = self.signals.extent(ship).top_left();
            if self.reach.window(corner) | self.reach.window(corner.offset(0, 8)) == 0 {
                return false;
            }
            let period = (0..SHIP_PERIOD).map(|phase| ship.after(phase));
            self.signals.board(period).common(&self.reach) > 0
        })?;
        Some(first.after(-RUN_UP * SHIP_PERIOD))
    }
}
