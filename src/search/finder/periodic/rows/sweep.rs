//! The tree of partial ships in one strip: what can follow some rows, and what they show.

use std::sync::Arc;

use super::narrow::{Narrow, RowSet, members};
use super::plan::{Placements, Plan, Row, Slot, Twins};
use super::strip::{RowRule, Strip};
use super::wide::{STRIDE, Wide};
use crate::model::Cell;
use crate::store::Colony;

/// What the rows so far leave open.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Outlook {
    /// The placements that have every live row inside the box.
    viable: Placements,
    /// Whether the rows are their own mirror image, in a search that may skip mirror images.
    is_symmetric: bool,
}

/// The first rows of some ships.
#[derive(Clone)]
pub(super) struct Prefix {
    pub rows: Vec<Row>,
    pub outlook: Outlook,
}

enum Lister {
    Narrow(Narrow),
    Wide(Wide),
}

impl Lister {
    /// How many earlier generations it looks at.
    fn lookahead(&self) -> usize {
        match self {
            Self::Narrow(_) => 3,
            Self::Wide(_) => 2,
        }
    }

    fn list(&self, slot: &Slot, rows: &[Row], viable: Placements, found: &mut Vec<Row>) {
        match self {
            Self::Narrow(narrow) => {
                found.extend(members(narrow.allowed(RowSet::MAX, slot, rows, viable)))
            }
            Self::Wide(wide) => wide.list(slot, rows, viable, found),
        }
    }

    fn allows(&self, row: Row, slot: &Slot, rows: &[Row], viable: Placements) -> bool {
        match self {
            Self::Narrow(narrow) => narrow.allowed(1 << row, slot, rows, viable) != 0,
            Self::Wide(wide) => wide.allows(row, slot, rows, viable),
        }
    }
}

pub(super) struct Sweep {
    pub plan: Arc<Plan>,
    pub strip: Strip,
    lister: Lister,
    /// The bit of column 0 in a row, and the bits from one column to the next.
    origin: u32,
    stride: u32,
    /// Whether the mirror image of each ship is a ship too.
    can_mirror: bool,
}

impl Sweep {
    pub fn new(plan: Arc<Plan>, strip: Strip, rule: &RowRule, can_mirror: bool) -> Self {
        // At a low period, the whole search is quicker than filling the tables.
        let width = strip.free_width();
        let is_narrow = width <= Narrow::MAX_WIDTH && width <= plan.period + 1;
        let (origin, stride, lister) = if is_narrow {
            (0, 1, Lister::Narrow(Narrow::new(&plan, strip, rule)))
        } else {
            let wide = Wide::new(&plan, strip, rule);
            (wide.origin, STRIDE, Lister::Wide(wide))
        };
        Self { plan, strip, lister, origin, stride, can_mirror }
    }

    /// Adds the rows that can come next to `found`, greatest first. `rows` has an entry for every
    /// slot, and those before `depth` are chosen.
    pub fn list(&self, rows: &[Row], depth: usize, outlook: Outlook, found: &mut Vec<Row>) {
        // The first rows of a level were chosen before their ancestors, so they are checked now.
        if self.plan.follows_whole_level(depth) && self.plan.period > 1 {
            let (first, known_past) = (depth - self.plan.period, self.lister.lookahead());
            for index in (first..depth).take(known_past) {
                let slot = Slot { known_past, ..self.plan.slots[index] };
                if !self.lister.allows(rows[index], &slot, rows, outlook.viable) {
                    return;
                }
            }
        }
        self.lister.list(&self.plan.slots[depth], rows, outlook.viable, found);
    }

    /// The outlook after `row`, or `None` if the mirror image of this prefix is searched instead.
    pub fn after(&self, outlook: Outlook, depth: usize, row: Row) -> Option<Outlook> {
        let fits = if row == 0 { Placements::MAX } else { self.plan.slots[depth].fits };
        let viable = outlook.viable & fits;
        if !outlook.is_symmetric {
            return Some(Outlook { viable, is_symmetric: false });
        }
        let last_bit = 2 * self.origin + (self.strip.width as u32 - 1) * self.stride;
        let image = row.reverse_bits() >> (Row::BITS - 1 - last_bit);
        (row <= image).then_some(Outlook { viable, is_symmetric: row == image })
    }

