//! Finds a whole pattern in the library when no apgcode names it.
//!
//! Each test allows any place and any orientation:
//!
//! - Any pattern may have the very *shape* of an entry.
//! - A growing pattern may be a *later generation* of an entry that grows in the same way.
//! - A gun may have the *machine* of an entry, with any of its ships in flight or removed.

use std::sync::{LazyLock, OnceLock};

use super::census::{Census, Fate, census};
use super::growth::{Growth, GrowthEngine, growth};
use super::input::{Search, simplified};
use super::names::runs_under;
use super::period::{self, Identity, identify, lcm};
use super::shape::pieces;
use crate::catalogue::{self, Entry, Kind};
use crate::model::{Cell, Rect, Result, Symmetry};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::Progress;

/// A pattern with more cells is not looked for.
const MAX_CELLS: u128 = 100_000;
/// A pattern's population is taken to stay within this factor of its population in any one phase.
const MAX_SWELLING: u128 = 8;
/// The latest generation of a growing entry that a pattern is compared with.
const MAX_AGE: u64 = 2000;
/// A gun's machine stays within this many cells of the entry's bounds.
const MACHINE_MARGIN: i64 = 16;
/// After this many generations for each cell across a gun, its streams have filled its bounds.
const AGE_PER_CELL: u64 = 8;
/// The ships of a stream are given this many generations to show that they are ships.
const STREAM_GENERATIONS: u64 = 2000;
/// After a census, a way of growing is looked for within this many generations.
const CENSUS_GENERATIONS: u64 = 16_000;

/// The entries that no apgcode finds, each with its pattern once that has been read.
static UNCODED: LazyLock<Vec<(&Entry, OnceLock<Pattern>)>> = LazyLock::new(|| {
    let is_coded = |entry: &Entry| entry.apgcode().is_some_and(|code| code.starts_with('x'));
    let uncoded = catalogue::all().filter(|entry| !is_coded(entry));
    uncoded.map(|entry| (entry, OnceLock::new())).collect()
});

/// The entry of the library that `pattern` is as a whole, among the entries that do not repeat on
/// the plane. [`identify`] names those that do. `growth` is how the pattern grows, if that is known.
///
/// ```
/// use coordlife::analysis::recognise;
///
/// let turned = "bo$3o$o!".parse()?;
/// assert_eq!(recognise(&turned, None, &Default::default(), |_| true)?.unwrap().name(), "R-pentomino");
/// # Ok::<(), coordlife::Error>(())
/// ```
pub fn recognise(
    pattern: &Pattern,
    growth: Option<&Growth>,
    search: &Search,
    progress: impl Progress,
) -> Result<Option<&'static Entry>> {
    find_entry(pattern, growth, search, &|_| progress.report(0))
}

/// The name of `pattern` as a whole, given its `census`, which has named only the separate objects.
pub fn name_after_census(
    pattern: &Pattern,
    census: &Census,
    search: &Search,
    progress: impl Progress,
) -> Result<Option<&'static str>> {
    let progress: &dyn Progress = &|_| progress.report(0);
    if pattern.population() > MAX_CELLS {
        return Ok(None);
    }
    if census.already_settled {
        let periodics = || census.objects.iter().map(|object| &object.periodic);
        let period = periodics().fold(1, |period, periodic| lcm(period, periodic.period));
        let ships = periodics().filter(|periodic| periodic.kind() == period::Kind::Spaceship);
        let may_repeat = [0, census.objects.len()].contains(&ships.count());
        let may_be_it = |entry: &Entry| {
            entry.period() == Some(period)
                && census.population <= MAX_SWELLING * u128::from(entry.population())
        };
        let search = Search { generations: Some(period), ..search.clone() };
        if may_repeat
            && catalogue::all().any(may_be_it)
            && let Identity::Periodic(whole) = identify(pattern, &search, progress)?
        {
            return Ok(whole.name);
        }
    }
    let mut entry = find_entry(pattern, None, search, progress)?;
    if entry.is_none() && census.fate == Fate::Growing && census.population <= MAX_CELLS {
        let growth = growth(pattern, &search.or_generations(CENSUS_GENERATIONS), progress)?;
        entry = find_entry(pattern, growth.as_ref(), search, progress)?;
    }
    Ok(entry.map(Entry::common_name))
}

fn find_entry(
    pattern: &Pattern,
    growth: Option<&Growth>,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Option<&'static Entry>> {
    let population = pattern.population();
    if population == 0 || population > MAX_CELLS || pattern.has_walls() {
        return Ok(None);
    }
    let pattern = &simplified(pattern, &search.options)?;
    for (entry, known) in candidates(pattern, |entry| u128::from(entry.population()) == population)
    {
        if is_same_shape(&known.colony, pattern)? {
            return Ok(Some(entry));
        }
    }
    let Some(growth) = growth else { return Ok(None) };
    let mut alike = candidates(pattern, |entry| grows_as(entry, growth));
    // A seed becomes a puffer, and a gun may be shown with its gliders. The plainest entry is meant.
    tiny_sort::stable::sort_by_key(&mut alike, |(entry, _)| {
        (entry.kind() == Kind::Seed, entry.population())
    });
    for (entry, known) in alike {
        let has_machine = match growth {
            Growth::Gun(engine) => is_same_gun(known, pattern, engine, search, progress)?,
            _ => false,
        };
        if has_machine || becomes(known, pattern, search, progress)? {
            return Ok(Some(entry));
        }
    }
    Ok(None)
}

