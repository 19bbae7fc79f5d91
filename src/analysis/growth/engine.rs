//! Finds what makes a pattern grow steadily.
//!
//! ```text
//!   ash of the start        the stream, ever longer        the engine
//!        . :.          o    o    o    o    o    o    o       #### -->
//! ```
//!
//! Compare the pattern with itself a whole number of periods later. The stream has gained copies of
//! each of its 8×8 patches, but the patches of its two *ends* are exactly as common as before. Such a
//! patch shows how far its end has moved, and a wide area around an end looks the same after that move.
//! The engine is an end that would not simply repeat if it were run alone.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::counts::Rise;
use super::debris::are_all_ships;
use super::kinds::{Growth, GrowthEngine};
use crate::analysis::input::{Search, with_walls};
use crate::analysis::period::Periodic;
use crate::analysis::shape::{Patches, nearest_cell};
use crate::model::{Cell, Error, Options, Rect, Result};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::{Progress, stoppable};

/// The cells are compared once the stream is much longer than the engine. That is at this age, plus
/// this many generations for each cell across the pattern, or sooner if this many cells would be added.
const MIN_AGE: u64 = 2000;
const AGE_PER_CELL: u64 = 64;
const MAX_NEW_CELLS: u128 = 200_000;
/// The patches of a larger colony are not counted.
const MAX_CELLS: u128 = 5_000_000;
/// This includes the spare room of a hash table.
const BYTES_PER_PATCH: usize = 128;
/// Nothing may change near an end, within a distance of the pattern's age divided by this.
const AGE_PER_CALM_CELL: u64 = 256;
/// Only the ends with the most patches are tried, and each from only a few of its cells.
const MAX_ENDS: usize = 24;
const MAX_PROBES: usize = 12;
/// The engine's period is a multiple of the population's period. So the *span* between the two
/// generations is the population's period times the first of these multiples that fits `MAX_SPAN`.
const MULTIPLES: [u64; 2] = [840, 12];
const MIN_MULTIPLE: u64 = 4;
const MAX_SPAN: u64 = 5000;
/// At most this many cells of the stream are followed, to see whether they belong to spaceships.
const MAX_SAMPLES: usize = 256;
/// Each watch of those cells lasts for the pattern's age divided by this, but within these limits.
/// A longer watch would give a fuse time to catch up with them.
const AGE_PER_WATCH: u64 = 12;
const MIN_WATCH: u64 = 160;
const MAX_WATCH: u64 = 400;

/// For each different patch around a live cell: how often it occurs, and the first cell that has it.
type PatchCounts = HashMap<u64, (u64, Cell)>;

/// A part of the pattern that is the same a span of generations later, except that it has moved by `shift`.
struct End {
    shift: Cell,
    area: Rect,
    front: Cell,
}

/// The pattern at one age, and `span` generations later. Each has only its live cells and walls.
struct Pair<'a> {
    earlier: Pattern,
    later: Pattern,
    earlier_patches: PatchCounts,
    later_patches: PatchCounts,
    age: u64,
    span: u64,
    options: &'a Options,
}

