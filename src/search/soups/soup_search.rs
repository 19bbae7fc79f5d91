//! A search of Catagolue's soups.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::driver::{Driver, FullCensus, Job, is_record};
use super::growing::{Remains, remains};
use super::haul::{Haul, add_entry, code_of};
use crate::analysis::{Fate, ObjectShape, QuickCensus, Search};
use crate::model::{Cell, Options, Result};
use crate::search::threads::lock;
use crate::store::Pattern;
use crate::util::Progress;

/// Catagolue takes note of a soup that lives this long.
const MIN_METHUSELAH_AGE: u64 = 25_000;
/// It also notes a soup that lives this long and then dies out.
const MIN_MESSLESS_AGE: u64 = 500;
/// It also notes a soup with this final population.
const MIN_MEGASIZED_CELLS: usize = 3000;

/// Runs soups, and adds their objects to a [`Haul`]. The haul does not depend on the number of threads.
///
/// ```
/// use coordlife::search::{Haul, SoupSearch};
/// use coordlife::soup::SoupSymmetry;
///
/// let haul = Haul::new(&"B3/S23".parse()?, SoupSymmetry::C1, "k_abc")?;
/// let search = SoupSearch::new(haul, &Default::default())?;
/// search.run(0..100, |_| true)?;
/// assert!(search.haul().objects()["xs4_33"].count > 500);
/// # Ok::<(), coordlife::Error>(())
/// ```
pub struct SoupSearch {
    /// An empty haul of this search, from which any thread can make soups without a lock.
    source: Haul,
    haul: Mutex<Arc<Haul>>,
    driver: Mutex<Driver>,
}

impl SoupSearch {
    /// A search that continues from `haul`.
    pub fn new(haul: Haul, options: &Options) -> Result<Self> {
        let search = Search { generations: None, options: options.clone() };
        let driver = Driver::new(&haul.soup(0), &search)?.into();
        Ok(Self { source: haul.next_part(), haul: Arc::new(haul).into(), driver })
    }

    /// A snapshot of what has been found. It is cheap, and can be taken during a run, as by the run's
    /// `progress`. It holds whole soups only, even after a cancel or an error.
    pub fn haul(&self) -> Arc<Haul> {
        lock(&self.haul).clone()
    }

    /// Takes what has been found, to be [merged](Haul::merge) elsewhere, and goes on with an empty haul.
    /// That remembers the longest lifespan, and no soup.
    pub fn take_haul(&self) -> Haul {
        let mut haul = lock(&self.haul);
        let empty = haul.next_part();
        std::mem::replace(Arc::make_mut(&mut haul), empty)
    }

    /// Runs those of `indices` that the haul lacks. `progress` is told how many soups this call has
    /// finished. It is called before each soup, and several times a second during a slow soup.
    pub fn run(&self, indices: Range<u64>, progress: impl Progress) -> Result<()> {
        self.run_missing(indices, &progress)
    }

    fn run_missing(&self, indices: Range<u64>, progress: &dyn Progress) -> Result<()> {
        let mut driver = lock(&self.driver);
        let gaps = self.haul().indices.gaps_in(indices);
        driver.run(self, &mut gaps.into_iter().flatten(), progress)
    }
}

impl std::fmt::Debug for SoupSearch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("SoupSearch").field("haul", &self.haul()).finish_non_exhaustive()
    }
}

impl Job for SoupSearch {
    type Part = Haul;

    fn new_part(&self) -> Haul {
        lock(&self.haul).next_part()
    }

    fn merge(&self, part: Haul) {
        Arc::make_mut(&mut lock(&self.haul)).add(&part);
    }

    fn soup(&self, index: u64, _: &Options) -> Result<Pattern> {
        Ok(self.source.soup(index))
    }

    fn list_cells(&self, index: u64, _: &Options, cells: &mut Vec<Cell>) -> bool {
        self.source.symmetry().add_cells(&self.source.seed(index), cells);
        true
    }

    fn add_quick(&self, part: &mut Haul, index: u64, age: u64, quick: &QuickCensus) -> bool {
        let is_ordinary = is_ordinary(quick.objects(), age, index, part);
        if is_ordinary {
            add_soup(quick.objects().map(code_of), index, part);
        }
        is_ordinary
    }

    fn add_full(&self, part: &mut Haul, census: FullCensus) -> Result<()> {
        let FullCensus { index, soup, ending, stabiliser, options, progress } = census;
        if ending.fate != Fate::Settled {
            let Remains { ash, others, .. } = remains(soup, stabiliser, options, progress)?;
            let ash = ash.iter().map(|object| code_of(&object.shape));
            add_soup(ash.chain(others.into_iter().map(Cow::from)), index, part);
            return Ok(());
        }
        let shapes = || ending.objects.iter().map(|object| &*object.shape);
        if !is_ordinary(shapes(), ending.age, index, part) {
            let lifespan = stabiliser.lifespan(&soup.colony, ending, progress)?;
            let time = ending.time_of(lifespan);
            let cells = ending.objects.iter().flat_map(|object| object.cells_at(time));
            add_notes(lifespan, cells.count(), index, part);
        }
        add_soup(shapes().map(code_of), index, part);
        Ok(())
    }
}

/// Whether a soup that had settled into `objects` by `age` cannot be notable or set a record.
/// If so, its exact lifespan is not needed.
fn is_ordinary<'a>(
    objects: impl Iterator<Item = &'a ObjectShape>,
    age: u64,
    index: u64,
    haul: &Haul,
) -> bool {
    let max_cells = |shape: &ObjectShape| shape.phases.iter().map(Vec::len).max();
    let population: usize = objects.filter_map(max_cells).sum();
    let notable_age = if population == 0 { MIN_MESSLESS_AGE } else { MIN_METHUSELAH_AGE };
    age < notable_age && population < MIN_MEGASIZED_CELLS && !is_record(haul.longest, age, index)
}

fn add_soup(codes: impl Iterator<Item = impl AsRef<str>>, index: u64, haul: &mut Haul) {
    for code in codes {
        add_entry(&mut haul.objects, code.as_ref(), 1, &[index]);
    }
    haul.indices.insert(index..index + 1);
}

fn add_notes(lifespan: u64, population: usize, index: u64, haul: &mut Haul) {
    let mut note = |label: String| add_entry(&mut haul.notable, &label, 1, &[index]);
    if lifespan >= MIN_METHUSELAH_AGE {
        note(format!("methuselah_{}k", lifespan / 1000));
    }
    if population == 0 && lifespan >= MIN_MESSLESS_AGE {
        note(format!("messless_{}h", lifespan / 100));
    }
    if population >= MIN_MEGASIZED_CELLS {
        note(format!("megasized_{}h", population / 100));
    }
    haul.add_lifespan(lifespan, index);
}
