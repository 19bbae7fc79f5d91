//! What a paste will do where it floats.

use std::collections::BTreeMap;

use anyhow::Result;
use coordlife::analysis::{Identity, Search, identify, pieces};
use coordlife::{Colony, Pattern, Progress, Rect, Universe};
use serde::{Deserialize, Serialize};

use crate::explorer::shared::helper::Assignment;
use crate::explorer::shared::jobs::Worker;
use crate::explorer::shared::packed::{Limits, Packed};
use crate::explorer::tab::editing::Placement;
use crate::report::label;
use crate::text::counted;

/// A forecast runs at most `MAX_FORESEEN` cells, and shows at least `MIN_SHOWN` cells on each side.
pub const MAX_FORESEEN: u128 = 300_000;
const MIN_SHOWN: i64 = 128;
/// An eater may be in mid-reaction at the end of the forecast, so it gets this long to recover.
const RECOVERY: u64 = 24;
/// Limits on naming what comes out: its cells, the period of each object, and the kinds to list.
const MAX_NAMED: u128 = 2000;
const MAX_PERIOD: u64 = 64;
const MAX_KINDS: usize = 2;
/// So many cells times generations are soon run, and sooner than a helper could start.
const MAX_QUICK_WORK: u128 = 20_000_000;
/// Cells this far apart are in one object.
const OBJECT_REACH: u8 = 2;

#[derive(Serialize, Deserialize)]
pub struct Forecast {
    pub generations: u64,
    /// The paste and its surroundings by then.
    pub cells: Packed<Colony>,
    /// The cells of the paste that it would still have alone, but loses here.
    pub doomed: Packed<Colony>,
    /// What becomes of the paste, such as "meets nothing".
    pub fate: String,
}

/// All that a forecast is made from.
#[derive(Serialize, Deserialize)]
pub struct Foresight {
    /// The paste on its surroundings, the paste alone, and the surroundings alone.
    starts: [Packed<Pattern>; 3],
    shown: Rect,
    generations: u64,
    limits: Limits,
}

impl Foresight {
    /// There is none if there are too many cells to run.
    pub fn of(
        pattern: &Pattern,
        paste: &Placement,
        generations: u64,
        search: &Search,
    ) -> Result<Option<Self>> {
        let Some(bounds) = paste.bounds() else { return Ok(None) };
        let reach = (generations + RECOVERY) as i64 * i64::from(pattern.rule.reach());
        let shown = bounds.grown(reach.max(MIN_SHOWN));
        // Nothing from further off can get there in time, except over the edge of a board.
        let (shown, around) = match pattern.board {
            Some(board) => (board.area(), pattern.clone()),
            None => (shown, pattern.with_colony(pattern.colony.inside(shown.grown(reach)))),
        };
        if around.colony.population() > MAX_FORESEEN {
            return Ok(None);
        }
        let starts = [paste.onto(&around)?, paste.cells_for(pattern)?, around.colony];
        let starts = starts.map(|cells| Packed(pattern.with_colony(cells)));
        Ok(Some(Self { starts, shown, generations, limits: Limits::of(&search.options) }))
    }

    pub fn is_quick(&self) -> bool {
        self.starts[0].colony.population() * u128::from(self.generations) <= MAX_QUICK_WORK
    }
}

impl Assignment for Foresight {
    const NAME: &str = "forecast";
    type Order = ();
    type Report = Forecast;

    fn work(&mut self, (): (), worker: &Worker) -> Result<Forecast> {
        let Self { ref starts, shown, generations, limits } = *self;
        let (search, progress) = (&limits.search(), &|_| !worker.is_abandoned());
        let run = |start: &Pattern| -> Result<Universe> {
            let mut universe = Universe::with_options(start, &search.options)?;
            universe.run(generations, progress)?;
            Ok(universe)
        };
        let mut runs = [run(&starts[0])?, run(&starts[1])?, run(&starts[2])?];
        let visible = |universe: &Universe| universe.live_cells().inside(shown);
        let [cells, alone, undisturbed] = runs.each_ref().map(visible);
        let forecast = |doomed, fate: String| {
            Ok(Forecast { generations, cells: Packed(cells.clone()), doomed: Packed(doomed), fate })
        };
        if cells == undisturbed.union(&alone) {
            return forecast(Colony::default(), "meets nothing".into());
        }
        for _ in 0..RECOVERY {
            let [together, alone, undisturbed] = runs.each_ref().map(visible);
            if !alone.is_empty() && alone.difference(&together).is_empty() {
                let made = starts[0].part(together.difference(&alone)).without_marks();
                let products = products(&made, &undisturbed, search, progress)?;
                return forecast(Colony::default(), format!("survives, and {products}"));
            }
            runs.iter_mut().try_for_each(|universe| universe.advance(1))?;
        }
        let doomed = starts[1].colony.intersection(&alone).difference(&cells);
        forecast(doomed, "reacts, and is changed".into())
    }
}

/// Says what the objects of `made` are, leaving out those that would be there `anyway`.
fn products(
    made: &Pattern,
    anyway: &Colony,
    search: &Search,
    progress: &dyn Progress,
) -> Result<String> {
    let new = made.colony.difference(anyway);
    if new.is_empty() {
        return Ok("nothing comes out".into());
    }
    let unnamed = format!("leaves {}", counted(new.population(), "new cell"));
    if new.population() > MAX_NAMED {
        return Ok(unnamed);
    }
    let search = Search { generations: Some(MAX_PERIOD), ..search.clone() };
    let mut counts = BTreeMap::<String, u64>::new();
    for object in pieces(&made.colony, OBJECT_REACH, progress)? {
        if !object.intersection(&new).is_empty() {
            let Identity::Periodic(periodic) = identify(&made.part(object), &search, progress)?
            else {
                return Ok(unnamed);
            };
            *counts.entry(label(&periodic)).or_default() += 1;
        }
    }
    let kinds = Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} × {name}")));
    Ok(if kinds.len() > MAX_KINDS { unnamed } else { format!("gives {}", kinds.join(" and ")) })
}