pub(super) fn find(
    pattern: &Pattern,
    rise: &Rise,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Option<Growth>> {
    let options = &search.options;
    let side = pattern.colony.bounds().map_or(0, Rect::longer_side);
    let affordable = (MAX_NEW_CELLS * u128::from(rise.period) / rise.gain) as u64;
    let age =
        side.saturating_mul(AGE_PER_CELL).saturating_add(MIN_AGE).min(affordable).max(rise.age);
    let multiple = MULTIPLES.into_iter().find(|multiple| multiple * rise.period <= MAX_SPAN);
    let span = rise.period * multiple.unwrap_or(MIN_MULTIPLE);
    let earlier = after(pattern, age, options, progress)?;
    let later = after(&earlier, span, options, progress)?;
    let earlier_patches = count_patches(&earlier.live_cells(), options.max_memory / 2, progress)?;
    let later_patches = count_patches(&later.live_cells(), options.max_memory / 2, progress)?;
    let pair = Pair { earlier, later, earlier_patches, later_patches, age, span, options };

    for (shift, cells) in pair.shifts() {
        progress.check(age)?;
        if let Some(end) = pair.end(shift, &cells, age / AGE_PER_CALM_CELL)?
            && !pair.repeats_alone(&end, progress)?
            && let Some(motion) = pair.motion(&end, progress)?
        {
            let samples = pair.stream_samples(end.front, progress)?;
            let watch = (age / AGE_PER_WATCH).clamp(MIN_WATCH, MAX_WATCH);
            let leaves_only_ships =
                are_all_ships(&pair.earlier, samples, watch, options, progress)?;
            let back = |step: i64| (-i128::from(step) * i128::from(age) / i128::from(span)) as i64;
            let engine =
                GrowthEngine { motion, front: end.front.offset(back(shift.x), back(shift.y)) };
            return Ok(Some(match (engine.motion.speed(), leaves_only_ships) {
                (None, true) => Growth::Gun(engine),
                // This end is where a puffer's trail began.
                (None, false) => continue,
                (Some(_), true) => Growth::Rake(engine),
                (Some(_), false) => Growth::Puffer(engine),
            }));
        }
    }
    Ok(None)
}

impl Pair<'_> {
    /// For the patches that are as common as before: how far they have moved, and their middle cells.
    fn shifts(&self) -> Vec<(Cell, Vec<Cell>)> {
        let mut shifts: HashMap<Cell, Vec<Cell>> = HashMap::new();
        for (patch, &(count, from)) in &self.earlier_patches {
            let Some(&(later_count, to)) = self.later_patches.get(patch) else { continue };
            if later_count == count && distance(from, to) <= self.span {
                shifts.entry(Cell::new(to.x - from.x, to.y - from.y)).or_default().push(from);
            }
        }
        let mut shifts = Vec::from_iter(shifts);
        tiny_sort::stable::sort_by_key(&mut shifts, |(shift, cells)| {
            (Reverse(cells.len()), *shift)
        });
        shifts.truncate(MAX_ENDS);
        for (_, cells) in &mut shifts {
            cells.sort_unstable();
        }
        shifts
    }

    /// For each patch that is becoming more common, a cell that has it in the middle of the stream.
    fn stream_samples(&self, front: Cell, progress: &dyn Progress) -> Result<Vec<Cell>> {
        let gain = |patch: &u64| {
            let (later, earlier) =
                (self.later_patches.get(patch)?.0, self.earlier_patches[patch].0);
            (later > earlier).then(|| later - earlier)
        };
        let colony = self.earlier.live_cells();
        let patches = Patches::new(&colony);
        let mut places: HashMap<u64, Vec<Cell>> = HashMap::new();
        stoppable::for_each(colony.cells(), progress, |cell| {
            let patch = patch_around(&patches, cell);
            if gain(&patch).is_some() {
                places.entry(patch).or_default().push(cell);
            }
        })?;
        let mut samples = Vec::new();
        for (patch, mut cells) in places {
            progress.check(0)?;
            // The engine may have the patch too, so the stream's copies are counted from the far end.
            let copies = (gain(&patch).unwrap_or(0) * self.age / self.span) as usize;
            let middle = copies.min(cells.len() - 1) / 2;
            let nearness = |cell: &Cell| (Reverse(distance(*cell, front)), *cell);
            samples.push(*cells.select_nth_unstable_by_key(middle, nearness).1);
        }
        // A cell that is still in place is the most likely not to be a spaceship's.
        let later = self.later.live_cells();
        samples.sort_by_cached_key(|&cell| (!later.contains(cell), cell));
        samples.truncate(MAX_SAMPLES);
        Ok(samples)
    }

    /// The end that some of `cells` belong to, if nothing changes within `calm` cells of it.
    fn end(&self, shift: Cell, cells: &[Cell], calm: u64) -> Result<Option<End>> {
        let changes = self
            .later
            .live_cells()
            .translated(-shift.x, -shift.y)?
            .toggled(&self.earlier.live_cells());
        let clearance =
            |&cell: &Cell| Some((distance(cell, nearest_cell(&changes, cell, Rect::PLANE)?), cell));
        let probes = cells.iter().step_by(cells.len().div_ceil(MAX_PROBES));
        let Some((distance, centre)) = probes.filter_map(clearance).max() else { return Ok(None) };
        let area = Rect::of_cell(centre).grown((distance - distance / 4) as i64 - 1);
        let lead = |cell: &Cell| {
            i128::from(cell.x) * i128::from(shift.x) + i128::from(cell.y) * i128::from(shift.y)
        };
        let front = cells.iter().copied().filter(|&cell| area.contains(cell)).max_by_key(lead);
        Ok(front.filter(|_| distance > calm).map(|front| End { shift, area, front }))
    }

    fn repeats_alone(&self, end: &End, progress: &dyn Progress) -> Result<bool> {
        let alone = self.earlier.with_colony(self.earlier.colony.inside(end.area));
        let moved = alone.live_cells().translated(end.shift.x, end.shift.y)?;
        Ok(after(&alone, self.span, self.options, progress)?.live_cells() == moved)
    }

    /// The shortest period, dividing the span, after which `end` looks the same.
    fn motion(&self, end: &End, progress: &dyn Progress) -> Result<Option<Periodic>> {
        let cells = self.earlier.live_cells().inside(end.area);
        let mut universe = Universe::with_options(&self.earlier, self.options)?;
        for period in (1..=self.span).filter(|&period| self.span.is_multiple_of(period)) {
            let laps = (self.span / period) as i64;
            if end.shift.x % laps != 0 || end.shift.y % laps != 0 {
                continue;
            }
            let step = Cell::new(end.shift.x / laps, end.shift.y / laps);
            let generations = self.earlier.generation + period - universe.generation();
            universe.run(generations, progress)?;
            if universe.live_cells().inside(end.area.translated(step.x, step.y))
                == cells.translated(step.x, step.y)?
            {
                return Ok(Some(Periodic::unnamed(period, step, self.earlier.rule.is_hexagonal())));
            }
        }
        Ok(None)
    }
}

fn distance(one: Cell, other: Cell) -> u64 {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
}

fn patch_around(patches: &Patches, cell: Cell) -> u64 {
    patches.at(cell.offset(-4, -4))
}

fn count_patches(colony: &Colony, limit: usize, progress: &dyn Progress) -> Result<PatchCounts> {
    if colony.population() > MAX_CELLS || !Patches::fit(colony, limit / 2) {
        return Err(Error::Memory { limit });
    }
    let patches = Patches::new(colony);
    let mut counts = PatchCounts::new();
    for cell in colony.cells() {
        progress.check(0)?;
        let (count, first) = counts.entry(patch_around(&patches, cell)).or_insert((0, cell));
        *count += 1;
        *first = cell.min(*first);
        if counts.len() > limit / BYTES_PER_PATCH {
            return Err(Error::Memory { limit });
        }
    }
    Ok(counts)
}

/// The live cells and walls of `pattern`, so many `generations` later.
fn after(
    pattern: &Pattern,
    generations: u64,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Pattern> {
    let mut universe = Universe::with_options(pattern, options)?;
    universe.run(generations, progress)?;
    let colony = with_walls(&universe.live_cells(), &pattern.walls());
    Ok(Pattern { colony, generation: universe.generation(), ..pattern.clone() })
}
