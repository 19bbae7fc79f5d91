//! Remembers the last rows of partial ships that could not be finished.
//!
//! In a long box many partial ships end in the same rows, and without this table each would be
//! followed afresh. It only saves time: no task relies on another having run.

use std::sync::Mutex;

use hashbrown::HashMap;

use super::plan::Row;
use super::sweep::{Outlook, Sweep};

/// The table is emptied when it reaches this size.
const MAX_MEMORY: usize = 64 << 20;

/// All that decides how a partial ship can be finished, but for the room that is left.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Ending {
    last_rows: Box<[Row]>,
    outlook: Outlook,
    shorter_periods: u64,
    place_in_cycle: usize,
    width: usize,
}

impl Ending {
    /// The ending of `rows`. Only one depth in a period has one, which keeps the table small.
    pub fn of(rows: &[Row], outlook: Outlook, sweep: &Sweep) -> Option<Self> {
        let (plan, depth) = (&sweep.plan, rows.len());
        let is_kept = depth % plan.period == 0 && depth >= plan.past_top().max(plan.memory());
        is_kept.then(|| Self {
            last_rows: rows[depth - plan.memory()..].into(),
            outlook,
            shorter_periods: sweep.shorter_periods(rows),
            place_in_cycle: depth % plan.cycle(),
            width: sweep.strip.width,
        })
    }
}

/// The least depth at which each ending has failed. Deeper down there is less room, so it fails
/// there too. A thread that finds the table in use does without it.
#[derive(Default)]
pub(super) struct DeadEnds(Mutex<HashMap<Ending, usize>>);

impl DeadEnds {
    pub fn has(&self, ending: &Ending, depth: usize) -> bool {
        self.0.try_lock().is_ok_and(|table| table.get(ending).is_some_and(|&least| least <= depth))
    }

    pub fn add(&self, ending: Ending, depth: usize, max_memory: usize) {
        let Ok(mut table) = self.0.try_lock() else { return };
        // A table that is growing has up to four slots for each entry.
        let entry_size = 4 * size_of::<(Ending, usize)>() + size_of_val(&*ending.last_rows);
        if table.len() * entry_size > max_memory.min(MAX_MEMORY) {
            table.clear();
        }
        let least = table.entry(ending).or_insert(depth);
        *least = depth.min(*least);
    }
}
