//! Runs a reaction until only oscillators and escaping ships are left.

use super::bitboard::Bitboard;
use super::runner::Runner;
use super::signals::{SHIP_PERIOD, Signal, Signals};
use crate::model::{Cell, Rect};

/// A reaction that lasts longer, or that gains more cells, counts as unsettled.
const MAX_GENERATIONS: u32 = 2048;
const MAX_GROWTH: u32 = 1000;
const MAX_PERIOD: usize = 60;
/// The generations between looks at the population, and the wait after a false alarm.
const INTERVAL: u32 = 8;
const WAIT: u32 = 32;

/// How a run ended. Generations count from its start.
pub(crate) enum Ending {
    Settled(Ash),
    /// It has passed a limit, at this generation.
    Unsettled(u32, Bitboard),
    /// The caller has seen enough, at this generation.
    Stopped(u32, Bitboard),
}

/// Oscillators, and ships that will never touch them or each other.
pub(crate) struct Ash {
    /// When it was recognised.
    pub generation: u32,
    phases: Vec<Bitboard>,
    ships: Vec<Signal>,
}

/// Runs `start` for as long as `goes_on` allows. That is shown each later generation and its population.
pub(crate) fn settle(
    start: &Bitboard,
    signals: &Signals,
    runner: &mut Runner,
    mut goes_on: impl FnMut(&Bitboard, u32) -> bool,
) -> Ending {
    let mut board = start.clone();
    let max_population = start.population() + MAX_GROWTH;
    let mut populations = Vec::with_capacity(256);
    let (mut generation, mut next_look) = (0, 2 * INTERVAL);
    loop {
        runner.step(&mut board);
        generation += 1;
        let population = board.population();
        populations.push(population);
        if !goes_on(&board, population) {
            return Ending::Stopped(generation, board);
        } else if generation == MAX_GENERATIONS || population > max_population {
            return Ending::Unsettled(generation, board);
        } else if generation == next_look || population == 0 {
            next_look += INTERVAL;
            if population == 0 || repeats(&populations) {
                match Ash::of(&board, generation, signals, runner) {
                    Some(ash) => return Ending::Settled(ash),
                    None => next_look += WAIT,
                }
            }
        }
    }
}

/// Whether the latest `populations` are periodic. This is only a hint, which saves the real test.
fn repeats(populations: &[u32]) -> bool {
    let latest = || populations.iter().rev();
    (1..=MAX_PERIOD.min(populations.len() / 2))
        .any(|period| latest().zip(latest().skip(period)).take(period.max(12)).all(|(a, b)| a == b))
}

impl Ash {
    fn of(
        board: &Bitboard,
        generation: u32,
        signals: &Signals,
        runner: &mut Runner,
    ) -> Option<Self> {
        let ships = signals.ships(board, board, Rect::PLANE);
        let (fleet, shift) = (signals.board(ships.iter().copied()), |ship| signals.of(ship).shift);
        let has_left = |ship, other: Signal| {
            // The two extents move on at different generations, so the gap must be a little wider.
            let area = signals.extent(other).grown(2);
            shift(ship) == shift(other)
                || signals.has_left(ship, area, shift(other).unwrap_or_default())
        };
        let later = || signals.board(ships.iter().map(|ship| ship.after(SHIP_PERIOD)));
        let flies_on = ships.iter().all(|&ship| ships.iter().all(|&other| has_left(ship, other)))
            && (ships.len() < 2 || runner.after(&fleet, SHIP_PERIOD as u32) == later());
        let mut rest = flies_on.then(|| board.difference(&fleet))?;
        let mut phases = Vec::new();
        while phases.first() != Some(&rest) {
            let is_clear =
                |area| ships.iter().all(|&it| signals.has_left(it, area, Cell::default()));
            if phases.len() == MAX_PERIOD || !rest.bounds().is_none_or(is_clear) {
                return None;
            }
            phases.push(rest.clone());
            runner.step(&mut rest);
        }
        Some(Self { generation, phases, ships })
    }

    pub fn period(&self) -> u32 {
        self.phases.len() as u32
    }

    /// The cells at any generation, as if they had always been ash.
    pub fn at(&self, generation: u32, signals: &Signals) -> Bitboard {
        let later = i64::from(generation) - i64::from(self.generation);
        let ships = signals.board(self.ships.iter().map(|ship| ship.after(later)));
        self.phases[later.rem_euclid(self.period().into()) as usize].union(&ships)
    }

    /// The generation from which the run of `start` has been this ash.
    pub fn since(&self, start: &Bitboard, signals: &Signals, runner: &mut Runner) -> u32 {
        let mut board = start.clone();
        let mut since = 0;
        for generation in 0..self.generation {
            if board != self.at(generation, signals) {
                since = generation + 1;
            }
            runner.step(&mut board);
        }
        since
    }
}
