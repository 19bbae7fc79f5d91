//! Every copy of an object in a pattern, in any phase and orientation.

use hashbrown::{HashMap, HashSet};

use super::patches::Patches;
use crate::analysis::input::{Search, simplified, with_walls};
use crate::analysis::period::{Identity, identify};
use crate::model::rule::GridSymmetry;
use crate::model::{Cell, Error, Rect, Result};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::Progress;

/// The most cells in an object or its replacement, and the longest side of the two together.
const MAX_CELLS: u128 = 100_000;
const MAX_SIDE: u64 = 1 << 30;
/// The object is given this many generations to repeat, or this many cell updates.
const DEFAULT_GENERATIONS: u64 = 2000;
const DEFAULT_WORK: u64 = 500_000;
/// The top-left 3×3 cells of a patch.
const THREE_BY_THREE: u64 = 0x07_07_07;
/// The memory that a match takes, apart from the blocks of its cells.
const BYTES_PER_MATCH: usize = 256;

/// One place where an object stands alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The cells of this copy.
    pub colony: Colony,
    /// The generations that the object takes to look like this copy.
    phase: u64,
    symmetry: GridSymmetry,
    /// Where the top-left corner of the object's bounds has gone.
    origin: Cell,
}

/// The copies of `object` in `pattern` that touch no other live cell and no wall, in reading order.
/// `progress` is told how many cells have been looked at.
///
/// A copy may be turned or mirrored in any way that the rule allows. If the object repeats, a copy
/// may be in any phase. If `object` has walls of its own, each copy must have them too. The rule must
/// be a two-state rule on 3×3, with or without marks.
///
/// ```
/// use coordlife::{Pattern, analysis};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let two_and_a_block: Pattern = "obo5b2o5b2o$b2o5b2o4b2o$bo14bo!".parse()?;
/// let found = analysis::find_copies(&two_and_a_block, &glider.colony, &Default::default(), |_| true)?;
/// assert_eq!(found.len(), 2);
/// # Ok::<(), coordlife::Error>(())
/// ```
pub fn find_copies(
    pattern: &Pattern,
    object: &Colony,
    search: &Search,
    progress: impl Progress,
) -> Result<Vec<Match>> {
    find(pattern, &simplified(&pattern.part(object.clone()), &search.options)?, search, &progress)
}

