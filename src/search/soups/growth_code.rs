//! Catagolue's code for something that grows, which follows from its population alone.

use md5::{Digest, Md5};

use crate::model::{Options, Result};
use crate::store::Pattern;
use crate::universe::Universe;
use crate::util::Progress;

pub(super) const PATHOLOGICAL: &str = "PATHOLOGICAL";

/// The counts are studied at this age and after each doubling. The last study finds periods below 4800.
const FIRST_STUDY: usize = 2400;
const LAST_STUDY: usize = 8 * FIRST_STUDY;
const MAX_CELLS: i128 = 100_000;
/// A pattern is not growing steadily if its population has passed this and then halved.
const MIN_COLLAPSE: i128 = 300;
/// The sum of the populations grows as some power of the time. These are the lowest power for each
/// code. Below the first, the pattern is level.
const POWERS: [(f64, &str); 4] =
    [(1.1, "zz_REPLICATOR"), (1.65, "zz_LINEAR"), (2.1, "zz_EXPLOSIVE"), (2.9, "zz_QUADRATIC")];

#[derive(Debug, PartialEq)]
pub(super) enum GrowthCode {
    /// It does not grow, or no longer.
    Level,
    /// It gains the same in every period.
    Linear(String),
    Irregular(String),
}

/// The code that a soup search gives `pattern`, such as `yl144_1_16_afb5…`, if it gains the same
/// number of cells in every period. `progress` is told the generations run.
pub fn linear_growth_code(
    pattern: &Pattern,
    options: &Options,
    progress: impl Progress,
) -> Result<Option<String>> {
    match growth_code(pattern, options, &progress)? {
        GrowthCode::Linear(code) => Ok(Some(code)),
        GrowthCode::Level | GrowthCode::Irregular(_) => Ok(None),
    }
}

pub(super) fn growth_code(
    pattern: &Pattern,
    options: &Options,
    progress: &dyn Progress,
) -> Result<GrowthCode> {
    let mut universe = Universe::with_options(pattern, options)?;
    let mut counts = Vec::new();
    let mut next_study = FIRST_STUDY;
    let mut peak = 0;
    let mut has_collapsed = false;
    loop {
        let population = universe.population() as i128;
        counts.push(population);
        peak = population.max(peak);
        has_collapsed |= peak > MIN_COLLAPSE && 2 * population < peak;
        if counts.len() == next_study || population > MAX_CELLS {
            if let Some(code) = steady_code(&counts[counts.len() / 4..]) {
                return Ok(code);
            }
            let is_last = next_study == LAST_STUDY || (has_collapsed && next_study > FIRST_STUDY);
            if is_last || population > MAX_CELLS {
                return Ok(irregular_code(&counts));
            }
            next_study *= 2;
        }
        progress.check(universe.generation())?;
        universe.run(1, progress)?;
    }
}

/// The code of `counts`, if what they gain in some period repeats with that period.
fn steady_code(counts: &[i128]) -> Option<GrowthCode> {
    let gains_repeat = |lag: usize, period: usize| {
        let gain = |time: usize| counts[time + lag] - counts[time];
        (0..counts.len() - lag - period).all(|time| gain(time) == gain(time + period))
    };
    let period = (1..counts.len() / 3).find(|&period| gains_repeat(period, period))?;
    let lag = (1..=period).find(|&lag| gains_repeat(period, lag))?;
    let moment = |power| {
        (0..period).map(|time| (counts[time + lag] - counts[time]).pow(power)).sum::<i128>()
    };
    if moment(1) <= 0 {
        return Some(GrowthCode::Level);
    }
    let hash = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    Some(GrowthCode::Linear(format!("yl{period}_{lag}_{}_{hash:x}", moment(1))))
}

fn irregular_code(counts: &[i128]) -> GrowthCode {
    // The power is measured over two doublings, because most replicators repeat themselves at twice the size.
    let sum = |counts: &[i128]| counts.iter().sum::<i128>() as f64;
    let power = (sum(counts) / sum(&counts[..counts.len().div_ceil(4)])).log(4.0);
    let code = POWERS.into_iter().rfind(|&(min_power, _)| power >= min_power);
    code.map_or(GrowthCode::Level, |(_, code)| GrowthCode::Irregular(code.into()))
}
