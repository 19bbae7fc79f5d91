//! What a paste will do where it floats.

use std::collections::BTreeMap;

use anyhow::Result;
use coordlife::analysis::{Identity, Search, identify, pieces};
use coordlife::{Colony, Pattern, Progress, Universe};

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
/// Cells this far apart are in one object.
const OBJECT_REACH: u8 = 2;

pub struct Forecast {
    pub generations: u64,
    /// The paste and its surroundings by then.
    pub cells: Colony,
    /// The cells of the paste that it would still have alone, but loses here.
    pub doomed: Colony,
    /// What becomes of the paste, such as "meets nothing".
    pub fate: String,
}

impl Forecast {
    /// There is none if there are too many cells to run.
    pub fn of(
        pattern: &Pattern,
        paste: &Placement,
        generations: u64,
        search: &Search,
        progress: &dyn Progress,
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
        let run = |cells: Colony| -> Result<Universe> {
            let mut universe =
                Universe::with_options(&pattern.with_colony(cells), &search.options)?;
            universe.run(generations, progress)?;
            Ok(universe)
        };
        let pasted = paste.cells_for(pattern)?;
        let mut runs = [run(paste.onto(&around)?)?, run(pasted.clone())?, run(around.colony)?];
        let visible = |universe: &Universe| universe.live_cells().inside(shown);
        let [cells, alone, undisturbed] = runs.each_ref().map(visible);
        let mut forecast =
            Self { generations, cells, doomed: Colony::default(), fate: String::new() };
        if forecast.cells == undisturbed.union(&alone) {
            return Ok(Some(Self { fate: "meets nothing".into(), ..forecast }));
        }
        for _ in 0..RECOVERY {
            let [together, alone, undisturbed] = runs.each_ref().map(visible);
            if !alone.is_empty() && alone.difference(&together).is_empty() {
                let made = pattern.part(together.difference(&alone)).without_marks();
                forecast.fate =
                    format!("survives, and {}", products(&made, &undisturbed, search, progress)?);
                return Ok(Some(forecast));
            }
            runs.iter_mut().try_for_each(|universe| universe.advance(1))?;
        }
        forecast.doomed = pasted.intersection(&alone).difference(&forecast.cells);
        forecast.fate = "reacts, and is changed".into();
        Ok(Some(forecast))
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
