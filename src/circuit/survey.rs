//! Runs the neighbourhood of a point in a scene, and notes the signals that pass there.

use std::collections::BTreeMap;

use super::sandbox::{Bitboard, Lane, Runner, Signals};
use crate::model::{Cell, Rect, Result};
use crate::store::Pattern;
use crate::util::Progress;

/// The neighbourhood is the first of these squares about the point that is light enough to run.
const RADII: [i64; 6] = [1024, 724, 512, 362, 256, 180];
const MAX_WORDS: usize = 4000;
const MAX_BLOCKS: usize = 4000;
/// Where the neighbourhood is cut out, things break. The wreckage spreads at about the speed of a
/// glider, so the middle can be trusted for this many generations for each cell of the radius.
const GENERATIONS_A_CELL: i64 = 3;
const MAX_WORK: u64 = 16_000_000;
/// The generations from one look for ships to the next.
pub(super) const INTERVAL: i64 = 8;

/// One signal of a stream.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// The generation at which its age is 0.
    pub epoch: i64,
    /// The first and the last generation in which it was seen.
    pub first: i64,
    pub last: i64,
}

pub(super) struct Survey {
    /// The live cells of the neighbourhood, with the point at the origin.
    pub scene: Bitboard,
    /// The signals on each lane, earliest first.
    pub streams: BTreeMap<Lane, Vec<Sighting>>,
    /// The generations that were run.
    pub horizon: i64,
}

impl Survey {
    /// Watches `area`, which counts from `point`, for ships or for active objects or for both.
    pub fn of(
        scene: &Pattern,
        point: Cell,
        area: Rect,
        [wants_ships, wants_active_objects]: [bool; 2],
        signals: &Signals,
        runner: &mut Runner,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (scene, radius) = neighbourhood(scene, point);
        let mut streams = BTreeMap::<Lane, Vec<Sighting>>::new();
        let mut board = scene.clone();
        let mut generation = 0;
        while generation < GENERATIONS_A_CELL * radius && runner.work < MAX_WORK {
            progress.check(runner.work)?;
            let mut seen = Vec::new();
            if wants_ships && generation % INTERVAL == 0 {
                seen = signals.ships(&board, &board, area);
            }
            if wants_active_objects {
                seen.extend(signals.active_objects(&board, &board, area));
            }
            for signal in seen {
                let stream = streams.entry(signal.lane).or_default();
                let epoch = generation - signal.age;
                match stream.binary_search_by_key(&epoch, |known| known.epoch) {
                    Ok(place) => stream[place].last = generation,
                    Err(place) => stream
                        .insert(place, Sighting { epoch, first: generation, last: generation }),
                }
            }
            runner.step(&mut board);
            generation += 1;
        }
        Ok(Self { scene, streams, horizon: generation })
    }
}

/// The live cells about `point`, moved to the origin, and how far they reach.
fn neighbourhood(scene: &Pattern, point: Cell) -> (Bitboard, i64) {
    let square = |radius| Rect::of_cell(point).grown(radius);
    let cut = |radius| {
        Bitboard::from_colony(&scene.colony.inside(square(radius)).live_cells(&scene.rule), point)
    };
    let [larger @ .., smallest] = RADII;
    let is_sparse =
        |&radius: &i64| scene.colony.blocks_near(square(radius)).nth(MAX_BLOCKS).is_none();
    let mut cuts = larger.into_iter().filter(is_sparse).map(|radius| (cut(radius), radius));
    cuts.find(|(board, _)| board.words() <= MAX_WORDS).unwrap_or_else(|| (cut(smallest), smallest))
}