    /// About `count` prefixes, in the order of the search, such that every ship begins with one.
    pub fn split(&self, count: usize) -> Vec<Prefix> {
        let mut rows = vec![0; self.plan.slots.len()];
        let mut extend = |prefix: Prefix, longer: &mut Vec<Prefix>| {
            let (depth, mut found) = (prefix.rows.len(), Vec::new());
            rows[..depth].copy_from_slice(&prefix.rows);
            if self.is_ship(&mut rows, depth, prefix.outlook) {
                return longer.push(prefix);
            }
            self.list(&rows, depth, prefix.outlook, &mut found);
            longer.extend(found.into_iter().rev().filter_map(|row| {
                let outlook = self.after(prefix.outlook, depth, row)?;
                Some(Prefix { rows: [&prefix.rows[..], &[row]].concat(), outlook })
            }));
        };
        let outlook =
            Outlook { viable: self.plan.every_placement(), is_symmetric: self.can_mirror };
        let mut prefixes = Vec::new();
        for start in self.plan.starts() {
            extend(Prefix { rows: vec![0; start], outlook }, &mut prefixes);
        }
        prefixes.retain(|prefix| prefix.rows.last() != Some(&0));

        let max_depth = self.plan.end().min(4 * self.plan.period).min(64);
        for _ in 0..max_depth {
            let mut waiting = std::mem::take(&mut prefixes).into_iter();
            while let Some(prefix) = waiting.next() {
                if prefix.rows.len() < max_depth && prefixes.len() + waiting.len() + 1 < count {
                    extend(prefix, &mut prefixes);
                } else {
                    prefixes.push(prefix);
                }
            }
        }
        prefixes
    }

    /// Whether the first `depth` rows are a whole ship, or half of one whose ends are mirrored.
    /// It may change later rows.
    pub fn is_ship(&self, rows: &mut [Row], depth: usize, outlook: Outlook) -> bool {
        let Plan { view, period, slots, .. } = &*self.plan;
        if !view.mirrors_ends {
            return depth == slots.len() && self.shorter_periods(rows) == 0;
        }
        let mut can_mirror = |next: usize| {
            // In a box of odd height the mirror runs through a row, and not between two.
            rows[next] = rows[slots[next].above[1 - view.height % 2]];
            self.lister.allows(rows[next], &slots[next], rows, outlook.viable)
        };
        self.plan.follows_whole_level(depth)
            && (depth..depth + period).all(&mut can_mirror)
            && self.shorter_periods(&rows[..depth]) == 0
    }

    /// A bit for each shorter period that these first rows have.
    pub fn shorter_periods(&self, rows: &[Row]) -> u64 {
        let match_up = |&Twins { earlier, later, shift }: &Twins| {
            let rotation = (shift * i64::from(self.stride)).rem_euclid(Row::BITS.into()) as u32;
            let pair = rows.get(earlier).zip(rows.get(later));
            pair.is_none_or(|(earlier, later)| earlier.rotate_left(rotation) == *later)
        };
        let repeats = |twins: &Vec<Twins>| {
            twins.iter().take_while(|twins| twins.later < rows.len()).all(match_up)
        };
        self.plan.twins.iter().fold(0, |bits, twins| bits << 1 | u64::from(repeats(twins)))
    }

    /// Generation 0 of these first rows, in the question's box.
    pub fn colony(&self, rows: &[Row], outlook: Outlook) -> Colony {
        let view = self.plan.view;
        let margin = (view.width - self.strip.width) as i64 / 2;
        let last_y = self.plan.slots[rows.len() - 1].y;
        let mut cells = Vec::new();
        for (slot, row) in self.plan.slots.iter().zip(rows) {
            let Some(y) = self.plan.drawn_at(slot, outlook.viable) else { continue };
            let is_alive =
                |source: usize| row >> (self.origin + source as u32 * self.stride) & 1 == 1;
            let alive = (0..self.strip.width as i64)
                .filter(|&x| self.strip.source(x).is_some_and(is_alive));
            let height = view.height as i64;
            let to_mirror = (height - 1) / 2 - last_y;
            let ys = if view.mirrors_ends {
                [y + to_mirror, height - 1 - y - to_mirror]
            } else {
                [y; 2]
            };
            cells.extend(alive.flat_map(|x| ys.map(|y| view.place(Cell::new(x + margin, y)))));
        }
        cells.into_iter().collect()
    }
}
