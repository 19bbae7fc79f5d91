//! Runs cells by themselves on the plane, forwards or backwards.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use coordlife::analysis::{Identity, Search, identify, pieces};
use coordlife::{Colony, Pattern, Progress, Universe};

use crate::explorer::tab::document::Original;
use crate::explorer::tab::study;

/// Limits for rewinding a piece past its first generation: its population, the gap that separates
/// its parts, and the period of each part.
const MAX_REWOUND: u128 = 50_000;
const PART_REACH: u8 = 3;
const MAX_PERIOD: u64 = 2000;

pub struct Runner<'a> {
    /// It has the rule, and the phase of a flashing background.
    setting: Pattern,
    search: Search,
    progress: &'a dyn Progress,
}

impl<'a> Runner<'a> {
    pub fn new(setting: Pattern, original: &Original, progress: &'a dyn Progress) -> Self {
        Self { setting, search: study::search(original.options()), progress }
    }

    pub fn advanced(&self, cells: &Colony, generations: u64) -> Result<Colony> {
        let pattern = self.setting.part(cells.clone());
        ensure!(
            generations.is_multiple_of(2) || !pattern.rule.alternates(),
            "this rule's background flashes, so set an even step size first"
        );
        let mut universe = Universe::with_options(&pattern, &self.search.options)?;
        universe.run(generations, self.progress)?;
        Ok(universe.colony())
    }

    /// Life cannot run backwards, but the past of a periodic object is the same as its future.
    pub fn rewound(&self, cells: &Colony, generations: u64) -> Result<Colony> {
        ensure!(cells.population() <= MAX_REWOUND, "there are too many cells to rewind");
        if let Some(earlier) = self.rewound_by_parts(cells, generations)?
            && self.advanced(&earlier, generations)? == *cells
        {
            return Ok(earlier);
        }
        let whole = self.rewound_as_one(cells, generations)?;
        whole.context("only ships, oscillators and still lifes that do not interact can be rewound")
    }

    fn rewound_by_parts(&self, cells: &Colony, generations: u64) -> Result<Option<Colony>> {
        // Two parts may have been in one place, and a cell can have only one state.
        let mut earlier = HashMap::new();
        for part in pieces(cells, PART_REACH, self.progress)? {
            let Some(part) = self.rewound_as_one(&part, generations)? else { return Ok(None) };
            earlier.extend(part.states());
        }
        Ok(Some(Colony::from_states(earlier)))
    }

    fn rewound_as_one(&self, cells: &Colony, generations: u64) -> Result<Option<Colony>> {
        let search = Search { generations: Some(MAX_PERIOD), ..self.search.clone() };
        let identity = identify(&self.setting.part(cells.clone()), &search, self.progress)?;
        let Identity::Periodic(periodic) = identity else { return Ok(None) };
        let laps = i64::try_from(generations.div_ceil(periodic.period)).unwrap_or(i64::MAX);
        let phase = self
            .advanced(cells, (periodic.period - generations % periodic.period) % periodic.period)?;
        Ok(Some(
            phase
                .translated(periodic.dx.saturating_mul(-laps), periodic.dy.saturating_mul(-laps))?,
        ))
    }
}
