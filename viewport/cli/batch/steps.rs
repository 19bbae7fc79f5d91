//! Runs a batch job until its last step, an overflow or a repeat.

use anyhow::{Result, bail};
use coordlife::{Colony, Options, Pattern, Rect, Universe};

use super::input::Job;

/// With `--grow` nothing overflows, so a job of 0 steps is given this many to repeat in.
const LONGEST_SEARCH: u64 = 1 << 16;

pub struct Outcome {
    pub colony: Colony,
    pub steps: u64,
    /// If it stopped because it repeats: after how many steps.
    pub period: Option<u64>,
}

pub fn run(job: &Job, grow: bool, options: &Options) -> Result<Outcome> {
    let start = |colony: &Colony| Universe::with_options(&Pattern::from(colony.clone()), options);
    let after = |colony: &Colony, steps| {
        let mut universe = start(colony)?;
        universe.advance(steps).map(|()| universe.colony())
    };
    if grow && job.steps > 0 {
        return Ok(Outcome {
            colony: after(&job.colony, job.steps)?,
            steps: job.steps,
            period: None,
        });
    }
    // Only the first step can reach the dead ring: later ones stop first. So after it, the grid
    // runs just as the plane does.
    let inside = if grow { Rect::PLANE } else { job.grid.grown(-1) };
    let first = after(&job.colony, 1)?.inside(inside);
    let last_step = if grow { LONGEST_SEARCH } else { job.steps.wrapping_sub(1).saturating_add(1) };
    let mut universe = start(&first)?;
    // Brent's method: compare with a colony that is kept for twice as long each time.
    let (mut kept, mut leaps) = (first.clone(), 0u64);
    loop {
        let (colony, steps) = (universe.colony(), universe.generation() + 1);
        if leaps > 0 && colony == kept {
            break;
        } else if grow && steps == last_step {
            bail!(
                "with --grow nothing overflows, and the colony has not repeated in {steps} steps: give a number of steps"
            );
        } else if steps == last_step || would_overflow(&colony, inside) {
            return Ok(Outcome { colony, steps, period: None });
        }
        let safe =
            if grow { 1024 } else { colony.bounds().map_or(1, |bounds| clearance(bounds, inside)) };
        universe.advance(safe.clamp(1, last_step - steps))?;
        leaps += 1;
        if leaps.is_power_of_two() {
            kept = colony;
        }
    }
    let settled_by = universe.generation();
    let mut period = 0;
    while period == 0 || universe.colony() != kept {
        universe.advance(1)?;
        period += 1;
    }
    if job.steps > 0 {
        return Ok(Outcome {
            colony: after(&kept, (job.steps - 1 - settled_by) % period)?,
            steps: job.steps,
            period: None,
        });
    }
    // The first step that comes round again, found by halving.
    let at = |step: u64| if step == 0 { Ok(job.colony.clone()) } else { after(&first, step - 1) };
    let (mut low, mut high) = (0, settled_by + 1);
    while low < high {
        let middle = low.midpoint(high);
        if at(middle)? == at(middle + period)? { high = middle } else { low = middle + 1 }
    }
    Ok(Outcome { colony: at(low)?, steps: low + period, period: Some(period) })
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
    let Rect { left, top, right, bottom } = inside;
    let sides = [
        Rect { bottom: top, ..inside },
        Rect { top: bottom, ..inside },
        Rect { right: left, ..inside },
        Rect { left: right, ..inside },
    ];
    sides.into_iter().any(|side| {
        let mut places: Vec<i64> = colony.cells_in(side).map(|cell| cell.x + cell.y).collect();
        places.sort_unstable();
        places.windows(3).any(|three| three[2] - three[0] == 2)
    })
}