fn find(
    pattern: &Pattern,
    object: &Pattern,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Vec<Match>> {
    pattern.rule.two_state()?;
    let Some(bounds) = object.colony.bounds() else { return Ok(Vec::new()) };
    let templates = templates(&from_corner(object, bounds)?, search, &|_| progress.report(0))?;
    let colony = with_walls(&pattern.live_cells(), &pattern.walls());
    let limit = search.options.max_memory;
    if !Patches::fit(&colony, limit / 2) {
        return Err(Error::Memory { limit });
    }
    let patches = Patches::new(&colony);
    let mut found = Vec::new();
    let mut memory = 0;
    for (cell, done) in colony.cells().zip(0..) {
        progress.check(done)?;
        let around = patches.at(cell.offset(-1, -1)) & THREE_BY_THREE;
        let candidates = templates.get(&around).into_iter().flatten();
        for template in candidates.filter(|template| template.is_at(cell, &patches)) {
            let copy = template.placed(cell)?;
            // Patches do not tell a wall from a live cell.
            let has_walls = colony.has_states() || copy.colony.has_states();
            if !has_walls || copy.colony.states().all(|(cell, state)| colony.state(cell) == state) {
                memory += BYTES_PER_MATCH + copy.colony.memory();
                found.push((cell, copy));
            }
        }
        if memory > limit / 2 {
            return Err(Error::Memory { limit });
        }
    }
    tiny_sort::stable::sort_by_key(&mut found, |&(first, _)| first);
    Ok(found.into_iter().map(|(_, copy)| copy).collect())
}

/// Puts `replacement` in place of each copy of `object` that [`find_copies`] finds. Returns the new
/// cells of `pattern`, and the number of copies.
///
/// The replacement is placed relative to each copy as it is placed relative to `object`. It is turned
/// as the copy is, and run to the copy's phase. The pattern keeps its other marks, and no wall is
/// overwritten.
///
/// ```
/// use coordlife::{Pattern, analysis};
///
/// let [blinkers, blinker, block] = ["3o5bo$8bo$8bo!", "3o!", "2o$2o!"].map(|rle| rle.parse::<Pattern>().unwrap());
/// let (cells, count) = analysis::replace_copies(&blinkers, &blinker.colony, &block.colony, &Default::default(), |_| true)?;
/// assert_eq!((cells.population(), count), (8, 2));
/// # Ok::<(), coordlife::Error>(())
/// ```
pub fn replace_copies(
    pattern: &Pattern,
    object: &Colony,
    replacement: &Colony,
    search: &Search,
    progress: impl Progress,
) -> Result<(Colony, usize)> {
    let simple = |cells: &Colony| simplified(&pattern.part(cells.clone()), &search.options);
    replace(pattern, &simple(object)?, &simple(replacement)?, search, &progress)
}

fn replace(
    pattern: &Pattern,
    object: &Pattern,
    replacement: &Pattern,
    search: &Search,
    progress: &dyn Progress,
) -> Result<(Colony, usize)> {
    let Some(bounds) = object.colony.bounds() else { return Ok((pattern.colony.clone(), 0)) };
    let mut phases = Phases::new(&from_corner(replacement, bounds)?, search)?;
    let mut copies = find(pattern, object, search, progress)?;
    tiny_sort::stable::sort_by_key(&mut copies, |copy| copy.phase);
    let limit = search.options.max_memory;
    let mut new = Vec::new();
    for copy in &copies {
        progress.check(0)?;
        let placed = |cell| copy.symmetry.apply(cell).offset(copy.origin.x, copy.origin.y);
        new.extend(phases.at(copy.phase)?.states().map(|(cell, state)| (placed(cell), state)));
        if size_of_val(&new[..]) > limit / 4 {
            return Err(Error::Memory { limit });
        }
    }
    if !new.iter().all(|&(cell, _)| Rect::PLANE.contains(cell)) {
        return Err(Error::EdgeOfPlane);
    }
    let old: Colony = copies.iter().flat_map(|copy| copy.colony.cells()).collect();
    let rest = pattern.part(pattern.colony.difference(&old));
    Ok((with_walls(&rest.colony.union(&Colony::from_states(new)), &rest.walls()), copies.len()))
}

/// `pattern`, moved so that the top-left corner of the `object` is at (0, 0).
fn from_corner(pattern: &Pattern, object: Rect) -> Result<Pattern> {
    let both = pattern.colony.bounds().map_or(object, |own| own.union(object));
    if pattern.colony.population() > MAX_CELLS || both.longer_side() > MAX_SIDE {
        return Err(Error::TooLarge(format!(
            "an object or its replacement may have at most {MAX_CELLS} cells, and be at most 2^30 across"
        )));
    }
    Ok(pattern.with_colony(pattern.colony.translated(-object.left, -object.top)?))
}

/// Runs an object or its replacement forwards.
struct Phases {
    universe: Universe,
    start: u64,
    walls: Colony,
}

impl Phases {
    fn new(pattern: &Pattern, search: &Search) -> Result<Self> {
        let universe = Universe::with_options(pattern, &search.options)?;
        Ok(Self { universe, start: pattern.generation, walls: pattern.walls() })
    }

    /// The live cells and the walls at `phase`, which must not be before the last one asked for.
    fn at(&mut self, phase: u64) -> Result<Colony> {
        self.universe.advance(self.start + phase - self.universe.generation())?;
        Ok(with_walls(&self.universe.live_cells(), &self.walls))
    }
}

/// The object in one phase and orientation, with its first cell at (0, 0).
struct Template {
    copy: Match,
    /// For each patch: its corner, the cells that must match, and which of those are occupied.
    patches: Vec<(Cell, u64, u64)>,
}

impl Template {
    fn new(copy: Match) -> Self {
        let near = copy.colony.cells().flat_map(Cell::neighbours).chain(copy.colony.cells());
        let near: Colony = near.collect();
        let own = Patches::new(&copy.colony);
        let patches =
            near.each_block().map(|block| (block.corner, block.bits, own.at(block.corner)));
        Self { patches: patches.collect(), copy }
    }

    fn is_at(&self, first: Cell, all: &Patches) -> bool {
        self.patches
            .iter()
            .all(|&(corner, mask, own)| all.at(first.offset(corner.x, corner.y)) & mask == own)
    }

    fn placed(&self, first: Cell) -> Result<Match> {
        Ok(Match {
            colony: self.copy.colony.translated(first.x, first.y)?,
            origin: self.copy.origin.offset(first.x, first.y),
            ..self.copy
        })
    }
}

/// Each different template of `object`, indexed by the 3×3 cells around its first cell.
fn templates(
    object: &Pattern,
    search: &Search,
    progress: &dyn Progress,
) -> Result<HashMap<u64, Vec<Template>>> {
    let default = DEFAULT_GENERATIONS.min(DEFAULT_WORK / object.colony.population() as u64);
    let period = match identify(object, &search.or_generations(default), progress)? {
        Identity::Periodic(periodic) => periodic.period,
        Identity::Dies(_) | Identity::NotPeriodic(_) => 1,
    };
    let mut phases = Phases::new(object, search)?;
    let symmetries = object.rule.symmetries();
    let mut seen = HashSet::new();
    let mut templates: HashMap<u64, Vec<Template>> = HashMap::new();
    // If the background flashes, only every other phase can be present.
    let stride = if object.rule.alternates() { 2 } else { 1 };
    for phase in (0..period).step_by(stride) {
        progress.check(0)?;
        let cells: Vec<(Cell, u8)> = phases.at(phase)?.states().collect();
        for &symmetry in &symmetries {
            let turned = cells.iter().map(|&(cell, state)| (symmetry.apply(cell), state));
            let (first, _) = turned.clone().min().unwrap_or_default();
            let origin = Cell::new(-first.x, -first.y);
            let moved = turned.map(|(cell, state)| (cell.offset(origin.x, origin.y), state));
            let colony = Colony::from_states(moved);
            if seen.insert(colony.clone()) {
                let around = Patches::new(&colony).at(Cell::new(-1, -1)) & THREE_BY_THREE;
                let template = Template::new(Match { colony, phase, symmetry, origin });
                templates.entry(around).or_default().push(template);
            }
        }
    }
    Ok(templates)
}