/// The uncoded entries that are `wanted`, and that have the rule and the board of `pattern`.
fn candidates(
    pattern: &Pattern,
    wanted: impl Fn(&Entry) -> bool,
) -> Vec<(&'static Entry, &'static Pattern)> {
    let entries =
        UNCODED.iter().filter(|(entry, _)| wanted(entry) && runs_under(entry, &pattern.rule));
    let known = entries.map(|(entry, known)| (*entry, known.get_or_init(|| entry.pattern())));
    known.filter(|(_, known)| known.board == pattern.board).collect()
}

fn grows_as(entry: &Entry, growth: &Growth) -> bool {
    let motion = growth.engine().map(|engine| &engine.motion);
    entry.behaviour() == Some(growth.into())
        && entry.period() == motion.map(|motion| motion.period)
        && entry.speed() == motion.and_then(|motion| motion.speed()).as_deref()
}

/// Whether `known` can be moved onto the cells of `pattern`, and turned in a way that its rule allows.
fn is_same_shape(known: &Colony, pattern: &Pattern) -> Result<bool> {
    let sides = |colony: &Colony| {
        let bounds = colony.bounds()?;
        Some((bounds.longer_side(), bounds.area()))
    };
    if known.population() != pattern.colony.population() || sides(known) != sides(&pattern.colony) {
        return Ok(false);
    }
    let allowed = pattern.rule.symmetries();
    for symmetry in Symmetry::ALL.into_iter().filter(|&turn| allowed.contains(&turn.into())) {
        if known.transformed(symmetry, Cell::default())?.shift_to(&pattern.colony)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether `pattern` is a later generation of the `known` one, which grows.
fn becomes(
    known: &Pattern,
    pattern: &Pattern,
    search: &Search,
    progress: &dyn Progress,
) -> Result<bool> {
    let population = pattern.population();
    let mut universe = Universe::with_options(known, &search.options)?;
    for _ in 0..MAX_AGE {
        progress.check(0)?;
        universe.advance(1)?;
        if universe.population() == population && is_same_shape(&universe.colony(), pattern)? {
            return Ok(true);
        } else if universe.population() > MAX_SWELLING * population {
            break;
        }
    }
    Ok(false)
}

/// Whether `gun` is the `known` gun in some phase, with nothing else but ships.
///
/// Both are run until their streams are steady. Then they must look the same in a window round the
/// machine, whichever ships they began with.
fn is_same_gun(
    known: &Pattern,
    gun: &Pattern,
    engine: &GrowthEngine,
    search: &Search,
    progress: &dyn Progress,
) -> Result<bool> {
    let Some(bounds) = known.colony.bounds() else { return Ok(false) };
    let window = bounds.grown(MACHINE_MARGIN);
    let side = window.longer_side();
    let steady = |pattern: &Pattern| -> Result<Universe> {
        let mut universe = Universe::with_options(pattern, &search.options)?;
        universe.run(AGE_PER_CELL * side, progress)?;
        Ok(universe)
    };
    let cells = steady(gun)?.colony();
    let near = cells.inside(Rect::of_cell(engine.front).grown(side as i64));
    let mut phases = steady(known)?;
    for _ in 0..engine.motion.period {
        progress.check(0)?;
        if let Some(place) = place_of(&phases.colony().inside(window), window, &near) {
            return are_ships_outside(place, &gun.part(cells), search, progress);
        }
        phases.advance(1)?;
    }
    Ok(false)
}

/// Where in `colony` a copy of `window` holds just the cells of `machine`, in any orientation.
fn place_of(machine: &Colony, window: Rect, colony: &Colony) -> Option<Rect> {
    for symmetry in Symmetry::ALL {
        let turned = Vec::from_iter(machine.cells().map(|cell| symmetry.apply(cell)));
        let first = turned.first()?;
        for cell in colony.cells() {
            let (dx, dy) = (cell.x - first.x, cell.y - first.y);
            let place = symmetry.apply_to_rect(window).translated(dx, dy);
            if turned.iter().all(|cell| colony.contains(cell.offset(dx, dy)))
                && colony.cells_in(place).count() == turned.len()
            {
                return Some(place);
            }
        }
    }
    None
}

/// Whether all the pieces of `pattern` that lie wholly outside `window` are ships.
fn are_ships_outside(
    window: Rect,
    pattern: &Pattern,
    search: &Search,
    progress: &dyn Progress,
) -> Result<bool> {
    let pieces = pieces(&pattern.colony, 2, progress)?;
    let outside = pieces.iter().filter(|piece| piece.cells_in(window).next().is_none());
    let rest = pattern.with_colony(outside.flat_map(Colony::cells).collect());
    let search = Search { generations: Some(STREAM_GENERATIONS), ..search.clone() };
    let Census { fate, objects, .. } = census(&rest, &search, progress)?;
    Ok(fate == Fate::Settled
        && objects.iter().all(|object| object.periodic.kind() == period::Kind::Spaceship))
}
