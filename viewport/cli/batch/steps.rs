//! Runs a batch job until its last step, an overflow or a repeat.

use anyhow::{Result, bail};
use coordlife::analysis::{Repeat, RepeatFinder};
use coordlife::format::BatchJob;
use coordlife::{Colony, Options, Pattern, Rect, Universe};

/// With `--grow` nothing overflows, so a job of 0 steps is given this many to repeat in.
const MAX_SEARCH: u64 = 1 << 16;

/// The steps between two looks for a repeat, where no overflow limits them.
const GROWING_STRIDE: u64 = 1024;

pub struct Outcome {
    pub colony: Colony,
    pub steps: u64,
    /// If it stopped because it repeats: after how many steps.
    pub period: Option<u64>,
}

pub fn run(job: &BatchJob, grow: bool, options: &Options) -> Result<Outcome> {
    if grow && let Some(steps) = job.steps {
        return Ok(Outcome { colony: after(&job.colony, steps, options)?, steps, period: None });
    }
    // Only the first step can reach the dead ring: later ones stop first. So after it, the grid
    // runs just as the plane does.
    let inside = if grow { Rect::PLANE } else { job.grid.grown(-1) };
    let first = after(&job.colony, 1, options)?.inside(inside);
    let last_step = if grow { MAX_SEARCH } else { job.steps.unwrap_or(u64::MAX) };
    let mut finder =
        RepeatFinder::new(&Pattern { generation: 1, ..Pattern::from(first.clone()) }, options)?;
    loop {
        let colony = finder.universe().colony();
        let steps = finder.universe().generation();
        if grow && steps == last_step {
            bail!(
                "with --grow nothing overflows, and the colony has not repeated in {steps} steps: give a number of steps"
            );
        }
        if steps == last_step || would_overflow(&colony, inside) {
            return Ok(Outcome { colony, steps, period: None });
        }
        let stride = match colony.bounds() {
            Some(_) if grow => GROWING_STRIDE,
            Some(bounds) => clearance(bounds, inside),
            None => 1,
        };
        if let Some(repeat) = finder.advance(stride.clamp(1, last_step - steps), |_| true)? {
            return end_of_cycle(job, &first, repeat, options);
        }
    }
}

/// The outcome of a job whose `first` step begins a run that repeats.
fn end_of_cycle(
    job: &BatchJob,
    first: &Colony,
    repeat: Repeat,
    options: &Options,
) -> Result<Outcome> {
    let Repeat { start, period, .. } = repeat;
    if let Some(steps) = job.steps {
        let colony = after(first, start + (steps - 1 - start) % period, options)?;
        return Ok(Outcome { colony, steps, period: None });
    }
    // The cycle may hold the cells that were given, before the first step.
    let is_given_again = start == 0 && after(first, period - 1, options)? == job.colony;
    let steps = if is_given_again { period } else { 1 + start + period };
    Ok(Outcome { colony: after(first, steps - 1, options)?, steps, period: Some(period) })
}

fn after(colony: &Colony, steps: u64, options: &Options) -> Result<Colony> {
    let mut universe = Universe::with_options(&Pattern::from(colony.clone()), options)?;
    universe.advance(steps)?;
    Ok(universe.colony())
}

/// The fewest steps in which life within `bounds` could reach a side of `inside`.
fn clearance(bounds: Rect, inside: Rect) -> u64 {
    let gaps = [
        bounds.left - inside.left,
        bounds.top - inside.top,
        inside.right - bounds.right,
        inside.bottom - bounds.bottom,
    ];
    gaps.map(i64::unsigned_abs).into_iter().fold(u64::MAX, u64::min)
}

/// Whether three live cells stand in a row along a side of `inside`.
fn would_overflow(colony: &Colony, inside: Rect) -> bool {
    inside.sides().into_iter().any(|side| {
        let mut places: Vec<i64> = colony.cells_in(side).map(|cell| cell.x + cell.y).collect();
        places.sort_unstable();
        places.windows(3).any(|three| three[2] - three[0] == 2)
    })
}
