//! A census of many random soups of one size.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use super::driver::{Driver, FullCensus, Job, is_record};
use crate::analysis::{Fate, Periodic, QuickCensus, Search};
use crate::model::{Automaton, Cell, Options, Result};
use crate::search::threads::lock;
use crate::source::soup;
use crate::store::Pattern;
use crate::util::Progress;

/// The quick census would give up on a soup with a larger area.
const MAX_QUICK_AREA: u64 = 10_000;

/// The objects that many soups left. Unless memory is short, it does not depend on the number of threads.
///
/// ```
/// use coordlife::search::Tally;
///
/// let mut tally = Tally::default();
/// tally.run(&"B3/S23".parse()?, (16, 16), 0..20, &Default::default(), |_| true)?;
/// assert!(tally.soups == 20 && tally.objects["xs4_33"].count > 50);
/// # Ok::<(), coordlife::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many soups were run. They are consecutive, from the first seed.
    pub soups: u64,
    /// The objects, by apgcode.
    pub objects: BTreeMap<String, Sighting>,
    /// The generation at which the longest-lived soup settled, and its seed.
    pub longest: Option<(u64, u64)>,
    /// The seeds of the soups that keep growing, in order.
    pub growing: Vec<u64>,
    /// The seeds of the soups that had not settled when their census ended, in order.
    pub unsettled: Vec<u64>,
    /// The seeds of the soups that outgrew their thread's share of the memory limit, in order.
    pub too_large: Vec<u64>,
}

/// How often one object was seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// What it is.
    pub periodic: Periodic,
    /// How many there were.
    pub count: u64,
    /// The lowest seed whose soup left one.
    pub seed: u64,
}

impl Tally {
    /// Takes a census of the [`soup`](soup::soup) of `size` for each of `seeds`, and adds the results.
    ///
    /// `progress` is told how many soups are done. It is called before each soup, and also during slow
    /// soups. After a cancel the tally keeps its results, and lists an unfinished soup as unsettled.
    pub fn run(
        &mut self,
        rule: &Automaton,
        size: (u64, u64),
        seeds: Range<u64>,
        search: &Search,
        progress: impl Progress,
    ) -> Result<()> {
        let setting = Pattern { rule: rule.without_marks().simplest(), ..Pattern::default() };
        TallyJob { setting, size, tally: Mutex::new(self) }.run(seeds, search, &progress)
    }

    fn add_lifespan(&mut self, lifespan: u64, seed: u64) {
        if is_record(self.longest, lifespan, seed) {
            self.longest = Some((lifespan, seed));
        }
    }

    fn add_sighting(&mut self, periodic: &Periodic, count: u64, seed: u64) {
        let apgcode = periodic.apgcode.as_deref().unwrap_or_default();
        if let Some(Sighting { count: total, seed: first, .. }) = self.objects.get_mut(apgcode) {
            *total += count;
            *first = seed.min(*first);
            return;
        }
        // A spaceship's direction is an accident of its soup.
        let periodic = periodic.undirected();
        self.objects.insert(apgcode.to_owned(), Sighting { periodic, count, seed });
    }
}

struct TallyJob<'a> {
    /// An empty pattern with the rule.
    setting: Pattern,
    size: (u64, u64),
    tally: Mutex<&'a mut Tally>,
}

impl TallyJob<'_> {
    fn run(&self, mut seeds: Range<u64>, search: &Search, progress: &dyn Progress) -> Result<()> {
        Driver::new(&self.setting, search)?.run(self, &mut seeds, progress)
    }
}

impl Job for TallyJob<'_> {
    type Part = Tally;

    fn new_part(&self) -> Tally {
        Tally { longest: lock(&self.tally).longest, ..Tally::default() }
    }

    fn merge(&self, part: Tally) {
        let tally = &mut **lock(&self.tally);
        tally.soups += part.soups;
        for seen in part.objects.values() {
            tally.add_sighting(&seen.periodic, seen.count, seen.seed);
        }
        if let Some((lifespan, seed)) = part.longest {
            tally.add_lifespan(lifespan, seed);
        }
        for (all, new) in [
            (&mut tally.growing, part.growing),
            (&mut tally.unsettled, part.unsettled),
            (&mut tally.too_large, part.too_large),
        ] {
            for seed in new {
                all.insert(all.partition_point(|&earlier| earlier < seed), seed);
            }
        }
    }

    fn soup(&self, seed: u64, options: &Options) -> Result<Pattern> {
        let (width, height) = self.size;
        Ok(self.setting.with_colony(soup::within(width, height, seed, options.max_memory)?))
    }

    fn list_cells(&self, seed: u64, options: &Options, cells: &mut Vec<Cell>) -> bool {
        self.size.0.saturating_mul(self.size.1) <= MAX_QUICK_AREA
            && self.soup(seed, options).map(|soup| cells.extend(soup.colony.cells())).is_ok()
    }

    fn add_quick(&self, part: &mut Tally, seed: u64, age: u64, quick: &QuickCensus) -> bool {
        if is_record(part.longest, age, seed) {
            return false;
        }
        part.soups += 1;
        for shape in quick.objects() {
            part.add_sighting(&shape.periodic, 1, seed);
        }
        true
    }

    fn add_full(&self, part: &mut Tally, census: FullCensus) -> Result<()> {
        let FullCensus { index: seed, soup, ending, stabiliser, progress, .. } = census;
        match ending.fate {
            Fate::Growing => part.growing.push(seed),
            Fate::Unsettled => part.unsettled.push(seed),
            // The exact lifespan takes a second run, so it is found only for a possible record.
            Fate::Settled if is_record(part.longest, ending.age, seed) => {
                part.add_lifespan(stabiliser.lifespan(&soup.colony, ending, progress)?, seed)
            }
            Fate::Settled => {}
        }
        part.soups += 1;
        for object in &ending.objects {
            part.add_sighting(&object.shape.periodic, 1, seed);
        }
        Ok(())
    }

    fn add_too_large(&self, part: &mut Tally, seed: u64) -> bool {
        part.soups += 1;
        part.too_large.push(seed);
        true
    }

    fn add_unfinished(&self, part: &mut Tally, seed: u64) {
        part.soups += 1;
        part.unsettled.push(seed);
    }
}
