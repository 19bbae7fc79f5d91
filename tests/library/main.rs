//! The library, tested through its public interface.

mod analysis;
mod anchors;
mod automata;
mod boards_and_rules;
mod catagolue;
mod catalogue;
mod circuits;
mod codes;
mod colonies;
mod dense;
mod dense_states;
mod engines;
mod find_driver;
mod find_parents;
mod find_periodic;
mod find_reactions;
mod find_still_lifes;
mod finding;
mod folding;
mod formats;
mod growth;
mod hashed_set;
mod limits;
mod long_runs;
mod pictures;
mod posts;
mod repeats;
mod rule_families;
mod scripts;
mod search;
mod several_patterns;
mod spellings;
mod splitting;
mod state_files;
mod states;
mod strategies;
mod tables;
mod walls;
mod weights;
mod wide_census;

use coordlife::analysis::{Repeat, RepeatFinder, Search};
use coordlife::{Pattern, Progress, Result, Universe};

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn built_in(name: &str) -> Pattern {
    coordlife::catalogue::find(name).unwrap().colony().into()
}

fn after(pattern: &Pattern, generations: u64) -> Universe {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe
}

/// Looks for a repeat after every generation.
fn first_repeat(
    pattern: &Pattern,
    search: &Search,
    progress: impl Progress,
) -> Result<Option<Repeat>> {
    let mut finder = RepeatFinder::new(pattern, &search.options)?;
    for age in 0..search.generations.unwrap_or(100_000) {
        if let Some(repeat) = finder.advance(1, |_| progress.report(age))? {
            return Ok(Some(repeat));
        }
    }
    Ok(None)
}
